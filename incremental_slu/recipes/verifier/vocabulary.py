"""The words that generated sentences are varied with."""

import random
import re
from collections import defaultdict
from functools import cache
from itertools import accumulate

import numpy as np
import wordfreq

from incremental_slu.asr.lm.pronunciations import look_up
from incremental_slu.slu.text.numbers import bare_number
from incremental_slu.slu.text.small_words import ENGLISH, SMALL_WORDS
from incremental_slu.slu.verification.thesaurus import senses, stems, synonym_sets
from incremental_slu.slu.verification.vectors import vectors

_CONFUSABLE = 2000  # words
_split = str.split
SMALL = SMALL_WORDS[ENGLISH]
LINKS = SMALL.function_words - {"one", "ones"} | set(_split("of with from by me i you is this"))
NOISE = _split("the a and oh uh i it huh ah hi he eh um hmm at to of in")
BREATHS = _split("uh ah oh huh eh um hmm are her he i it")  # as they are heard after a last word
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


def homophones(word: str) -> list[str]:
    """Returns the common words that have the word's phones, but for negators and numbers."""
    return [other for other in _by_phones().get(_phones(word), ()) if other != word]


@cache
def _by_phones() -> dict[tuple[str, ...], list[str]]:
    words = defaultdict(list)
    for word in _common_words()[0][:_CONFUSABLE]:
        if _phones(word) and not (SMALL.negates(word) or bare_number(word, ENGLISH)):
            words[_phones(word)].append(word)
    return dict(words)


@cache
def _phones(word: str) -> tuple[str, ...]:
    return tuple(phone.rstrip("012") for variant in look_up(word)[:1] for phone in variant)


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
