"""The vosk engine, behind the same interface as the fast one."""

import itertools
import math
import shutil
import tempfile
import threading
import weakref
from abc import ABC, abstractmethod
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import pairwise
from pathlib import Path

import numpy as np

from incremental_slu.asr.audio.pcm import to_pcm
from incremental_slu.asr.engines.vosk.folder import write_folder
from incremental_slu.asr.engines.vosk.process import VoskProcess, require_vosk
from incremental_slu.asr.graph.source import GraphSource, temporary_source
from incremental_slu.asr.lm.language import Language
from incremental_slu.asr.lm.vocabulary import plain_word
from incremental_slu.asr.partial import Partial, Word
from incremental_slu.asr.units import STEP, SUBSAMPLING, Floats, Seconds
from incremental_slu.errors import InputError

_PAUSE = 0.3
_LONGEST_LOOK_AHEAD = 0.9
_PROBES = 0.0, 3e-4  # levels of noise. A model may take the start of either for that of a word.
_LONGEST_SEARCH = 40.0  # seconds, since a partial costs more the longer the search has run
_stream_numbers = itertools.count()
_SHORTEST_WORD = 0.002


class VoskRecognizer:
    """A recognizer that runs libvosk.

    Its streams share one child process. If that dies they fail, and new ones get another.
    """

    takes_strides = False  # its silences and word times are counted from each step's partial

    def __init__(
        self, source: GraphSource, *, endpointed: bool = False, chunk: int = SUBSAMPLING
    ) -> None:
        require_vosk()
        self.model = source.model
        self._endpointed = endpointed
        self._folder = Path(tempfile.mkdtemp(prefix="incremental-slu-"))
        weakref.finalize(self, shutil.rmtree, self._folder, ignore_errors=True)
        write_folder(source, self._folder, endpointed=endpointed, chunk=chunk)
        self._process: VoskProcess | None = None
        self._lock = threading.Lock()
        lags = (_look_ahead(self._decoder(0.0), level) for level in _PROBES)
        self._look_ahead = min(filter(None, lags), default=0.0)

    def stream(self, origin: Seconds = 0.0) -> VoskStream | EndpointedStream:
        decoder = self._decoder(origin)
        return (
            EndpointedStream(decoder) if self._endpointed else VoskStream(decoder, self._look_ahead)
        )

    def with_class(self, language: Language, token: str) -> VoskRecognizer:
        with temporary_source(self.model, language) as source:
            return VoskRecognizer(source, endpointed=self._endpointed)

    def take_over(self, stream: VoskStream | EndpointedStream) -> bool:
        return False

    def cpu_time(self) -> Seconds:
        """Returns the CPU time that the child process has used."""
        return float(self._running().call("clock"))

    def _running(self) -> VoskProcess:
        with self._lock:
            if not (self._process and self._process.alive):
                name = str(self.model.folder)
                self._process = VoskProcess(self._folder, self.model.sample_rate, name)
            return self._process

    def _decoder(self, origin: Seconds) -> _Decoder:
        return _Decoder(self._running(), self.model.sample_rate, origin)


class _Decoder:
    """One of the child's recognizers."""

    def __init__(self, process: VoskProcess, rate: int, origin: Seconds) -> None:
        self.rate, self.origin = rate, origin
        self._process, self._number, self._samples = process, next(_stream_numbers), 0
        process.call("open", self._number)
        weakref.finalize(self, process.close, self._number)

    @property
    def heard(self) -> Seconds:
        return self.origin + self._samples / self.rate

    def accept(self, samples: Floats) -> tuple[bool, list[str]]:
        """Whether an endpoint rule holds, and the words of the best path."""
        self._samples += len(samples)
        at_endpoint, text = self._process.call("accept", self._number, to_pcm(samples))
        return at_endpoint, list(filter(None, map(_plain, text.split(" ") if text else ())))

    def conclude(self, *, last: bool = False) -> list[Word]:
        """The words with their true times. The search then begins again where it stands."""
        return [
            Word(text, round(self.origin + start, 3), round(self.origin + end, 3))
            for symbol, start, end in self._process.call("conclude", self._number, last)
            if (text := _plain(symbol))
        ]


class _Unaligned(ABC):
    """What libvosk does not give: features, final costs, alignments and exact word times."""

    features = None

    @abstractmethod
    def accept(self, samples: Floats) -> Partial: ...

    def hear(self, samples: Floats) -> None:
        self._step = samples

    def decode(self, held: int = 0) -> Partial:
        return self.accept(self._step)

    rest = decode

    def final_cost(self) -> float:
        return math.inf

    def alignment(self) -> None:
        return None


