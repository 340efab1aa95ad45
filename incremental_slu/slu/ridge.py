"""Kernel ridge regression on sentences, with its predictions for held-out ones in closed form."""

import zlib
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from incremental_slu.slu.crf import Scores

Numbers = NDArray[np.int64]

_BUCKETS = 4096  # that n-grams are hashed into
_SHARPNESS = 2.0  # of the embeddings' Gaussian kernel
_NGRAM_WEIGHT = 0.2  # for what the encoder does not know: names, trade words, typing errors
_RIDGE = 0.1
_JITTER = 1e-4  # or sentences that the kernel cannot tell apart would make it singular


def _ngrams(words: Sequence[str]) -> list[int]:
    """Returns the buckets of the words, their pairs, and their runs of three and four letters."""
    found = [*words, *map(" ".join, pairwise(words))]
    for word in (f"<{word}>" for word in words):
        found += (f"#{word[n : n + size]}" for size in (3, 4) for n in range(len(word) - size + 1))
    return sorted({zlib.crc32(gram.encode(errors="replace")) % _BUCKETS for gram in found})


class Kernel:
    """The similarity of any sentence to each of some others: in meaning, and in TF-IDF n-grams."""

    def __init__(self, sentences: Sequence[Sequence[str]], embeddings: Scores) -> None:
        self.sentences, self.embeddings = sentences, embeddings
        self._has = np.zeros((_BUCKETS, len(sentences)), np.uint8)
        for number, words in enumerate(sentences):
            self._has[_ngrams(words), number] = 1
        idf = 1 + np.log((1 + len(sentences)) / (1 + self._has.sum(axis=1)))
        self._weights = np.square(idf, dtype=np.float32)
        self._lengths = np.sqrt(np.einsum("b,bn->n", self._weights, self._has) + 1e-6)

    def __call__(self, words: Sequence[str], embedding: Scores) -> Scores:
        weights = self._weights[own := _ngrams(words)]
        shared = weights @ self._has[own] / self._lengths / np.sqrt(weights.sum() + 1e-6)
        near = np.exp(_SHARPNESS * (self.embeddings @ embedding - 1))
        return np.asarray(near + _NGRAM_WEIGHT * shared)


class Regression(NamedTuple):
    """The weights, and what each example would score had training lacked it, or all its class."""

    weights: Scores  # [centres, classes]
    without_example: Scores  # [examples, classes]
    without_class: Scores


def regress(similarities: Scores, numbers: Numbers, classes: int) -> Regression:
    """Fits scores of 1 for each example's class in `numbers`, and 0 for the others.

    `similarities` are [examples, centres], and the centres are the first examples. With fewer
    centres than examples, this is the Nyström approximation.
    """
    rows, targets = similarities.astype(np.float64), np.eye(classes)[numbers]
    centres = rows.shape[1]
    normal = rows.T @ rows + _RIDGE * rows[:centres] + _JITTER * np.eye(centres)
    whitening = np.linalg.inv(np.linalg.cholesky(normal)).T
    rows = rows @ whitening  # and the hat matrix is `rows @ rows.T`
    residuals = targets - rows @ (projected := rows.T @ targets)
    without_example = targets - residuals / (1 - np.einsum("ij,ij->i", rows, rows))[:, None]
    without_class = targets.copy()
    for own in (np.flatnonzero(numbers == number) for number in np.unique(numbers)):
        hat = rows[own] @ rows[own].T
        without_class[own] -= np.linalg.solve(np.eye(len(own)) - hat, residuals[own])
    found = whitening @ projected, without_example, without_class
    return Regression(*(scores.astype(np.float32) for scores in found))
