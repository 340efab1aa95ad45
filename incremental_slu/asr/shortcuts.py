"""Takes out the epsilon that follows most HMMs in a graph, as Kaldi's `fstrmepslocal` does.

The search keeps a token at both ends of such an arc, so without it fewer do the same work.
"""

import numpy as np

from incremental_slu.asr.fst_file import FstArrays

_MOST_COPIED = 4  # arcs; a state with more is a meeting place, at which paths are merged


def with_shortcuts(fst: FstArrays) -> FstArrays:
    """The same paths and costs. An empty arc to a small state is replaced by that state's arcs."""
    arcs, final = fst.arcs, fst.states["final"]
    first, count = (fst.states[name].astype(np.intp) for name in ("first", "arcs"))
    source, target = np.repeat(np.arange(len(count)), count), arcs["target"]
    is_small = (count <= _MOST_COPIED) & np.isinf(final)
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
