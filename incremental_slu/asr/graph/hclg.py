"""The search graph HCLG, made as Kaldi's `mkgraph.sh` makes it, with kaldifst alone."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import kaldifst
import numpy as np

from incremental_slu.asr.kaldi.fst import EPSILON, FstArrays, FstBuilder
from incremental_slu.asr.kaldi.model import AcousticModel
from incremental_slu.asr.kaldi.transitions import TransitionModel
from incremental_slu.asr.lm.grammar import NONTERMINAL, Grammar, GraphCosts
from incremental_slu.asr.lm.language import Language
from incremental_slu.asr.lm.lexicon import Lexicon
from incremental_slu.asr.lm.vocabulary import spellings
from incremental_slu.constants import UNKNOWN
from incremental_slu.errors import InputError

_MOST_COPIED = 4  # arcs; a state with more is a meeting place, at which paths are merged


@dataclass(frozen=True)
class Graph:
    """HCLG, from transition-ids to indexes of `words`. Kaldi's decoders can use it as it is."""

    fst: kaldifst.StdVectorFst
    words: list[str]


class _Hmm(NamedTuple):
    phone: int  # 0 for a symbol that takes no frame, whose one id is its label in HCLG
    first_ids: tuple[int, ...]  # each emitting state's first transition-id


def lexicon_and_grammar(
    model: AcousticModel, language: Language, *, nonterminals: bool = False
) -> tuple[Lexicon, Grammar]:
    costs = GraphCosts()
    spelled = spellings(model, language, [*language.words, *language.free_words])
    marks = [NONTERMINAL + token for token in language.classes if nonterminals]
    grammar = Grammar(language, [*spelled, *marks], costs)
    lexicon = Lexicon(model.phones)
    entries = ((grammar.word_ids[word], phones) for word in spelled for phones in spelled[word])
    lexicon.add_words(entries, distinct=True)
    lexicon.add_phone_loop(grammar.word_ids[UNKNOWN], costs.unknown_phone)
    for word in marks:
        lexicon.add_nonterminal(grammar.word_ids[word])
    for symbol in grammar.disambiguators.values():
        lexicon.pass_through(symbol)
    return lexicon, grammar


def build_graph(model: AcousticModel, language: Language, *, nonterminals: bool = False) -> Graph:
    """With `nonterminals`, a class can be replaced later, and the graph is not Kaldi's."""
    if not model.phones.word_endings:
        raise InputError(
            f"{model.folder}: a domain's graph needs word-position phones, in a phones.txt"
            " that matches final.mdl"
        )
    lexicon, grammar = lexicon_and_grammar(model, language, nonterminals=nonterminals)
    return Graph(compile_hclg(model, lexicon, grammar.fst), grammar.words)


def compile_hclg(
    model: AcousticModel, lexicon: Lexicon, grammar: FstBuilder, *, minimize: bool = True
) -> kaldifst.StdVectorFst:
    lg = kaldifst.compose(lexicon.fst.build("olabel"), grammar.build("ilabel"))
    kaldifst.determinize_star(lg, use_log=True)
    if minimize:
        kaldifst.minimize_encoded(lg)
    clg, windows = kaldifst.compose_context(
        lexicon.disambiguators, model.tree.context_width, model.tree.central_position, lg
    )
    kaldifst.arcsort(clg, sort_type="ilabel")
    try:
        hmms, tying = _tie(windows, model)
    except LookupError:
        raise InputError(f"{model.folder}: its tree does not match final.mdl") from None
    tied = kaldifst.compose(tying, clg)
    if minimize:  # triphones that share an HMM become one arc, or the search would try each
        kaldifst.determinize_star(tied, use_log=True)
        kaldifst.minimize_encoded(tied)
    kaldifst.arcsort(tied, sort_type="ilabel")
    return kaldifst.compose(_hmm_transducer(hmms, model.transitions), tied)


def nonterminal_labels(model: AcousticModel) -> tuple[range, range]:
    """Returns the input labels, by phone, of the arcs into a nonterminal and of those out of it.

    They come after the transition-ids, and one more that the search keeps for itself.
    """
    first, size = len(model.transitions.pdf) + 1, model.phones.nonterminal
    return range(first, first + size), range(first + size, first + 2 * size)


