"""The fast engine: samples to features to network outputs to the search."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import ClassVar

import numpy as np

from incremental_slu.asr.audio.cmvn import CmvnStream
from incremental_slu.asr.audio.features import FeatureStream
from incremental_slu.asr.audio.ivectors import REWEIGHED_FRAMES, IvectorStream
from incremental_slu.asr.audio.levels import LevelStream
from incremental_slu.asr.engines.search import Search
from incremental_slu.asr.engines.silence_weighting import SilenceWeighting
from incremental_slu.asr.graph.search_graph import SearchGraph
from incremental_slu.asr.graph.source import GraphSource
from incremental_slu.asr.kaldi.model import AcousticModel
from incremental_slu.asr.lm.language import Language
from incremental_slu.asr.nnet3.network import Network, NetworkStream, load_network
from incremental_slu.asr.partial import Alignment, Partial, Word
from incremental_slu.asr.units import FRAME_SHIFT, STEP, SUBSAMPLING, Floats, Seconds

_LEAD_IN = 0.03  # of the first samples' amplitude: 30 dB down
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
        self._levels, self._step_size = LevelStream(origin), round(STEP * model.sample_rate)
        self._look_ahead = recognizer.network.right_context * FRAME_SHIFT
        self._kept, self._has_slept = self.features.latest, False  # frames not yet decoded

    def accept(self, samples: Floats, steps: int = 1) -> Partial:
        self._decode(self._frames(samples, steps))
        return self.search.best_path()

    def rest(self, samples: Floats, steps: int) -> Partial:
        if self._ivectors or self._cmvn:  # their statistics need every frame
            return self.accept(samples, steps)
        self._kept = np.concatenate([self._kept, self._frames(samples, steps)])
        if (dropped := len(self._kept) - SUBSAMPLING * _KEPT_STEPS) > 0:
            self._kept, self._has_slept = self._kept[dropped:], True
        end = self._origin + self.features.frames_read * FRAME_SHIFT - self._look_ahead
        return Partial((), STEP, end, end)

    def _decode(self, frames: Floats) -> None:
        """Decodes the frames, after any that were kept. After a long rest, it starts afresh."""
        if len(self._kept):
            frames, self._kept = np.concatenate([self._kept, frames]), self._kept[:0]
        if self._has_slept:
            # Steps begin at multiples of three frames.
            frames = frames[(len(frames) - self.features.frames_read) % SUBSAMPLING :]
            start = self._origin + (self.features.frames_read - len(frames)) * FRAME_SHIFT
            self._network, self._has_slept = NetworkStream(self._network.network), False
            self.search.begin_at(start)
        self._advance(self._network.accept(self._inputs(frames)))

    def conclude(self) -> Partial:
        return self.search.conclude()

    def final_cost(self) -> float:
        return self.search.final_cost()

    def alignment(self) -> Alignment:
        return self.search.alignment()

    def background(self, words: Sequence[Word]) -> list[bool]:
        return self._levels.background(words)

    def restart(self, time: Seconds) -> None:
        self._levels.remember([word for word in self.search.last.words if word.start < time])
        if self._ivectors:
            self._ivectors.end_utterance(had_speech=bool(self.search.last.words))
        self.search.restart(time)

    def finish(self, samples: Floats) -> Partial:
        self._decode(self._frames(samples, round(len(samples) / self._step_size) or 1))
        self._decode(self.features.finish())
        self._advance(self._network.finish())
        return self.conclude()

    def _frames(self, samples: Floats, steps: int) -> Floats:
        self._levels.accept(samples, steps)
        if self._network.lead_in is None and len(samples) and not self._cmvn:
            self._network.lead_in = self._quiet_frame(
                _LEAD_IN * float(samples[: self._step_size].std())
            )
        return self.features.accept(samples)

    def _quiet_frame(self, amplitude: float) -> Floats:
        """Returns a frame of faint noise, for the network's left context at the start.

        Kaldi repeats the first frame. If that is already speech, the network takes its sound for
        the room's, and misses the first word.
        """
        options = self.features.options
        size = round(options.sample_frequency * options.frame_length / 1000) + 1
        noise = np.random.default_rng(0).normal(0, amplitude, size).astype(np.float32)
        return FeatureStream(options).accept(noise)[:1]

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
