"""The words that generated sentences are varied with."""

import random
import re
from collections.abc import Sequence
from functools import cache
from itertools import accumulate

import numpy as np
import wordfreq

from incremental_slu.slu.examples import Tagged
from incremental_slu.slu.text.small_words import ENGLISH, SMALL_WORDS
from incremental_slu.slu.verification.thesaurus import senses, stems, synonym_sets
from incremental_slu.slu.verification.vectors import vectors

_split = str.split
SMALL = SMALL_WORDS[ENGLISH]
DETERMINERS = ("the", "the", "my", "a", "our", "that", "this", "those", "some", "")
LINKS = SMALL.function_words - {"one", "ones"} | set(_split("of with from by me i you is can this"))
NOISE = _split("the a and oh uh i it huh ah hi he eh um hmm at to of in")
WISHES = "i want", "i need", "i'd like", "can i have", "we need", "could we get", "let's have"
_NOT = {"is": "isn't", "are": "aren't", "can": "can't", "will": "won't", "has": "hasn't"}
NEGATED = (
    _NOT
    | {"not": "", "don't": "", "didn't": "did", "doesn't": "does"}
    | {b: a for a, b in _NOT.items()}
)
MODIFIERS = _split(
    "other new old big little extra back front left right top upper lower main spare second"
    " third outside inside north red blue green black white hot cold half two three four"
    " five ten every next last neighbor's mum's his her their wrong double mini"
)


def common(count: int, rng: random.Random) -> list[str]:
    words, weights = _common_words()
    return rng.choices(words, cum_weights=weights, k=count)


def content_word(rng: random.Random) -> str:
    if rng.random() < 0.3:
        return rng.choice(_common_words()[0][150:])
    return rng.choice(
        rng.choice([own for own in rng.choices(synonym_sets(), k=9) if own] or [["other"]])
    ).split()[0]


@cache
def _common_words() -> tuple[list[str], list[float]]:
    words = [word for word in wordfreq.top_n_list(ENGLISH, 4000) if word.replace("'", "").isalpha()]
    return words, list(accumulate(wordfreq.word_frequency(w, ENGLISH) ** 0.75 for w in words))


@cache
def senses_in(templates: str) -> list[int]:
    return [sense for own in senses(tuple(re.findall(r"[a-z']+", templates))) for sense in own]


@cache
def neighbours(word: str) -> list[str]:
    """Returns words whose vectors are near, but which are not synonyms or other forms."""
    words = _common_words()[0]
    cosines, (own,) = _common_vectors() @ vectors().of([word])[0], senses((word,))
    nearest = (words[n] for n in np.argsort(-cosines)[:30])
    return [
        w for w in nearest if stems(w).isdisjoint(stems(word)) and own.isdisjoint(*senses((w,)))
    ][2:] or ["other"]


@cache
def _common_vectors() -> np.ndarray:
    return vectors().of(_common_words()[0])


def words_of(said: Tagged) -> tuple[str, ...]:
    return tuple(word for word, _ in said)


def untagged(words: Sequence[str]) -> Tagged:
    return [(word, "O") for word in words]
