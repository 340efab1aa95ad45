"""Kaldi's online mean normalisation (`OnlineCmvn` in `feat/online-feature.h`).

Each frame loses the mean of the last few seconds. Until those have been heard, the training data's
mean makes up some of the difference.
"""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from incremental_slu.asr.features import Floats
from incremental_slu.asr.kaldi_config import read_options
from incremental_slu.asr.kaldi_io import read_matrix
from incremental_slu.errors import InputError, UnsupportedError

_LONGEST_WINDOW = 100_000


@dataclass(frozen=True)
class _Options:
    cmn_window: int = 600
    global_frames: int = 200
    speaker_frames: int = 600  # for statistics carried between streams, which we never do
    norm_means: bool = True
    norm_vars: bool = False


@dataclass(frozen=True)
class Cmvn:
    global_mean: Floats
    options: _Options

    @classmethod
    def read(cls, statistics: Path, config: Path | None, dim: int) -> Cmvn:
        options = read_options(config, _Options)
        if options.norm_vars:
            raise UnsupportedError(f"{config}: --norm-vars is not supported")
        if not 0 <= options.global_frames <= options.cmn_window <= _LONGEST_WINDOW:
            raise InputError(f"{config}: --cmn-window and --global-frames are out of range")
        sums = read_matrix(statistics)
        if sums.shape != (2, dim + 1) or not sums[0, -1] > 0:
            raise InputError(f"{statistics}: not the statistics of {dim} features")
        return cls(sums[0, :-1] / sums[0, -1], options)


class CmvnStream:
    def __init__(self, cmvn: Cmvn) -> None:
        self._cmvn = cmvn
        self._window = np.zeros((cmvn.options.cmn_window, len(cmvn.global_mean)), np.float32)
        self._sum = np.zeros(len(cmvn.global_mean))
        self._seen = 0

    def accept(self, frames: Floats) -> Floats:
        options, count = self._cmvn.options, len(frames)
        if not count or not options.norm_means:
            return frames
        recent = np.concatenate([self._window, frames])
        sums = self._sum + np.subtract(frames, recent[:count], dtype=np.float64).cumsum(axis=0)
        own = np.minimum(self._seen + 1 + np.arange(count), options.cmn_window)[:, None]
        borrowed = np.minimum(options.cmn_window - own, options.global_frames)
        self._window, self._sum, self._seen = recent[count:], sums[-1], self._seen + count
        means = (sums + borrowed * self._cmvn.global_mean) / (own + borrowed)
        return np.asarray(frames - means, np.float32)
