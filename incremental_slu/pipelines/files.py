"""Audio files, streamed through a session as if they were being spoken."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import soundfile

from incremental_slu.asr.network import STEP
from incremental_slu.errors import InputError
from incremental_slu.pipelines.events import Event
from incremental_slu.pipelines.pipeline import Pipeline

_BLOCK = 0.5  # seconds read at a time


def decode_file(pipeline: Pipeline, path: Path, *, real_time: bool = False) -> Iterator[Event]:
    """The events of any file that soundfile reads. Memory does not grow with its length."""
    with open_audio(path) as audio:
        session = pipeline.session(audio.samplerate)
        size = round((STEP if real_time else _BLOCK) * audio.samplerate)
        due = time.monotonic()
        while len(block := audio.read(size, dtype="float32")):
            if real_time:
                due += len(block) / audio.samplerate
                time.sleep(max(due - time.monotonic(), 0))
            yield from session.feed(block)
        yield from session.finish()


@contextmanager
def open_audio(path: Path) -> Iterator[soundfile.SoundFile]:
    """Any fault found while the file is open is reported under its name."""
    try:
        with path.open("rb") as file, soundfile.SoundFile(file.fileno(), closefd=False) as audio:
            yield audio
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    except soundfile.LibsndfileError as error:
        reason = error.error_string.rstrip(".")
        raise InputError(
            f"{path}: cannot be read as audio ({reason});"
            " `ffmpeg -i FILE out.wav` converts other formats"
        ) from None
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
