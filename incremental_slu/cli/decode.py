"""`incremental-slu decode`."""

import io
import json
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import click

import incremental_slu
from incremental_slu.cli.display import Display
from incremental_slu.cli.options import domain_option, load_pipeline, pipeline_options
from incremental_slu.errors import InputError
from incremental_slu.pipelines.events import Event
from incremental_slu.pipelines.files import decode_file

_json = click.option("--json", "as_json", is_flag=True, help="Print every event, one a line.")


class _WavByDefault(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        names_nothing = args and args[0] not in (*self.commands, "--help")
        return super().parse_args(ctx, ["wav", *args] if names_nothing else args)


@click.group(cls=_WavByDefault)
def decode() -> None:
    """Find the requests in speech or text. `decode FILE` is `decode wav FILE`."""


@decode.command()
@click.argument("files", nargs=-1, required=True)
@pipeline_options
@click.option("--endpointed", is_flag=True, help="Wait for Kaldi's endpointer, as is conventional.")
@click.option("--real-time", is_flag=True, help="Take as long as the audio does, to watch it.")
@_json
def wav(files: tuple[str, ...], real_time: bool, as_json: bool, **choices: Any) -> None:
    """Decode audio files: WAV, FLAC, Ogg, MP3 and others, at any rate."""
    pipeline = load_pipeline(**choices)
    failed = False
    for file in files:
        try:
            events = decode_file(pipeline, Path(file), real_time=real_time)
            _show(events, file, Display(file, timed=True), as_json)
        except InputError as error:
            click.ClickException(str(error)).show()
            failed = True
    sys.exit(failed)


@decode.command()
@click.argument("words", nargs=-1, required=True)
@domain_option
@_json
def text(words: tuple[str, ...], domain: str, as_json: bool) -> None:
    """Decode WORDS, or with `-` each line of standard input, as one unsegmented stream."""
    pipeline = incremental_slu.load_text(domain)
    for number, line in enumerate(_standard_input() if words == ("-",) else [" ".join(words)], 1):
        _show(pipeline.decode_text(line), number, Display(f"line {number}", timed=False), as_json)


def _standard_input() -> Iterator[str]:
    try:
        yield from io.TextIOWrapper(sys.stdin.buffer, "utf-8-sig")
    except UnicodeDecodeError:
        raise InputError("standard input: not UTF-8 text") from None


def _show(events: Iterable[Event], source: str | int, display: Display, as_json: bool) -> None:
    if not as_json:
        display.show(events)
        return
    for event in events:
        click.echo(json.dumps({"event": event.event, "source": source, **event.to_dict()}))
