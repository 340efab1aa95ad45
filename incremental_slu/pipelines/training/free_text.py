"""Estimates the general bigram by which a domain hears free text, and finds its open slots."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice, pairwise

import wordfreq

from incremental_slu.asr.lm.ngrams import Gram, Ngrams
from incremental_slu.asr.lm.pronunciations import look_up
from incremental_slu.slu.examples import Dataset
from incremental_slu.slu.text.small_words import ENGLISH
from incremental_slu.slu.values import is_numeric

_WORDS = 40_000
# Of a word's frequency in English. A slot is there for the rarer words.
_FREQUENCY_POWER = 0.55
_DISCOUNT, _FEWEST_BIGRAMS, _BIGRAM_SHARE = 0.9, 2, 0.5
_SHORT, _FREQUENT = 2, 4.5  # phones, and log10 of the occurrences in a billion words
# A slot is open if it has so many values, and so large a share of its examples has a new word.
_FEWEST_VALUES, _LEAST_NOVELTY, _MOST_NOVELTY = 10, 0.5, 0.8
# Noise can be misheard as any common word, and users' programs show what was heard.
_OBSCENE = re.compile(
    r"\w*(fuck|shit|bitch|porn|nigg|fagg)\w*|ass|asshole|cock|cunt|dick|pussy|rape"
)


def usable(words: Iterable[str]) -> Iterator[str]:
    """Keeps dictionary words, but not obscenities or lone letters, which match any noise."""
    known = (word for word in words if look_up(word) and (len(word) > 1 or word in "ai"))
    return (word for word in known if not _OBSCENE.fullmatch(word))


def is_distinct(word: str) -> bool:
    """Returns whether a word is too long or too common to be only the nearest thing to a breath."""
    return len(look_up(word)[0]) > _SHORT or wordfreq.zipf_frequency(word, ENGLISH) > _FREQUENT


def open_slots(dataset: Dataset) -> dict[str, float]:
    """Returns the slots that take free text, each with the chance that its value has a new word.

    For a slot of marked examples, that is the Good-Turing estimate.
    """
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for example in dict.fromkeys(e.spoken() for e in dataset.examples if not e.templated):
        for span in example.spans:
            counts[span.name][example.phrase(span)] += 1
    closed = set(dataset.types).union(*dataset.declared.values())
    found = {}
    for slot, own in counts.items():
        words = Counter(word for phrase in own.elements() for word in phrase.split())
        novelty = sum(1 in map(words.get, phrase.split()) for phrase in own) / own.total()
        is_open = len(own) >= _FEWEST_VALUES and novelty >= _LEAST_NOVELTY
        if is_open and slot not in closed and not is_numeric(own, ENGLISH):
            found[slot] = min(novelty, _MOST_NOVELTY)
    return found | dict.fromkeys(sorted(dataset.wildcards), 1.0)


def general_bigram(sentences: Iterable[Sequence[str]], own_words: Iterable[str]) -> Ngrams:
    """Returns a bigram of some sentences, which backs off to the frequencies of English words."""
    ranked = wordfreq.iter_wordlist(ENGLISH)
    spelled = (word for word in ranked if re.fullmatch(r"[a-z]+('[a-z]+)?", word))
    words = [*islice(filter(is_distinct, usable(spelled)), _WORDS)]
    least = wordfreq.word_frequency(words[-1], ENGLISH)
    weights = {
        word: wordfreq.word_frequency(word, ENGLISH, minimum=least) ** _FREQUENCY_POWER
        for word in (*words, *own_words)
    }
    total = sum(weights.values())
    return _interpolated({word: weight / total for word, weight in weights.items()}, sentences)


def _interpolated(unigram: Mapping[str, float], sentences: Iterable[Sequence[str]]) -> Ngrams:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for first, second in (pair for sentence in sentences for pair in pairwise(sentence)):
        counts[first][second] += 1
    costs: dict[Gram, float] = {(word,): -math.log(p) for word, p in unigram.items()}
    backoffs: dict[Gram, float] = {}
    for first, own in counts.items():
        shares = {
            word: _BIGRAM_SHARE * (count - _DISCOUNT) / own.total()
            for word, count in own.items()
            if count >= _FEWEST_BIGRAMS and word in unigram
        }
        if shares and first in unigram:
            spare = 1 - sum(shares.values())
            backoffs[first,] = -math.log(spare)
            costs |= {(first, w): -math.log(p + spare * unigram[w]) for w, p in shares.items()}
    return Ngrams(costs, backoffs)
