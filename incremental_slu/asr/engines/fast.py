"""The fast engine: samples to features to network outputs to the search."""

import math
from dataclasses import dataclass, replace
from functools import cache
from typing import ClassVar

import numpy as np

from incremental_slu.asr.audio.cmvn import CmvnStream
from incremental_slu.asr.audio.features import FeatureOptions, FeatureStream
from incremental_slu.asr.audio.ivectors import REWEIGHED_FRAMES, IvectorStream
from incremental_slu.asr.engines.search import Search
from incremental_slu.asr.engines.silence_weighting import SilenceWeighting
from incremental_slu.asr.graph.search_graph import SearchGraph
from incremental_slu.asr.graph.source import GraphSource
from incremental_slu.asr.kaldi.model import AcousticModel
from incremental_slu.asr.lm.language import Language
from incremental_slu.asr.nnet3.network import Network, NetworkStream, load_network
from incremental_slu.asr.partial import Alignment, Partial
from incremental_slu.asr.units import FRAME_SHIFT, STEP, SUBSAMPLING, Floats, Seconds

_FIRST_SOUND = 0.025  # seconds, which the first step has at any sample rate
_LEAD_IN = -5  # octaves of amplitude from its level: 30 dB down
_QUIET_ROOM = -11  # octaves of full scale. From any fainter lead-in, its noise sounds like a word.
_KEPT_STEPS = 20  # of a rest, which are decoded when it ends: speech may have begun in them


@dataclass(frozen=True)
class FastRecognizer:
    """The fast engine's shared, constant part: acoustic model, network and graph."""

    model: AcousticModel
    network: Network
    graph: SearchGraph
    weighting: SilenceWeighting | None
    takes_strides: ClassVar = True

    @classmethod
    def load(cls, source: GraphSource) -> FastRecognizer:
        model, weighting = source.model, SilenceWeighting.read(source.model)
        recognizer = cls(model, load_network(model), SearchGraph.load(source), weighting)
        recognizer.stream()  # whatever else is wrong with the model shows now, not at first use
        return recognizer

    def stream(self, origin: Seconds = 0.0) -> FastStream:
        return FastStream(self, origin)

    def with_class(self, language: Language, token: str) -> FastRecognizer:
        return replace(self, graph=self.graph.with_class(language, token))

    def take_over(self, stream: FastStream) -> bool:
        stream.search.use(self.graph)
        return True


class FastStream:
    """One stream's decoding state. A restart resets the search, not features or network."""

    def __init__(self, recognizer: FastRecognizer, origin: Seconds) -> None:
        model = recognizer.model
        self.features = FeatureStream(model.features)
        self._cmvn = CmvnStream(model.cmvn) if model.cmvn else None
        self._origin, self._weighting = origin, recognizer.weighting
        first_weight = self._weighting.weight if self._weighting else 1.0
        self._ivectors = IvectorStream(model.extractor, first_weight) if model.extractor else None
        self._network = NetworkStream(recognizer.network)
        self.search = Search(recognizer.graph, origin)
        self._look_ahead = recognizer.network.right_context * FRAME_SHIFT
        self._frames = self.features.latest  # those not yet decoded
        self._dropped = 0  # steps before them, in a rest

    def accept(self, samples: Floats) -> Partial:
        self.hear(samples)
        return self.decode()

    def hear(self, samples: Floats) -> None:
        if self._network.lead_in is None and len(samples) and not self._cmvn:
            first = samples[: round(_FIRST_SOUND * self.features.options.sample_frequency)]
            self._network.lead_in = _lead_in(self.features.options, float(first.std()))
        self._frames = np.concatenate([self._frames, self.features.accept(samples)])

    def decode(self, held: int = 0) -> Partial:
        if self._dropped:  # the network hears the silence with its middle cut out
            self.search.skip(self._dropped)
            self._dropped = 0
        due = max(len(self._frames) - SUBSAMPLING * held, 0)
        frames, self._frames = self._frames[:due], self._frames[due:]
        self._advance(self._network.accept(self._inputs(frames)))
        return self.search.best_path()

    def rest(self, held: int = 0) -> Partial:
        if self._ivectors or self._cmvn:  # their statistics need every frame
            return self.decode(held)
        dropped = max(len(self._frames) // SUBSAMPLING - held - _KEPT_STEPS, 0)
        self._frames, self._dropped = self._frames[SUBSAMPLING * dropped :], self._dropped + dropped
        passed = self.features.frames_read - SUBSAMPLING * held
        end = self._origin + passed * FRAME_SHIFT - self._look_ahead
        return Partial((), STEP, end, end)

    def conclude(self) -> Partial:
        return self.search.conclude()

    def final_cost(self) -> float | None:
        return self.search.final_cost()

    def alignment(self) -> Alignment:
        return self.search.alignment()

    def restart(self, time: Seconds) -> None:
        if self._ivectors:
            self._ivectors.end_utterance(had_speech=bool(self.search.last.words))
        self.search.restart(time)

    def finish(self, samples: Floats) -> Partial:
        self.hear(samples)
        self._frames = np.concatenate([self._frames, self.features.finish()])
        self.decode()
        self._advance(self._network.finish())
        return self.conclude()

    def _inputs(self, frames: Floats) -> Floats:
        if self._ivectors:
            if self._weighting:
                self._weigh(self._ivectors, self._weighting)
            self._ivectors.accept(frames)
            self._network.ivector = self._ivectors.latest
        return self._cmvn.accept(frames) if self._cmvn else frames

    def _weigh(self, ivectors: IvectorStream, weighting: SilenceWeighting) -> None:
        alignment = self.search.alignment()
        if recent := alignment.transition_ids[-REWEIGHED_FRAMES // SUBSAMPLING :]:
            first = round((alignment.start - self._origin) / STEP)
            first += len(alignment.transition_ids) - len(recent)
            ivectors.reweigh(SUBSAMPLING * first, np.repeat(weighting.weights(recent), SUBSAMPLING))

    def _advance(self, steps: list[Floats]) -> None:
        for log_likelihoods in steps:
            self.search.advance(log_likelihoods)


def _lead_in(options: FeatureOptions, amplitude: float) -> Floats:
    """Returns a frame of faint noise, for the network's left context at the start.

    Kaldi repeats the first frame. If that is already speech, the network takes its sound for
    the room's, and misses the first word. The levels are few, so that streams share the work.
    """
    if not amplitude:
        return _noise_frame(options, 0.0)
    level = round(math.log2(amplitude))
    return _noise_frame(options, 2.0 ** max(level + _LEAD_IN, min(level, _QUIET_ROOM)))


@cache
def _noise_frame(options: FeatureOptions, amplitude: float) -> Floats:
    size = round(options.sample_frequency * options.frame_length / 1000) + 1
    noise = np.random.default_rng(0).normal(0, amplitude, size).astype(np.float32)
    return FeatureStream(options).accept(noise)[:1]
