"""Trains the prosody model: real ends of sentences against real pauses inside them."""

import logging
from pathlib import Path

import numpy as np
import torch
from rich.progress import Progress
from torch import Tensor, nn

from incremental_slu.asr.audio.vad import FEATURES, PROSODY_FRAMES, PROSODY_STEPS
from incremental_slu.asr.units import SUBSAMPLING, Floats
from incremental_slu.errors import InputError
from incremental_slu.recipes.acoustic.augment import Augmenter
from incremental_slu.recipes.acoustic.speech import AlignedSpeech, Integers
from incremental_slu.slu.training.fine_tuning import export_onnx

_MAPS, _WIDTH = 12, 96
_WINDOWS = 32  # of each kind, with silences of like lengths: that leaves the model no prior
_LEARNING_RATE = 3e-3
_AUGMENTED = 0.5
_TEMPOS = 0.85, 1.2
_SILENCES = range(SUBSAMPLING, SUBSAMPLING * (PROSODY_STEPS[-1] + 1) + 1)  # frames
_log = logging.getLogger(__name__)


class _Prosody(nn.Module):
    """Convolutions over time and frequency, which can follow harmonics, and then a GRU."""

    def __init__(self) -> None:
        super().__init__()
        self.bands = nn.Sequential(
            *(nn.Conv2d(1, _MAPS, 5, (SUBSAMPLING, 1), 2), nn.BatchNorm2d(_MAPS), nn.ReLU()),
            *(nn.Conv2d(_MAPS, _MAPS, (3, 4), (1, 2), 1), nn.ReLU()),
        )
        self.pairs = nn.Sequential(
            nn.Conv1d(_MAPS * FEATURES.dim // 2, _WIDTH, 4, 2, 1),
            *(nn.BatchNorm1d(_WIDTH), nn.ReLU(), nn.Dropout(0.15)),
        )
        self.gru = nn.GRU(_WIDTH, _WIDTH, batch_first=True)
        self.output = nn.Linear(_WIDTH, 1)

    def forward(self, frames: Tensor) -> Tensor:
        """[windows, frames, bands] to the log-likelihood ratio of an end against a pause."""
        level = frames.relu()
        maps = self.bands((level - level.mean(dim=1, keepdim=True))[:, None] / 4)
        hidden, _ = self.gru(self.pairs(maps.transpose(2, 3).flatten(1, 2)).transpose(1, 2))
        ratios: Tensor = self.output(hidden[:, -1])[:, 0]
        return ratios


def train_prosody(
    speech: AlignedSpeech, augmenter: Augmenter, steps: int, output: Path, progress: Progress
) -> None:
    """Each utterance of `speech` is one whole sentence."""
    torch.manual_seed(0)
    network, rng, kinds, recent = _Prosody(), np.random.default_rng(0), _silences(speech), []
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.1)
    targets = torch.tensor([1.0, 0.0]).repeat(_WINDOWS)
    for step in progress.track(range(1, steps + 1), description="Prosody"):
        lasts = [rng.choice(own) for n in rng.choice(_SILENCES, _WINDOWS) for own in kinds[n]]
        frames = torch.from_numpy(np.stack([_window(speech, n, augmenter, rng) for n in lasts]))
        loss = nn.functional.binary_cross_entropy_with_logits(network(frames), targets)
        loss.backward()  # type: ignore[no-untyped-call]
        optimiser.param_groups[0]["lr"] = _LEARNING_RATE * min(step / 50, 1.01 - step / steps)
        optimiser.step()
        optimiser.zero_grad()
        recent.append(loss.item())
        if step % 250 == 0:
            _log.info("step %d: loss %.4f", step, np.mean(recent[-250:]))
    export_onnx(network.eval(), {"frames": frames[:1]}, output)


def _silences(speech: AlignedSpeech) -> dict[int, tuple[Integers, Integers]]:
    """Returns, for each length, the frames at which a silence reaches it: ends, and pauses."""
    lengths = np.bincount(speech.segment_of_frame)
    starts = lengths.cumsum() - lengths
    usable, final = (speech.phones == 0) & speech.trusted & (starts > 0), speech.ends_utterance
    found = {}
    for length in _SILENCES:
        ends, pauses = (starts[usable & (lengths >= length) & kind] for kind in (final, ~final))
        if not (len(ends) and len(pauses)):
            raise InputError("the `sentences` must have silences of 0.2 s, both inside and after")
        found[length] = ends + length - 1, pauses + length - 1
    return found


def _window(
    speech: AlignedSpeech, last: int, augmenter: Augmenter, rng: np.random.Generator
) -> Floats:
    """Returns the frames that lead a little way into a silence."""
    before = rng.uniform(*_TEMPOS) * np.arange(1 - PROSODY_FRAMES, 1)
    rows = (last + before).astype(np.int64).clip(0)
    frames = speech.frames[rows].astype(np.float32)
    if rng.random() > _AUGMENTED:
        return frames
    is_pause = speech.phones[speech.segment_of_frame[rows]] == 0
    return augmenter(frames, is_pause, rng, None).astype(np.float32)
