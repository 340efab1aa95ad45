"""Estimates a domain's language model: its trigram, slot classes and pronunciations."""

import math
import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

import wordfreq

from incremental_slu.asr.lm.language import Language
from incremental_slu.asr.lm.ngrams import Ngrams
from incremental_slu.asr.lm.pronunciations import look_up, pronounce
from incremental_slu.constants import class_token
from incremental_slu.slu.examples import Dataset
from incremental_slu.slu.text.small_words import ENGLISH, SMALL_WORDS
from incremental_slu.slu.training.frames import Frames
from incremental_slu.slu.verification.thesaurus import opposites, senses, synonym_sets

_COMMON_WORDS = 3000
# Noise can be misheard as any common word, and users' programs show what was heard.
_OBSCENE = re.compile(r"\w*(fuck|shit|bitch|porn)\w*|ass|cock|cunt|dick|pussy|rape")
_EMPTY_WORDS, _MOST_REWORDED = 100, 200
_MOST_SYNONYMS, _SYNONYMS_RANK = 400, 400
_MOST_ALIKE = 30
_REPAIRS, _REWORDINGS = 1500, 1500  # sentences
_ENOUGH_EXAMPLES = 1000  # to show for themselves how people talk
_FRAME_WEIGHTS = {
    "request": 8,
    "before": 3,
    "after": 4,
    "asking": 0.5,
    "negation": 2,
    "question": 2,
    "remark": 1.5,
    "report": 0.5,
    "cancellation": 1.5,
    "condition": 1,
    "time": 1.5,
    "exception": 0.5,
    "amount": 1,
    "dangling": 0.5,
}
_NO_VERBS = {
    "i",
    "i'd",
    "we",
    "can",
    "could",
    "may",
    "is",
    "are",
    "what",
    "what's",
    "how",
    "when",
    "where",
    "the",
    "my",
    "please",
    "and",
    "then",
    "also",
    "uh",
    "um",
}
_JOINED_SHARE = 0.03  # of requests that begin with joining words
_FILLED_SHARE = 0.03  # that have a filler, and that have a "please"


def common_words(language: str = ENGLISH) -> list[str]:
    """Words by falling frequency, in the languages that wordfreq has."""
    if language not in wordfreq.available_languages():
        return []
    words = wordfreq.top_n_list(language, 2 * _COMMON_WORDS, ascii_only=language == ENGLISH)
    usable = _usable(words) if language == ENGLISH else filter(str.isalpha, words)
    return list(usable)[:_COMMON_WORDS]


def wording(dataset: Dataset) -> list[str]:
    """Returns the examples' commonest content words outside slots."""
    tagged = (pair for example in dataset.examples for pair in example.spoken().tagged())
    counts = Counter(word for word, tag in tagged if tag == "O")
    for word in wordfreq.top_n_list(ENGLISH, _EMPTY_WORDS):
        del counts[word]
    return [word for word, _ in counts.most_common(_MOST_REWORDED)]


def with_synonyms(common: list[str], synonyms: list[str]) -> list[str]:
    """Returns `common` with synonyms ranked fairly high, however rare, for paraphrases."""
    likely = islice(_usable(synonyms), _MOST_SYNONYMS)
    return list(dict.fromkeys([*common[:_SYNONYMS_RANK], *likely, *common]))[: len(common)]


def _usable(words: Iterable[str]) -> Iterator[str]:
    """Keeps dictionary words, but not obscenities or lone letters, which match any noise."""
    known = (word for word in words if look_up(word) and (len(word) > 1 or word in "ai"))
    return (word for word in known if not _OBSCENE.fullmatch(word))


def estimate_language(dataset: Dataset, common: list[str], seed: int) -> Language:
    classes = {class_token(slot): phrases for slot, phrases in dataset.slot_phrases().items()}
    sentences = list(_sentences(dataset, rng := random.Random(seed)))
    if (
        dataset.language == ENGLISH
        and sum(not e.templated for e in dataset.examples) < _ENOUGH_EXAMPLES
    ):
        sentences *= math.ceil(_REPAIRS / len(sentences))
        sentences += list(_variations(sentences, rng))
    # A slot's words can be heard outside the slot too, and a long list does not swamp the rest.
    slot_words = {
        word
        for phrases in classes.values()
        for phrase in list(phrases)[:200]
        for word in phrase.split()
    }
    ngrams = Ngrams.estimate(
        sentences,
        sorted(slot_words | {*dataset.small_words.words}),
        classes,
    )
    language = Language(ngrams, classes, common, {})
    if dataset.language != ENGLISH:
        return language
    return replace(language, pronunciations=pronounce(language.words, {}))


