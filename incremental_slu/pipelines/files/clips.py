"""Reads audio files, or segments of them, a block at a time. Errors name the file."""

import math
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from incremental_slu.asr.audio.resampler import Resampler
from incremental_slu.asr.audio.samples import Downmix, check_rate, checked_floats
from incremental_slu.asr.units import Floats, Seconds
from incremental_slu.errors import InputError
from incremental_slu.pipelines.files.containers import open_audio

BLOCK = 0.5  # seconds read at a time
_OVERSHOOT = 0.5  # seconds by which a segment may pass the end, as in Kaldi's extract-segments


@dataclass(frozen=True)
class Clip:
    """An audio file, or a segment or channel of one."""

    audio: Path
    start: Seconds = 0.0
    end: Seconds | None = None
    channel: int | None = None  # with none, a mix of them all
    offset: int = 0  # bytes before the audio, in a Kaldi archive

    def blocks(self, length: Seconds = BLOCK) -> Iterator[tuple[int, Floats]]:
        """Yields the sample rate and a block of mono samples, at least once, in constant memory."""
        with open_audio(self.audio, self.offset) as audio:
            check_rate(rate := audio.rate)
            if self.end is not None and self.end <= self.start:
                raise InputError(f"its segment from {self.start:g} to {self.end:g} s is empty")
            if not 0 <= (self.channel or 0) < audio.channels:
                raise InputError(f"it has no channel {self.channel}; they count from 0")
            reached = first = round(self.start * rate)
            last, downmix = math.inf if self.end is None else round(self.end * rate), Downmix()
            yield rate, np.empty(0, np.float32)
            for block in audio.blocks(first, round(length * rate)):
                kept = block[: int(min(last - reached, len(block)))]
                yield (
                    rate,
                    downmix.accept(
                        checked_floats(kept if self.channel is None else kept[:, self.channel])
                    ),
                )
                if (reached := reached + len(kept)) >= last:
                    return
            if first == reached > 0:
                raise InputError(f"it ends before {self.start:g} s, where its segment starts")
            if audio.is_cut_off(reached):
                raise InputError(f"it is cut off after {reached / rate:.2f} s")
            if self.end is not None and self.end > reached / rate + _OVERSHOOT:
                raise InputError(
                    f"it is cut off after {reached / rate:.2f} s: its segment ends at {self.end:g}"
                )

    def samples(self, rate: int) -> Floats:
        """Returns the whole clip, resampled to `rate`."""
        blocks = self.blocks()
        own_rate, nothing = next(blocks)
        resampler = Resampler(own_rate, rate)
        parts = [resampler.accept(block) for _, block in blocks]
        return np.concatenate([*parts, resampler.finish(nothing)])


def run_command(command: str, output: Path) -> None:
    """Run a command of `wav.scp` in the shell, as Kaldi does, and keep the audio that it prints."""
    with output.open("wb") as file:
        done = subprocess.run(
            command, shell=True, stdin=subprocess.DEVNULL, stdout=file, stderr=subprocess.PIPE
        )
    if done.returncode:
        said = done.stderr.decode(errors="replace").strip().splitlines()
        raise InputError(f"`{command}` failed: {said[-1] if said else f'status {done.returncode}'}")
