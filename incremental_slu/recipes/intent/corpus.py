"""The train, validation and test splits of an intent corpus."""

import random
import zlib
from dataclasses import dataclass, replace
from pathlib import Path

from incremental_slu.recipes.corpora import read_split
from incremental_slu.slu.examples import Dataset, Example
from incremental_slu.slu.formats import read_dataset

_TEMPLATE_SPLITS = ["train"] * 7 + ["valid", "test", "test"]


@dataclass(frozen=True)
class Corpus:
    """A text corpus with train, validation and test splits."""

    name: str
    source: Path  # a folder of splits, or templates to sample them from
    most_sentences: int | None = None  # of the test split; training has thirty times as many

    def train(self) -> Dataset:
        return self._split("train", self.most_sentences and 30 * self.most_sentences)

    def valid(self) -> list[Example]:
        return [example.spoken() for example in self._split("valid", self.most_sentences).examples]

    def test(self) -> list[Example]:
        return [example.spoken() for example in self._split("test", self.most_sentences).examples]

    def _split(self, name: str, most: int | None) -> Dataset:
        dataset = self._sampled(name) if self.source.is_file() else read_split(self.source / name)
        if most and most < len(dataset.examples):
            return replace(dataset, examples=random.Random(0).sample(dataset.examples, most))
        return dataset

    def _sampled(self, name: str) -> Dataset:
        """Returns a split of the sampled templates, by a hash of the words, so none overlap."""
        dataset = read_dataset([self.source])
        examples = [
            example
            for example in dataset.examples
            if _TEMPLATE_SPLITS[zlib.crc32(" ".join(example.words).encode()) % 10] == name
        ]
        return replace(
            dataset, examples=examples if name == "train" else [*dict.fromkeys(examples)]
        )
