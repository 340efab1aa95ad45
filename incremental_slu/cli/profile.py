"""`incremental-slu profile`."""

from pathlib import Path
from typing import Unpack

import click

from incremental_slu.cli.options import load_pipeline, pipeline_options
from incremental_slu.cli.terminal import progress_bars
from incremental_slu.pipelines.pipeline import PipelineConfig


@click.command()
@click.argument("data", type=click.Path(path_type=Path))
@click.option(
    "--out",
    required=True,
    type=click.Path(dir_okay=False, writable=True, path_type=Path),
    help="The HTML report to write. The same figures go beside it, as .json.",
)
@pipeline_options
@click.option("--no-endpointer", is_flag=True, help="Leave out the slowest baseline, Kaldi's.")
@click.option(
    "--pipecat",
    metavar="PYTHON",
    type=click.Path(exists=True, dir_okay=False, executable=True, path_type=Path),
    help="Compare Pipecat's turn detector too, in the environment of this Python.",
)
def profile(
    data: Path,
    out: Path,
    no_endpointer: bool,
    pipecat: Path | None,
    **config: Unpack[PipelineConfig],
) -> None:
    """Measure latency, cut-offs and accuracy on the recordings of a labels.jsonl."""
    from incremental_slu.evaluation import profile, report  # matplotlib: slow, and an extra
    from incremental_slu.evaluation.recordings import read_recordings

    report.check_replaceable(out)
    recordings = read_recordings(data)
    out.parent.mkdir(parents=True, exist_ok=True)
    pipeline = load_pipeline(**config)
    endpointed = None if no_endpointer else load_pipeline(**profile.with_kaldis_endpointer(config))
    with progress_bars() as progress:
        measured = profile.profile(recordings, pipeline, endpointed, progress, pipecat)
    report.write_report(measured, {"data": str(data), **config}, out)
    click.echo("\n".join(profile.headlines(measured.figures)))
    click.echo(f"Wrote {out} and {out.with_suffix('.json')}", err=True)
