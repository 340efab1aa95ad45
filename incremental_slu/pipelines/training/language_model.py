"""Estimates a domain's language model: its trigram, slot classes and pronunciations."""

import math
import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import chain, islice, product

import wordfreq

from incremental_slu.asr.kaldi.phones import Pronunciation
from incremental_slu.asr.lm.language import Language
from incremental_slu.asr.lm.ngrams import Ngrams
from incremental_slu.asr.lm.pronunciations import pronounce
from incremental_slu.constants import UNKNOWN, class_token
from incremental_slu.pipelines.training.free_text import (
    general_bigram,
    is_distinct,
    open_slots,
    usable,
)
from incremental_slu.pipelines.training.variations import Variations
from incremental_slu.slu.examples import Dataset, SlotValue
from incremental_slu.slu.text.normaliser import acronyms, spoken_words
from incremental_slu.slu.text.small_words import ENGLISH
from incremental_slu.slu.text.typed import slot_type
from incremental_slu.slu.training.base import Base
from incremental_slu.slu.values import is_numeric

_COMMON_WORDS = 3000
_EMPTY_WORDS, _MOST_REWORDED = 100, 200
_MOST_SYNONYMS, _SYNONYMS_RANK = 400, 400
_MOST_ALIKE = 30
_MOST_VARIANTS = 8  # pronunciations of a phrase
_ENOUGH_EXAMPLES = 1000  # to show for themselves how people talk
_PLAIN = 16000  # sentences: the weight of fewer examples beside their variations
_ANSWERS, _FREE_ANSWERS = 600, 3000  # sentences
_FEWEST = 3, 3, 8  # times that a unigram, a bigram and a trigram of those must be seen
_GENERAL_WORDS = 600  # the commonest, whose n-grams are counted in sentences on all subjects
_NEAR_WORDS, _NEAR_VALUES, _TOPICAL = 6, 150, 400
_NEW_VALUE, _OUT_OF_RANGE = 0.2, 0.05  # weights, against that of a slot's known values
# Without the open vowel, which the dictionary lacks, these are heard as "are" and "I'm".
_FILLERS: dict[str, list[Pronunciation]] = {
    "uh": [("AH1",), ("AA1",)],
    "um": [("AH1", "M"), ("AA1", "M")],
}
_JOINED_SHARE = 0.03  # of requests that begin with joining words
_FILLED_SHARE = 0.03  # that have a filler, and that have a "please"


def common_words(language: str = ENGLISH) -> list[str]:
    """Words by falling frequency, in the languages that wordfreq has."""
    if language not in wordfreq.available_languages():
        return []
    words = wordfreq.top_n_list(language, 2 * _COMMON_WORDS, ascii_only=language == ENGLISH)
    kept = usable(words) if language == ENGLISH else filter(str.isalpha, words)
    return list(kept)[:_COMMON_WORDS]


def wording(dataset: Dataset) -> list[str]:
    """Returns the examples' commonest content words outside slots."""
    tagged = (pair for example in dataset.examples for pair in example.spoken().tagged())
    counts = Counter(word for word, tag in tagged if tag == "O")
    for word in wordfreq.top_n_list(ENGLISH, _EMPTY_WORDS):
        del counts[word]
    return [word for word, _ in counts.most_common(_MOST_REWORDED)]


def with_synonyms(common: list[str], synonyms: list[str]) -> list[str]:
    """Returns `common` with synonyms ranked fairly high, however rare, for paraphrases."""
    likely = islice(usable(synonyms), _MOST_SYNONYMS)
    return list(dict.fromkeys([*common[:_SYNONYMS_RANK], *likely, *common]))[: len(common)]


def estimate_language(dataset: Dataset, common: list[str], base: Base, seed: int) -> Language:
    classes = {class_token(slot): phrases for slot, phrases in dataset.slot_phrases().items()}
    classes |= {class_token(slot): {} for slot in dataset.wildcards}
    # A slot's words can be heard outside the slot too, and a long list does not swamp the rest.
    slot_words = {
        word
        for phrases in classes.values()
        for phrase in list(phrases)[:200]
        for word in phrase.split()
    }
    rare = {token for arcs, _ in dataset.automaton for token in arcs}  # which no sample may have
    vocabulary = sorted(slot_words | rare | {*dataset.small_words.words})
    sentences = list(_sentences(dataset, rng := random.Random(seed)))
    is_english = dataset.language == ENGLISH
    if is_english and sum(not e.templated for e in dataset.examples) < _ENOUGH_EXAMPLES:
        varied = _with_other_wordings(sentences, dataset, common, base, rng)
        ngrams = Ngrams.estimate(varied, vocabulary, classes, _FEWEST, unpruned=sentences)
        for slot, phrases in dataset.slot_phrases().items():
            if slot in dataset.types or slot in dataset.wildcards:
                continue
            is_open = all(slot not in declared for declared in dataset.declared.values())
            classes[class_token(slot)] = _other_values(phrases, base, is_open=is_open) | phrases
    else:
        ngrams = Ngrams.estimate(sentences, vocabulary, classes)
    classes |= {class_token(slot): _topical(own, base) for slot, own in dataset.topics.items()}
    grammars = {class_token(slot): slot_type(name).spoken for slot, name in dataset.types.items()}
    language = Language(ngrams, classes, common, {}, grammars)
    if not is_english:
        return language
    written = [" ".join(example.words) for example in dataset.examples if not example.templated]
    written += (str(value) for own in dataset.values.values() for value in own.values())
    capitals = (dataset.acronyms | acronyms(written)) - dataset.small_words.function_words
    language = replace(language, pronunciations=pronounce(language.words, _FILLERS, capitals))
    if not (shares := {class_token(slot): share for slot, share in open_slots(dataset).items()}):
        return language
    bigram = general_bigram(base.negatives, language.own_words)
    return replace(language, open_classes=shares, free_text=bigram.to_arpa())


