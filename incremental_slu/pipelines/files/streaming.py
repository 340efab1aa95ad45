"""One file or pipe, streamed through a session as if it were being spoken."""

import time
from collections.abc import Iterator
from io import BufferedReader
from pathlib import Path

from incremental_slu.asr.audio.pcm import Pcm
from incremental_slu.asr.units import STEP
from incremental_slu.errors import InputError
from incremental_slu.pipelines.events import Event
from incremental_slu.pipelines.files.clips import BLOCK, Clip
from incremental_slu.pipelines.pipeline import Pipeline

_PIPE_READ = 16_384  # bytes at most: whatever has arrived is decoded at once


def decode_file(pipeline: Pipeline, path: Path, *, real_time: bool = False) -> Iterator[Event]:
    """The events of an audio file. At a fault, the open request is taken back."""
    blocks = Clip(path).blocks(STEP if real_time else BLOCK)
    session = pipeline.session(next(blocks)[0])
    due = time.monotonic()
    try:
        for rate, block in blocks:
            if real_time:
                due += len(block) / rate
                time.sleep(max(due - time.monotonic(), 0))
            yield from session.feed(block)
    except InputError:
        yield from session.reset()
        raise
    yield from session.finish()


def decode_pipe(pipeline: Pipeline, pipe: BufferedReader, pcm: Pcm) -> Iterator[Event]:
    """The events of raw PCM, each as soon as its audio has come."""
    session = pipeline.session(pcm.rate)
    try:
        while data := pipe.read1(_PIPE_READ):
            yield from session.feed(pcm.accept(data))
        pcm.end()
    except InputError as error:
        raise InputError(f"standard input: {error}") from None
    yield from session.finish()
