"""The networks' word, intent and slot tag vocabularies."""

import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from incremental_slu.constants import UNKNOWN
from incremental_slu.slu.examples import LONGEST_VALUE, Example, FixedValue
from incremental_slu.slu.text.small_words import ENGLISH, SMALL_WORDS, SmallWords

# Where a word stands: between requests, or as the beginning, inside, end or whole of one.
OUTSIDE, BEGIN, INSIDE, END, SINGLE = range(5)
SUBWORDS, MOST_SUBWORDS = 4096, 40  # buckets, and those that are read of one word


def subwords(word: str) -> list[int]:
    """Returns the buckets, from 1, of a word's runs of two to four characters, as in fastText."""
    marked = f"<{word[:MOST_SUBWORDS]}>" if word != UNKNOWN else ""
    runs = [marked[n : n + size] for size in (2, 3, 4) for n in range(len(marked) - size + 1)]
    return [1 + zlib.crc32(r.encode(errors="replace")) % SUBWORDS for r in runs[:MOST_SUBWORDS]]


@dataclass(frozen=True)
class Labels:
    """The symbol tables of a domain's networks: words, intents and slot tags."""

    words: list[str]  # word 0 stands for every word that is not here
    intents: list[str | None]  # intent 0 is None: speech that is no request
    tags: list[str]  # BIO tags of slots
    own: int  # how many of the words, from the first, training met
    language: str = ENGLISH
    # An intent is listed once for each set of fixed slots that it has. These are those sets.
    fixed: list[dict[str, FixedValue]] = field(default_factory=list)
    typical: dict[str, str] = field(default_factory=dict)  # for each slot, a word that fills it
    aliases: dict[str, str] = field(default_factory=dict)  # phrases, each read as such a word

    @cached_property
    def _word_ids(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.words)}

    @property
    def small_words(self) -> SmallWords:
        return SMALL_WORDS.get(self.language, SmallWords())

    @cached_property
    def joining(self) -> set[str]:
        return set(" ".join(self.small_words.joining).split())

    @cached_property
    def tag_ids(self) -> dict[str, int]:
        return {tag: number for number, tag in enumerate(self.tags)}

    def number_of(self, example: Example) -> int:
        """Returns the number of an example's intent, with its fixed slots."""
        return self._intent_numbers[example.intent, frozenset(example.fixed)]

    @cached_property
    def _intent_numbers(self) -> dict[tuple[str | None, frozenset[object]], int]:
        pairs = enumerate(zip(self.intents, self.fixed, strict=True))
        return {(intent, frozenset(fixed.items())): number for number, (intent, fixed) in pairs}

    def with_slot_phrases(self, slot: str, phrases: Iterable[str]) -> Labels:
        return replace(self, aliases=self.aliases | dict.fromkeys(phrases, self.typical[slot]))

    def unaliased(self, words: Sequence[str]) -> list[str]:
        """Returns the words, with those of an alias as the networks read them."""
        rows = zip(words, self.encode(words), strict=True)
        return [self.words[row] if row else word for word, row in rows]

    def encode(self, words: Sequence[str]) -> list[int]:
        """Returns word ids. Within an alias, unseen words get the id of its typical word."""
        ids = [self._word_ids.get(word, 0) for word in words]
        for start in range(len(words) if self.aliases else 0):
            for end in range(start + 1, min(start + LONGEST_VALUE, len(words)) + 1):
                if typical := self.aliases.get(" ".join(words[start:end])):
                    known = self._word_ids[typical]
                    ids[start:end] = (n if 0 < n < self.own else known for n in ids[start:end])
        return ids
