"""Generates a small domain's requests as people also say them, for its language model to count.

Unless the recognizer expects a paraphrase, a correction or a negation, it hears the nearest plain
request in its place, or nonsense.
"""

import random
from collections.abc import Callable, Iterator, Sequence
from functools import cache

import wordfreq

from incremental_slu.slu.examples import Tagged, spans_of
from incremental_slu.slu.text.small_words import ENGLISH, SMALL_WORDS
from incremental_slu.slu.training.frames import ADJUNCTS, Frames, inflect
from incremental_slu.slu.training.paraphrases import Form, Paraphraser, core_of, untagged, words_of
from incremental_slu.slu.verification.patterns import Words, delexicalise
from incremental_slu.slu.verification.thesaurus import opposites, senses, synonym_sets

_REPAIRS, _REWORDINGS = 4000, 14000  # sentences
_FRAME_WEIGHTS = {
    "request": 12,
    "negation": 2,
    "question": 2,
    "remark": 1.5,
    "report": 0.5,
    "cancellation": 1.5,
    "condition": 2,
    "time": 2,
    "exception": 0.5,
    "amount": 1,
    "dangling": 0.3,
}
_SMALL = SMALL_WORDS[ENGLISH]
_FREQUENCY_POWER = 0.3  # of a synonym's frequency in English, for its weight


class Variations:
    """Varies requests at random. `neighbours` gives the words that are near a word in meaning."""

    def __init__(self, neighbours: Callable[[str], Sequence[str]], rng: random.Random) -> None:
        self._neighbours, self._rng, self._frames = neighbours, rng, Frames.read()
        self._paraphraser = Paraphraser(self._frames, rng)

    def of(self, requests: Sequence[Tagged]) -> Iterator[Words]:
        """Yields corrected, coordinated, reworded and framed requests, with slots as tokens."""
        rng = self._rng
        for said in rng.choices(requests, k=_REPAIRS):
            yield self._repaired(_tokens(self._paraphraser.with_other_determiners(said, 0.1)))
        for said in rng.choices(requests, k=_REWORDINGS):
            for change, chance in ((self._reworded, 0.4), (self._inflected, 0.08)):
                said = change(said) if rng.random() < chance else said
            said = self._framed(self._paraphraser.with_other_determiners(said, 0.25)) or said
            if rng.random() < 0.25:
                said = self._paraphraser.contracted(said)
            for kind, chance in ADJUNCTS.items():
                if rng.random() < chance:
                    said = self._frames.frame(kind, said, rng, imperative=False)
            yield _tokens(said)

    def _framed(self, said: Tagged) -> Tagged:
        rng, (form, core) = self._rng, core_of(said)
        if not core or (chance := rng.random()) < 0.15:
            return said
        if chance < (0.35 if form is Form.COMMAND else 0.55):
            return self._paraphraser.same_request(said)
        if chance > 0.88:
            return self._paraphraser.no_request(said)
        (kind,) = rng.choices(list(_FRAME_WEIGHTS), list(_FRAME_WEIGHTS.values()))
        if form is Form.COMMAND:
            return self._frames.frame(kind, core, rng, imperative=True)
        kind = "asking" if (form, kind) == (Form.QUESTION, "request") else kind
        return self._frames.frame(kind, said, rng, imperative=False)

    def _repaired(self, words: Words) -> Words:
        """Returns the words with a slot or their start again, after "and" or an editing term."""
        rng, slots = self._rng, [n for n, word in enumerate(words) if word.startswith("{")]
        place = rng.choice([*slots, *slots, *slots[-1:] * 2, 0])
        term = _SMALL.editing_terms[int(len(_SMALL.editing_terms) * rng.random() ** 3)]
        if rng.random() < 0.2:
            term = f"{rng.choice((*_SMALL.fillers, *_SMALL.editing_terms[:4]))} {term}"
        link = _SMALL.joining[0] if place and rng.random() < 0.5 else term
        again = words[max(place - rng.choice((0, 1, 1, 2)), 0) : place + 1]
        after = rng.choice((place + 1, len(words)))
        if not place:  # a verb may have a particle
            again = words[: (after := min(rng.choice((1, 2, after)), len(words)))]
        elif rng.random() < 0.5:
            again += words[place + 1 : after]
        return (*words[:after], *link.split(), *again, *words[after:])

    def _reworded(self, said: Tagged) -> Tagged:
        """Returns the words with a synonym, antonym or neighbour for a word or a phrasal verb."""
        rng, found = self._rng, senses(words_of(said))
        if not (places := _content(said)):
            return said
        own = found[place := rng.choice(places)]
        if not own or rng.random() < 0.15:
            others = self._neighbours(said[place][0]) or [said[place][0]]
            return [*said[:place], (rng.choice(others), "O"), *said[place + 1 :]]
        phrase = [n for n, (_, tag) in enumerate(said) if found[n] == own and tag == "O"]
        (new,) = rng.choices(*_replacements(own))
        kept = [pair for n, pair in enumerate(said) if n not in phrase]
        return kept[: phrase[0]] + untagged(new.split()) + kept[phrase[0] :]

    def _inflected(self, said: Tagged) -> Tagged:
        if not (places := _content(said)):
            return said
        word = said[place := self._rng.choice(places)][0]
        form = self._rng.choice(("does", "does", "done", "doing"))
        other = word.removesuffix("s") if word.endswith("s") else inflect(word, form)
        return [*said[:place], (other, "O"), *said[place + 1 :]]


def _tokens(said: Tagged) -> Words:
    return delexicalise(words_of(said), spans_of(tag for _, tag in said))


def _content(said: Tagged) -> list[int]:
    return [n for n, (w, tag) in enumerate(said) if tag == "O" and w not in _SMALL.function_words]


@cache
def _replacements(own: frozenset[int]) -> tuple[list[str], list[float]]:
    """Returns the phrases of some senses and their opposites, each with its weight."""
    weights: dict[str, float] = {}
    for sense in sorted({*own, *opposites(own)}):
        for phrase in synonym_sets()[sense]:
            frequency = wordfreq.word_frequency(phrase, ENGLISH, minimum=1e-8)
            weights[phrase] = frequency**_FREQUENCY_POWER * (1 if sense in own else 0.4)
    return list(weights), list(weights.values())
