"""The verification network's input: a sentence, aligned with the nearest pattern of an intent.

There is a row for each word, and for each token of the pattern that was not said. Its features say
how the word relates to the intent's wording and never which intent that is, so one network serves
every domain.
"""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Indel

from incremental_slu.constants import UNKNOWN
from incremental_slu.slu.crf import Scores
from incremental_slu.slu.examples import Span
from incremental_slu.slu.text.small_words import ENGLISH, SMALL_WORDS
from incremental_slu.slu.verification.patterns import EDGE, IntentWording, Words, delexicalise
from incremental_slu.slu.verification.thesaurus import opposites, senses, stems
from incremental_slu.slu.verification.vectors import vectors
from incremental_slu.slu.verification.wording import Wording

FEATURES = 39
_SMALL = SMALL_WORDS[ENGLISH]
_MOST_PATTERNS = 300  # that stand for all of an intent's


class Aligned(NamedTuple):
    rows: NDArray[np.int64]  # of each word's vector
    features: Scores


class _Use(NamedTuple):
    """How an intent's patterns use a stem or a sense."""

    word: str  # the first that has it
    polarities: set[bool]  # whether those patterns are negative


def _keys(word: str, own: frozenset[int]) -> list[str | int]:
    return [*sorted(stems(word)), *sorted(own)]


def _is_negative(tokens: Words) -> bool:
    return any(map(_SMALL.negates, tokens))


class _Bag:
    """Some words, to which another is compared in meaning and in form."""

    def __init__(self, words: Sequence[str], own_senses: Sequence[frozenset[int]]) -> None:
        self.words = words
        self._senses = frozenset[int]().union(*own_senses)
        self._opposites = opposites(self._senses)
        self._stems = frozenset[str]().union(*map(stems, words))
        self.vectors = vectors().of([UNKNOWN, *words])

    def relations(self, word: str, own: frozenset[int]) -> tuple[bool, bool, bool]:
        """Returns whether one of them is a synonym, an antonym, or another form of the word."""
        return (
            bool(own & self._senses),
            bool(own & self._opposites),
            bool(stems(word) & self._stems),
        )

    def cosines(self, others: Scores) -> Scores:
        return np.asarray((others @ self.vectors.T).max(axis=1))


