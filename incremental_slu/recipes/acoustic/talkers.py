"""Trains the talker network, on simulated scenes of a speaker with and without a second voice."""

import logging
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from rich.progress import Progress
from torch import Tensor, nn
from torch.nn import functional

from incremental_slu.asr.audio.talkers import BACKGROUND, FRAMES_A_SPAN, NOBODY, SPANS, SPEAKER
from incremental_slu.asr.audio.vad import FEATURES
from incremental_slu.asr.units import Floats
from incremental_slu.recipes.acoustic.augment import NEPERS_PER_DB, Augmenter, loudness
from incremental_slu.recipes.acoustic.batches import Mask
from incremental_slu.recipes.acoustic.speech import AlignedSpeech, Integers
from incremental_slu.slu.training.fine_tuning import export_onnx
from incremental_slu.slu.training.trainer import Schedule, fit, reproducibly

_WIDTH, _HIDDEN, _VOICE = 96, 56, 48
_FRAMES_A_BATCH = 12_000
_FEWEST_SPANS = 25
_MARGIN = 8  # frames around an utterance, in which it dies away
_LEVEL = 83.0  # dB, of the speaker: that of the usual recording
_THROUGHOUT, _IN_TURNS = 0.5, 0.2  # chances of a second voice
_BELOW, _BELOW_IN_TURNS, _AS_LOUD = (5, 17), (9, 22), 3  # dB
_log = logging.getLogger(__name__)


