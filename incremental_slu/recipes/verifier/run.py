"""The stages of `./run_recipe.sh verifier`, and the network that they train."""

import logging
import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from typing import ClassVar

import numpy as np
import torch
from rich.progress import Progress
from torch import Tensor, nn
from torch.nn import functional

from incremental_slu.recipes.stages import Recipe
from incremental_slu.recipes.verifier.samples import HOLDS, Sample, samples
from incremental_slu.recipes.verifier.seeds import Seeds
from incremental_slu.slu.examples import Example
from incremental_slu.slu.text.normaliser import spoken_words
from incremental_slu.slu.training.fine_tuning import export_onnx
from incremental_slu.slu.training.networks import WIDTH
from incremental_slu.slu.training.trainer import Schedule, fit, reproducibly
from incremental_slu.slu.verification.features import FEATURES
from incremental_slu.slu.verification.objections import NETWORK, SEPARATE
from incremental_slu.slu.verification.vectors import vectors
from incremental_slu.slu.verification.verifier import THRESHOLD
from incremental_slu.text_files import read_text

_Batch = tuple[Tensor, Tensor, Tensor, Tensor]  # rows, vectors, features and labels

_CORPUS = "general/multidogo"
_NO_INTENTS = (
    "contentonly",
    "confirmation",
    "rejection",
    "thankyou",
    "greeting",
    "outofdomain",
    "<",
)
_FEWEST_REAL = 60  # sentences of an intent
_HIDDEN = 80
_OWN_VECTORS = 2500  # the commonest words, whose roles are learnt one by one
_BATCH = 64  # sentences
_EPOCHS = 3
_log = logging.getLogger(__name__)


@dataclass(frozen=True, kw_only=True)
class VerifierRecipe(Recipe):
    STAGES: ClassVar = {"data": ("corpora",), "train": ("training_steps", "quick")}
    QUICK_STEPS: ClassVar = 20

    templates: Path  # the folder of seeds
    training_steps: int

    def data(self) -> None:
        """get the real requests"""
        self.get_corpora(_CORPUS)

    def train(self) -> None:
        """train the network, and try it on domains and frames held out"""
        steps, corpus = self.steps or self.training_steps, self.corpus_folder / _CORPUS
        self.do("train", {"verifier": partial(train, self.templates, corpus, steps)})
        _log.info("Wrote %s", self.folder("train", "verifier") / NETWORK.name)
        for kind, counts in self.result("train", "verifier").items():
            _log.info("  %s: %d of %d pass", kind, *counts)


class Network(nn.Module):
    """A BiGRU that scores each word for each objection. One word is enough to raise it."""

    def __init__(self) -> None:
        super().__init__()
        self.words = nn.Embedding(_OWN_VECTORS + 1, 24, padding_idx=_OWN_VECTORS)
        self.meanings = nn.Linear(WIDTH, 40, bias=False)
        self.input = nn.Linear(24 + 40 + FEATURES, 128)
        self.gru = nn.GRU(128, _HIDDEN, num_layers=2, bidirectional=True)
        self.output = nn.Linear(2 * _HIDDEN + 128, SEPARATE + 1)
        nn.init.normal_(self.words.weight[:-1], std=0.1)
        nn.init.constant_(self.output.bias, -3)

    def forward(self, rows: Tensor, vectors: Tensor, features: Tensor) -> Tensor:
        """[words, sentences, ...] to the log-odds of [sentences, objections]."""
        parts = self.words(rows.clamp(max=_OWN_VECTORS)), self.meanings(4 * vectors), 2 * features
        inputs = self.input(torch.cat(parts, dim=2)).relu()
        scores: Tensor = self.output(torch.cat([self.gru(inputs)[0], inputs], dim=2))
        return scores.logsumexp(dim=0)