class Aligner:
    """Makes the network's input for one intent of a domain."""

    def __init__(self, intent: IntentWording, wording: Wording) -> None:
        self.intent, self._wording = intent, wording

    def coverage(self, words: Words, spans: Sequence[Span]) -> int:
        """Counts the words that are in slots, or are the intent's own or their synonyms."""
        relations = enumerate(map(self._bag.relations, words, senses(words), strict=True))
        known = {n for n, (synonym, _, form) in relations if synonym or form}
        return len(known.union(*(range(span.start, span.end) for span in spans)))

    def nearest(self, words: Words, spans: Sequence[Span]) -> tuple[Words, Words]:
        """Returns the tokens, with synonyms as the intent has them, and the nearest pattern."""
        said = senses(words)
        firsts = (said[places[0]] for places in self._split(words, spans))
        tokens = tuple(map(self._own_word, delexicalise(words, spans), firsts, strict=True))
        return tokens, self._wording.nearest(self.intent, tokens)

    def relates_to(self, word: str) -> bool:
        return any(self._bag.relations(word, *senses((word,))))

    def align(self, words: Words, spans: Sequence[Span], *, spoken: bool) -> Aligned:
        intent, tokens = self.intent, delexicalise(words, spans)
        heard, said = self._split(words, spans), senses(words)
        pattern = self.nearest(words, spans)[1]
        places, matched, absent = [], set[int](), list[int]()
        for kind, start, end, first, last in Indel.opcodes(tokens, pattern).as_list():
            places += [(token, n) for token in range(start, end) for n in heard[token]]
            if kind == "equal":
                matched.update(range(start, end))
            elif kind == "insert":
                places += [(-1, n) for n in range(first, last)]
                absent += range(first, last)
        written = senses(pattern)
        extra = [n for token, n in places if token >= 0 and token not in matched]
        extras = _Bag([words[n] for n in extra], [said[n] for n in extra])
        missing = _Bag([pattern[n] for n in absent], [written[n] for n in absent])
        texts = [pattern[n] if token < 0 else words[n] for token, n in places]
        own = vectors().take(rows := vectors().rows(texts))
        cosines = [bag.cosines(own).tolist() for bag in (self._bag, missing, extras)]
        everything = _Bag(words, said) if absent else extras
        whole = [
            spoken,
            intent.novelty,
            math.log1p(len(intent.patterns)) / 5,
            intent.templated,
            self._rivalry(tokens),
            is_negative := _is_negative(tokens),
            is_negative != _is_negative(pattern),
        ]

        features = []
        for row, ((token, n), text) in enumerate(zip(places, texts, strict=True)):
            is_absent = token < 0
            name = pattern[n] if is_absent else tokens[token]
            near = self._neighbours(pattern if is_absent else tokens, n if is_absent else token)
            sense, opposite = (written[n], extras) if is_absent else (said[n], missing)
            differs = is_absent or token not in matched
            likeness = (Indel.normalized_similarity(text, other) for other in opposite.words)
            features.append(
                [
                    *(is_absent, differs and not is_absent, name in intent.shares),
                    intent.shares.get(name, 0),
                    *(pair in intent.bigrams for pair in near),
                    name in self._wording.vocabulary,
                    self._wording.vocabulary.get(name, 0) > (name in intent.shares),
                    *(everything if is_absent else self._bag).relations(text, sense),
                    *(differs and x for x in opposite.relations(text, sense)),
                    cosines[0][row],
                    differs * cosines[1 + is_absent][row],
                    max(likeness, default=0) if differs else 0,
                    *self._slot_features(
                        name, [] if is_absent else heard[token], n, words, own[row]
                    ),
                    not is_absent
                    and name not in intent.slot_of_token
                    and self._is_in_value(words, n),
                    *(text.endswith(ending) for ending in ("s", "ed", "ing", "ly")),
                    _SMALL.negates(text),
                    not is_absent and self._polarities(name, sense) == {not is_negative},
                    text in _SMALL.function_words,
                    not rows[row] and text not in intent.slot_of_token,
                    *whole,
                ]
            )
        return Aligned(rows, np.array(features, np.float32))

    def _own_word(self, token: str, own: frozenset[int]) -> str:
        """Returns the token or, if the intent lacks it, its word of the same stem or sense."""
        if token in self.intent.shares:
            return token
        uses = (self._uses[key] for key in _keys(token, own) if key in self._uses)
        return next((use.word for use in uses), token)

    def _polarities(self, token: str, own: frozenset[int]) -> set[bool]:
        """Returns whether the patterns that have the token, or its like, are negative."""
        uses = (self._uses[key] for key in _keys(token, own) if key in self._uses)
        return set[bool]().union(*(use.polarities for use in uses))

    def _rivalry(self, tokens: Words) -> float:
        """How nearly another intent has as many of the tokens: if it has, they do not say which."""
        own, *others = (
            sum(token in intent.shares for token in tokens)
            for intent in (
                self.intent,
                *(i for i in self._wording.intents[1:] if i.patterns is not self.intent.patterns),
            )
        )
        return max(min(max(others, default=0) - own, 1), -2) / 2

    def _slot_features(
        self, token: str, places: Sequence[int], place: int, words: Words, vector: Scores
    ) -> list[float]:
        """Whether the word is in a slot, begins it and is a known value, and how like one it is."""
        if not (slot := self.intent.slot_of_token.get(token)) or not places:
            return [bool(slot), 0, 0, 0, 0, 0]
        values = self.intent.slots[slot]
        is_known = " ".join(words[n] for n in places) in values
        likeness = 1.0 if is_known else values.likeness(vector)
        return [
            1,
            place == places[0],
            is_known,
            likeness,
            values.closed,
            slot in self.intent.required,
        ]

    def _is_in_value(self, words: Words, place: int) -> bool:
        around = (words[place : place + 1], words[place : place + 2], words[place - 1 : place + 1])
        return any(self._wording.slots_taking(" ".join(phrase)) for phrase in around)

    @cached_property
    def _bag(self) -> _Bag:
        own_senses = [own for pattern in self._some_patterns for own in senses(pattern)]
        return _Bag(list(self.intent.shares), own_senses)

    @cached_property
    def _uses(self) -> dict[str | int, _Use]:
        uses: dict[str | int, _Use] = {}
        for pattern in self._some_patterns:
            is_negative = _is_negative(pattern)
            for word, own in zip(pattern, senses(pattern), strict=True):
                for key in _keys(word, own):
                    uses.setdefault(key, _Use(word, set())).polarities.add(is_negative)
        return uses

    @property
    def _some_patterns(self) -> list[Words]:
        return self.intent.patterns[:: len(self.intent.patterns) // _MOST_PATTERNS + 1]

    @staticmethod
    def _split(words: Words, spans: Sequence[Span]) -> list[range]:
        """Returns the places of each token's words."""
        inside = {n for span in spans for n in range(span.start + 1, span.end)}
        starts = [n for n in range(len(words)) if n not in inside]
        return list(map(range, starts, [*starts[1:], len(words)], strict=True))

    @staticmethod
    def _neighbours(tokens: Words, place: int) -> tuple[tuple[str, str], tuple[str, str]]:
        before, token, after = (EDGE, *tokens, EDGE)[place : place + 3]
        return (before, token), (token, after)