class _Talkers(nn.Module):
    """Two BiGRUs. The second also reads how like each span is to the window's leading voice."""

    loudness: Tensor

    def __init__(self) -> None:
        super().__init__()
        self.register_buffer("loudness", torch.from_numpy(loudness(FEATURES.dim)).log())
        self.bands = nn.Linear(FRAMES_A_SPAN // 2 * FEATURES.dim, _WIDTH)
        self.levels = nn.Linear(FRAMES_A_SPAN // 2, _WIDTH // 3)
        self.first = nn.GRU(_WIDTH + _WIDTH // 3, _HIDDEN, bidirectional=True)
        self.voice, self.attention = nn.Linear(2 * _HIDDEN, _VOICE), nn.Linear(2 * _HIDDEN, 1)
        self.second = nn.GRU(2 * _HIDDEN + _VOICE, _HIDDEN, bidirectional=True)
        self.output = nn.Linear(2 * _HIDDEN, 3)

    def forward(self, frames: Tensor) -> Tensor:
        """[spans, windows, frames and bands] to log-probabilities of [spans, windows, talkers]."""
        paired = frames.relu().reshape(frames.shape[0], -1, FRAMES_A_SPAN // 2, 2, FEATURES.dim)
        log_mel = paired.mean(dim=3)
        levels = (log_mel + self.loudness).logsumexp(dim=3)
        level = levels.mean(dim=2, keepdim=True)
        weights = level.softmax(dim=0)  # the loudest voice's spans
        shapes = log_mel - levels[..., None]
        shapes = shapes - (shapes.mean(dim=2, keepdim=True) * weights[..., None]).sum(dim=0)
        levels = (levels - (level * weights).sum(dim=0)).clamp(min=-8) + 2
        inputs = torch.cat([self.bands(shapes.flatten(2) / 3), self.levels(levels)], dim=2).tanh()
        hidden = self.first(inputs)[0]
        voice = self.voice(hidden)
        leading = (voice * self.attention(hidden).softmax(dim=0)).sum(dim=0)
        hidden = hidden + self.second(torch.cat([hidden, (voice - leading).abs()], dim=2))[0]
        return functional.log_softmax(self.output(hidden), dim=2)


class _Loss(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.network, self._recent = _Talkers(), list[float]()

    def forward(self, batch: tuple[Tensor, Tensor]) -> Tensor:
        loss = functional.nll_loss(self.network(batch[0]).flatten(0, 1), batch[1].flatten())
        self._recent.append(loss.item())
        if len(self._recent) % 250 == 0:
            _log.info("step %d: loss %.4f", len(self._recent), np.mean(self._recent[-250:]))
        return loss


class Scenes:
    """Makes windows that end at any moment of a request, or after it."""

    def __init__(self, speech: AlignedSpeech, augmenter: Augmenter) -> None:
        self._frames, self._augmenter = speech.frames, augmenter
        self._is_spoken = (speech.phones != 0)[speech.segment_of_frame]
        lasts = np.flatnonzero(speech.ends_utterance)
        segments = np.stack([lasts[:-1] + 1, lasts[1:]], axis=1)
        edges = np.searchsorted(speech.segment_of_frame, segments)
        self._utterances = edges[np.diff(edges)[:, 0] > 4 * _MARGIN]

    def window(self, length: int, rng: np.random.Generator) -> tuple[Floats, Integers]:
        """Returns log-mel frames, and who speaks in each."""
        log_mel, spoken = self._speaker(length, rng)
        talkers = np.where(spoken, SPEAKER, NOBODY)
        if (chance := rng.random()) < _THROUGHOUT + _IN_TURNS:
            other, others = self._talk(length, rng)
            clock, (first, last) = np.arange(length), np.flatnonzero(spoken)[[0, -1]]
            if chance < _THROUGHOUT:
                below = rng.uniform(*_BELOW)
                start, stop = rng.integers(-6 * length, length, 2).clip(0) * (1, -1) + (0, length)
            else:
                is_equal = rng.random() < 0.4
                below = rng.normal(0, _AS_LOUD) if is_equal else rng.uniform(*_BELOW_IN_TURNS)
                gap = rng.integers(-20, 150)
                start, stop = (last + gap, length) if rng.random() < 0.6 else (0, first - gap)
            is_on = (start <= clock) & (clock < stop)
            other -= np.float32(below * NEPERS_PER_DB)
            log_mel = self._augmenter.mixed(log_mel, other, is_on, rng)
            is_quieter = chance < _THROUGHOUT or not is_equal
            talkers[others & is_on & ~spoken] = BACKGROUND if is_quieter else SPEAKER
        if rng.random() < 0.55:
            log_mel = self._augmenter(log_mel, np.zeros(length, np.bool_), rng)
        return log_mel, talkers

    def _speaker(self, length: int, rng: np.random.Generator) -> tuple[Floats, Mask]:
        """One utterance, perhaps with a pause in it, after which the voice may drop or fade."""
        log_mel, spoken = self._utterance(rng.integers(50, 600), rng)
        quiet = log_mel[np.argsort(log_mel.mean(axis=1))[:_MARGIN]]
        at = rng.choice(np.flatnonzero(~spoken)) if not spoken.all() else 0
        pause = rng.integers(20, 300) if rng.random() < 0.3 else 0
        gain = np.zeros(len(spoken), np.float32)
        gain[at:] = rng.normal(-1, 4) * bool(pause)
        if rng.random() < 0.25:  # a last clause, or a first word, under the breath
            place, drop = rng.integers(len(gain)), rng.uniform(3, 12)
            ramp = ((np.arange(len(gain)) - place) / 15).clip(0, 1)
            gain -= drop * (ramp if place > len(gain) / 4 else 1 - ramp)
        elif rng.random() < 0.3:
            gain -= np.linspace(-rng.uniform(0, 20), 10, len(gain)).clip(0) * rng.random()
        log_mel = log_mel + np.float32(NEPERS_PER_DB) * gain[:, None]
        lead = rng.integers(max(min(length - 40, 400), 1)) * (rng.random() < 0.9)
        places = np.r_[np.zeros(lead), np.full(pause, at), np.full(length, len(spoken))].astype(int)
        log_mel = np.insert(log_mel, places, rng.choice(quiet, len(places)), axis=0)[:length]
        spoken = np.insert(spoken, places, False)[:length]
        return (log_mel, spoken) if spoken.sum() > 2 * _MARGIN else self._speaker(length, rng)

    def _talk(self, length: int, rng: np.random.Generator) -> tuple[Floats, Mask]:
        parts = [self._utterance(length, rng)]
        skipped = rng.integers(len(parts[0][1])) * (rng.random() < 0.8)
        while sum(len(spoken) for _, spoken in parts) < skipped + length:
            parts.append(self._utterance(length, rng, margin=rng.integers(_MARGIN, 40)))
        log_mel, spoken = (
            np.concatenate(own)[skipped:][:length] for own in zip(*parts, strict=True)
        )
        return log_mel, spoken

    def _utterance(
        self, longest: int | np.int64, rng: np.random.Generator, margin: int | np.int64 = _MARGIN
    ) -> tuple[Floats, Mask]:
        """Returns an utterance at the speaker's level. Of a long one, the start or the end."""
        start, stop = rng.choice(self._utterances)
        rows = np.arange(start - _MARGIN, stop + margin, rng.uniform(0.85, 1.25)).astype(int)
        rows = rows[:longest] if rng.random() < 0.4 else rows[-longest:]
        rows = rows.clip(0, len(self._frames) - 1)
        log_mel = self._augmenter.at_level(self._frames[rows].astype(np.float32), _LEVEL)
        return log_mel, self._is_spoken[rows]


def train_talkers(scenes: Scenes, steps: int, output: Path, progress: Progress) -> None:
    with reproducibly(0):
        fit(model := _Loss(), _batches(scenes), Schedule(steps, 5e-3), progress)
    example = {"frames": torch.zeros(SPANS, 1, FRAMES_A_SPAN * FEATURES.dim)}
    export_onnx(model.network, example, output, free_axes=1)


def _batches(scenes: Scenes) -> Iterator[tuple[Tensor, Tensor]]:
    rng = np.random.default_rng(0)
    while True:
        length = FRAMES_A_SPAN * int(rng.integers(_FEWEST_SPANS, SPANS + 1))
        windows = [scenes.window(length, rng) for _ in range(_FRAMES_A_BATCH // length)]
        frames = np.stack([own.reshape(length // FRAMES_A_SPAN, -1) for own, _ in windows], axis=1)
        talkers = np.stack([own[FRAMES_A_SPAN // 2 :: FRAMES_A_SPAN] for _, own in windows], axis=1)
        yield torch.from_numpy(frames).float(), torch.from_numpy(talkers)
