"""The pretrained word vectors, by which words are compared in meaning."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from incremental_slu.slu.crf import Scores
from incremental_slu.slu.text.general import BASE, read_lines


class Vectors:
    """The pretrained word vectors, at unit length. Row 0 is for every word that has none."""

    def __init__(self) -> None:
        with np.load(BASE) as file:
            words, self._codes = read_lines("words"), file["codes"]
        self._rows = dict(zip(words, range(len(words)), strict=True))

    def rows(self, words: Sequence[str]) -> NDArray[np.int64]:
        return np.array([self._rows.get(word, 0) for word in words], np.int64)

    def take(self, rows: NDArray[np.int64]) -> Scores:
        codes = self._codes[rows].astype(np.float32)
        lengths = np.sqrt(np.einsum("ij,ij->i", codes, codes))
        return np.asarray(codes * ((rows > 0) / (lengths + np.float32(1e-6)))[:, None], np.float32)

    def of(self, words: Sequence[str]) -> Scores:
        return self.take(self.rows(words))


vectors = cache(Vectors)
