"""The names behind the networks' inputs and outputs."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property

from incremental_slu.slu.examples import SlotValue
from incremental_slu.slu.small_words import ENGLISH, SMALL_WORDS, SmallWords

# Where a word stands: between requests, or as the beginning, inside, end or whole of one.
OUTSIDE, BEGIN, INSIDE, END, SINGLE = range(5)
UNKNOWN = "<unk>"


@dataclass(frozen=True)
class Labels:
    words: list[str]  # word 0 stands for every word that is not here
    intents: list[str | None]  # intent 0 is None: speech that is no request
    tags: list[str]  # BIO tags of slots
    own: int  # how many of the words, from the first, training met
    language: str = ENGLISH
    # An intent is listed once for each set of fixed slots that it has. These are those sets.
    fixed: list[dict[str, SlotValue]] = field(default_factory=list)
    typical: dict[str, str] = field(default_factory=dict)  # for each slot, a word that fills it
    aliases: dict[str, str] = field(default_factory=dict)  # words that are read as others

    @cached_property
    def _word_ids(self) -> dict[str, int]:
        ids = {word: number for number, word in enumerate(self.words)}
        return ids | {word: ids[known] for word, known in self.aliases.items()}

    @cached_property
    def joining(self) -> set[str]:
        return set(" ".join(SMALL_WORDS.get(self.language, SmallWords()).joining).split())

    @cached_property
    def tag_ids(self) -> dict[str, int]:
        return {tag: number for number, tag in enumerate(self.tags)}

    def with_slot_words(self, slot: str, words: Iterable[str]) -> "Labels":
        """Those that training never met are read as a word that it met in the slot."""
        new = set(words).difference(self.words[: self.own])
        return replace(self, aliases=self.aliases | dict.fromkeys(new, self.typical[slot]))

    def encode(self, words: Iterable[str]) -> list[int]:
        return [self._word_ids.get(word, 0) for word in words]
