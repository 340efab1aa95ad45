"""Causal voice activity detection (VAD), which detects silence a look-ahead before the decoder.

A small GRU reads 30 ms of log-mel energies a step. It says of each of the last steps whether there
was speech in it, so a click that it took for speech is taken back a step or two later. It guesses
whether the voice sounded finished, as one does that falls and slows. Once a silence has lasted
60 ms, a prosody model judges that too, from the last second and a half.
"""

import math
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from incremental_slu.asr.audio.features import FeatureOptions, FeatureStream
from incremental_slu.asr.audio.resampler import Resampler
from incremental_slu.asr.audio.talkers import FRAMES, Talkers
from incremental_slu.asr.units import STEP, SUBSAMPLING, Floats, Seconds
from incremental_slu.constants import DATA
from incremental_slu.inference import Onnx, open_onnx

FEATURES = FeatureOptions(num_mel_bins=40, high_freq=-400, dither=0)
HINDSIGHT = 12  # steps
VOICE_STEPS = 7  # of silence, in which the network has learnt to judge the voice before it
_FAINT, _RECENT = -1.5, 3  # log-odds of speech, in any of the last few steps
PROSODY_STEPS = 2, 4, 6  # of silence, at which the prosody model is asked
PROSODY_FRAMES = 162


class VadModels(NamedTuple):
    """The files of the VAD and of the prosody model."""

    vad: Path
    prosody: Path


EMBEDDED = VadModels(DATA / "vad.onnx", DATA / "prosody.onnx")


class VadState(NamedTuple):
    """The VAD's output: trailing silence, and prosodic evidence of an endpoint."""

    silence: Seconds
    finished: float  # that the voice has finished: the sum of both networks' log-likelihood ratios
    onset: Seconds = math.inf  # how long ago the latest speech began, if within the hindsight
    calm: Seconds = 0.0  # since anything was even faintly like speech


@cache
def _network(path: Path) -> Onnx:
    return open_onnx(path.read_bytes())


class VadStream:
    """Streaming VAD. It reuses the recognizer's features, computed first, if they match."""

    def __init__(
        self, rate: int, recognizers: FeatureStream | None = None, models: VadModels = EMBEDDED
    ) -> None:
        self._shared = recognizers if recognizers and recognizers.options == FEATURES else None
        self._resampler = Resampler(rate, FEATURES.sample_frequency)
        self._features = FeatureStream(FEATURES)
        self._frames = np.empty((0, FEATURES.dim), np.float32)
        self._network, self._unread = _network(models.vad), list[list[float]]()  # its outputs
        self._state = np.zeros(self._network.get_inputs()[1].shape, np.float32)
        self._settled = 0  # silent steps just before those that can still be taken back
        self._prosody_model = _network(models.prosody)
        self._calm = 0  # steps
        self._judged = 0  # steps of this silence that the prosody model has had
        self._guess = self._judgement = 0.0  # of the VAD itself, and of that model
        self._latest = VadState(0.0, 0.0)

    def accept(self, samples: Floats) -> VadState:
        self.hear(samples)
        return self.read()

    def hear(self, samples: Floats) -> None:
        """Takes whole steps, or what the resampler has given of them."""
        shared, own = self._shared, self._features
        self.hear_frames(shared.latest if shared else own.accept(self._resampler.accept(samples)))

    def hear_frames(self, frames: Floats) -> None:
        """The last step ends with the last frame, so the first may be incomplete and left out."""
        kept = self._frames[-FRAMES - SUBSAMPLING * len(self._unread) :]
        self._frames = np.concatenate([kept, frames])
        if steps := len(frames) // SUBSAMPLING:
            rows = frames[-SUBSAMPLING * steps :].reshape(steps, 1, -1)
            logits, self._state = self._network.run(None, {"frames": rows, "state": self._state})
            self._unread += logits[:, 0].tolist()

    def read(self, held: int = 0) -> VadState:
        """Returns the state before the last `held` steps."""
        if (due := len(self._unread) - held) > 0:
            rows, self._unread = self._unread[:due], self._unread[due:]
            self._read(rows)
        return self._latest

    def talkers(self, now: Seconds) -> Talkers:
        """Returns who has spoken lately, up to the last step that was read, which ends `now`."""
        return Talkers.of(self._frames[: len(self._frames) - SUBSAMPLING * len(self._unread)], now)

    def _read(self, rows: list[list[float]]) -> None:
        for *speech, guess in rows:
            silent = HINDSIGHT + self._settled
            if max(speech) > 0:
                silent = next(n for n, s in enumerate(speech) if s > 0)
            self._settled = 0 if speech[-1] > 0 else self._settled + 1
            self._calm = 0 if max(speech[:_RECENT]) > _FAINT else self._calm + 1
            self._judged = self._judged if silent >= self._judged else 0
            self._guess = guess if silent <= VOICE_STEPS else self._guess
        due = max((n for n in PROSODY_STEPS if n <= silent), default=0)
        if due > self._judged and silent <= HINDSIGHT:
            self._judged, self._judgement = due, self._prosody(silent - due)
        finished = self._guess + (self._judgement if self._judged else 0.0)
        onset = next((n for n in range(silent + 1, HINDSIGHT) if speech[n] <= 0), math.inf)
        self._latest = VadState(silent * STEP, finished, onset * STEP, self._calm * STEP)

    def _prosody(self, steps_ago: int) -> float:
        stop = len(self._frames) - SUBSAMPLING * (len(self._unread) + steps_ago)
        inputs = {"frames": self._frames[None, np.arange(stop - PROSODY_FRAMES, stop).clip(0)]}
        return float(self._prosody_model.run(None, inputs)[0].item())
