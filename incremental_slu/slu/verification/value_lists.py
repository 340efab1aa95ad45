"""The phrases that a slot takes: a list, a type's, or any at all."""

from dataclasses import dataclass
from functools import cached_property

from incremental_slu.constants import UNKNOWN
from incremental_slu.slu.crf import Scores
from incremental_slu.slu.text.numbers import bare_number, code_in
from incremental_slu.slu.text.typed import LONGEST_PHRASE, SlotType, slot_type
from incremental_slu.slu.verification.vectors import vectors

_MOST_COMPARED = 200  # phrases, that stand for all of a list


@dataclass(frozen=True)
class ValueList:
    """The spoken phrases that a slot is known to take."""

    phrases: frozenset[str]
    closed: bool  # it was declared, so no other phrase is allowed
    numeric: bool
    language: str
    type_name: str | None = None  # of a typed slot, whose `phrases` are only a sample
    wildcard: bool = False  # it takes any words, and has no `phrases`

    @property
    def type(self) -> SlotType | None:
        return slot_type(self.type_name) if self.type_name else None

    def __contains__(self, phrase: str) -> bool:
        if self.wildcard:
            return True
        if self.type:
            return self.type.accepts(phrase)
        if phrase in self.phrases or phrase.removesuffix("'s") in self.phrases:
            return True
        number = bare_number(phrase, self.language) if self.numeric else None
        return number is not None and (not self.closed or number in self._numbers)

    def forbids(self, phrase: str) -> bool:
        """Returns whether the list binds without it, or it is numerals that make no number."""
        if self.closed or not self.numeric or phrase in self:
            return self.closed and phrase not in self
        are_numerals = all(bare_number(word, self.language) is not None for word in phrase.split())
        return are_numerals and None not in self._numbers and not code_in(phrase, self.language)

    def likeness(self, vector: Scores) -> float:
        """Returns the cosine of a word's vector with the nearest word of the phrases."""
        return float((self._vectors @ vector).max())

    @cached_property
    def longest(self) -> int:
        """The number of words in the longest phrase."""
        if self.type:
            return LONGEST_PHRASE
        return max((phrase.count(" ") + 1 for phrase in self.phrases), default=0)

    @cached_property
    def _vectors(self) -> Scores:
        words = " ".join(sorted(self.phrases)[:: len(self.phrases) // _MOST_COMPARED + 1]).split()
        return vectors().of([UNKNOWN, *dict.fromkeys(words)])

    @cached_property
    def _numbers(self) -> set[float | None]:
        return {bare_number(phrase, self.language) for phrase in self.phrases}
