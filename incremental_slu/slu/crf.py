"""Decoding a linear-chain CRF. Transitions are `[from, to]`, with a last row from the start."""

import numpy as np
from numpy.typing import NDArray

Scores = NDArray[np.float32]


def best_tags(scores: Scores, transitions: Scores) -> tuple[list[int], float]:
    """The best tag for each row of `scores`, and that path's score."""
    into = transitions[:-1].T
    best = [transitions[-1] + scores[0]]
    for row in scores[1:]:
        best.append((into + best[-1]).max(axis=1) + row)
    tags = [int(best[-1].argmax())]
    for earlier in reversed(best[:-1]):
        tags.append(int((earlier + into[tags[-1]]).argmax()))
    return tags[::-1], float(best[-1].max())


def total_score(scores: Scores, transitions: Scores) -> float:
    """The log of the summed exponentials of all paths' scores."""
    steps = np.exp(transitions.astype(np.float64))
    alpha, total = steps[-1], 0.0
    for row in np.exp(scores.astype(np.float64)):
        alpha = alpha * row
        total += np.log(mass := alpha.sum())
        alpha = (alpha / mass) @ steps[:-1]
    return float(total)
