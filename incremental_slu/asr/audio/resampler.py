"""A streaming resampler with a constant delay of 2 ms.

soxr's streams hold back up to 22 ms at their lowest quality (61 ms from 8 kHz), in bursts, and that
would be added to every answer.
"""

import math

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from incremental_slu.asr.units import Floats

DELAY = 0.002
_KAISER_BETA = 6.0  # 63 dB of stop band
_PASS_BAND = 0.98  # of the lower Nyquist frequency, to the middle of the transition
_FEW_PHASES = 4  # up to which the windows of each phase are read in place
_GATHERED = 240  # windows copied at a time otherwise, so that they stay in the cache


class Resampler:
    """A polyphase windowed sinc. Output sample `n` is the signal at time `n / new_rate`."""

    _signal: Floats  # the input that later outputs still need
    _position: int  # of the next output, in 1/up of an input sample from the start of the signal

    def __init__(self, rate: int, new_rate: int) -> None:
        divisor = math.gcd(rate, new_rate)
        self._up, self._down = new_rate // divisor, rate // divisor
        self._reach = math.ceil(DELAY * rate)
        phases = np.arange(self._up, dtype=np.float32)[:, None] / self._up
        distances = np.arange(1 - self._reach, self._reach + 1, dtype=np.float32) - phases
        window = np.i0(_KAISER_BETA * np.sqrt((1 - (distances / self._reach) ** 2).clip(0)))
        taps = window * np.sinc(distances * _PASS_BAND * min(1, new_rate / rate))
        self._taps = (taps / taps.sum(axis=1, keepdims=True)).astype(np.float32)
        self._start()

    def accept(self, samples: Floats) -> Floats:
        if self._up == self._down:
            return samples
        signal = np.concatenate([self._signal, samples])
        usable = max(len(signal) - 2 * self._reach + 1, 0)
        positions = np.arange(self._position, usable * self._up, self._down)
        self._position += len(positions) * self._down - usable * self._up
        self._signal = signal[usable:]
        if not usable:
            return samples[:0]
        windows = sliding_window_view(signal, 2 * self._reach)
        starts, phases = np.divmod(positions, self._up)
        outputs = np.empty(len(positions), np.float32)
        # Each output is one dot product, whose rounding does not depend on the others.
        if self._up <= _FEW_PHASES:
            for n, (start, phase) in enumerate(zip(starts[: self._up], phases, strict=False)):
                np.vecdot(windows[start :: self._down], self._taps[phase], outputs[n :: self._up])
        else:
            for n in range(0, len(outputs), _GATHERED):
                own = slice(n, n + _GATHERED)
                np.vecdot(windows[starts[own]], self._taps[phases[own]], outputs[own])
        return outputs

    def finish(self, samples: Floats) -> Floats:
        """Resamples the last `samples` and flushes the filter. What follows is a new signal."""
        rest = self.accept(samples if self._up == self._down else np.pad(samples, (0, self._reach)))
        self._start()
        return rest

    def _start(self) -> None:
        self._signal = np.zeros(self._reach - 1, np.float32)
        self._position = 0
