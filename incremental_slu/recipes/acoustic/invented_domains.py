"""Domains invented around real sentences, on which word confidence is calibrated.

There are few recordings of commands, but many of sentences. Here each sentence becomes a template
with a slot or two. Near-sounding rivals are added, and some of the words that were said are left
out, as the values that a user's list lacks.
"""

import random
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

import wordfreq
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import extract

from incremental_slu.asr.lm.language import Language
from incremental_slu.asr.lm.ngrams import Ngrams
from incremental_slu.asr.lm.pronunciations import look_up, pronounce
from incremental_slu.constants import class_token
from incremental_slu.pipelines.training.language_model import common_words

_SLOTS, _OTHER_VALUES = 10, 3  # of a domain; and of each slot, besides those that are said
_COPIES = 12  # of each template, in the language model's text
_FUNCTION_WORDS, _VOCABULARY, _NEAREST = 90, 9000, 40
_STEM = 4  # letters
_UNLISTED, _OTHER_WORDING, _ENDS_EARLY = 0.3, 0.08, 0.6  # shares of the sentences
_RIVAL = 0.33  # the chance that a value, or a template, has a near-sounding one beside it


@dataclass(frozen=True)
class Trial:
    """A sentence, and the templates of its domain that were made from it."""

    said: Sequence[str]
    templates: list[list[str]]
    is_covered: bool  # whether they have the sentence itself
    may_end_at: int | None  # a word at which one of them ends, in a slot

    def matches(self, heard: Sequence[str], language: Language) -> bool:
        """Returns whether the words are a request, give or take one: if not, sound is no matter."""
        pattern = "|".join(
            " ".join(f"(?:{'|'.join(language.classes.get(token, [token]))})" for token in template)
            for template in self.templates
        )
        found = re.search(rf"\b(?:{pattern})\b", " ".join(heard))
        return bool(found and len(heard) - len(found[0].split()) <= 1)


def invent_domain(
    sentences: Sequence[Sequence[str]], rng: random.Random
) -> tuple[Language, list[Trial]]:
    others = list(_sounds())
    classes = {
        class_token(f"slot{n}"): dict.fromkeys(rng.sample(others, _OTHER_VALUES), 1.0)
        for n in range(_SLOTS)
    }
    trials = [_trial(sentence, classes, rng) for sentence in sentences]
    text = [template for trial in trials for template in trial.templates] * _COPIES
    words = {word for phrases in classes.values() for phrase in phrases for word in phrase.split()}
    language = Language(Ngrams.estimate(text, sorted(words), classes), classes, common_words(), {})
    return replace(language, pronunciations=pronounce(language.words, {})), trials


def is_content_word(word: str) -> bool:
    return len(word) > 2 and word not in _function_words()


def _trial(said: Sequence[str], classes: dict[str, dict[str, float]], rng: random.Random) -> Trial:
    """Makes templates of a sentence, and adds its values and their rivals to `classes`."""
    content = [n for n, word in enumerate(said) if is_content_word(word)]
    rng.shuffle(content)
    chance = rng.random()
    template, is_covered, first = [[word] for word in said], True, 0
    for number in range(2):
        if not content:
            break
        places = [first := content.pop()]
        if first + 1 in content and rng.random() < 0.4:
            places.append(content.pop(content.index(first + 1)))
        value, token = [said[n] for n in places], rng.choice(list(classes))
        if number == 0 and chance < _UNLISTED:
            is_covered = False
        else:
            classes[token][" ".join(value)] = 1.0
            if rng.random() < 0.5:
                classes[token][value[-1]] = 1.0
        if rng.random() < _RIVAL:
            classes[token][" ".join(_with_rival(value, rng.randrange(len(value)), rng))] = 1.0
        template[first : first + len(places)] = [[token], []][: len(places)]
    tokens = [token for part in template for token in part]
    templates = [tokens]
    if content and chance > 1 - _OTHER_WORDING - _RIVAL:
        templates.append(_with_rival(tokens, sum(map(len, template[: content[0]])), rng))
        if chance > 1 - _OTHER_WORDING:
            templates, is_covered = templates[1:], False
    if (slots := [token for token in tokens if token in classes]) and rng.random() < 0.3:
        templates.append([token for token in templates[0] if token != slots[-1]] or tokens)
    if rng.random() < 0.3:
        place = rng.randrange(len(tokens) + 1)
        templates.append([*templates[0][:place], rng.choice(list(classes)), *templates[0][place:]])
    if ends_early := first > 1 and rng.random() < _ENDS_EARLY:
        templates.append([token for part in template[: first + 1] for token in part])
    return Trial(said, templates, is_covered, first if ends_early else None)


def _with_rival(words: list[str], place: int, rng: random.Random) -> list[str]:
    """Returns the words with one exchanged for another that sounds near it, but not the same."""
    own = _phones(word := words[place])
    nearest = extract(min(own), _sounds(), scorer=Levenshtein.distance, limit=_NEAREST)
    rivals = [r for *_, r in nearest if r[:_STEM] != word[:_STEM] and own.isdisjoint(_phones(r))]
    return [*words[:place], rivals[int(rng.random() ** 2 * len(rivals))], *words[place + 1 :]]


def _phones(word: str) -> set[tuple[str, ...]]:
    return {tuple(phone.rstrip("012") for phone in variant) for variant in look_up(word)}


@cache
def _function_words() -> set[str]:
    return set(wordfreq.top_n_list("en", _FUNCTION_WORDS))


@cache
def _sounds() -> dict[str, tuple[str, ...]]:
    words = filter(is_content_word, wordfreq.top_n_list("en", _VOCABULARY))
    return {word: min(_phones(word)) for word in words if word.isalpha() and look_up(word)}
