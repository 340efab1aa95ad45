"""Synonyms and antonyms of command language, which word vectors cannot tell apart."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache, lru_cache

from incremental_slu.constants import DATA

_PARTICLES = {"on", "off", "up", "down", "in", "out", "back", "away", "over", "open", "shut"}
_LONGEST_PHRASE = 3
_ENDINGS = (("ies", "y"), ("es", ""), ("s", ""), ("ied", "y"), ("ed", ""), ("ed", "e"))
_ENDINGS_OF_VERBS = (("ing", ""), ("ing", "e"))
_CLITIC = re.compile(r"'(s|m|re|ve|ll|d)$|n't$")


@lru_cache(1024)
def senses(words: tuple[str, ...]) -> list[frozenset[int]]:
    """Returns the senses of each word, or those of the longest phrase that it is in.

    Synonyms share a sense. A phrasal verb's particle may come later, as in "turn it off".
    """
    found: list[frozenset[int]] = [frozenset()] * len(words)
    for start, word in enumerate(words):
        if found[start]:
            continue
        if _phrase_starts().isdisjoint(stems(word)):
            found[start] = _senses_of(word)
            continue
        ends = range(min(start + _LONGEST_PHRASE, len(words)), start + 1, -1)
        later = (n for n in range(len(words) - 1, start + 1, -1) if words[n] in _PARTICLES)
        phrases = *(range(start, end) for end in ends), *((start, n) for n in later), (start,)
        for places in phrases:
            if own := _senses_of(word, *(words[n] for n in places[1:])):
                for place in places:
                    found[place] = own
                break
    return found


def opposites(own: Iterable[int]) -> set[int]:
    return {sense ^ 1 for sense in own}


@lru_cache(2**14)
def stems(word: str) -> frozenset[str]:
    """Returns the word, and what it could be without an English inflection or clitic."""
    cut = {
        word.removesuffix(ending) + instead
        for ending, instead in (*_ENDINGS, *_ENDINGS_OF_VERBS)
        if word.endswith(ending) and len(word) > len(ending) + 1
    }
    doubled = (stem[:-1] for stem in cut if stem[-1] == stem[-2])
    return frozenset({word, _CLITIC.sub("", word), *cut, *doubled})


@cache
def synonym_sets() -> list[list[str]]:
    """Returns the phrases of each sense. Senses 2n and 2n + 1 are opposites."""
    files = sorted((DATA / "thesaurus").iterdir())
    lines = (line for file in files for line in file.read_text("utf-8").splitlines())
    sides = (line.partition(" | ")[::2] for line in lines if line and line[0] != "#")
    return [side.split(", ") if side else [] for pair in sides for side in pair]


@cache
def _index() -> dict[str, set[int]]:
    index = defaultdict(set)
    for sense, phrases in enumerate(synonym_sets()):
        for phrase in phrases:
            index[phrase].add(sense)
    return dict(index)


@cache
def _phrase_starts() -> set[str]:
    return {phrase.split()[0] for phrase in _index() if " " in phrase}


@lru_cache(2**14)
def _senses_of(first: str, *rest: str) -> frozenset[int]:
    singular = [*rest[:-1], *(word.removesuffix("s") for word in rest[-1:])]
    phrases = (" ".join([stem, *tail]) for stem in stems(first) for tail in (rest, singular))
    return frozenset(sense for phrase in phrases for sense in _index().get(phrase, ()))
