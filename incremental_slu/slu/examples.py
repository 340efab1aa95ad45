"""Labelled requests, whatever file they came from."""

import random
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate

from incremental_slu.slu.spoken import spoken_tokens

SlotValue = str | int | float | bool

LONGEST_REQUEST = 80  # words


@dataclass(frozen=True)
class Span:
    """The words `start` to `end` (exclusive) fill the slot `name`."""

    name: str
    start: int
    end: int


@dataclass(frozen=True)
class Example:
    intent: str
    words: tuple[str, ...]
    spans: tuple[Span, ...] = ()

    def spoken(self, rng: random.Random | None = None) -> "Example":
        """The example in the words that a person would say, its slots still on their own."""
        words = spoken_tokens(self.words, rng)
        edges = [0, *accumulate(map(len, words))]
        spans = (Span(span.name, edges[span.start], edges[span.end]) for span in self.spans)
        return replace(
            self,
            words=tuple(word for token in words for word in token),
            spans=tuple(span for span in spans if span.start < span.end),
        )

    def phrase(self, span: Span) -> str:
        return " ".join(self.words[span.start : span.end])


@dataclass
class Dataset:
    examples: list[Example] = field(default_factory=list)
    # For a slot with a list of values: each value's spoken phrase, and what it stands for.
    values: dict[str, dict[str, SlotValue]] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)  # what a reader changed or left out

    def extend(self, other: "Dataset") -> None:
        self.examples += other.examples
        self.notes += other.notes
        for slot, values in other.values.items():
            self.values.setdefault(slot, {}).update(values)

    def slot_phrases(self) -> dict[str, dict[str, float]]:
        """The phrases that each slot can hold, each with a weight for how often it does.

        Slots named `role.kind` lend each other theirs: any `toloc.city` may be a `fromloc.city`.
        """
        counts: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        for example in map(Example.spoken, self.examples):
            for span in example.spans:
                counts[span.name][example.phrase(span)] += 1
        of_kind: dict[str, set[str]] = defaultdict(set)
        for slot, phrases in counts.items():
            of_kind[slot.rpartition(".")[2]].update(phrases)
        return {
            slot: dict.fromkeys(self.values[slot], 1.0)
            if slot in self.values
            else {p: own.get(p, 0) + 0.5 for p in sorted(of_kind[slot.rpartition(".")[2]])}
            for slot, own in sorted(counts.items())
        }


def spans_of(tags: Iterable[str]) -> tuple[Span, ...]:
    """Spans from BIO tags. An `I-` that continues nothing begins a span, as in `conlleval`."""
    spans: list[Span] = []
    for position, tag in enumerate(tags):
        prefix, _, name = tag.partition("-")
        if prefix == "I" and spans and (spans[-1].name, spans[-1].end) == (name, position):
            spans[-1] = replace(spans[-1], end=position + 1)
        elif name:
            spans.append(Span(name, position, position + 1))
    return tuple(spans)


def bio_tags(name: str | None, words: Sequence[str]) -> list[str]:
    """The tags of words that fill the slot `name`, or no slot."""
    return [f"{'I' if n else 'B'}-{name}" if name else "O" for n in range(len(words))]
