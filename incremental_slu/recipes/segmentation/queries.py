"""Folds of sentences, and the queries that are made by joining them."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from incremental_slu.recipes.corpora import read_split
from incremental_slu.slu.examples import Dataset, Example
from incremental_slu.slu.text.small_words import ENGLISH, SMALL_WORDS

FOLDS = 5


@dataclass(frozen=True)
class Fold:
    """A cross-validation fold of a corpus's train and test splits; validation is for tuning."""

    corpus: Path
    number: int
    most_sentences: int | None = None

    def train(self) -> Dataset:
        sentences = enumerate(self._sentences())
        return Dataset([example for n, example in sentences if n % FOLDS != self.number])

    def test(self) -> list[Example]:
        return [example.spoken() for example in self._sentences()[self.number :: FOLDS]]

    def _sentences(self) -> list[Example]:
        """Returns the shuffled sentences, deduplicated so that none is in both train and test."""
        examples = (e for s in ("train", "test") for e in read_split(self.corpus / s).examples)
        distinct = list({example.spoken().words: example for example in examples}.values())
        return random.Random(0).sample(distinct, len(distinct))[: self.most_sentences]


@dataclass(frozen=True)
class Query:
    """Concatenated sentences, with their reference segments and intents."""

    words: tuple[str, ...]
    segments: tuple[range, ...]  # the joining words are in none
    intents: tuple[str | None, ...]


def make_queries(sentences: Sequence[Example], sizes: Sequence[int]) -> list[Query]:
    """Returns a query that begins with each sentence, of each of `sizes` in turn.

    Half of the joins have a conjunction.
    """
    rng, queries = random.Random(0), []
    for number, first in enumerate(sentences):
        parts = [first, *rng.sample(sentences, sizes[number % len(sizes)] - 1)]
        words: tuple[str, ...] = ()
        segments = []
        for part in parts:
            if words and rng.random() < 0.5:
                words += tuple(rng.choice(SMALL_WORDS[ENGLISH].joining).split())
            segments.append(range(len(words), len(words) + len(part.words)))
            words += part.words
        queries.append(Query(words, tuple(segments), tuple(part.intent for part in parts)))
    return queries
