"""Trains both networks on the same streams, and exports them."""

import json
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path

import numpy as np
import torch
from rich.progress import Progress
from torch import Tensor, nn
from torch.nn import functional

from incremental_slu.slu import understander
from incremental_slu.slu.examples import Dataset
from incremental_slu.slu.labels import BEGIN, END, INSIDE, OUTSIDE, SINGLE, Labels
from incremental_slu.slu.networks import Crf, OnlineNetwork, Tagger
from incremental_slu.slu.streams import Stream, StreamMaker

_LEARNING_RATE = 6e-3
_PREFIX_WEIGHT = 0.15  # of the intent loss before a request's end, which the early guess needs


def train_networks(
    maker: StreamMaker, dataset: Dataset, folder: Path, seed: int, progress: Progress
) -> None:
    """Write into `folder` what `Understander` reads."""
    steps = min(750 + round(2.5 * len(maker.labels.words)), 3000)
    with _reproducibly(seed):
        model = _Model(maker.labels)
        optimiser = torch.optim.AdamW(
            model.parameters(), betas=(0.9, 0.98), weight_decay=0.05, fused=True
        )
        batches = maker.batches()
        for step in progress.track(range(1, steps + 1), description="Training"):
            rate = _LEARNING_RATE * min(step / 30, 1.02 - step / steps)
            optimiser.param_groups[0]["lr"] = rate
            model(next(batches)).backward()
            nn.utils.clip_grad_norm_(model.parameters(), 1.0)
            optimiser.step()
            optimiser.zero_grad()
    _export(model.eval(), folder)
    (folder / understander.LABELS).write_text(
        json.dumps({**asdict(maker.labels), "values": dataset.values}, indent=1), encoding="utf-8"
    )


@contextmanager
def _reproducibly(seed: int) -> Iterator[None]:
    """On one thread: more gain little on networks so small, and stall when the cores are busy."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        with torch.random.fork_rng():
            torch.manual_seed(seed)
            yield
    finally:
        torch.set_num_threads(threads)


class _Model(nn.Module):
    def __init__(self, labels: Labels) -> None:
        super().__init__()
        self.online, self.tagger = OnlineNetwork(labels), Tagger(labels)
        places = range(SINGLE + 1)
        self.boundary_crf = Crf(
            [
                [(a in (BEGIN, INSIDE)) == (b in (INSIDE, END)) for b in places]
                for a in (*places, OUTSIDE)
            ]
        )
        self.slot_crf = Crf(
            [[b[0] != "I" or a[2:] == b[2:] for b in labels.tags] for a in (*labels.tags, "O")]
        )

    def forward(self, batch: list[Stream]) -> Tensor:
        """The loss of both networks, for each word."""
        words, boundaries, tags, intents = torch.tensor(
            [list(vars(s).values()) for s in batch]
        ).permute(1, 2, 0)
        ends = (boundaries == END) | (boundaries == SINGLE)

        start = torch.zeros(OnlineNetwork.STATES, len(batch), OnlineNetwork.HIDDEN)
        eos, guesses, _ = self.online(words, start)
        loss = functional.binary_cross_entropy_with_logits(eos, ends.float(), reduction="sum")
        wrong = functional.cross_entropy(guesses.permute(0, 2, 1), intents, reduction="none")
        loss += (wrong * torch.where(ends, 1, _PREFIX_WEIGHT * (boundaries != OUTSIDE))).sum()

        boundary_scores, tag_scores, intent_scores = self.tagger(words)
        loss += self.boundary_crf(boundary_scores, boundaries) + self.slot_crf(tag_scores, tags)
        request = (ends.cumsum(dim=0) - ends.long()).masked_fill(boundaries == OUTSIDE, -1)
        last, stream = ends.nonzero().T
        elsewhere = request[:, stream] != request[last, stream]
        pooled = intent_scores[:, stream].masked_fill(elsewhere[:, :, None], -1e9).amax(dim=0)
        loss += 2 * functional.cross_entropy(pooled, intents[last, stream], reduction="sum")
        return torch.div(loss, words.numel())


def _export(model: _Model, folder: Path) -> None:
    words = torch.zeros(1, 1, dtype=torch.long)
    state = torch.zeros(OnlineNetwork.STATES, 1, OnlineNetwork.HIDDEN)
    export_onnx(model.online, {"words": words, "state": state}, folder / understander.ONLINE)
    export_onnx(model.tagger, {"words": words}, folder / understander.TAGGER, any_length="words")
    boundaries, slots = (
        crf.transitions().detach().numpy() for crf in (model.boundary_crf, model.slot_crf)
    )
    np.savez(folder / understander.TRANSITIONS, boundaries=boundaries, slots=slots)


def export_onnx(
    network: nn.Module, inputs: dict[str, Tensor], path: Path, any_length: str | None = None
) -> None:
    with warnings.catch_warnings():
        # The tracing exporter is deprecated, but it is the one that keeps a GRU's length free.
        warnings.simplefilter("ignore")
        torch.onnx.export(
            network, tuple(inputs.values()), path, dynamo=False, input_names=list(inputs),
            dynamic_axes={any_length: {0: "length"}} if any_length else None, opset_version=17,
        )  # fmt: skip
