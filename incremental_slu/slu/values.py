"""Slot value resolution: a slot's words become a list entry, a number, or stay as text."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import islice

from incremental_slu.errors import InputError
from incremental_slu.slu.examples import LONGEST_VALUE, Dataset, SlotValue, Span, longest_matches
from incremental_slu.slu.text.normaliser import readings
from incremental_slu.slu.text.numbers import bare_number, code_in, number_in
from incremental_slu.slu.text.typed import LONGEST_PHRASE, slot_type
from incremental_slu.slu.variants import Context

MOST_PHRASES = 50_000  # in one slot's list
CLOCK = re.compile(r"\b\d\d?:\d\d(?!\d)")
_NUMERIC_SHARE = 0.25  # of a slot's phrases. Elsewhere "second" and "one" are only words.


@dataclass(frozen=True)
class Values:
    """Resolves the spoken phrases of a domain's slots to their values."""

    listed: dict[str, dict[str, SlotValue]]  # by slot, and then by spoken phrase
    numeric: list[str]  # slots
    language: str
    written: dict[str, dict[str, str]] = field(default_factory=dict)  # for slots with no list
    types: dict[str, str] = field(default_factory=dict)  # of the typed slots

    @classmethod
    def of(cls, dataset: Dataset) -> Values:
        numeric = [
            slot
            for slot, phrases in dataset.slot_phrases().items()
            if slot not in {*dataset.types, *dataset.wildcards}
            and is_numeric(phrases, dataset.language)
            and not any(CLOCK.search(str(v)) for v in dataset.values.get(slot, {}).values())
        ]
        written: dict[str, dict[str, str]] = defaultdict(dict)
        listed = {*dataset.values, *dataset.types, *dataset.wildcards}
        for example in dataset.examples:
            for span in (span for span in example.spans if span.name not in listed):
                for phrase in readings(text := example.phrase(span), dataset.language):
                    if phrase != text:
                        written[span.name].setdefault(phrase, text)
        return cls(dataset.values, numeric, dataset.language, dict(written), dataset.types)

    def value(self, slot: str, phrase: str, today: date | None = None) -> SlotValue:
        """Returns the phrase itself where it has no other value, as an impossible date has not."""
        if slot in self.types:
            return (
                phrase if (own := slot_type(self.types[slot]).value(phrase, today)) is None else own
            )
        listed = self.listed.get(slot, {})
        for form in (phrase, phrase.removesuffix("'s")):
            if form in listed:
                return listed[form]
        if slot in self.numeric and (number := number_in(phrase, self.language)) is not None:
            return number
        code = code_in(phrase, self.language) if slot in self.numeric else None
        return self.written.get(slot, {}).get(phrase, code or phrase)

    def inside_numbers(self, words: Sequence[str]) -> list[int]:
        """Returns the positions inside a typed value, and of each "and" that is part of a number.

        The examples may lack such values.
        """
        types = [slot_type(name) for name in set(self.types.values())]
        typed = longest_matches(
            len(words),
            lambda a, b: any(own.accepts(" ".join(words[a:b])) for own in types),
            LONGEST_PHRASE,
        )
        inside = [n for start, end in typed for n in range(start + 1, end - 1)] if types else []
        if "and" not in words or self.listed.keys().isdisjoint(self.numeric):
            return inside
        return inside + [
            n
            for n in range(1, len(words) - 1)
            if words[n] == "and"
            and any(bare_number(" ".join(words[n - 1 : n + k]), self.language) for k in (2, 3))
        ]

    def widened(self, spans: Sequence[Span], words: Sequence[str]) -> tuple[Span, ...]:
        """Extends each span that is part of a listed phrase, or of a number, to all of it.

        The tagger knows a long list's values by their surroundings alone, and may take the last
        word of "desk light" for part of the sentence.
        """
        found: list[Span] = []
        for span in spans:
            free = found[-1].end if found else 0
            if span.end > free:
                span = Span(span.name, max(span.start, free), span.end)
                limit = min(
                    (s.start for s in spans if s.start >= span.end and s.name != span.name),
                    default=len(words),
                )
                found.append(self._longest_around(span, words, range(free, limit)))
        return tuple(found)

    def _longest_around(self, span: Span, words: Sequence[str], room: range) -> Span:
        if not (listed := self.listed.get(span.name)):
            return span
        starts = range(max(room.start, span.end - LONGEST_VALUE), span.start + 1)
        ends = range(span.end, min(room.stop, span.start + LONGEST_VALUE) + 1)
        numeric = span.name in self.numeric

        def is_value(phrase: str) -> bool:
            return phrase in listed or (numeric and bare_number(phrase, self.language) is not None)

        around = ((a, b) for a in starts for b in ends if is_value(" ".join(words[a:b])))
        edges = max(around, key=lambda pair: pair[1] - pair[0], default=(span.start, span.end))
        return Span(span.name, *edges)


def is_numeric(phrases: Iterable[str], language: str) -> bool:
    numbers = [number_in(phrase, language) is not None for phrase in phrases]
    return sum(numbers) >= _NUMERIC_SHARE * len(numbers) > 0


def spoken_contexts(
    pairs: Iterable[tuple[str, Context]], language: str
) -> dict[str, list[Context]]:
    """Maps the spoken forms of written phrases to the contexts of all that they stand for."""
    contexts = defaultdict(list)
    for text, context in pairs:
        for phrase in readings(text, language):
            contexts[phrase].append(context)
    return dict(contexts)


def spoken_list(pairs: Iterable[tuple[str, SlotValue]], language: str) -> dict[str, SlotValue]:
    """Maps the spoken forms of written phrases to their values. On a clash the first wins."""
    if len(given := list(islice(pairs, MOST_PHRASES + 1))) > MOST_PHRASES:
        raise InputError(f"more than the limit of {MOST_PHRASES} phrases")
    phrases: dict[str, SlotValue] = {}
    for text, value in given:
        for phrase in readings(text, language):
            phrases.setdefault(phrase, value)
    return phrases
