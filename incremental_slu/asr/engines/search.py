"""Viterbi beam search, one step at a time, with the true best path after each."""

import math
from collections.abc import Hashable
from dataclasses import replace
from itertools import compress
from typing import Any, NamedTuple

import kaldi_decoder
import kaldifst
import numpy as np

from incremental_slu.asr.graph.hclg import nonterminal_labels
from incremental_slu.asr.graph.search_graph import SearchGraph
from incremental_slu.asr.partial import Alignment, Partial, Word
from incremental_slu.asr.units import STEP, Floats, Seconds
from incremental_slu.constants import UNKNOWN

# In nats. Beyond it the speaker has broken off, and a whole sentence would have invented words.
MAX_FINAL_COST = 5.0
# Silence is the costliest thing to search, since any word may begin in it. So of a run of steps in
# which the network finds nothing much likelier, only the first and the last few are decoded.
_QUIET_MARGIN = 0.5  # nats
_QUIET_FIRST, _QUIET_LAST = 10, 5
# A short or soft word may cost less as silence than as any word. It is `<unk>` if, over some
# stretch, the network's best outputs beat silence by so much a step and so much more in all.
_SPEECH_MARGIN, _LEAST_SPEECH = 1.0, 3.0  # nats
_FEWEST_SPEECH_STEPS = 2  # one may be a click, or the end of the word that was just committed


class _Stretch(NamedTuple):
    """A run of steps, with the evidence that it is speech."""

    evidence: float = 0.0
    first: int = 0
    stop: int = 0


