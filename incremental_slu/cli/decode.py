"""`incremental-slu decode`."""

import io
import json
import logging
import signal
import sys
import threading
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import click

import incremental_slu
from incremental_slu.cli.display import Display
from incremental_slu.cli.options import domain_option, load_pipeline, pipeline_options
from incremental_slu.errors import InputError
from incremental_slu.pipelines import microphone
from incremental_slu.pipelines.events import Event
from incremental_slu.pipelines.files import decode_file

_json = click.option("--json", "as_json", is_flag=True, help="Print every event, one a line.")
_endpointed = click.option(
    "--endpointed", is_flag=True, help="Wait for Kaldi's endpointer, as is conventional."
)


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
@_endpointed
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
@click.option("--device", help="Its number, or part of its name. Default: the system's choice.")
@click.option("--list-devices", is_flag=True, help="List the microphones, and stop.")
@pipeline_options
@_endpointed
@_json
def mic(device: str | None, list_devices: bool, as_json: bool, **choices: Any) -> None:
    """Decode a microphone until Ctrl-C."""
    if list_devices:
        click.echo("\n".join(microphone.list_devices()) or "No microphone was found")
        return
    chosen = int(device) if device and device.isdecimal() else device
    pipeline, interrupted = load_pipeline(**choices), threading.Event()
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    # An exception in the middle of a step would leave the session unable to finish.
    before = signal.signal(signal.SIGINT, lambda *_: interrupted.set())
    try:
        events = microphone.decode_microphone(pipeline, chosen, interrupted.is_set)
        _show(events, "mic", Display("", timed=True), as_json)
    finally:
        signal.signal(signal.SIGINT, before)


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
