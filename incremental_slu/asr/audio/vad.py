"""Causal voice activity detection (VAD), which detects silence a look-ahead before the decoder.

A small GRU reads 30 ms of log-mel energies a step. It says of each of the last steps whether there
was speech in it, so a click that it took for speech is taken back a step or two later. It also says
whether the voice sounded finished, as one does that falls and slows.
"""

import math
from functools import cache
from typing import NamedTuple

import numpy as np

from incremental_slu.asr.audio.features import FeatureOptions, FeatureStream
from incremental_slu.asr.audio.resampler import Resampler
from incremental_slu.asr.units import STEP, SUBSAMPLING, Floats, Seconds
from incremental_slu.constants import DATA
from incremental_slu.inference import Onnx, open_onnx

FEATURES = FeatureOptions(num_mel_bins=40, high_freq=-400, dither=0)
HINDSIGHT = 12  # steps
VOICE_STEPS = 7  # of silence, in which the network has learnt to judge the voice before it
MODEL = DATA / "vad.onnx"


class VadState(NamedTuple):
    """The VAD's output: trailing silence, and prosodic evidence of an endpoint."""

    silence: Seconds
    finished: float  # the voice's evidence that it has finished, as a log-likelihood ratio
    onset: Seconds = math.inf  # how long ago the latest speech began, if within the hindsight


@cache
def _network() -> Onnx:
    return open_onnx(MODEL.read_bytes())


class VadStream:
    """Streaming VAD. It reuses the recognizer's features, computed first, if they match."""

    def __init__(self, rate: int, recognizers: FeatureStream | None = None) -> None:
        self._shared = recognizers if recognizers and recognizers.options == FEATURES else None
        self._resampler = Resampler(rate, FEATURES.sample_frequency)
        self._features = FeatureStream(FEATURES)
        self._frames = np.empty((0, FEATURES.dim), np.float32)
        self._state = np.zeros(_network().get_inputs()[1].shape, np.float32)
        self._settled = 0  # silent steps just before those that can still be taken back
        self._latest = VadState(0.0, 0.0)

    def accept(self, samples: Floats) -> VadState:
        """Take the next 30 ms. The step ends with the last whole frame, whatever was before it."""
        if self._shared:
            frames = self._shared.latest
        else:
            frames = self._features.accept(self._resampler.accept(samples))
        self._frames = np.concatenate([self._frames, frames])[-SUBSAMPLING:]
        if len(self._frames) == SUBSAMPLING:
            inputs = {"frames": self._frames.reshape(1, 1, -1), "state": self._state}
            logits, self._state = _network().run(None, inputs)
            *speech, finished = logits.ravel().tolist()
            steps = next((n for n, s in enumerate(speech) if s > 0), HINDSIGHT + self._settled)
            self._settled = 0 if speech[-1] > 0 else self._settled + 1
            kept = finished if steps <= VOICE_STEPS else self._latest.finished
            onset = next((n for n in range(steps + 1, HINDSIGHT) if speech[n] <= 0), math.inf)
            self._latest = VadState(steps * STEP, kept, onset * STEP)
        return self._latest
