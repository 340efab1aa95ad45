"""A domain and an acoustic model, loaded and ready for any number of streams."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from incremental_slu.asr.partial import Word
from incremental_slu.asr.recognizer import Recognizer
from incremental_slu.pipelines.domain import DATA, find_domain
from incremental_slu.pipelines.events import Event
from incremental_slu.pipelines.session import Session
from incremental_slu.pipelines.tracker import Tracker
from incremental_slu.slu.spoken import spoken_words
from incremental_slu.slu.understander import Understander

EMBEDDED_MODEL = DATA / "model"


@dataclass(frozen=True)
class TextPipeline:
    understander: Understander

    def decode_text(self, text: str) -> Iterator[Event]:
        """The events of one unsegmented stream of words. Times count its spoken words."""
        tracker = Tracker(self.understander)
        for position, word in enumerate(spoken_words(text)):
            tracker.at = position + 1
            tracker.hear([*tracker.words, Word(word, position, position + 1)])
            tracker.commit_overtaken()
            yield from tracker.take()
        tracker.commit_all()
        tracker.end_turn()
        yield from tracker.take()


@dataclass(frozen=True)
class Pipeline(TextPipeline):
    recognizer: Recognizer

    def session(self, sample_rate: int = 16000) -> Session:
        return Session(self.recognizer, self.understander, sample_rate)


def load(domain: str | Path = "atis", asr: str | Path | None = None) -> Pipeline:
    """Load a domain, by name or folder, with the embedded acoustic model or the folder `asr`.

    The first time that the two meet, their search graph is compiled and cached.
    """
    folder = find_domain(domain)
    return Pipeline(Understander(folder), Recognizer.load(Path(asr or EMBEDDED_MODEL), folder))


def load_text(domain: str | Path = "atis") -> TextPipeline:
    """Load a domain for text alone, which needs no acoustic model and compiles nothing."""
    return TextPipeline(Understander(find_domain(domain)))
