"""Converts a caller's samples to mono floats at the model's rate, in 30 ms blocks.

Everything after this sees the same blocks however the caller cut the samples, which is why the
events do not depend on it.
"""

import numpy as np
from numpy.typing import ArrayLike

from incremental_slu.asr.audio.resampler import Resampler
from incremental_slu.asr.units import INT16_SCALE, STEP, Floats, Seconds
from incremental_slu.errors import InputError

LOWEST_RATE, HIGHEST_RATE = 4_000, 768_000
MOST_CHANNELS = 64
_BLOCK = round(1000 * STEP)  # milliseconds
_LOUDEST_FLOAT = 100.0  # a float file may pass 1.0, but no sound is 40 dB over full scale


class AudioBlocks:
    """Buffers samples, and gives them as resampled 30 ms blocks."""

    def __init__(self, rate: int, model_rate: int) -> None:
        check_rate(rate)
        self._rate = int(rate)
        self._downmix, self._resampler = Downmix(), Resampler(self._rate, model_rate)
        self._waiting: list[Floats] = []
        self._passed = self._received = 0  # samples
        self._origin, self._blocks = 0, 0  # the last flush, and the blocks since

    @property
    def received(self) -> Seconds:
        return self._received / self._rate

    @property
    def complete(self) -> int:
        """The number of whole blocks that have yet to be pulled."""
        return 1000 * (self._received - self._origin) // (_BLOCK * self._rate) - self._blocks

    def time(self, blocks_ago: int = 0) -> Seconds:
        """Returns the end of the last block that was pulled, or of an earlier one."""
        return (self._origin + samples_in(self._blocks - blocks_ago, self._rate)) / self._rate

    def push(self, floats: Floats) -> None:
        """Takes what `checked_floats` gave."""
        mono = self._downmix.accept(floats)
        self._waiting.append(mono.copy() if mono is floats else mono)  # its caller may reuse it
        self._received += len(mono)

    def pull(self, blocks: int) -> Floats:
        """Returns so many of the complete blocks, one or more, as one."""
        end = self._origin + samples_in(self._blocks + blocks, self._rate)
        waiting = np.concatenate(self._waiting) if self._waiting[1:] else self._waiting[0]
        own, rest = waiting[: end - self._passed], waiting[end - self._passed :]
        # A view would keep a whole file alive for the sake of its last samples.
        self._waiting = [rest.copy() if len(rest) < self._rate else rest] if len(rest) else []
        self._passed, self._blocks = end, self._blocks + blocks
        return self._resampler.accept(own)

    def flush(self) -> Floats:
        """Returns the buffered samples, resampled. Later samples begin a new recording."""
        rest, self._waiting = np.concatenate([np.empty(0, np.float32), *self._waiting]), []
        self._origin = self._passed = self._received
        self._blocks = 0
        return self._resampler.finish(rest)


class Downmix:
    """Averages channels. One that is wired the wrong way round would cancel, and is inverted."""

    def __init__(self) -> None:
        self._opposition = np.zeros((1, 0))  # of each later channel to the first, so far

    def accept(self, array: Floats) -> Floats:
        if array.ndim == 1:
            return array
        first, others = array[:, :1], array[:, 1:]
        if not others.size:
            return first[:, 0]
        if self._opposition.shape[1] != others.shape[1]:
            self._opposition = np.zeros((1, others.shape[1]))
        # Its sum is positive if the correlation is under -0.5. Summing sample by sample keeps the
        # result the same however the samples were cut.
        opposition = (first - others) ** 2 - 3 * (first + others) ** 2
        sums = np.concatenate([self._opposition, opposition]).cumsum(axis=0)[1:]
        self._opposition = sums[-1:].copy()
        mixed: Floats = np.hstack([first, np.where(sums > 0, -others, others)]).mean(axis=1)
        return mixed


def check_rate(rate: int) -> None:
    if not LOWEST_RATE <= rate <= HIGHEST_RATE or rate != int(rate):
        raise InputError(
            f"a sample rate of {rate} Hz is not a whole number from {LOWEST_RATE} to {HIGHEST_RATE}"
        )


def samples_in(blocks: int, rate: int) -> int:
    return -(-blocks * _BLOCK * rate // 1000)


def checked_floats(samples: ArrayLike) -> Floats:
    """Returns a caller's samples as floats, [frames] or [frames, channels]."""
    array = np.asarray(samples)
    if array.dtype.kind == "i" and array.dtype.itemsize == 2:
        array = np.multiply(array, 1 / INT16_SCALE, dtype=np.float32)
    elif array.dtype.kind != "f":
        given = "bytes" if isinstance(samples, bytes | bytearray) else array.dtype
        raise InputError(f"samples must be an array of int16 or of floats, not {given}")
    elif not (peak := np.abs(array).max(initial=0)) <= _LOUDEST_FLOAT:
        found = "not a number (NaN)" if np.isnan(peak) else f"{peak:g}"
        raise InputError(f"float samples must lie in [-1, 1], but one is {found}")
    if array.ndim != 1 and not (array.ndim == 2 and 0 < array.shape[1] <= MOST_CHANNELS):
        raise InputError(f"samples must be [frames] or [frames, channels], not {list(array.shape)}")
    return array.astype(np.float32, copy=False)
