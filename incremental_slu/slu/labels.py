"""The names behind the networks' inputs and outputs."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

# Where a word stands: between requests, or as the beginning, inside, end or whole of one.
OUTSIDE, BEGIN, INSIDE, END, SINGLE = range(5)
JOINING_PHRASES = ("and", "then", "also", "and then", "and also")
FILLERS = ("uh", "um")
COURTESY = "please"


@dataclass(frozen=True)
class Labels:
    words: list[str]  # word 0 stands for every word that is not here
    intents: list[str | None]  # intent 0 is None: speech that is no request
    tags: list[str]  # BIO tags of slots

    @cached_property
    def _word_ids(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.words)}

    def encode(self, words: Iterable[str]) -> list[int]:
        return [self._word_ids.get(word, 0) for word in words]
