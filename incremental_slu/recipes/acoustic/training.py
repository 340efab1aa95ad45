"""The training loop. It saves as it goes, and takes up where it stopped."""

import logging
import zlib
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from rich.progress import Progress
from torch.optim.swa_utils import update_bn
from torch.utils.data import DataLoader, Dataset

from incremental_slu.recipes.acoustic.batches import Batch, Sampler
from incremental_slu.recipes.acoustic.biphones import tie_biphones
from incremental_slu.recipes.acoustic.export import restore
from incremental_slu.recipes.acoustic.learner import Learner
from incremental_slu.recipes.acoustic.lfmmi import LatticeFreeMmi
from incremental_slu.recipes.acoustic.speech import Integers
from incremental_slu.recipes.acoustic.tdnnf import Tdnnf

_WARM_UP_STEPS = 200
_STEPS_BETWEEN_SAVES = 250
_WINDOWS_TO_MEASURE = 128
_START_SHARE = 0.4
_NORMALISING_BATCHES, _NORMALISING_WINDOWS = 16, 32
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Schedule:
    """How long to train, on how many windows a step, and at what peak learning rate."""

    steps: int
    windows: int
    learning_rate: float

    def rate(self, step: int) -> float:
        left = 1 - step / self.steps
        return self.learning_rate * min(step / _WARM_UP_STEPS, 1, 1.4 * left + 0.005)


@dataclass(frozen=True)
class _Batches(Dataset[Batch]):
    """Each step's batch, which is the same whichever process makes it."""

    sampler: Sampler
    windows: int
    seed: int

    def __getitem__(self, step: int) -> Batch:
        return self.sampler.batch(self.windows, np.random.default_rng([self.seed, step]))


def train(
    speech: Sampler,
    valid: Sampler,
    schedule: Schedule,
    checkpoint: Path,
    progress: Progress,
    start: Path | None = None,
) -> None:
    """Train a new network, or go on from that of the model folder `start`."""
    torch.manual_seed(0)
    torch.set_flush_denormal(True)  # unlikely paths underflow, and denormals are very slow
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    counts = speech.speech.trigram_counts()
    units = tie_biphones(counts)
    network = _network_from(start, units) if start else _new_network(speech, units)
    seed = zlib.crc32(network.input.weight.detach().numpy().tobytes())  # new windows for each run
    saved = torch.load(checkpoint, map_location="cpu") if checkpoint.exists() else None
    done, units = (saved["steps"], saved["units"].numpy()) if saved else (0, units)
    learner = Learner(network.to(device), LatticeFreeMmi(units, counts, device))
    parts: list[Tdnnf | torch.optim.Optimizer] = [network, *learner.optimisers]
    for part, state in zip(parts, saved["states"] if saved else (), strict=False):
        part.load_state_dict(state)

    steps, recent = range(done + 1, schedule.steps + 1), []
    batches = _loader(_Batches(speech, schedule.windows, seed), steps, device)
    held_out = valid.batch(_WINDOWS_TO_MEASURE, np.random.default_rng(0))
    for step, batch in zip(progress.track(steps, description="Network"), batches, strict=True):
        recent.append(learner.step(batch, schedule.rate(step)))
        if step % _STEPS_BETWEEN_SAVES == 0 or step == schedule.steps:
            figures = step, torch.stack(recent).mean(), learner.log_probability(held_out)
            _log.info("step %d: objective %.4f in training, %.4f held out", *figures)
            recent.clear()
            states = [part.state_dict() for part in parts]
            partial = checkpoint.with_suffix(".partial")
            torch.save({"steps": step, "units": torch.tensor(units), "states": states}, partial)
            partial.replace(checkpoint)


def _loader(batches: _Batches, steps: range, device: torch.device) -> DataLoader[Batch]:
    """On a GPU, the cores make batches. They fork, so that all share one copy of the speech."""
    workers = torch.get_num_threads() if device.type == "cuda" else 0
    return DataLoader(
        batches,
        batch_size=None,
        sampler=steps,
        num_workers=workers,
        pin_memory=bool(workers),
        multiprocessing_context="fork" if workers else None,
    )


def load_checkpoint(checkpoint: Path) -> tuple[Tdnnf, Integers]:
    """The network, ready to run, and the biphone units that its outputs stand for."""
    saved = torch.load(checkpoint, map_location="cpu")
    network = Tdnnf(pdfs=2 * (int(saved["units"].max()) + 1))
    network.load_state_dict(saved["states"][0])
    return network.eval(), saved["units"].numpy()


@torch.no_grad()
def average_with(start: Path, network: Tdnnf, units: Integers, speech: Sampler) -> None:
    """Moves a network's weights part of the way back to those of the model that it started from.

    That keeps most of what a short run has learnt, and little of what it has forgotten.
    """
    for own, old in zip(
        network.parameters(), _network_from(start, units).parameters(), strict=True
    ):
        own.lerp_(old, _START_SHARE)
    rngs = map(np.random.default_rng, range(_NORMALISING_BATCHES))
    update_bn((speech.batch(_NORMALISING_WINDOWS, rng).features for rng in rngs), network)


def _new_network(speech: Sampler, units: Integers) -> Tdnnf:
    network = Tdnnf(pdfs=2 * (int(units.max()) + 1))
    network.fit_input(speech.batch(_WINDOWS_TO_MEASURE, np.random.default_rng(0)).features)
    return network


def _network_from(folder: Path, units: Integers) -> Tdnnf:
    """New data ties the biphones anew. Each unit starts as the old one of its first biphone."""
    network, old_units = restore(folder)
    sources = old_units.flat[np.unique(units, return_index=True)[1]]
    pdfs = torch.from_numpy(2 * sources[:, None] + [0, 1]).flatten()
    for head in (network.output, network.cross_entropy):
        head.weight.data, head.bias.data = head.weight.data[pdfs], head.bias.data[pdfs]
    return network