class _Loss(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.network = Network()

    def forward(self, batch: _Batch) -> Tensor:
        """Words are hidden at random, so that their features must do for another domain's."""
        rows, own, features, labels = batch
        is_rare = (rows > 300)[:, :, None]
        is_wording = features[:, :, 2:3] > 0
        shown = torch.rand(1, rows.shape[1], 1) > 0.4 * (is_rare & is_wording)
        own = (own + 0.02 * torch.randn_like(own)) * shown
        is_learnt = shown[:, :, 0] & (torch.rand(rows.shape) > 0.05 + 0.35 * is_rare[:, :, 0])
        odds = self.network(torch.where(is_learnt, rows, _OWN_VECTORS), own, features)
        scores = functional.pad(odds, (1, 0)).log_softmax(dim=1)
        refused = scores[:, 1:].logsumexp(dim=1)
        decision = torch.where(labels == HOLDS, scores[:, HOLDS], refused)
        return functional.nll_loss(scores, labels) / 2 - decision.mean()


def train(seeds: Path, corpus: Path, steps: int, folder: Path) -> dict[str, tuple[int, int]]:
    """Writes the network, and counts the held-out sentences of each kind that pass, and all."""
    rng = random.Random(0)
    generated = samples(Seeds.split(seeds, held_out=False), _read_real(corpus), rng)
    network = _fitted(list(islice(generated, steps * _BATCH // _EPOCHS)), steps)
    held_out = list(islice(samples(Seeds.split(seeds, held_out=True), [], rng), 1 + steps))
    return _export_and_try(network, held_out, folder)


def _fitted(generated: list[Sample], steps: int) -> Network:
    with reproducibly(0):
        fit(model := _Loss(), _batches(generated), Schedule(steps, 5e-3), Progress(disable=True))
    return model.network


@torch.no_grad()
def _export_and_try(
    network: Network, held_out: list[Sample], folder: Path
) -> dict[str, tuple[int, int]]:
    inputs = dict(zip(("rows", "vectors", "features"), _stacked(held_out[:1]), strict=False))
    export_onnx(network, inputs, folder / NETWORK.name, free_axes=1)
    counts: dict[str, Counter[bool]] = defaultdict(Counter)
    with reproducibly(0):
        for sample in held_out:
            against = network(*_stacked([sample])[:3]).exp().sum().item()
            kind = f"{sample.kind}, {'asked' if sample.label == HOLDS else 'not asked'}"
            counts[kind][1 / (1 + against) >= THRESHOLD] += 1
    return {kind: (own[True], own.total()) for kind, own in sorted(counts.items())}


def _batches(generated: list[Sample]) -> Iterator[_Batch]:
    """Yields batches of one length, so that nothing needs padding, epoch after epoch."""
    rng, by_length = random.Random(0), defaultdict(list)
    while True:
        for sample in rng.sample(generated, len(generated)):
            by_length[length := len(sample.aligned.rows)].append(sample)
            if len(by_length[length]) == _BATCH:
                yield _stacked(by_length.pop(length))


def _stacked(batch: Iterable[Sample]) -> _Batch:
    _, labels, aligned, _ = zip(*batch, strict=True)
    rows, features = (np.stack(own, axis=1) for own in zip(*aligned, strict=True))
    own = vectors().take(rows.ravel()).reshape(*rows.shape, -1)
    return (
        torch.from_numpy(rows),
        torch.from_numpy(own),
        torch.from_numpy(features),
        torch.tensor(labels),
    )


def _read_real(corpus: Path) -> list[list[list[Example]]]:
    """Returns MultiDoGO's distinct requests, by domain and intent."""
    domains = []
    for file in sorted(corpus.iterdir()):
        intents: dict[str, dict[Example, None]] = defaultdict(dict)
        for row in (line.split("\t") for line in read_text(file).splitlines()[1:]):
            is_request = len(row) == 7 and not any(kind in row[6] for kind in _NO_INTENTS)
            if is_request and 2 <= len(words := tuple(spoken_words(row[4]))) <= 25:
                intents[row[6]][Example(row[6], words)] = None
        domains.append([list(own) for own in intents.values() if len(own) >= _FEWEST_REAL])
    return domains
