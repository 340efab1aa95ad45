"""Viterbi beam search, one step at a time, with the true best path after each.

kaldi-decoder's `get_best_path` prefers any path in a final state to a better one that is not, so
the graph searched here has no final states. Their costs move to arcs with one extra input label,
which no frame of speech can take: `conclude` feeds one frame that can take nothing else.
"""

import math
from dataclasses import dataclass

import kaldi_decoder
import kaldifst
import numpy as np

from incremental_slu.asr.features import Floats
from incremental_slu.asr.model import AcousticModel
from incremental_slu.asr.network import STEP
from incremental_slu.asr.partial import Partial, Seconds, Word

BEAM = 15.0
MAX_ACTIVE = 1000


def move_final_costs(fst: kaldifst.StdVectorFst, model: AcousticModel) -> None:
    end_label, dead_end = len(model.transitions.pdf), fst.add_state()
    for state in range(dead_end):
        if (cost := fst.final(state).value) < math.inf:
            fst.add_arc(state, kaldifst.StdArc(end_label, 0, cost, dead_end))
            fst.set_final(state, math.inf)


@dataclass(frozen=True)
class SearchGraph:
    fst: kaldifst.StdFst  # after `move_final_costs`
    words: list[str]
    model: AcousticModel


class Search:
    """Times count from `origin`. The steps since the last restart are kept, to be replayed."""

    def __init__(self, graph: SearchGraph, origin: Seconds = 0.0) -> None:
        self._graph, self._origin = graph, origin
        options = kaldi_decoder.FasterDecoderOptions(beam=BEAM, max_active=MAX_ACTIVE)
        self._decoder = kaldi_decoder.FasterDecoder(graph.fst, options)
        self._decoder.init_decoding()
        self._pdf_of_column = graph.model.transitions.pdf[1:]
        self._row = np.empty((1, len(self._pdf_of_column) + 1), np.float32)
        self._steps: list[Floats] = []
        self._first_step = 0

    def advance(self, log_likelihoods: Floats) -> None:
        self._steps.append(log_likelihoods)
        self._decode(log_likelihoods.take(self._pdf_of_column), -math.inf)

    def restart(self, time: Seconds) -> None:
        """Forget all before `time`, and search what follows it as the start of a request."""
        dropped = max(round((time - self._origin) / STEP) - self._first_step, 0)
        replay, self._steps = self._steps[dropped:], []
        self._first_step += dropped
        self._decoder.init_decoding()
        for number, log_likelihoods in enumerate(replay):
            # The graph begins with the first frame of a phone, and this may be the middle of a
            # silence, or follow a phone that the graph no longer knows of: let it be any phone.
            self.advance(log_likelihoods if number else np.zeros_like(log_likelihoods))

    def conclude(self) -> Partial:
        """The best path given that the speech has ended. Only `restart` may follow."""
        unfinished = self.best_path()
        self._decode(-math.inf, 0.0)
        found, lattice = self._decoder.get_best_path()
        return self._read(lattice) if found else unfinished

    def best_path(self) -> Partial:
        return self._read(self._decoder.get_best_path()[1])

    def _decode(self, speech: Floats | float, end: float) -> None:
        self._row[0, :-1], self._row[0, -1] = speech, end
        frame = kaldi_decoder.DecodableCtc(self._row, self._decoder.num_frames_decoded())
        self._decoder.advance_decoding(frame)

    def _read(self, lattice: kaldifst.Lattice) -> Partial:
        """Determinizing moves word labels in time, so the times come from the phones."""
        _, transition_ids, labels, _ = kaldifst.get_linear_symbol_sequence(lattice)
        model, steps = self._graph.model, len(self._steps)
        begun = model.transitions.phone_begun.take(transition_ids[:steps])
        edges = np.flatnonzero(begun)
        phones = begun[edges].tolist()
        times = (
            (self._origin + (self._first_step + np.append(edges, steps)) * STEP).round(3).tolist()
        )
        starts = [times[n] for n, p in enumerate(phones) if p in model.phones.word_beginnings]
        ends = [times[n + 1] for n, p in enumerate(phones) if p in model.phones.word_endings]
        texts = (self._graph.words[label] for label in labels)
        is_silent = phones[-1:] == [model.phones.silence]
        return Partial(
            words=tuple(map(Word, texts, starts, ends)),  # as many as have ends
            silence=(steps - int(edges[-1])) * STEP if is_silent else 0.0,
            start=times[0],
            end=times[-1],
        )
