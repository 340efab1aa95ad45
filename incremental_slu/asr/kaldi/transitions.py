"""Kaldi's transition model (`hmm/transition-model.h`), the first half of `final.mdl`.

The arcs of a decoding graph are labelled with *transition-ids*. Each stands for one transition of
one state of one phone's HMM, and so for one network output, or *pdf*.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from incremental_slu.asr.kaldi.io import KaldiReader


@dataclass(frozen=True)
class HmmState:
    """A state of a phone's HMM topology: its pdf-classes and transition targets."""

    forward_class: int
    self_loop_class: int
    targets: tuple[int, ...]  # none for the last state, which emits nothing


@dataclass(frozen=True)
class TransitionModel:
    """Maps transition-ids, which count from 1 and index the arrays, to pdfs, phones and costs."""

    topology: dict[int, tuple[HmmState, ...]]  # by phone
    first_id: dict[tuple[int, ...], int]  # by (phone, state, forward pdf, self-loop pdf)
    pdf: NDArray[np.intp]
    phone_begun: NDArray[np.intp]  # the phone whose first frame this is, or 0
    cost: NDArray[np.float32]

    @property
    def is_chain(self) -> bool:
        """Whether the topology is a chain model's: each phone can be crossed in one frame."""
        return all(len(states) - 1 in states[0].targets for states in self.topology.values())

    @classmethod
    def read(cls, reader: KaldiReader) -> TransitionModel:
        reader.expect("<TransitionModel>")
        topology = _read_topology(reader)
        has_self_loop_pdfs = reader.token() == "<Tuples>"
        first_id: dict[tuple[int, ...], int] = {}
        pdfs, phones_begun = [0], [0]
        for _ in range(reader.integer()):
            phone, state, forward = reader.integer(), reader.integer(), reader.integer()
            self_loop = reader.integer() if has_self_loop_pdfs else forward
            first_id[phone, state, forward, self_loop] = len(pdfs)
            for target in topology[phone][state].targets:
                pdfs.append(self_loop if target == state else forward)
                # Graphs are "reordered": a state's self-loops follow the transition out of it.
                phones_begun.append(phone if state == 0 != target else 0)
        reader.token()
        reader.expect("<LogProbs>")
        cost = -reader.array()
        reader.expect("</LogProbs>", "</TransitionModel>")
        return cls(topology, first_id, np.array(pdfs), np.array(phones_begun), cost)


def _read_topology(reader: KaldiReader) -> dict[int, tuple[HmmState, ...]]:
    def state() -> HmmState:
        forward = reader.integer()
        self_loop = reader.integer() if has_self_loop_classes else forward
        transitions = [(reader.integer(), reader.real()) for _ in range(reader.integer())]
        return HmmState(forward, self_loop, tuple(target for target, _ in transitions))

    reader.expect("<Topology>")
    phones, entry_of_phone, count = reader.integers(), reader.integers(), reader.integer()
    if has_self_loop_classes := count == -1:
        count = reader.integer()
    entries = [tuple(state() for _ in range(reader.integer())) for _ in range(count)]
    reader.expect("</Topology>")
    return {phone: entries[entry_of_phone[phone]] for phone in phones}
