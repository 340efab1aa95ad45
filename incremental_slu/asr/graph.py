"""The search graph HCLG, made as Kaldi's `mkgraph.sh` makes it, with kaldifst alone."""

from collections.abc import Sequence
from dataclasses import dataclass

import kaldifst

from incremental_slu.asr.fst_builder import EPSILON, FstBuilder
from incremental_slu.asr.grammar import Grammar, GraphCosts
from incremental_slu.asr.language import UNKNOWN, Language
from incremental_slu.asr.lexicon import Lexicon
from incremental_slu.asr.model import AcousticModel
from incremental_slu.asr.transitions import TransitionModel
from incremental_slu.asr.tree import Tree
from incremental_slu.errors import InputError


@dataclass(frozen=True)
class Graph:
    """From transition-ids to indexes of `words`. Kaldi's decoders can use it as it is."""

    fst: kaldifst.StdVectorFst
    words: list[str]


def build_graph(model: AcousticModel, language: Language, costs: GraphCosts | None = None) -> Graph:
    costs = costs or GraphCosts()
    grammar = Grammar(language, costs)
    lexicon = Lexicon(model.phones)
    entries = (
        (grammar.word_ids[word], model.phones.spell(phones))
        for word, variants in language.pronunciations.items()
        for phones in variants
    )
    lexicon.add_words(entries, distinct=True)
    lexicon.add_phone_loop(grammar.word_ids[UNKNOWN], costs.unknown_phone)
    for mark in grammar.marks.values():
        lexicon.pass_through(mark)

    lg = kaldifst.compose(lexicon.fst.build("olabel"), grammar.fst.build("ilabel"))
    kaldifst.determinize_star(lg, use_log=True)
    kaldifst.minimize_encoded(lg)
    tree = Tree.read(model.folder / "tree")
    clg, windows = kaldifst.compose_context(
        lexicon.disambiguators, tree.context_width, tree.central_position, lg
    )
    kaldifst.arcsort(clg, sort_type="ilabel")
    try:
        hmms = _hmm_transducer(windows, tree, model.transitions)
    except KeyError:
        raise InputError(f"{model.folder}: tree, phones.txt and final.mdl do not match") from None
    return Graph(kaldifst.compose(hmms, clg), grammar.words)


def _hmm_transducer(
    windows: Sequence[Sequence[int]], tree: Tree, transitions: TransitionModel
) -> kaldifst.StdVectorFst:
    """H, with its self-loops: from transition-ids to indexes of `windows`."""
    h = FstBuilder()
    h.final(0)
    hmms: dict[tuple[int, ...], list[tuple[int, int]]] = {}
    for label, window in enumerate(windows):
        if len(window) == 1 and window[0] <= 0:  # a disambiguation symbol, whose work is done
            h.arc(0, 0, EPSILON, label)
        elif window:
            phone = window[tree.central_position]
            first_ids = tuple(
                transitions.first_id[
                    phone,
                    number,
                    tree.pdf(window, state.forward_class),
                    tree.pdf(window, state.self_loop_class),
                ]
                for number, state in enumerate(transitions.topology[phone][:-1])
            )
            if first_ids not in hmms:
                hmms[first_ids] = _add_hmm(h, transitions, phone, first_ids)
            for transition, target in hmms[first_ids]:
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