class Search:
    """One stream's Viterbi beam search.

    Times count from `origin`. The steps since the last restart are kept, to be replayed.
    """

    def __init__(self, graph: SearchGraph, origin: Seconds = 0.0) -> None:
        self._origin = origin
        self._open(graph)
        self._pdf_of_column = graph.model.transitions.pdf[1:]
        # A column for each input label. No frame can take those of the nonterminals.
        self._row = np.full((1, nonterminal_labels(graph.model)[1].stop), -np.inf, np.float32)
        self._scores = self._row[0, : len(self._pdf_of_column)]
        self._steps: list[Floats] = []
        self._decoded: list[int] = []  # the places of those that were not skipped
        self._first_step = 0
        self._quiet = 0  # steps in a row
        self._stretch = self._speech = _Stretch()  # the one that ends now, and the best so far
        self._read_at = 0  # how many had been decoded when `last` was traced
        self._path: list[int] = []  # the transition-ids of `last`
        self._memo: dict[Hashable, Any] = {}
        self._wants_final_cost = False
        self._final_cost: float | None = None  # if the last step took the end arcs too
        self._decoder.init_decoding()
        self.last = Partial((), 0.0, origin, origin)  # the last path given

    def advance(self, log_likelihoods: Floats) -> None:
        self._steps.append(log_likelihoods)
        silence = max(map(log_likelihoods.item, self._graph.silence_pdfs), default=-math.inf)
        margin = log_likelihoods.item(log_likelihoods.argmax()) - silence
        self._quiet = self._quiet + 1 if margin < _QUIET_MARGIN else 0
        if self._stretch.evidence > 0 or _SPEECH_MARGIN < margin < math.inf:
            self._extend_stretch(margin - _SPEECH_MARGIN)
        is_probed = self._wants_final_cost or self._final_cost is not None
        if self._quiet > _QUIET_FIRST and is_probed:
            self._quiet = _QUIET_FIRST
        elif self._quiet == _QUIET_FIRST + 1 and self._read().silence < _QUIET_LAST * STEP:
            self._quiet -= _QUIET_LAST  # the path is still in a word, and would stay there
        self._final_cost = None
        if self._quiet <= _QUIET_FIRST:
            steps, skipped = len(self._steps), self._decoded[-1] + 1 if self._decoded else 0
            for place in range(max(skipped, steps - 1 - _QUIET_LAST), steps):
                self._decoded.append(place)
                self._steps[place].take(self._pdf_of_column, out=self._scores, mode="clip")
                if self._wants_final_cost and place == steps - 1:
                    self._probe(silence if silence > -math.inf else 0.0)
                else:
                    self._decode(-math.inf)

    def restart(self, time: Seconds) -> None:
        """Forget all before `time`, and search what follows it as the start of a request."""
        dropped = max(round((time - self._origin) / STEP) - self._first_step, 0)
        self._first_step += dropped
        self._memo = {}
        # The graph begins with the first frame of a phone, and this may be the middle of a
        # silence, or follow a phone that the graph no longer knows of: let it be any phone.
        kept = self._steps[dropped:]
        self._replay([*map(np.zeros_like, kept[:1]), *kept[1:]])
        self._read()

    def skip(self, steps: int) -> None:
        """Forgets everything, and passes over so many steps that were never computed."""
        self.restart(self._time(len(self._steps) + steps))

    def use(self, graph: SearchGraph) -> None:
        """Searches another graph, from the last restart on."""
        self._open(graph)
        self._replay(self._steps)
        self._memo = {}
        self._read()

    def final_cost(self) -> float | None:
        """Kaldi's final relative cost: how much worse the best path is if it must end here.

        It is None when first asked for, and known after one more step.
        """
        self._wants_final_cost = self._final_cost is None
        return self._final_cost

    def conclude(self) -> Partial:
        """The best path given that the speech has ended. Only `restart` may follow."""
        if self._final_cost is not None:
            self._replay(self._steps)
        unfinished = self.best_path()
        if self._end() < MAX_FINAL_COST:
            self._read()
        is_sound = unfinished.words and (
            unfinished.words[-1].end - unfinished.words[0].start
            > (_FEWEST_SPEECH_STEPS - 0.5) * STEP
        )
        words = unfinished.words if is_sound else self._missed_speech()
        if words and not self.last.words:
            self.last = replace(self.last, words=(Word(UNKNOWN, words[0].start, words[-1].end),))
        return self.last

    def best_path(self) -> Partial:
        last = self.last
        is_same = (
            self._quiet > _QUIET_FIRST and last.silence and self._read_at == len(self._decoded)
        )
        if not is_same and self._final_cost is None:
            return self._read()
        end = self._time(len(self._steps))
        self.last = Partial(last.words, round(last.silence + end - last.end, 3), last.start, end)
        return self.last

    def alignment(self) -> Alignment:
        """Returns the alignment of the last path given."""
        transition_ids = [0] * len(self._steps)
        for place, transition_id in zip(self._decoded, self._path, strict=False):
            transition_ids[place] = transition_id
        return Alignment(self._time(0), self._steps, transition_ids, self._memo)

    def _open(self, graph: SearchGraph) -> None:
        options = kaldi_decoder.FasterDecoderOptions(**vars(graph.beams))
        self._decoder, self._graph = kaldi_decoder.FasterDecoder(graph.fst, options), graph

    def _extend_stretch(self, evidence: float) -> None:
        stop = len(self._steps)
        so_far, first, _ = self._stretch if self._stretch.evidence > 0 else (0.0, stop - 1, 0)
        self._stretch = _Stretch(so_far + evidence, first, stop)
        self._speech = max(self._speech, self._stretch)

    def _missed_speech(self) -> tuple[Word, ...]:
        """Returns the stretch that is most like speech as an unknown word, if it is like enough."""
        evidence, first, stop = self._speech
        if evidence < _LEAST_SPEECH or stop - first < _FEWEST_SPEECH_STEPS:
            return ()
        return (Word(UNKNOWN, self._time(first), self._time(stop)),)

    def _replay(self, steps: list[Floats]) -> None:
        self._stretch = self._speech = _Stretch()
        self._steps, self._decoded, self._quiet, self._read_at = [], [], 0, 0
        self._wants_final_cost, self._final_cost = False, None
        self._decoder.init_decoding()
        for log_likelihoods in steps:
            self.advance(log_likelihoods)

    def _probe(self, silence: float) -> None:
        """Decodes a frame in which the sentence may also end, with the score of silence.

        The other paths go on as usual, but until the next frame the decoder shows only that one.
        """
        open_ended = self._cost()
        self._decode(silence)
        has_ended, self._wants_final_cost = self._decoder.reached_final(), False
        self._final_cost = self._cost() + silence - open_ended if has_ended else math.inf

    def _end(self) -> float:
        """Decodes a frame that only the final-cost arcs can take, and returns its cost."""
        open_ended = self._cost()
        self._scores[:] = -math.inf
        self._decode(0.0)
        return self._cost() - open_ended

    def _cost(self) -> float:
        found, lattice = self._decoder.get_best_path()
        weight = kaldifst.get_linear_symbol_sequence(lattice)[3]
        return float(weight.value1 + weight.value2) if found else math.inf

    def _decode(self, end: float) -> None:
        """Decodes one frame. `end` fills the column of the arcs that end a sentence."""
        self._row[0, len(self._scores)] = end
        frame = kaldi_decoder.DecodableCtc(self._row, self._decoder.num_frames_decoded())
        self._decoder.advance_decoding(frame)

    def _time(self, step: int) -> Seconds:
        return round(self._origin + (self._first_step + step) * STEP, 3)

    def _read(self) -> Partial:
        """Traces back the best path into a partial hypothesis.

        Determinizing moves word labels in time, so the times come from the phones.
        """
        lattice, self._read_at = self._decoder.get_best_path()[1], len(self._decoded)
        _, self._path, labels, _ = kaldifst.get_linear_symbol_sequence(lattice)
        model, time = self._graph.model, self._time
        begun = list(map(self._graph.phone_begun.__getitem__, self._path[: self._read_at]))
        edges = [*compress(self._decoded, begun), len(self._steps)]
        phones = list(filter(None, begun))
        beginnings, endings = model.phones.word_beginnings, model.phones.word_endings
        starts = [time(edges[n]) for n, phone in enumerate(phones) if phone in beginnings]
        ends = [time(edges[n]) for n, phone in enumerate(phones, 1) if phone in endings]
        texts = (self._graph.words[label] for label in labels)
        words = tuple(word for word in map(Word, texts, starts, ends, strict=False) if word.text)
        if not words and len(self._steps) - self._speech.stop >= _QUIET_FIRST:
            words = self._missed_speech()
        spoken = len(phones)
        while spoken and phones[spoken - 1] in model.phones.silences:
            spoken -= 1
        now = time(edges[-1])
        silence = now - max(time(edges[spoken]), words[-1].end if words else 0)
        self.last = Partial(words, round(silence, 3), time(edges[0]), now)
        return self.last