def sound_alikes(language: Language) -> dict[str, list[str]]:
    """For each of the domain's words, the words that the recognizer has a phone or so away."""
    by_sound: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for word, (spelled, *_) in language.pronunciations.items():
        phones = tuple(phone.rstrip("012") for phone in spelled)
        for left_out in range(len(phones) + 1):
            by_sound[phones[:left_out] + phones[left_out + 1 :]].append(word)
    own = set(language.own_words)
    alike: dict[str, list[str]] = defaultdict(list)
    for words in by_sound.values():
        for word in own.intersection(words):
            alike[word] += [other for other in words[:_MOST_ALIKE] if other != word]
    return {word: others for word, others in alike.items() if others}


def _sentences(dataset: Dataset, rng: random.Random) -> Iterator[list[str]]:
    """The examples with each slot as its class token.

    A value seen only once stays as words too. It stands for the values never seen, such as other
    flight numbers, which no class holds.
    """
    examples = [example.spoken(rng) for example in dataset.examples if example.intent]
    small = dataset.small_words
    seen = Counter(example.phrase(span) for example in examples for span in example.spans)
    for example in examples:
        joining = rng.choice(small.joining).split() if rng.random() < _JOINED_SHARE else []
        usual = [
            s for s in example.spans if seen[example.phrase(s)] > 1 or s.name in dataset.values
        ]
        for spans in dict.fromkeys((example.spans, tuple(usual))):
            words = list(example.words)
            for span in reversed(spans):
                words[span.start : span.end] = [class_token(span.name)]
            if rng.random() < _FILLED_SHARE and words:
                place = rng.randrange(len(words))
                words[place:place] = rng.choice(small.fillers).split()
            if rng.random() < _FILLED_SHARE:
                place = rng.choice((0, len(words)))
                words[place:place] = rng.choice(small.courtesies).split()
            yield joining + words


def _variations(sentences: list[list[str]], rng: random.Random) -> Iterator[list[str]]:
    """Yields the sentences as people also say them: corrected, coordinated, reworded and framed.

    Unless the recognizer expects such words, it hears the nearest plain request in their place.
    """
    frames, said = Frames.read(), [sentence for sentence in sentences if sentence]
    for words in rng.choices(said, k=_REPAIRS):
        yield _repaired(words, rng)
    for words in rng.choices(said, k=_REWORDINGS):
        if (chance := rng.random()) < 0.35:
            words = _reworded(words, rng)
        if chance > 0.2:
            (kind,) = rng.choices(list(_FRAME_WEIGHTS), list(_FRAME_WEIGHTS.values()))
            is_imperative = words[0] not in _NO_VERBS and not words[0].startswith("{")
            framed = frames.frame(
                kind, [(word, "O") for word in words], rng, imperative=is_imperative
            )
            if framed and all(word in words or look_up(word) for word, _ in framed):
                words = [word for word, _ in framed]
        yield words


def _repaired(words: list[str], rng: random.Random) -> list[str]:
    """Returns the words with a slot, or their start, said again after "and" or an editing term."""
    small = SMALL_WORDS[ENGLISH]
    slots = [n for n, word in enumerate(words) if word.startswith("{")]
    place = rng.choice([*slots, *slots, *slots[-1:] * 2, 0])
    term = small.editing_terms[int(len(small.editing_terms) * rng.random() ** 3)]
    link = small.joining[0] if place and rng.random() < 0.5 else term
    again = words[max(place - rng.choice((0, 1, 1)), 0) : place + 1]
    after = rng.choice((place + 1, len(words)))
    again += words[place + 1 : after] * rng.randint(0, 1)
    return [*words[:after], *link.split(), *again, *words[after:]]


def _reworded(words: list[str], rng: random.Random) -> list[str]:
    """Returns the words with a synonym or an antonym for one word or phrasal verb."""
    found = senses(tuple(words))
    if not (own := rng.choice([own for own in found if own] or [frozenset()])):
        return words
    phrases = [p for sense in sorted({*own, *opposites(own)}) for p in synonym_sets()[sense]]
    kept, place = (
        [w for w, other in zip(words, found, strict=True) if other != own],
        found.index(own),
    )
    new = rng.choice(phrases).split()
    return kept[:place] + new + kept[place:] if all(map(look_up, new)) else words
