"""Groups words into the units that repairs move about: a word, or a whole slot value."""

from collections.abc import Container, Sequence

from incremental_slu.slu.examples import kind_of, longest_matches
from incremental_slu.slu.text.numbers import numbers_among
from incremental_slu.slu.verification.patterns import Words
from incremental_slu.slu.verification.repairs import NUMBER, Unit, Units
from incremental_slu.slu.verification.verifier import Verifier

Numbers = Container[tuple[int, int]]  # the start and end of each


def find_units(verifier: Verifier, words: Words, places: Sequence[int]) -> Units:
    """Returns the units of `words`, which were heard at these `places`."""
    values, small = verifier.understander.values, verifier.understander.labels.small_words
    numbers = numbers_among(words, values.language) if values.numeric or values.types else ()
    cues = small.function_words.union(*map(str.split, small.editing_terms + small.coordinators))
    # With no cue there is nothing to rewrite.
    found = {} if cues.isdisjoint(words[1:-1]) else _values(verifier, words, numbers)
    units, start = [], 0
    while start < len(words):
        end, own = found.get(start, (start + 1, frozenset()))
        text = " ".join(words[start:end])
        for phrase in map(str.split, small.coordinators * (not own)):
            if list(words[start : start + len(phrase)]) == phrase:
                text, end = small.joining[0], start + len(phrase)
        counts = _numerals(numbers, start, end) if NUMBER in own else ()
        units.append(Unit(text, tuple(places[start:end]), own, counts))
        start = end
    return tuple(units)


def _values(
    verifier: Verifier, words: Words, numbers: Numbers
) -> dict[int, tuple[int, frozenset[str]]]:
    """Returns the end and the kinds of each slot value, by its start."""
    wording, types = verifier.wording, verifier.understander.values.types

    def kinds(start: int, end: int) -> frozenset[str]:
        if (start, end) in numbers:
            return frozenset([NUMBER])
        slots = wording.slots_taking(" ".join(words[start:end]))
        is_counted = not slots.isdisjoint(types) and _numerals(numbers, start, end)
        return frozenset([*map(kind_of, slots), *[NUMBER] * bool(is_counted)])

    listed = longest_matches(len(words), lambda a, b: bool(kinds(a, b)), wording.longest_value)
    found = {start: (end, kinds(start, end)) for start, end in listed}
    for tagged in verifier.unlisted_values(words):
        if all(b <= tagged.start or tagged.end <= a for a, (b, _) in found.items()):
            found[tagged.start] = tagged.end, frozenset([kind_of(tagged.name)])
    return found


def _numerals(numbers: Numbers, start: int, end: int) -> tuple[tuple[int, int], ...]:
    return tuple(longest_matches(end - start, lambda a, b: (start + a, start + b) in numbers))
