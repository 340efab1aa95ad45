"""Decoding a linear-chain CRF. Transitions are `[from, to]`, with a last row from the start."""

import numpy as np
from numpy.typing import NDArray

Scores = NDArray[np.float32]

_BEAM = 8.0  # nats


def plausible(scores: Scores, transitions: Scores) -> tuple[list[int], Scores, Scores]:
    """Prunes to the tags within the beam at some word; returns them, scores and transitions.

    Tag 0, which may follow any, is always among them.
    """
    near = (scores >= scores.max(axis=1, keepdims=True) - _BEAM).any(axis=0)
    near[0] = True
    tags = np.flatnonzero(near).tolist()
    return tags, scores[:, tags], transitions[[*tags, -1]][:, tags]


def best_tags(scores: Scores, transitions: Scores) -> tuple[list[int], float]:
    """Returns the Viterbi path, a tag for each row of `scores`, and its score."""
    steps = transitions[:-1] + scores[1:, None]  # [word, from, to]
    best = transitions[-1] + scores[0]
    for step in steps:
        step += best[:, None]
        best = np.maximum.reduce(step)
    tags = [int(best.argmax())]
    for came_from in reversed(steps.argmax(axis=1).tolist()):
        tags.append(came_from[tags[-1]])
    return tags[::-1], float(best[tags[0]])


def total_score(scores: Scores, transitions: Scores) -> float:
    """Returns the log partition function, by the forward algorithm."""
    steps = np.exp(transitions.astype(np.float64))
    alpha, total = steps[-1], 0.0
    for row in np.exp(scores.astype(np.float64)):
        alpha = alpha * row
        total += np.log(mass := alpha.sum())
        alpha = (alpha / mass) @ steps[:-1]
    return float(total)