def _with_other_wordings(
    plain: list[list[str]], dataset: Dataset, common: list[str], base: Base, rng: random.Random
) -> list[list[str]]:
    """Returns a few sentences many times over, with their variations and general English.

    The last holds the small words of a paraphrase together: "a lot of", "do you know where".
    """
    own = {token for sentence in plain for token in sentence}
    neighbours = cache(lambda word: list(islice(usable(base.neighbours([word])), _NEAR_WORDS)))
    spoken = (example.spoken(rng).tagged() for example in dataset.examples if example.intent)
    varied = list(Variations(neighbours, rng).of([said for said in spoken if said]))
    seen = Counter(token for sentence in varied for token in sentence)
    known = own.union(usable(word for word, count in seen.items() if count >= _FEWEST[0]))
    known.update(common[:_GENERAL_WORDS])
    weight = math.ceil(min(max(_PLAIN / len(plain), _FEWEST[-1]), 2 * _PLAIN / len(plain)))
    return (
        plain * weight
        + _answers(dataset)
        + [
            [token if token in known else UNKNOWN for token in sentence]
            for sentence in (*varied, *base.negatives)
        ]
    )


def _answers(dataset: Dataset) -> list[list[str]]:
    """Returns answers to follow-up questions: a value alone, a yes or a no.

    With no path for a bare value, the search would make up a request's first word before it.
    """
    values = [[class_token(slot)] for slot in dataset.slot_phrases()]
    small = dataset.small_words
    replies = [phrase.split() for own in (small.affirmations, small.denials) for phrase in own[:2]]
    # Any speech fits a wildcard, so one alone must cost no more than a made-up word before it.
    free = [[class_token(slot)] for slot in sorted(dataset.wildcards)[:1]] * _FREE_ANSWERS
    return (values + replies) * max(_ANSWERS // len(values + replies), _FEWEST[-1]) + free


def _other_values(phrases: dict[str, float], base: Base, *, is_open: bool) -> dict[str, float]:
    """Returns the weights of what else is likely in a slot: other numbers, or values like these.

    Verification accepts those of an open slot. "Fifty" is not to be heard as an allowed "fifteen".
    """
    if is_numeric(phrases, ENGLISH):
        others = [word for n in (*range(20), *range(20, 100, 10)) for word in spoken_words(str(n))]
    else:
        alike = base.neighbours(" ".join(phrases).split(), together=True) if is_open else []
        others = list(islice(filter(is_distinct, usable(alike)), _NEAR_VALUES))
    total = sum(phrases.values()) * (_NEW_VALUE if is_open else _OUT_OF_RANGE)
    return {word: total / len(others) for word in others}


def _topical(words: list[str], base: Base) -> dict[str, float]:
    """Returns some words and those that are like them, the likest weighing most."""
    alike = filter(is_distinct, usable(base.neighbours(words, together=True)))
    ranked = dict.fromkeys([*words, *islice(alike, _TOPICAL)])
    return {word: 1 / (_TOPICAL + 4 * rank) for rank, word in enumerate(ranked)}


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


def homophones(dataset: Dataset, language: Language) -> Iterator[str]:
    """Yields a note for each set of a slot's values that speech cannot tell apart."""
    for slot, values in dataset.values.items():
        by_sound: dict[str, dict[SlotValue, None]] = defaultdict(dict)
        for phrase, value in values.items():
            variants = [language.pronunciations.get(word, []) for word in phrase.split()]
            for words in islice(product(*variants), _MOST_VARIANTS):
                by_sound[re.sub(r"\d", "", " ".join(chain(*words)))][value] = None
        for alike in dict.fromkeys(tuple(own) for own in by_sound.values() if len(own) > 1):
            yield f"slot {slot}: {' and '.join(map(repr, alike))} sound alike"


def _sentences(dataset: Dataset, rng: random.Random) -> Iterator[list[str]]:
    """The examples with each slot as its class token.

    A value seen only once stays as words too. It stands for the values never seen, such as other
    flight numbers, which no class holds.
    """
    examples = [example.spoken(rng) for example in dataset.examples if example.intent]
    small = dataset.small_words
    listed = {*dataset.values, *dataset.types, *dataset.wildcards}
    seen = Counter(example.phrase(span) for example in examples for span in example.spans)
    for example in examples:
        joining = rng.choice(small.joining).split() if rng.random() < _JOINED_SHARE else []
        usual = [s for s in example.spans if seen[example.phrase(s)] > 1 or s.name in listed]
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
