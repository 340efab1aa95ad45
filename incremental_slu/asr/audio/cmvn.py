"""Kaldi's online mean normalisation (`OnlineCmvn` in `feat/online-feature.h`).

Each frame loses the mean of the last few seconds. Until those have been heard, the training data's
mean makes up some of the difference.
"""

from dataclasses import dataclass

import numpy as np

from incremental_slu.asr.units import Floats


@dataclass(frozen=True)
class CmvnOptions:
    cmn_window: int = 600
    global_frames: int = 200
    speaker_frames: int = 600  # for statistics carried between streams, which we never do
    norm_means: bool = True
    norm_vars: bool = False


@dataclass(frozen=True)
class Cmvn:
    global_mean: Floats
    options: CmvnOptions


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
