"""Fills an intent's slots from the tagger's spans and from its lists.

The tagger knows a slot by the words around it, which a paraphrase changes. A list knows it by the
value, which may also be an ordinary word or belong to two slots. Each mends the other.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby, islice, product

from incremental_slu.constants import UNKNOWN, class_token
from incremental_slu.slu.examples import LONGEST_VALUE, Span, kind_of, longest_matches
from incremental_slu.slu.text.general import COMMONEST
from incremental_slu.slu.text.numbers import numbers_among
from incremental_slu.slu.text.small_words import ENGLISH, SMALL_WORDS
from incremental_slu.slu.verification.patterns import EDGE, IntentWording, Words
from incremental_slu.slu.verification.vectors import vectors
from incremental_slu.slu.verification.wildcards import anchored

_ALIKE = 0.15  # a cosine. Names have little in common.


def fill_slots(words: Words, tagged: Sequence[Span], intent: IntentWording) -> tuple[Span, ...]:
    """Returns the spans of the intent's slots, in order. A closed slot's may be a value that it
    does not allow, if the words have no other."""

    if not (lists := list(intent.slots.values())):
        return ()
    is_numeric, longest = any(own.numeric for own in lists), max(own.longest for own in lists)
    numbers = numbers_among(words, lists[0].language) if is_numeric else frozenset()

    def takers(start: int, end: int) -> list[str]:
        phrase = " ".join(words[start:end])
        return [s for s, values in intent.slots.items() if not values.wildcard and phrase in values]

    def is_value(start: int, end: int) -> bool:
        return (start, end) in numbers or (end - start <= longest and bool(takers(start, end)))

    tagged = [_in_own_role(span, words, intent) for span in tagged]
    spans = [s for s in tagged if s.name in intent.slots and not intent.slots[s.name].closed]
    taken = {place for span in spans for place in range(span.start, span.end)}
    found = longest_matches(
        len(words),
        lambda a, b: is_value(a, b) and taken.isdisjoint(range(a, b)),
        max(longest, LONGEST_VALUE),
    )
    untagged = []
    for start, end in found:
        fitting = takers(start, end) or [s for s, values in intent.slots.items() if values.numeric]
        names = (s.name for s in tagged if s.name in fitting and s.start < end and start < s.end)
        if name := next(names, None):
            spans.append(Span(name, start, end))
        else:
            untagged.append((start, end, fitting))
    # A value that is also one of the intent's own words ("on", "one") is the last resort.
    for start, end, fitting in sorted(untagged, key=lambda u: words[u[0]] in intent.shares):
        empty = [slot for slot in fitting if all(span.name != slot for span in spans)]
        is_wording = end - start == 1 and words[start] in intent.shares
        wanted = [
            s for s in empty if s in intent.required or (intent.slots[s].closed and not is_wording)
        ]
        if again := [s for s in fitting if s in intent.repeated and intent.slots[s].closed]:
            wanted += again
        if wanted:
            spans.append(Span(_nearest_role(wanted, words, start, end, intent), start, end))
    for slot in intent.required:
        if all(span.name != slot for span in spans):
            spans += islice(_new_values(words, spans, slot, intent), 1)
    return tuple(sorted(anchored(words, spans, intent), key=lambda span: span.start))


def _new_values(
    words: Words, filled: Sequence[Span], slot: str, intent: IntentWording
) -> Iterator[Span]:
    """Yields words that stand where an open slot does, and that are like its known values.

    After two or three examples the tagger knows their values, but hardly their place.
    """
    values, token = intent.slots[slot], class_token(slot)
    if values.closed or values.numeric or values.wildcard or values.language != ENGLISH:
        return
    taken = {place for span in filled for place in range(span.start, span.end)}
    small = SMALL_WORDS[ENGLISH]

    def is_new_value(place: int) -> bool:
        if place in taken or (word := words[place]) in intent.shares or word == UNKNOWN:
            return False
        (row,) = rows = vectors().rows([word])
        return bool(
            not row or (row > COMMONEST and values.likeness(*vectors().take(rows)) > _ALIKE)
        )

    for is_value, run in groupby(range(len(words)), is_new_value):
        start, end = (places := list(run))[0], places[-1] + 1
        before = words[start - 1] if start else EDGE
        leads = small.determiners if before in small.determiners else [before]
        if is_value and not intent.bigrams.isdisjoint(product(leads, [token])):
            yield Span(slot, start, end)


def _in_own_role(span: Span, words: Words, intent: IntentWording) -> Span:
    """Gives a span in a role that the intent lacks one of the intent's slots of the same kind."""
    kin = [slot for slot in intent.slots if kind_of(slot) == kind_of(span.name)]
    if span.name in kin or not kin:
        return span
    return Span(_nearest_role(kin, words, span.start, span.end, intent), span.start, span.end)


def _nearest_role(
    slots: list[str], words: Words, start: int, end: int, intent: IntentWording
) -> str:
    """Of slots that take one value, as `from` and `to` do, the one seen beside its neighbours."""
    before, after = words[start - 1] if start else "", words[end] if end < len(words) else ""

    def fit(slot: str) -> int:
        return len({(before, class_token(slot)), (class_token(slot), after)} & intent.bigrams)

    return max(slots, key=fit)
