"""General English, as the pretrained base has it: its words, and sentences on all subjects."""

import random
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from incremental_slu.constants import DATA
from incremental_slu.slu.text.small_words import ENGLISH, SMALL_WORDS

BASE = DATA / "base.npz"
COMMONEST = 250  # of its words, which any talk has


def read_lines(name: str, path: Path = BASE) -> list[str]:
    """Returns the base's `words`, commonest first, or its `negatives`."""
    with np.load(path) as file:
        return list(file[name].tobytes().decode().split("\n"))


def any_phrases(rng: random.Random) -> Iterator[str]:
    """Yields stand-ins for free text: names of things, and pieces of sentences."""
    words, sentences = read_lines("words")[COMMONEST:], read_lines("negatives")
    small = SMALL_WORDS[ENGLISH]
    while True:
        things = rng.choices(words, k=rng.choice((1, 1, 2, 2, 3)))
        if (chance := rng.random()) < 0.5:
            said = rng.choice(sentences).split()
            things = said[-rng.randint(1, min(len(said), 8)) :]
        elif chance < 0.6:
            things += [small.joining[0], rng.choice(words)]
        if set(things).isdisjoint(small.courtesies) and things[-1] not in small.function_words:
            yield " ".join(things)
