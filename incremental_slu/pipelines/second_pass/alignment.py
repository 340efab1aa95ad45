"""Finds a request's free text in another recognizer's transcript, by the words around it."""

from collections.abc import Sequence
from functools import cache

from rapidfuzz.distance import Levenshtein

from incremental_slu.slu.examples import LONGEST_REQUEST

# Edits to the letters around the slots. With more, the two recognizers heard different requests.
_MOST_EDITS = 0.5


def align(words: Sequence[str], slots: Sequence[range], other: Sequence[str]) -> list[range] | None:
    """Returns the places in `other` of the `slots` of `words`, or None if it is too unlike them.

    The slots are in order, and each keeps at least one word.
    """
    edges = [0, *(edge for slot in slots for edge in (slot.start, slot.stop)), len(words)]
    runs = ["".join(words[a:b]) for a, b in zip(edges[::2], edges[1::2], strict=True)]
    if not len(slots) <= len(other) <= LONGEST_REQUEST:
        return None

    @cache
    def best(run: int, start: int) -> tuple[int, tuple[int, ...]]:
        """The fewest edits to the runs from this one on, and the edges of the slots after it."""
        if run == len(slots):
            return Levenshtein.distance(runs[run], "".join(other[start:])), ()
        last = len(other) - (len(slots) - run - 1)
        options = []
        for first in range(start, last):
            own = Levenshtein.distance(runs[run], "".join(other[start:first]))
            for stop in range(first + 1, last + 1):
                edits, later = best(run + 1, stop)
                options.append((own + edits, first - stop, (first, stop, *later)))
        edits, _, found = min(options)
        return edits, found

    edits, found = best(0, 0)
    if edits > _MOST_EDITS * sum(map(len, runs)):
        return None
    return list(map(range, found[::2], found[1::2], strict=True))
