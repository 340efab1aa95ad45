"""`incremental-slu decode`."""

import io
import json
import logging
import os
import signal
import sys
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import Unpack, cast

import click

import incremental_slu
from incremental_slu.asr.audio.pcm import Pcm
from incremental_slu.cli.display import Display
from incremental_slu.cli.options import domain_option, load_pipeline, pipeline_options, today_option
from incremental_slu.cli.terminal import counting
from incremental_slu.errors import InputError
from incremental_slu.pipelines import microphone
from incremental_slu.pipelines.events import Event
from incremental_slu.pipelines.files.data_dir import Utterance, read_data_dir
from incremental_slu.pipelines.files.many_files import decode_utterances, utterances_of
from incremental_slu.pipelines.files.streaming import decode_file, decode_pipe
from incremental_slu.pipelines.pipeline import PipelineConfig
from incremental_slu.processes import default_count, on_signal, process_pool

_FILES_WORTH_A_PROCESS = 4
_json = click.option("--json", "as_json", is_flag=True, help="Print every event, one a line.")
_endpointed = click.option(
    "--endpointed", is_flag=True, help="Wait for Kaldi's endpointer, as is conventional."
)
_jobs = click.option(
    "--jobs", type=click.IntRange(1), metavar="N", help="Processes. Default: one a core, up to 8."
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
@_jobs
@_json
def wav(
    files: tuple[str, ...],
    real_time: bool,
    jobs: int | None,
    as_json: bool,
    **config: Unpack[PipelineConfig],
) -> None:
    """Decode audio files: WAV, FLAC, Ogg, MP3, M4A, WebM and others, at any rate."""
    # A pipe, such as the shell's <(...), is open in this process alone.
    if len(files) > 1 and not real_time and not any(Path(file).is_fifo() for file in files):
        sys.exit(_decode_many(utterances_of(files), jobs, as_json, config))
    pipeline = load_pipeline(**config)
    failed = False
    for file in files:
        try:
            events = decode_file(pipeline, Path(file), real_time=real_time)
            _show(events, file, Display(file, timed=True), as_json)
        except InputError as error:
            click.ClickException(str(error)).show()
            failed = True
    sys.exit(failed)


@decode.command("dir")
@click.argument("folder", type=click.Path(path_type=Path))
@pipeline_options
@_endpointed
@click.option("--run-commands", is_flag=True, help="Run the shell commands of wav.scp.")
@_jobs
@_json
def data_dir(
    folder: Path,
    run_commands: bool,
    jobs: int | None,
    as_json: bool,
    **config: Unpack[PipelineConfig],
) -> None:
    """Decode a Kaldi data directory: its wav.scp, and its segments if it has them."""
    utterances = read_data_dir(folder, run_commands=run_commands, labelled=False)
    sys.exit(_decode_many(utterances, jobs, as_json, config))


@decode.command()
@click.option("--device", help="Its number, or part of its name. Default: the system's choice.")
@click.option("--list-devices", is_flag=True, help="List the microphones, and stop.")
@pipeline_options
@_endpointed
@_json
def mic(
    device: str | None, list_devices: bool, as_json: bool, **config: Unpack[PipelineConfig]
) -> None:
    """Decode a microphone until Ctrl-C."""
    if list_devices:
        click.echo("\n".join(microphone.list_devices()) or "No microphone was found")
        return
    chosen = int(device) if device and device.isdecimal() else device
    pipeline, interrupted = load_pipeline(**config), threading.Event()
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    # An exception in the middle of a step would leave the session unable to finish.
    with on_signal(signal.SIGINT, interrupted.set):
        events = microphone.decode_microphone(pipeline, chosen, interrupted.is_set)
        _show(events, "mic", Display("", timed=True), as_json)


@decode.command()
@click.option("--rate", required=True, type=int, metavar="HZ", help="Samples a second.")
@click.option("--channels", default=1, help="Interleaved. Default: 1.")
@pipeline_options
@_endpointed
@_json
def raw(rate: int, channels: int, as_json: bool, **config: Unpack[PipelineConfig]) -> None:
    """Decode signed 16-bit little-endian PCM from standard input, as it arrives."""
    if not sys.stdin or sys.stdin.isatty():
        raise InputError("pipe the audio to standard input, as from `arecord -t raw`")
    pcm, pipeline = Pcm(rate, channels), load_pipeline(**config)
    with on_signal(signal.SIGINT, _end_standard_input):
        events = decode_pipe(pipeline, cast(io.BufferedReader, sys.stdin.buffer), pcm)
        _show(events, "stdin", Display("", timed=True), as_json)


@decode.command()
@click.argument("words", nargs=-1, required=True)
@domain_option
@today_option
@_json
def text(words: tuple[str, ...], domain: str, today: str | None, as_json: bool) -> None:
    """Decode WORDS, or with `-` each line of standard input, as one unsegmented stream."""
    pipeline = incremental_slu.load_text(domain, today=today)
    for number, line in enumerate(_standard_input() if words == ("-",) else [" ".join(words)], 1):
        _show(pipeline.decode_text(line), number, Display(f"line {number}", timed=False), as_json)


def _decode_many(
    utterances: Sequence[Utterance], jobs: int | None, as_json: bool, config: PipelineConfig
) -> bool:
    """Decodes and prints the utterances, and returns whether any failed."""
    jobs = jobs or min(default_count(), 1 + len(utterances) // _FILES_WORTH_A_PROCESS)
    jobs, failed = min(jobs, len(utterances)), False
    with process_pool(jobs) if jobs > 1 else nullcontext() as executor:
        decoded = decode_utterances(utterances, executor, jobs, config)
        for one in counting(decoded, len(utterances), "Decoding"):
            if one.events or not one.error:
                _show(one.events, one.source, Display(one.source, timed=True), as_json)
            if one.error:
                click.ClickException(one.error).show()
                failed = True
    return failed


def _end_standard_input() -> None:
    """Redirects standard input to the null device, so the interrupted read retries to EOF."""
    os.dup2(os.open(os.devnull, os.O_RDONLY), sys.stdin.fileno())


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
