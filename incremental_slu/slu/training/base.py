"""What every domain starts from: word vectors and networks pretrained on general English."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from incremental_slu.slu.text.general import BASE, read_lines
from incremental_slu.slu.understander import pack, unpack

_NEAR, _ALIKE = 0.4, 0.15  # cosines


@dataclass(frozen=True)
class Base:
    """The pretrained word vectors and weights, with out-of-domain negatives."""

    words: list[str]  # word 0 stands for every word that is not here
    table: Tensor  # a vector for each
    weights: dict[str, Tensor]  # of a `Model` whose outputs are embeddings
    negatives: list[tuple[str, ...]]  # out-of-domain negatives: made-up sentences on all subjects

    @cached_property
    def _unit_table(self) -> Tensor:
        return functional.normalize(self.table)

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.words)}

    def vectors(self, words: Sequence[str]) -> Tensor:
        return self.table[[self._rows.get(word, 0) for word in words]]

    def neighbours(self, words: Sequence[str], *, together: bool = False) -> list[str]:
        """The other words that are nearest in meaning to any of `words`, nearest first.

        With `together`, to their mean: then they are more things of the same kind.
        """
        known = functional.normalize(self.vectors(sorted(self._rows.keys() & words)))
        if not len(known):
            return []
        known = functional.normalize(known.mean(dim=0, keepdim=True)) if together else known
        cosines = (self._unit_table @ known.T).amax(dim=1)
        nearest, own = cosines.argsort(descending=True, stable=True), set(words)
        rows = nearest[cosines[nearest] > (_ALIKE if together else _NEAR)].tolist()
        return [self.words[row] for row in rows if self.words[row] not in own]

    @classmethod
    def read(cls, path: Path = BASE) -> Base:
        with np.load(path) as file:
            words, negatives = (read_lines(name, path) for name in ("words", "negatives"))
            return cls(
                words,
                torch.from_numpy(unpack(file["codes"], file["scales"])),
                {name: torch.from_numpy(file[name]).float() for name in file if "." in name},
                [tuple(sentence.split()) for sentence in negatives],
            )

    def write(self, path: Path) -> None:
        lines = {"words": self.words, "negatives": [" ".join(words) for words in self.negatives]}
        arrays = (
            pack(self.table.numpy())
            | {name: weight.half().numpy() for name, weight in self.weights.items()}
            | {n: np.frombuffer("\n".join(lines[n]).encode(), np.uint8) for n in lines}
        )
        with path.open("wb") as file:
            np.savez_compressed(file, allow_pickle=False, **arrays)
