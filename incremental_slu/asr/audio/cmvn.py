"""Kaldi's online cepstral mean normalisation (`OnlineCmvn` in `feat/online-feature.h`).

The mean of a sliding window is subtracted from each frame. Until the window is full, the training
data's global mean makes up some of the difference.
"""

from dataclasses import dataclass

import numpy as np

from incremental_slu.asr.units import Floats


@dataclass(frozen=True)
class CmvnOptions:
    """The options of `online_cmvn.conf`, under Kaldi's names and with Kaldi's defaults."""

    cmn_window: int = 600
    global_frames: int = 200
    speaker_frames: int = 600  # for statistics carried between streams, which we never do
    norm_means: bool = True
    norm_vars: bool = False


@dataclass(frozen=True)
class Cmvn:
    """A model's global feature mean and online CMVN options."""

    global_mean: Floats
    options: CmvnOptions


class CmvnStream:
    """Applies sliding-window mean normalisation to one stream's frames."""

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