def _tie(
    windows: Sequence[Sequence[int]], model: AcousticModel
) -> tuple[list[_Hmm], kaldifst.StdVectorFst]:
    """The distinct HMMs, and a transducer from their numbers (from 1) to indexes of `windows`."""
    tree, transitions, nonterminal = model.tree, model.transitions, model.phones.nonterminal
    (into, out_of), symbols = nonterminal_labels(model), {}
    for label, window in enumerate(windows):
        if len(window) == 1 and window[0] <= 0:  # a disambiguation symbol, whose work is done
            symbols[label] = EPSILON
        elif nonterminal in window:
            symbols[label] = into[window[0]] if window[1] == nonterminal else out_of[window[1]]
    labels = sorted(set(range(1, len(windows))).difference(symbols))
    phones = np.array([windows[n] for n in labels], np.intp).reshape(-1, tree.context_width)
    states = [state for hmm in transitions.topology.values() for state in hmm]
    classes = 1 + max(max(state.forward_class, state.self_loop_class) for state in states)
    pdfs = (tree.pdfs(phones, pdf_class) for pdf_class in range(classes))
    rows = np.column_stack([phones[:, tree.central_position], *pdfs])
    distinct, numbers = np.unique(rows, axis=0, return_inverse=True)
    hmms = [_Hmm(0, (symbol,)) for symbol in symbols.values()]
    for phone, *pdf in distinct.tolist():
        first_ids = (
            transitions.first_id[phone, n, pdf[state.forward_class], pdf[state.self_loop_class]]
            for n, state in enumerate(transitions.topology[phone][:-1])
        )
        hmms.append(_Hmm(phone, tuple(first_ids)))
    tying = FstBuilder()
    tying.final(0)
    for hmm, label in [
        *enumerate(symbols),
        *zip((numbers + len(symbols)).tolist(), labels, strict=True),
    ]:
        tying.arc(0, 0, hmm + 1, label)
    return hmms, tying.build("olabel")


def _hmm_transducer(hmms: list[_Hmm], transitions: TransitionModel) -> kaldifst.StdVectorFst:
    """H, with its self-loops: from transition-ids to the HMMs' numbers."""
    h = FstBuilder()
    h.final(0)
    for label, hmm in enumerate(hmms, 1):
        if not hmm.phone:
            h.arc(0, 0, hmm.first_ids[0], label)
            continue
        for transition, target in _add_hmm(h, transitions, *hmm):
            h.arc(0, target, transition, label, transitions.cost[transition])
    return h.build("olabel")


def _add_hmm(
    h: FstBuilder, transitions: TransitionModel, phone: int, first_ids: tuple[int, ...]
) -> list[tuple[int, int]]:
    """Add one HMM but for its first arcs, which are returned as (transition-id, target).

    As in Kaldi's graphs, the self-loop of a state comes after the transition out of it.
    """
    states = transitions.topology[phone]
    exits = [
        [(first + n, h.state(), to) for n, to in enumerate(states[number].targets) if to != number]
        for number, first in enumerate(first_ids)
    ]
    for number, first in enumerate(first_ids):
        for _, node, to in exits[number]:
            if number in states[number].targets:
                loop = first + states[number].targets.index(number)
                h.arc(node, node, loop, EPSILON, transitions.cost[loop])
            if to == len(first_ids):
                h.arc(node, 0, EPSILON, EPSILON)
            else:
                for transition, target, _ in exits[to]:
                    h.arc(node, target, transition, EPSILON, transitions.cost[transition])
    return [(transition, node) for transition, node, _ in exits[0]]


def remove_epsilons(fst: FstArrays, model: AcousticModel) -> FstArrays:
    """Returns the graph after local epsilon removal, as by Kaldi's `fstrmepslocal`.

    An epsilon arc to a small state is replaced by that state's arcs. The search keeps a token at
    both ends of such an arc, so without it fewer do the same work.
    """
    arcs, final = fst.arcs, fst.states["final"]
    first, count = (fst.states[name].astype(np.intp) for name in ("first", "arcs"))
    source, target = np.repeat(np.arange(len(count)), count), arcs["target"]
    is_small = (count <= _MOST_COPIED) & np.isinf(final)
    is_small[source[arcs["ilabel"] >= len(model.transitions.pdf)]] = False  # a class's entry
    skipped = (arcs["ilabel"] == 0) & (arcs["olabel"] == 0) & is_small[target]
    copies = np.where(skipped, count[target], 1)
    replaced = np.repeat(np.arange(len(arcs)), copies)
    place = np.arange(len(replaced)) - np.repeat(copies.cumsum() - copies, copies)
    new = arcs[np.where(skipped[replaced], first[target[replaced]] + place, replaced)]
    new["cost"] += np.where(skipped, arcs["cost"], 0)[replaced]

    is_used = np.zeros(len(count), np.bool_)
    is_used[new["target"]] = is_used[fst.start] = True
    number, source = is_used.cumsum() - 1, source[replaced]
    new, source, states = new[is_used[source]], number[source[is_used[source]]], fst.states[is_used]
    new["target"] = number[new["target"]]
    states["arcs"] = np.bincount(source, minlength=len(states))
    for side, label in enumerate(("ilabel", "olabel")):
        states["epsilons"][:, side] = np.bincount(source[new[label] == 0], minlength=len(states))
    states["first"] = states["arcs"].cumsum() - states["arcs"]
    return FstArrays(int(number[fst.start]), states, new)
