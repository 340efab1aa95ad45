"""Trains the VAD, on the same windows and simulated rooms as the chain model."""

import logging
from collections.abc import Collection
from pathlib import Path

import numpy as np
import torch
from rich.progress import Progress
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

from incremental_slu.asr.audio.vad import FEATURES, HINDSIGHT, VOICE_STEPS
from incremental_slu.asr.units import SUBSAMPLING
from incremental_slu.recipes.acoustic.batches import Sampler
from incremental_slu.slu.training.fine_tuning import export_onnx

_WIDTH = 128
_WINDOWS = 48
_LEARNING_RATE = 4e-3
_VOICE_WEIGHT = 0.3
_log = logging.getLogger(__name__)


class _Vad(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.bands = nn.Linear(2 * SUBSAMPLING * FEATURES.dim, _WIDTH)
        self.gru = nn.GRU(_WIDTH, _WIDTH)
        self.output = nn.Linear(_WIDTH, HINDSIGHT + 1)

    def forward(self, frames: Tensor, state: Tensor) -> tuple[Tensor, Tensor]:
        """[steps, streams, three frames] to logits: speech 0, 1... steps ago, and finished."""
        level = frames.relu() / 5 - 2.5
        shape = 2 * (level - level.mean(dim=2, keepdim=True))
        hidden, state = self.gru(self.bands(torch.cat([level, shape], dim=2)).relu(), state)
        return self.output(hidden), state


def train_vad(
    speech: Sampler, sentences: Collection[int], steps: int, output: Path, progress: Progress
) -> None:
    """`sentences` are the corpora, by number, whose utterances are one whole sentence each."""
    torch.manual_seed(0)
    network = _Vad()
    optimiser = torch.optim.AdamW(network.parameters(), betas=(0.9, 0.98), weight_decay=0.05)
    state, recent = torch.zeros(1, _WINDOWS, _WIDTH), []
    for step in progress.track(range(1, steps + 1), description="VAD"):
        frames, targets, weights = _batch(speech, sentences, np.random.default_rng(step))
        # Most windows go on from the last one's state, so that no length of stream is strange.
        logits, state = network(frames, state.detach() * (torch.rand(_WINDOWS, 1) < 0.7))
        losses = cross_entropy(logits, targets, weights, reduction="none")
        speech_loss, voice_loss = losses[..., :-1].mean(), losses[..., -1].sum()
        (speech_loss + _VOICE_WEIGHT * voice_loss).backward()  # type: ignore[no-untyped-call]
        nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimiser.param_groups[0]["lr"] = _LEARNING_RATE * min(step / 50, 1.01 - step / steps)
        optimiser.step()
        optimiser.zero_grad()
        recent.append([speech_loss.item(), voice_loss.item()])
        if step % 250 == 0:
            _log.info("step %d: loss %.4f on speech, %.4f on ends", step, *np.mean(recent, axis=0))
            recent.clear()
    export_onnx(
        network, {"frames": frames[:1, :1], "state": state[:, :1].detach()}, output, free_axes=1
    )


def _batch(
    sampler: Sampler, sentences: Collection[int], rng: np.random.Generator
) -> tuple[Tensor, Tensor, Tensor]:
    """Inputs, and each output's target and weight, all [steps, windows, ...]."""
    speech = sampler.speech
    rows, features, counted = sampler.windows(_WINDOWS, rng)
    steps = len(rows) // SUBSAMPLING
    frames = features[: steps * SUBSAMPLING].reshape(steps, SUBSAMPLING, _WINDOWS, -1)
    lasts = slice(SUBSAMPLING - 1, None, SUBSAMPLING)
    rows, counted = rows[lasts], counted[lasts]
    segments = speech.segment_of_frame[rows]
    spoken, trusted = speech.phones[segments] != 0, speech.trusted[segments] & counted
    clock = np.arange(steps)[:, None]
    past = clock - np.arange(HINDSIGHT)
    targets = spoken[past].swapaxes(1, 2)
    weights = (trusted[past] & (past >= 0)[:, :, None]).swapaxes(1, 2)

    # An end is set against pauses that are at least as long as the silence in which it is judged,
    # so that the voice alone tells them apart. Both weigh the same, which leaves no prior.
    last_spoken = np.maximum.accumulate(np.where(spoken, clock, -steps), axis=0)
    judged_until = np.take_along_axis(segments, (last_spoken + VOICE_STEPS).clip(0, steps - 1), 0)
    in_sentences = np.isin(np.searchsorted(speech.corpus_edges, rows, "right") - 1, [*sentences])
    judged = ~spoken & (clock - last_spoken <= VOICE_STEPS) & (judged_until == segments)
    after_its_phone = segments == np.take_along_axis(segments, last_spoken.clip(0), 0) + 1
    judged &= trusted & in_sentences & after_its_phone
    final = speech.ends_utterance[segments]
    voice = sum(kind / (2 * max(int(kind.sum()), 1)) for kind in (judged & final, judged & ~final))
    arrays = (
        frames.swapaxes(1, 2).reshape(steps, _WINDOWS, -1),
        np.dstack([targets, final]),
        np.dstack([weights, voice]),
    )
    inputs, wanted, weighted = (torch.from_numpy(array).float() for array in arrays)
    return inputs, wanted, weighted
