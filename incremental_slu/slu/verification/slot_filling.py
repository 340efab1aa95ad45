"""Fills an intent's slots from the tagger's spans and from its lists.

The tagger knows a slot by the words around it, which a paraphrase changes. A list knows it by the
value, which may also be an ordinary word or belong to two slots. Each mends the other.
"""

from collections.abc import Callable, Iterator, Sequence

from incremental_slu.constants import class_token
from incremental_slu.slu.examples import LONGEST_VALUE, Span
from incremental_slu.slu.text.numbers import bare_number
from incremental_slu.slu.verification.wording import IntentWording, Words


def fill_slots(words: Words, tagged: Sequence[Span], intent: IntentWording) -> tuple[Span, ...]:
    """Returns the spans of the intent's slots, in order. A closed slot's may be a value that it
    does not allow, if the words have no other."""

    def takers(start: int, end: int) -> list[str]:
        phrase = " ".join(words[start:end])
        return [slot for slot, values in intent.slots.items() if phrase in values]

    def is_number(phrase: str) -> bool:
        numeric = [values for values in intent.slots.values() if values.numeric]
        return bool(numeric) and bare_number(phrase, numeric[0].language) is not None

    def is_value(start: int, end: int) -> bool:
        return bool(takers(start, end)) or is_number(" ".join(words[start:end]))

    spans = [s for s in tagged if s.name in intent.slots and not intent.slots[s.name].closed]
    taken = {place for span in spans for place in range(span.start, span.end)}
    found = longest_matches(
        len(words), lambda a, b: taken.isdisjoint(range(a, b)) and is_value(a, b)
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
    return tuple(sorted(spans, key=lambda span: span.start))


def longest_matches(length: int, matches: Callable[[int, int], bool]) -> Iterator[tuple[int, int]]:
    """Yields the start and end of each match from the left, taking the longest at each place."""
    start = 0
    while start < length:
        ends = range(min(start + LONGEST_VALUE, length), start, -1)
        if end := next((end for end in ends if matches(start, end)), None):
            yield start, end
        start = end or start + 1


def _nearest_role(
    slots: list[str], words: Words, start: int, end: int, intent: IntentWording
) -> str:
    """Of slots that take one value, as `from` and `to` do, the one seen beside its neighbours."""
    before, after = words[start - 1] if start else "", words[end] if end < len(words) else ""

    def fit(slot: str) -> int:
        return len({(before, class_token(slot)), (class_token(slot), after)} & intent.bigrams)

    return max(slots, key=fit)
