"""Reads audio files, or segments of them, a block at a time. Errors name the file."""

import re
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import soundfile

from incremental_slu.asr.audio.resampler import Resampler
from incremental_slu.asr.audio.samples import check_rate, mono_floats
from incremental_slu.asr.units import Floats, Seconds
from incremental_slu.errors import InputError

BLOCK = 0.5  # seconds read at a time
# libsndfile reads a file that is shorter than its header says, and tells only its log.
_SHORTFALL = re.compile(r"(?:data|SSND|Data Size|riff|Riff size) *: (\d+) \(should be (\d+)\)")
_CUT_OGG_PAGE = re.compile(r"lacks an end-of-stream bit.*\n.*Junk after the last page")
_EXACT_MP3 = re.compile(r"bitrate mode *: variable")  # the length of any other may be a guess
_LARGEST_HEADER = 8192
_UNKNOWN_LENGTH = 10**9  # bytes: a program that writes to a pipe claims at least as many


@dataclass(frozen=True)
class Clip:
    """An audio file, or a segment or channel of one."""

    audio: Path
    start: Seconds = 0.0
    end: Seconds | None = None
    channel: int | None = None  # with none, the mean of them all

    def blocks(self, length: Seconds = BLOCK) -> Iterator[tuple[int, Floats]]:
        """Yields the sample rate and a block of mono samples, at least once, in constant memory."""
        with open_audio(self.audio) as audio:
            check_rate(rate := audio.samplerate)
            self._check(audio)
            if reached := round(self.start * rate):
                audio.seek(reached)
            last = audio.frames if self.end is None else round(self.end * rate)
            size = round(length * rate)
            yield rate, np.empty(0, np.float32)
            while len(block := audio.read(min(size, last - reached), dtype="float32")):
                reached += len(block)
                is_chosen = self.channel is not None and block.ndim > 1
                yield rate, mono_floats(block[:, self.channel] if is_chosen else block)
            if (self.end is None or reached < last) and _is_cut_off(audio, reached):
                raise InputError(f"it is cut off after {reached / rate:.2f} s")

    def samples(self, rate: int) -> Floats:
        """Returns the whole clip, resampled to `rate`."""
        blocks = self.blocks()
        own_rate, nothing = next(blocks)
        resampler = Resampler(own_rate, rate)
        parts = [resampler.accept(block) for _, block in blocks]
        return np.concatenate([*parts, resampler.finish(nothing)])

    def _check(self, audio: soundfile.SoundFile) -> None:
        if not audio.frames and self.audio.stat().st_size > _LARGEST_HEADER:
            raise InputError("its header was never finished; `ffmpeg -i FILE out.wav` may mend it")
        if round(self.start * audio.samplerate) >= max(audio.frames, 1):
            raise InputError(f"it ends before {self.start:g} s, where its segment starts")
        if self.end is not None and self.end <= self.start:
            raise InputError(f"its segment from {self.start:g} to {self.end:g} s is empty")
        if not 0 <= (self.channel or 0) < audio.channels:
            raise InputError(f"it has no channel {self.channel}; they count from 0")


class _ReadStraightThrough(soundfile.SoundFile):  # type: ignore[misc]
    def seekable(self) -> bool:
        """Stops soundfile seeking after each read, which makes an MP3 decoder lose its place."""
        return False


@contextmanager
def open_audio(path: Path) -> Iterator[soundfile.SoundFile]:
    """Opens an audio file. Any error while it is open is reported under its name."""
    advice = "`ffmpeg -i FILE out.wav` converts other formats"
    try:
        with path.open("rb") as file:
            if path.is_file() and not path.stat().st_size:
                raise InputError("it is empty")
            with _ReadStraightThrough(file.fileno(), closefd=False) as audio:
                advice = "it is damaged or cut off"
                yield audio
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    except soundfile.LibsndfileError as error:
        reason = error.error_string.rstrip(".")
        raise InputError(f"{path}: cannot be read as audio ({reason}); {advice}") from None
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def run_command(command: str, output: Path) -> None:
    """Run a command of `wav.scp` in the shell, as Kaldi does, and keep the audio that it prints."""
    with output.open("wb") as file:
        done = subprocess.run(
            command, shell=True, stdin=subprocess.DEVNULL, stdout=file, stderr=subprocess.PIPE
        )
    if done.returncode:
        said = done.stderr.decode(errors="replace").strip().splitlines()
        raise InputError(f"`{command}` failed: {said[-1] if said else f'status {done.returncode}'}")


def _is_cut_off(audio: soundfile.SoundFile, frames_read: int) -> bool:
    log = audio.extra_info
    if found := _SHORTFALL.search(log):
        return int(found[2]) + 8 < int(found[1]) < _UNKNOWN_LENGTH  # padding may be left out
    is_short = frames_read + BLOCK * audio.samplerate < audio.frames < _UNKNOWN_LENGTH
    return bool(_CUT_OGG_PAGE.search(log) or (is_short and _EXACT_MP3.search(log)))
