"""The paper's systems, as settings of the product's own networks and trainer."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, product
from typing import Literal

import torch
from rich.progress import Progress
from torch import Tensor, nn

from incremental_slu.pipelines.training.train import prepare
from incremental_slu.recipes.intent.scores import Reading
from incremental_slu.slu.examples import Dataset, Example, Tagged
from incremental_slu.slu.labels import Labels
from incremental_slu.slu.training.base import Base
from incremental_slu.slu.training.fine_tuning import SHARES, starting_point
from incremental_slu.slu.training.model import PREFIX_WEIGHT, Model, end_loss, guess_loss
from incremental_slu.slu.training.networks import OnlineNetwork, WordVectors
from incremental_slu.slu.training.streams import Stream, StreamMaker
from incremental_slu.slu.training.trainer import (
    Batch,
    Schedule,
    batches,
    fit,
    of_one_length,
    reproducibly,
)


@dataclass(frozen=True)
class System:
    """One of the compared systems: its training stream length and end-of-sentence design."""

    title: str
    longest: int  # the most requests in a training stream
    # The end-of-sentence LSTM has its own embedding, shares the intent LSTM's, or also feeds it.
    ends: Literal["separate", "shared", "fed back", None]


SYSTEMS = {
    "bidirectional": System("offline BiGRU", 1, None),
    "offline": System("offline LSTM", 1, "separate"),
    "online3": System("online, trained on 3", 3, "separate"),
    "online5": System("online, trained on 5", 5, "separate"),
    "online10": System("online, trained on 10", 10, "separate"),
    "multitask": System("multi-task", 3, "shared"),
    "feedback": System("multi-task with feedback", 3, "fed back"),
}


@dataclass(frozen=True)
class Preset:
    """The hyperparameters for training a system."""

    width: int | None  # of an embedding that starts at random; none for the pretrained vectors
    hidden: int
    dropout: float
    schedule: Schedule
    words_a_batch: int  # at least; so 1 is a stream at a time
    epochs: int | None  # in place of the schedule's steps; only at one stream a batch
    prefix_weight: float
    augment: bool  # the training text, with disfluencies and simulated ASR errors

    def grid(self) -> list[Preset]:
        points = product((32, 64, 128, 256), (0.1, 0.15, 0.2, 0.25, 0.3))
        return [replace(self, hidden=hidden, dropout=dropout) for hidden, dropout in points]


PRESETS = {
    "ours": Preset(None, 96, 0.25, Schedule(600, 1e-2), 1024, None, PREFIX_WEIGHT, augment=True),
    "paper": Preset(556, 64, 0.2, Schedule(0, 1e-3, plain_adam=True), 1, 20, 0.0, augment=False),
}


class Lstm(nn.Module):
    """A unidirectional LSTM system, which predicts the intent and end of sentence at each word."""

    def __init__(self, system: System, preset: Preset, labels: Labels, base: Base) -> None:
        super().__init__()
        if preset.width:
            labels = replace(labels, words=labels.words[: labels.own])
        self.labels, self._prefix_weight = labels, preset.prefix_weight
        tables = [
            torch.randn(labels.own, preset.width) if preset.width else base.vectors(labels.words)
            for _ in range(2 if system.ends == "separate" else 1)
        ]
        self.vectors = nn.ModuleList(WordVectors(table, labels.own) for table in tables)
        self.dropout = nn.Dropout(preset.dropout)
        self.online = OnlineNetwork(
            len(labels.intents),
            tables[0].shape[1],
            preset.hidden,
            feedback=system.ends == "fed back",
        )

    def forward(self, batch: Batch) -> Tensor:
        eos, guesses = self._logits(batch.words)
        loss = end_loss(eos, batch) + guess_loss(guesses, batch, self._prefix_weight)
        return loss / batch.words.numel()

    def read(self, streams: Sequence[Sequence[Example]]) -> list[Reading]:
        """Returns predictions for each stream, with no boundaries given and no state reset."""

        def read(words: Tensor) -> Iterator[Reading]:
            eos, guesses = self._logits(words)
            for ends, best in zip(eos.T > 0, guesses.argmax(dim=2).T, strict=True):
                yield Reading([self.labels.intents[n] for n in best.tolist()], ends.tolist())

        return _in_batches([_words(stream) for stream in streams], self.labels, read)

    def _logits(self, words: Tensor) -> tuple[Tensor, Tensor]:
        first, *second = (self.dropout(vectors(words)) for vectors in self.vectors)
        eos, guesses, _ = self.online(first, self.online.start(words.shape[1]), *second)
        return eos, guesses


@dataclass(frozen=True)
class Bidirectional:
    """The offline baseline: our BiGRU tagger, trained on single sentences.

    It stands in for the state of the art.
    """

    model: Model
    labels: Labels

    def read(self, streams: Sequence[Sequence[Example]]) -> list[Reading]:
        """Returns the intent of the stream so far at each oracle end, and None at other words."""

        def read(words: Tensor) -> Iterator[Reading]:
            logits = self.model.tagger(self.model.vectors(words))[2]
            return (Reading([self.labels.intents[n]], []) for n in logits.argmax(dim=1).tolist())

        prefixes = [_words(stream[: n + 1]) for stream in streams for n in range(len(stream))]
        answers = iter(_in_batches(prefixes, self.labels, read))
        readings = [Reading([None] * len(_words(stream)), []) for stream in streams]
        for stream, reading in zip(streams, readings, strict=True):
            for end in accumulate(len(example.words) for example in stream):
                reading.intents[end - 1] = next(answers).intents[0]
        return readings


def train_system(
    system: System, preset: Preset, dataset: Dataset, seed: int, steps: int | None
) -> Lstm | Bidirectional:
    preset = preset if system.ends else replace(PRESETS["ours"], augment=False)
    maker = prepare(dataset, base := Base.read(), seed)[1]
    if not steps and preset.epochs:
        steps = round(preset.epochs * len(dataset.examples) / ((1 + system.longest) / 2))
    schedule = replace(preset.schedule, steps=steps or preset.schedule.steps)
    streams = _stitched(dataset, maker, system.longest, preset.augment, seed)
    inputs = batches(streams, preset.words_a_batch)
    with reproducibly(seed):
        if system.ends:
            lstm = Lstm(system, preset, maker.labels, base)
            fit(lstm, inputs, schedule, Progress(disable=True))
            return lstm
        model = starting_point(maker, base)[0]
        fit(model, inputs, replace(schedule, shares=SHARES), Progress(disable=True))
        return Bidirectional(model, maker.labels)


def _stitched(
    dataset: Dataset, maker: StreamMaker, longest: int, augment: bool, seed: int
) -> Iterator[Stream]:
    """Epoch after epoch of the examples in random order, from one to `longest` in a stream."""
    rng, examples = random.Random(seed), [example.spoken() for example in dataset.examples]
    say: Callable[[Example], Tagged] = maker.augmented if augment else Example.tagged
    while True:
        waiting = rng.sample(examples, len(examples))
        while waiting:
            stream = Stream()
            for _ in range(min(rng.randint(1, longest), len(waiting))):
                example = waiting.pop()
                stream.add(say(example), maker.labels.number_of(example), maker.labels)
            yield stream


def _words(stream: Sequence[Example]) -> list[str]:
    return [word for example in stream for word in example.words]


@torch.no_grad()
def _in_batches(
    texts: Sequence[Sequence[str]], labels: Labels, read: Callable[[Tensor], Iterator[Reading]]
) -> list[Reading]:
    readings: dict[int, Reading] = {}
    for numbers, words in of_one_length(texts, labels):
        readings.update(zip(numbers, read(words), strict=True))
    return [readings[number] for number in range(len(texts))]
