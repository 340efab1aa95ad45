"""Acoustic rescoring of a recognized word, against its rivals and against a free phone loop.

The search only says which path of the graph is best. Here the steps of one word, with the phone on
each side, are scored again with no graph: as that word, as each rival, as nothing, and as any
phones at all. The last is the denominator of LF-MMI, the objective that trained the network.
"""

import copy
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from incremental_slu.asr.kaldi.model import AcousticModel
from incremental_slu.asr.lm.language import Language
from incremental_slu.asr.lm.ngrams import END, START
from incremental_slu.asr.lm.rivals import Phones, Rivals
from incremental_slu.asr.partial import Alignment, Word
from incremental_slu.asr.units import STEP, Floats
from incremental_slu.constants import UNKNOWN

Integers = NDArray[np.intp]

_CONTEXT = 8  # steps, at most, of the phone on each side
_WORST_STRETCH = 4  # steps
_PAUSE_SHARE = 0.15  # of word endings, in the phone bigram
_NEVER, _RESCALED_AT = -1e4, 1e10
_FLOOR = -30.0  # of a pdf's log-likelihood, under the best


class Fit(NamedTuple):
    """How well a word fits the sound. But for `steps`, each is a log-likelihood ratio."""

    phone_loop: float  # over the free phone loop
    worst_stretch: float  # the same, in its worst 120 ms
    grammar: float  # over the words that the domain has in its place; infinite if none
    vocabulary: float  # over the nearest of all words
    deletion: float  # over no word at all
    steps: int


class _Window(NamedTuple):
    """A word's steps, with those of the phone on each side."""

    first: int
    phones: tuple[
        int, ...
    ]  # of the path, from two before the word to one after it, if there is one
    lengths: tuple[int, ...]  # the steps of each, from one before the word
    followed: bool


class _Candidates(NamedTuple):
    phones: Integers  # [place, candidate], padded
    lengths: Integers
    sections: list[int]  # where the word's pronunciations end, and then its rivals in the grammar


