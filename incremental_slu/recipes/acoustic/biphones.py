"""Which network outputs (pdfs) model a phone after another: Kaldi's `tree`, made from counts."""

import numpy as np

from incremental_slu.asr.kaldi.phones import SILENCE
from incremental_slu.recipes.acoustic.inventory import BASE_OF_PHONE, BASE_PHONES, PHONES
from incremental_slu.recipes.acoustic.speech import Integers

_OWN_CONTEXTS = 520


def tie_biphones(trigram_counts: Integers) -> Integers:
    """The unit of each `[before, phone]`: its own for common pairs, else the phone's shared one.

    Unit `u` has two pdfs: `2u` for the phone's first frame and `2u + 1` for the rest. Silence has
    no context, as in Kaldi's trees: a search that restarts in a pause cannot know what came before.
    """
    counts = trigram_counts.sum(axis=0)
    counts[:, BASE_PHONES.index(SILENCE)] = -1
    units = np.tile(np.arange(len(BASE_PHONES)), (len(BASE_PHONES), 1))
    commonest = np.argsort(-counts, axis=None, kind="stable")[:_OWN_CONTEXTS]
    units.flat[commonest] = len(BASE_PHONES) + np.arange(len(commonest))
    return units


def tree_text(units: Integers) -> str:
    """`units` as a Kaldi decision tree. A phone has the same pdfs wherever it is in its word."""

    def ask(key: int, base: int, yes: str, no: str) -> str:
        # Phone 0 is "nothing before", which is as good as silence.
        phones = [p for p in (0, *PHONES.ids.values()) if BASE_OF_PHONE[p] == base]
        return f"SE {key} [ {' '.join(map(str, phones))} ]\n{{ {yes} {no} }}"

    def leaf(unit: int) -> str:
        return f"TE -1 2 ( CE {2 * unit} CE {2 * unit + 1} )"

    tree = ""
    for phone, column in enumerate(units.T):
        branch = leaf(phone)
        for before in np.flatnonzero(column != phone):
            branch = ask(0, int(before), leaf(column[before]), branch)
        tree = ask(1, phone, branch, tree) if tree else branch
    return f"ContextDependency 2 1 ToPdf {tree}\nEndContextDependency\n"
