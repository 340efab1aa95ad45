"""Replaces a slot's phrases in a compiled graph, as Kaldi's grammar decoding does.

Each class of the graph has a nonterminal: an arc out of its entry for each phone that can come
before it, and an arc into its exit for each phone that it can end in. New phrases are compiled
between two nonterminals of their own, and the arcs of the two graphs are joined phone by phone.
So a word keeps its left context across the joins, which is all that a left-biphone model needs.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from incremental_slu.asr.graph.hclg import compile_hclg, nonterminal_labels, remove_epsilons
from incremental_slu.asr.kaldi.fst import EPSILON, FstArrays, FstBuilder
from incremental_slu.asr.kaldi.model import AcousticModel
from incremental_slu.asr.lm.grammar import NONTERMINAL, UNKNOWN_ID, add_phrases, decoy_cost
from incremental_slu.asr.lm.lexicon import Lexicon, Spellings

_BEFORE, _AFTER = f"{NONTERMINAL}:begin", f"{NONTERMINAL}:end"


@dataclass(frozen=True)
class ClassGraph:
    """The HCLG of one slot's phrases."""

    fst: FstArrays
    words: list[str]
    decoy_cost: float

    @classmethod
    def build(
        cls, model: AcousticModel, phrases: Mapping[str, float], spelled: Spellings
    ) -> ClassGraph:
        words = ["<eps>", _BEFORE, _AFTER, *spelled]
        numbers = {word: number for number, word in enumerate(words)}
        lexicon = Lexicon(model.phones)
        lexicon.add_words(((numbers[w], p) for w in spelled for p in spelled[w]), distinct=True)
        for word in (_BEFORE, _AFTER):
            lexicon.add_nonterminal(numbers[word])
        grammar = FstBuilder()
        start, entry, leaving, end = 0, grammar.state(), grammar.state(), grammar.state()
        for source, target, word in ((start, entry, _BEFORE), (leaving, end, _AFTER)):
            grammar.arc(source, target, numbers[word], numbers[word])
        grammar.final(end)
        grammar.final(entry)  # or with no phrases there would be no graph at all
        add_phrases(grammar, phrases, numbers, entry, leaving)
        graph = compile_hclg(model, lexicon, grammar, minimize=False)
        return cls(remove_epsilons(FstArrays.of(graph), model), words, decoy_cost(phrases))


def splice(
    fst: FstArrays, words: Mapping[int, str], token: str, inner: ClassGraph, model: AcousticModel
) -> tuple[FstArrays, dict[int, str]]:
    """Returns the graph and its words, with `inner` in place of the class `token`."""
    label = next((n for n, word in words.items() if word == NONTERMINAL + token), -1)
    if not len(entries := np.flatnonzero(fst.arcs["olabel"] == label)):  # no sentence has the slot
        return fst, dict(words)
    joined, first_word = fst.followed_by(inner.fst), max(words) + 1
    arcs, own = joined.arcs, joined.arcs[len(fst.arcs) :]
    ends = len(fst.arcs) + np.flatnonzero(own["olabel"] == inner.words.index(_AFTER))
    before = own["target"][own["olabel"] == inner.words.index(_BEFORE)][0]
    own["olabel"][own["olabel"] > 0] += first_word
    joined.states["final"][len(fst.states) :] = np.inf

    _close_entries(joined, entries, inner.decoy_cost, model)
    _join(arcs, ends, joined.arcs_of(arcs["target"][entries[0]]), model)
    _join(arcs, entries, joined.arcs_of(before), model)
    return joined, {**words, **dict(enumerate(inner.words, first_word))}


def _close_entries(
    fst: FstArrays, entries: NDArray[np.intp], decoy: float, model: AcousticModel
) -> None:
    """Shuts off the old phrases from the states of these arcs, and gives the decoy a new cost."""
    phone_begun = model.transitions.phone_begun
    is_noise = np.isin(phone_begun, list(model.phones.silences))
    states = fst.states["first"].searchsorted(entries, side="right") - 1
    for state, cost in zip(states, fst.arcs["cost"][entries], strict=True):
        arcs = fst.arcs_of(state)
        is_real = arcs["ilabel"] < len(phone_begun)
        arcs["cost"][is_real & ~is_noise.take(arcs["ilabel"], mode="clip")] = np.inf
        arcs["cost"][(arcs["ilabel"] == EPSILON) & (arcs["olabel"] == UNKNOWN_ID)] = cost + decoy


def _join(
    arcs: NDArray[Any], leaving: NDArray[np.intp], arriving: NDArray[Any], model: AcousticModel
) -> None:
    """Turns each arc that leaves one graph into an epsilon to where its phone enters another."""
    leaves, arrives = nonterminal_labels(model)
    phones = arriving["ilabel"] - arrives.start
    # At the very start there is no phone before.
    places = np.full(len(leaves), np.flatnonzero(phones == model.phones.silence)[0])
    places[phones] = range(len(phones))
    new = arriving[places[arcs["ilabel"][leaving] - leaves.start]]
    new["ilabel"] = new["olabel"] = EPSILON
    new["cost"] += arcs["cost"][leaving]
    arcs[leaving] = new
