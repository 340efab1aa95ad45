"""One intent's sentence patterns, and the nearest of them to what was said.

A *pattern* is a delexicalised sentence: each slot's words are replaced by the token `{slot}`.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from rapidfuzz import process
from rapidfuzz.distance import Indel

from incremental_slu.constants import class_token
from incremental_slu.slu.examples import Example, Span
from incremental_slu.slu.text.small_words import ENGLISH, SMALL_WORDS
from incremental_slu.slu.variants import Variant, public_name
from incremental_slu.slu.verification.value_lists import ValueList
from incremental_slu.slu.verification.vectors import vectors

Words = tuple[str, ...]

EDGE = ""  # before the first token and after the last
_NEARLY_ALL, _ENOUGH = 0.998, 50  # in a large set: the share with a required slot, and of how many
_SMALLEST = 45  # rows of the word vectors, which begin with the function words


def delexicalise(words: Sequence[str], spans: Iterable[Span]) -> Words:
    tokens = list(words)
    for span in sorted(spans, key=lambda span: -span.start):
        tokens[span.start : span.end] = [class_token(span.name)]
    return tuple(tokens)


@dataclass(frozen=True)
class IntentWording:
    """The patterns and slots of one intent, with one set of fixed slots."""

    patterns: list[Words]
    slots: dict[str, ValueList]
    required: list[str]
    repeated: list[str]  # slots that one request may fill more than once
    templated: bool
    variant: Variant | None = None

    @cached_property
    def shares(self) -> dict[str, float]:
        """The share of the patterns that has each token."""
        counts = Counter(token for pattern in self.patterns for token in dict.fromkeys(pattern))
        return {token: count / len(self.patterns) for token, count in counts.items()}

    @cached_property
    def slot_of_token(self) -> dict[str, str]:
        return {class_token(slot): slot for slot in self.slots}

    @cached_property
    def wildcards(self) -> list[str]:
        return [slot for slot, values in self.slots.items() if values.wildcard]

    @cached_property
    def clauses(self) -> set[str]:
        """The wildcards that hold a sentence: "remind me to ...", but not "listen to ..."."""
        openers = SMALL_WORDS[ENGLISH].complementisers
        return {
            slot
            for slot in self.wildcards
            for pattern in self.patterns
            for n, (before, token) in enumerate(pairwise(pattern))
            if token == class_token(slot) and before in openers and (before, n) != (openers[0], 1)
        }

    @cached_property
    def bigrams(self) -> set[tuple[str, str]]:
        return {pair for pattern in self.patterns for pair in pairwise((EDGE, *pattern, EDGE))}

    @cached_property
    def novelty(self) -> float:
        """The Good-Turing chance that the next token of a request is in no pattern."""
        counts = Counter(token for pattern in self.patterns for token in pattern)
        return 0.0 if self.templated else sum(n == 1 for n in counts.values()) / counts.total()

    def nearest(self, tokens: Words) -> Words:
        """Returns the pattern that the fewest insertions and deletions turn into `tokens`.

        A word that any talk has counts for half as much as another.
        """
        letters, spelled = self._spelled
        query = "".join(letters.get(token, "\0") for token in tokens)
        found = process.extractOne(query, spelled, scorer=Indel.distance)
        return self.patterns[found[2]] if found else ()

    @cached_property
    def _spelled(self) -> tuple[dict[str, str], list[str]]:
        """The patterns as strings of a letter or two a token, which rapidfuzz searches fastest."""
        rows = vectors().rows(list(self.shares)).tolist()
        letters = {
            token: chr(number) * (1 if 0 < row < _SMALLEST else 2)
            for number, (token, row) in enumerate(zip(self.shares, rows, strict=True), 1)
        }
        return letters, ["".join(map(letters.__getitem__, pattern)) for pattern in self.patterns]


def intent_wording(
    examples: Sequence[Example], slots: dict[str, ValueList], *, is_large: bool = False
) -> IntentWording:
    """Gathers the wording of one intent's spoken examples."""
    patterns = list(dict.fromkeys(delexicalise(e.words, e.spans) for e in examples))
    filled = Counter(slot for e in examples for slot in {public_name(s.name) for s in e.spans})
    enough = max(_NEARLY_ALL * len(examples), _ENOUGH) if is_large else len(examples)
    firsts = [s for s in slots if s == next(o for o in slots if public_name(o) == public_name(s))]
    return IntentWording(
        patterns,
        slots,
        required=[slot for slot in firsts if filled[public_name(slot)] >= enough],
        repeated=[s for s in slots if any(p.count(class_token(s)) > 1 for p in patterns)],
        templated=all(example.templated for example in examples),
    )