class Rescorer:
    """Scores words of the best path. It is constant, and shared by all streams."""

    def __init__(self, language: Language, model: AcousticModel) -> None:
        bases = model.phones.bases
        self._rivals = Rivals(language, model)
        self._silence = bases[model.phones.silence]
        self._size = 1 + max(bases.values())
        self._begun = [bases.get(phone, -1) for phone in model.transitions.phone_begun.tolist()]
        self._pdfs, self._offsets, self._units = _biphones(model, self._size)
        self._bigram = self._phone_bigram(own[0] for own in self._rivals.lexicon.values())
        self._candidates = lru_cache(1024)(self._find_candidates)

    def with_class(self, language: Language, token: str) -> Rescorer:
        changed = copy.copy(self)
        changed._rivals = self._rivals.with_class(language, token)
        changed._candidates = lru_cache(1024)(changed._find_candidates)
        return changed

    def fits(self, alignment: Alignment, words: Sequence[Word]) -> Iterator[Fit | None]:
        """Yields each word's fit, or None for `<unk>` and for a word not in the alignment."""
        begun = list(map(self._begun.__getitem__, alignment.transition_ids))
        edges = [step for step, phone in enumerate(begun) if phone >= 0]
        phones = [self._silence] * 2 + [begun[step] for step in edges]
        edges.append(len(begun))
        places = {step: place for place, step in enumerate(edges)}
        texts = [START, *(word.text for word in words), END]
        for number, word in enumerate(words):
            a, b = (places.get(round((t - alignment.start) / STEP), -1) for t in word[1:])
            if word.text == UNKNOWN or not 0 <= a < b:
                yield None
                continue
            first = max(edges[a - 1] + 1 if a else 0, edges[a] - _CONTEXT)
            after = [min(edge, edges[b] + _CONTEXT) for edge in edges[b + 1 : b + 2]]
            lengths = tuple(y - x for x, y in pairwise([first, *edges[a : b + 1], *after]))
            window = _Window(first, tuple(phones[a : b + 3]), lengths, bool(after))
            context = tuple(texts[number : number + 3])
            if (window, context) not in alignment.memo:
                alignment.memo[window, context] = self._fit(alignment.outputs, window, context)
            yield alignment.memo[window, context]

    def _fit(self, outputs: Sequence[Floats], window: _Window, context: tuple[str, ...]) -> Fit:
        scores = np.array(outputs[window.first : window.first + sum(window.lengths)])
        scores = scores.take(self._pdfs, axis=1, mode="clip")
        if len(self._offsets) < len(self._pdfs):
            scores = np.maximum.reduceat(scores, self._offsets, axis=1)
        scores = np.maximum(scores - scores.max(axis=1, keepdims=True), _FLOOR)

        lefts, phones = np.repeat(list(pairwise(window.phones)), window.lengths, axis=0).T
        stays = np.ones(len(scores), np.intp)
        stays[np.cumsum(window.lengths[:-1])] = 0
        path = scores[np.arange(len(scores)), self._units[stays, lefts, phones]]
        ratios = path - self._phone_loop(scores, *window.phones[:2])

        spoken = window.phones[2 : len(window.phones) - window.followed]
        candidates = self._candidates("".join(map(chr, spoken)), *context)
        found = self._align(scores, window, candidates)
        own, *rivals = np.split(found[:-1], candidates.sections)
        best = float(own.max())
        grammar, vocabulary = (best - np.logaddexp.reduce(r, initial=-np.inf) for r in rivals)
        return Fit(
            float(ratios.sum()),
            float(np.convolve(ratios, np.ones(_WORST_STRETCH)).min()),
            float(grammar),
            float(vocabulary),
            best - float(found[-1]),
            sum(window.lengths[1 : 1 + len(spoken)]),
        )

    def _phone_loop(self, scores: Floats, left: int, phone: int) -> Floats:
        """Returns each step's log-likelihood under the phone bigram, by the forward algorithm."""
        likelihoods = np.exp(scores).take(self._units, axis=1, mode="clip")
        likelihoods[:, 0] *= self._bigram
        alpha = np.zeros_like(self._bigram)
        alpha[left, phone] = 1
        ones, totals, scale = np.ones(self._size, np.float32), [0.0], 0.0
        in_phone = ones @ alpha
        for enter, stay in likelihoods:
            alpha *= stay
            enter *= in_phone[:, None]
            alpha += enter
            in_phone = ones @ alpha
            totals.append(scale + math.log(total := float(ones @ in_phone)))
            if not 1 / _RESCALED_AT < total < _RESCALED_AT:
                alpha, in_phone, scale = alpha / total, in_phone / total, totals[-1]
        return np.diff(totals).astype(np.float32)

    def _align(self, scores: Floats, window: _Window, candidates: _Candidates) -> Floats:
        """Returns each candidate's Viterbi score over the window, between the phones around it."""
        phones, lengths = candidates.phones.copy(), candidates.lengths
        columns = np.arange(len(lengths))
        phones[0] = window.phones[1]
        phones[lengths + 1, columns] = window.phones[-1]
        enter, stay = self._units[:, phones[:-1], phones[1:]]
        # With the sums of the self-loops known, a phone takes one running maximum over its starts.
        stays = scores.T[stay].cumsum(axis=2)
        gains = scores.T[enter] - stays
        best = np.full((len(stays) + 1, len(lengths), len(scores) + 1), _NEVER, np.float32)
        best[0, :, 0], best[0, :, 1:] = 0, scores[:, self._units[1, *window.phones[:2]]].cumsum()
        for place, gain in enumerate(gains):
            gain += best[place, :, :-1]
            np.add(np.maximum.accumulate(gain, axis=1), stays[place], out=best[place + 1, :, 1:])
        found: Floats = best[lengths + window.followed, columns, -1]
        return found

    def _find_candidates(self, spoken: Phones, before: str, word: str, after: str) -> _Candidates:
        own = [spoken, *self._rivals.lexicon.get(word, ())]
        in_grammar = self._rivals.in_grammar(before, word, after)
        rows = [*own, *in_grammar, *self._rivals.in_vocabulary(word), ""]
        lengths = np.array(list(map(len, rows)))
        padded = np.array(["\0" + row for row in rows], f"U{lengths.max() + 2}")
        phones = padded.view(np.uint32).reshape(len(rows), -1).T.astype(np.intp)
        return _Candidates(phones, lengths, [len(own), len(own) + len(in_grammar)])

    def _phone_bigram(self, pronunciations: Iterable[Phones]) -> Floats:
        """Estimates P(phone | phone before) from a lexicon."""
        counts = np.ones((self._size, self._size))
        firsts, lasts = np.ones((2, self._size))
        for spelling in pronunciations:
            phones = list(map(ord, spelling))
            firsts[phones[0]] += 1
            lasts[phones[-1]] += 1
            for pair in pairwise(phones):
                counts[pair] += 1
        counts += np.outer(lasts, firsts / firsts.sum()) * (1 - _PAUSE_SHARE)
        counts[:, self._silence] += lasts * _PAUSE_SHARE
        counts[self._silence] = firsts
        return np.asarray(counts / counts.sum(axis=1, keepdims=True), np.float32)


def _biphones(model: AcousticModel, size: int) -> tuple[Integers, Integers, Integers]:
    """Groups the pdfs into units: a base phone's first step, or its later ones, after another.

    Returns the units' pdfs end to end, each unit's offset in those, and the unit of each
    [is later, phone before, phone]. With any tree but a left-biphone one, context is ignored.
    """
    bases, groups = model.phones.bases, defaultdict(set)
    if model.is_left_biphone:
        lefts = {base: phone for phone, base in bases.items()}
        windows = list(product(lefts.values(), bases))
        for later in (0, 1):
            found = model.tree.pdfs(windows, later).tolist()
            for (left, phone), pdf in zip(windows, found, strict=True):
                groups[later, bases[left], bases[phone]].add(pdf)
        keys = list(product((0, 1), range(size), range(size)))
    else:
        for phone, state, forward, self_loop in model.transitions.first_id:
            groups[min(state, 1), 0, bases[phone]].add(forward)
            groups[1, 0, bases[phone]].add(self_loop)
        keys = list(product((0, 1), [0] * size, range(size)))
    numbers: dict[frozenset[int], int] = {}
    units = [numbers.setdefault(frozenset(groups[key]), len(numbers)) for key in keys]
    pdfs = np.array([pdf for group in numbers for pdf in group])
    return pdfs, np.cumsum([0, *map(len, numbers)])[:-1], np.reshape(units, (2, size, size))
