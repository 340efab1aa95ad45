"""The options that choose a pipeline. Each is named as `incremental_slu.load` names it."""

from collections.abc import Callable
from functools import reduce
from typing import Any, Unpack, get_args

import click

import incremental_slu
from incremental_slu.asr.engines.recognizer import Engine
from incremental_slu.cli.terminal import spinner
from incremental_slu.pipelines.pipeline import PipelineConfig
from incremental_slu.pipelines.policy import DEFAULT_PATIENCE

domain_option = click.option(
    "--domain",
    default="atis",
    metavar="NAME|DIR",
    help="A folder made by `train`, assistant, or by default atis.",
)
today_option = click.option(
    "--today", metavar="YYYY-MM-DD", help="The day from which dates count. Default: the real one."
)
_PIPELINE_OPTIONS = [
    domain_option,
    today_option,
    click.option("--asr", metavar="NAME|DIR", help="See `models list`. Default: the embedded one."),
    click.option(
        "--patience",
        default=DEFAULT_PATIENCE,
        type=click.FloatRange(0, 1),
        help=f"From eager to careful. Default: {DEFAULT_PATIENCE}.",
    ),
    click.option(
        "--engine",
        type=click.Choice(get_args(Engine)),
        help="Default: fast, or vosk for a lookahead graph.",
    ),
    click.option(
        "--open-vocabulary", is_flag=True, help="Search the model's graph, not the domain's."
    ),
    click.option(
        "--second-pass",
        metavar="NAME|DIR|URI",
        help="Read free text again, with whisper-base or a Wyoming service at tcp://HOST:PORT.",
    ),
    click.option(
        "--transcribe-refused", is_flag=True, help="Have the second pass read refused speech too."
    ),
]


def pipeline_options[Command: Callable[..., Any]](command: Command) -> Command:
    return reduce(lambda decorated, option: option(decorated), _PIPELINE_OPTIONS[::-1], command)


def load_pipeline(**config: Unpack[PipelineConfig]) -> incremental_slu.Pipeline:
    with spinner("Loading; the first time, a graph is compiled"):
        return incremental_slu.load(**config)