class VoskStream(_Unaligned):
    """One stream's partial hypotheses from libvosk.

    libvosk cannot rewind. So a restart within speech leaves the search running, and from then on
    hides the words before it.
    """

    def __init__(self, decoder: _Decoder, look_ahead: Seconds) -> None:
        self._decoder, self._look_ahead = decoder, look_ahead
        self._partial = Partial((), 0.0, decoder.origin, decoder.origin)
        self._begin(())

    def _begin(self, carried: tuple[Word, ...]) -> None:
        self._carried = carried  # open words from before the search began
        self._hidden: list[str] = []
        self._words: list[Word] = []
        self._times = WordTimes(self._partial.end)

    def accept(self, samples: Floats) -> Partial:
        silent, texts = self._decoder.accept(samples)
        now = round(max(self._decoder.heard - self._look_ahead, self._decoder.origin), 3)
        silence = self._partial.silence + STEP if silent else 0.0
        self._words = self._times.update(texts, now, silent=silent)
        self._partial = Partial(self._open(self._words), silence, self._partial.start, now)
        return self._partial

    def conclude(self, *, last: bool = False) -> Partial:
        partial, final = self._partial, self._open(self._decoder.conclude(last=last))
        # To end a sentence that was broken off, libvosk invents words, and it hides what that cost.
        same = [word.text for word in final] == [word.text for word in partial.words]
        if same or (last and partial.silence < _PAUSE):
            partial = replace(partial, words=final)
        self._begin(())
        self._partial = replace(partial, words=())
        return partial

    def restart(self, time: Seconds) -> None:
        kept = tuple(word for word in self._partial.words if word.end > time)
        if not kept or self._partial.end - self._times.start > _LONGEST_SEARCH:
            self._decoder.conclude()
            self._begin(kept)
        else:
            self._carried = tuple(word for word in self._carried if word.end > time)
            hidden = len(self._words) - (len(kept) - len(self._carried))
            self._hidden = [word.text for word in self._words[:hidden]]
        silence = min(self._partial.silence, self._partial.end - time)
        self._partial = Partial(kept, silence, time, self._partial.end)

    def finish(self, samples: Floats) -> Partial:
        self._decoder.accept(samples)
        return self.conclude(last=True)

    def _open(self, words: list[Word]) -> tuple[Word, ...]:
        """Returns the words since the last restart.

        The search may have changed its mind about the hidden words, even their number.
        """
        cut = len(self._hidden)
        texts = [word.text for word in words[: cut + 3]]
        if texts[:cut] != self._hidden:
            matcher = SequenceMatcher(None, self._hidden, texts, autojunk=False)
            for before, after, _ in matcher.get_matching_blocks()[-2:-1]:
                cut += after - before
        return (*self._carried, *words[cut:])


class EndpointedStream(_Unaligned):
    """The baseline stream: no words until Kaldi's endpointer fires, and then all are final."""

    def __init__(self, decoder: _Decoder) -> None:
        self._decoder = decoder
        self._partial = Partial((), 0.0, decoder.origin, decoder.origin)

    def accept(self, samples: Floats) -> Partial:
        at_endpoint, texts = self._decoder.accept(samples)
        words = tuple(self._decoder.conclude()) if at_endpoint else ()
        now = self._decoder.heard
        self._partial = Partial(words, 0.0 if texts and not at_endpoint else math.inf, now, now)
        return self._partial

    def conclude(self) -> Partial:
        return self._partial

    def restart(self, time: Seconds) -> None:
        """The endpointer alone restarts the search."""

    def finish(self, samples: Floats) -> Partial:
        self._decoder.accept(samples)
        return replace(self._partial, words=tuple(self._decoder.conclude(last=True)))


def _look_ahead(decoder: _Decoder, level: float) -> Seconds:
    """Measures the decoder's lag behind the audio: how soon it takes faint noise for silence."""
    noise = (
        np.random.default_rng(0)
        .normal(0, level, (round(_LONGEST_LOOK_AHEAD / STEP), round(STEP * decoder.rate)))
        .astype(np.float32)
    )
    heard = (number for number, block in enumerate(noise) if decoder.accept(block)[0])
    return next(heard, 0) * STEP


def _plain(symbol: str) -> str:
    if not symbol:
        raise InputError("the model's graph has words that its words.txt lacks")
    return plain_word(symbol)


class WordTimes:
    """Estimates word times for partial hypotheses, which libvosk gives without them.

    A word lasts from where the one before it ends until the next appears, or silence does.
    """

    def __init__(self, start: Seconds) -> None:
        self.start = self._speech_start = self._speech_end = start
        self._spans: list[tuple[Seconds, Seconds]] = []

    def update(self, texts: list[str], now: Seconds, *, silent: bool) -> list[Word]:
        if not silent:
            if now - self._speech_end > 1.5 * STEP:
                self._speech_start = round(now - STEP, 3)
            self._speech_end = now
        spans = self._spans = self._spans[: len(texts)]
        if new := len(texts) - len(spans):
            start = max(self._speech_start, spans[-1][1] if spans else 0)
            end = max(self._speech_end, start + new * _SHORTEST_WORD)
            edges = np.linspace(start, end, new + 1).round(3).tolist()
            spans += pairwise(edges)
        elif spans and spans[-1][0] >= self._speech_start:
            spans[-1] = spans[-1][0], max(spans[-1][1], self._speech_end)
        return [Word(text, *span) for text, span in zip(texts, spans, strict=True)]
