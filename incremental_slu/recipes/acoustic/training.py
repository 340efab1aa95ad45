"""The training loop. It saves as it goes, and takes up where it stopped."""

import logging
import zlib
from pathlib import Path

import numpy as np
import torch
from rich.progress import Progress

from incremental_slu.recipes.acoustic.batches import Batch, Sampler
from incremental_slu.recipes.acoustic.biphones import tie_biphones
from incremental_slu.recipes.acoustic.export import restore
from incremental_slu.recipes.acoustic.lfmmi import LatticeFreeMmi, Objective
from incremental_slu.recipes.acoustic.speech import Integers
from incremental_slu.recipes.acoustic.tdnnf import Tdnnf

_WINDOWS = 32
_LEARNING_RATE = 3e-3
_WARM_UP_STEPS = 100
_STEPS_BETWEEN_SAVES = 250
_log = logging.getLogger(__name__)


def train(
    speech: Sampler,
    valid: Sampler,
    steps: int,
    checkpoint: Path,
    progress: Progress,
    start: Path | None = None,
) -> None:
    """Train a new network, or go on from that of the model folder `start`."""
    torch.manual_seed(0)
    torch.set_flush_denormal(True)  # unlikely paths underflow, and denormals are very slow
    counts = speech.speech.trigram_counts()
    units = tie_biphones(counts)
    network = _network_from(start, units) if start else _new_network(speech, units)
    seed = zlib.crc32(network.input.weight.detach().numpy().tobytes())  # new windows for each run
    optimisers = _optimisers(network)
    parts: list[Tdnnf | torch.optim.Optimizer] = [network, *optimisers]
    done = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        done, units = saved["steps"], saved["units"].numpy()
        for part, state in zip(parts, saved["states"], strict=True):
            part.load_state_dict(state)
    criterion = LatticeFreeMmi(units, counts)
    in_bfloat16 = torch.cpu.get_capabilities().get("avx512_bf16", False)

    def objective(batch: Batch) -> Objective:
        with torch.autocast("cpu", enabled=in_bfloat16):
            chain, cross_entropy = network(batch.features)
        return criterion(chain, cross_entropy, batch)

    recent = []
    for step in progress.track(range(done + 1, steps + 1), description="Chain network"):
        result = objective(speech.batch(_WINDOWS, np.random.default_rng([seed, step])))
        result.surrogate.backward()  # type: ignore[no-untyped-call]
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        rate = _LEARNING_RATE * min(step / _WARM_UP_STEPS, 1, 1.4 * (1 - step / steps) + 0.005)
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = rate
            optimiser.step()
            optimiser.zero_grad()
        recent.append(result.log_probability)
        if step % _STEPS_BETWEEN_SAVES == 0 or step == steps:
            network.eval()
            with torch.no_grad():
                held_out = objective(valid.batch(4 * _WINDOWS, np.random.default_rng(0)))
            network.train()
            figures = step, np.mean(recent), held_out.log_probability
            _log.info("step %d: objective %.4f in training, %.4f held out", *figures)
            recent.clear()
            states = [part.state_dict() for part in parts]
            partial = checkpoint.with_suffix(".partial")
            torch.save({"steps": step, "units": torch.tensor(units), "states": states}, partial)
            partial.replace(checkpoint)


def load_checkpoint(checkpoint: Path) -> tuple[Tdnnf, Integers]:
    """The network, ready to run, and the biphone units that its outputs stand for."""
    saved = torch.load(checkpoint)
    network = Tdnnf(pdfs=2 * (int(saved["units"].max()) + 1))
    network.load_state_dict(saved["states"][0])
    return network.eval(), saved["units"].numpy()


def _new_network(speech: Sampler, units: Integers) -> Tdnnf:
    network = Tdnnf(pdfs=2 * (int(units.max()) + 1))
    network.fit_input(speech.batch(8 * _WINDOWS, np.random.default_rng(0)).features)
    return network


def _network_from(folder: Path, units: Integers) -> Tdnnf:
    """New data ties the biphones anew. Each unit starts as the old one of its first biphone."""
    network, old_units = restore(folder)
    sources = old_units.flat[np.unique(units, return_index=True)[1]]
    pdfs = torch.from_numpy(2 * sources[:, None] + [0, 1]).flatten()
    for head in (network.output, network.cross_entropy):
        head.weight.data, head.bias.data = head.weight.data[pdfs], head.bias.data[pdfs]
    return network


def _optimisers(network: Tdnnf) -> list[torch.optim.Optimizer]:
    """Muon for the hidden matrices, where it learns in far fewer steps, and Adam for the rest."""
    hidden: list[torch.Tensor] = []
    rest: list[torch.Tensor] = []
    for name, parameter in network.named_parameters():
        is_hidden = parameter.ndim == 2 and not name.startswith(("output", "cross_entropy"))
        (hidden if is_hidden else rest).append(parameter)
    return [
        torch.optim.Muon(hidden, weight_decay=0.1, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(rest, betas=(0.9, 0.98), weight_decay=0.02, fused=True),
    ]
