"""The recognizer interface that both engines implement, and the choice between them."""

from pathlib import Path
from typing import Any, Literal, Protocol, get_args

from incremental_slu.asr.audio.features import FeatureStream
from incremental_slu.asr.engines.fast import FastRecognizer
from incremental_slu.asr.engines.vosk.engine import VoskRecognizer
from incremental_slu.asr.graph.source import GraphSource
from incremental_slu.asr.kaldi.model import AcousticModel
from incremental_slu.asr.lm.language import Language
from incremental_slu.asr.partial import Alignment, Partial
from incremental_slu.asr.units import Floats, Seconds
from incremental_slu.errors import InputError, UnsupportedError

Engine = Literal["fast", "vosk"]


class Stream(Protocol):
    """One stream's state. Samples are mono, in [-1, 1] and at the recognizer's rate."""

    @property
    def features(self) -> FeatureStream | None:
        """Its features, if they are computed in this process."""

    def accept(self, samples: Floats) -> Partial:
        """`hear` and `decode` in one."""

    def hear(self, samples: Floats) -> None:
        """Take a step of 30 ms, or any number if the recognizer takes strides."""

    def decode(self, held: int = 0) -> Partial:
        """Give the best path since the last restart, through all but the last `held` steps."""

    def rest(self, held: int = 0) -> Partial:
        """The same, for silence after no words, which need not be decoded."""

    def conclude(self) -> Partial:
        """The best path given that the speech has ended. Only `restart` may follow."""

    def final_cost(self) -> float | None:
        """Returns the cost in nats of ending the sentence here, or None until after a step."""

    def alignment(self) -> Alignment | None:
        """Returns the alignment of the last path given, if the engine has one."""

    def restart(self, time: Seconds) -> None:
        """Forget all before `time`, and take what follows it as the start of a request."""

    def finish(self, samples: Floats) -> Partial:
        """Take the last samples, and conclude. Nothing may follow."""


class Recognizer(Protocol):
    """A loaded acoustic model and graph: constant, and shared by any number of streams."""

    @property
    def model(self) -> AcousticModel: ...

    @property
    def takes_strides(self) -> bool:
        """Whether its streams take several steps at a time."""

    def stream(self, origin: Seconds = 0.0) -> Stream:
        """A new stream, whose first sample is at the time `origin`."""

    def with_class(self, language: Language, token: str) -> Recognizer:
        """The same model and settings, for a language that differs in one class alone."""

    def take_over(self, stream: Any) -> bool:
        """Goes on with a stream of the recognizer that this came from, or says that it cannot."""


def load_recognizer(
    model_folder: Path,
    language_folder: Path | None,
    engine: Engine | None = None,
    *,
    endpointed: bool = False,
) -> Recognizer:
    """Loads a recognizer for an acoustic model and a domain's language model.

    With no language, the model's own graph. With no engine, `fast` unless `vosk` is needed.
    """
    if engine not in (None, *get_args(Engine)):
        raise InputError(f"the engine must be fast or vosk, not {engine!r}")
    if endpointed and engine == "fast":
        raise InputError("Kaldi's endpointer is in the vosk engine, not the fast one")
    source = GraphSource(AcousticModel.read(model_folder), language_folder)
    if engine == "vosk" or (not engine and (endpointed or source.is_lookahead)):
        return VoskRecognizer(source, endpointed=endpointed)
    try:
        return FastRecognizer.load(source)
    except UnsupportedError as error:
        raise UnsupportedError(f"{error} by the fast engine; use --engine vosk") from None
