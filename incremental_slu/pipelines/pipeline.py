"""A domain and an acoustic model, loaded and ready for any number of streams."""

import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from incremental_slu.asr.graph_source import GraphSource
from incremental_slu.asr.language import Language
from incremental_slu.asr.partial import Word
from incremental_slu.asr.recognizer import Engine, Recognizer, load_recognizer
from incremental_slu.asr.store.library import EMBEDDED, find_model
from incremental_slu.pipelines import own_values
from incremental_slu.pipelines.domain import find_domain
from incremental_slu.pipelines.ending import Ending, read_usual_wait
from incremental_slu.pipelines.events import Event
from incremental_slu.pipelines.policy import DEFAULT_PATIENCE, Policy, PredictivePolicy
from incremental_slu.pipelines.session import TURN_PAUSE, Session
from incremental_slu.pipelines.tracker import Tracker
from incremental_slu.slu.spoken import spoken_words
from incremental_slu.slu.understander import Understander


@dataclass(frozen=True)
class TextPipeline:
    understander: Understander

    def decode_text(self, text: str) -> Iterator[Event]:
        """The events of one unsegmented stream of words. Times count its spoken words."""
        return self.decode_words(spoken_words(text, self.understander.labels.language))

    def decode_words(self, words: Iterable[str]) -> Iterator[Event]:
        """The same, for words that are already in their spoken form."""
        tracker = Tracker(self.understander)
        for position, word in enumerate(words):
            tracker.at = position + 1
            tracker.hear([*tracker.words, Word(word, position, position + 1)])
            tracker.commit_overtaken()
            yield from tracker.take()
        tracker.commit_all()
        tracker.end_turn()
        yield from tracker.take()

    def with_values(self, slot: str, values: own_values.Given) -> Self:
        """A pipeline in which `slot` has these values in place of those that it was trained with.

        They are a list of names, each returned as it is written, or a mapping from what is said to
        what is returned. This pipeline is unchanged, and nothing is kept on disk.
        """
        phrases = own_values.phrases_of(values, self.understander.labels.language)
        return replace(self, understander=self.understander.with_values(slot, phrases))


@dataclass(frozen=True)
class Pipeline(TextPipeline):
    recognizer: Recognizer
    ending: Ending
    policy: Policy
    open_vocabulary: bool = False

    def session(self, sample_rate: int = 16000, *, turn_pause: float = TURN_PAUSE) -> Session:
        """A turn ends once nothing is open and `turn_pause` seconds have passed without a word."""
        parts = self.recognizer, self.understander, self.ending, self.policy
        return Session(*parts, sample_rate, turn_pause)

    def with_values(self, slot: str, values: own_values.Given) -> Self:
        changed = super().with_values(slot, values)
        phrases = changed.understander.values.listed[slot]
        language = own_values.with_phrases(self.ending.language, slot, phrases)
        changed = replace(changed, ending=Ending(language))
        if self.open_vocabulary:
            return changed
        with tempfile.TemporaryDirectory() as folder:
            language.write(Path(folder))
            source = GraphSource(self.recognizer.model, Path(folder), keep=False)
            return replace(changed, recognizer=self.recognizer.with_graph(source))


def load(
    domain: str | Path = "atis",
    asr: str | Path | None = None,
    *,
    patience: float = DEFAULT_PATIENCE,
    engine: Engine | None = None,
    open_vocabulary: bool = False,
    endpointed: bool = False,
) -> Pipeline:
    """Load a domain and an acoustic model, each by name or folder.

    The first time that the two meet, their search graph is compiled and cached.
    `patience` goes from 0, which answers soonest, to 1, which cuts fewest speakers off. With
    `open_vocabulary` the model's own graph is searched instead, and with `endpointed` nothing is
    understood until Kaldi's endpointer fires.
    """
    folder, model = find_domain(domain), find_model(asr or EMBEDDED)
    policy = PredictivePolicy(read_usual_wait(folder), patience)
    language = None if open_vocabulary else folder
    recognizer = load_recognizer(model, language, engine, endpointed=endpointed)
    return Pipeline(
        Understander(folder), recognizer, Ending(Language.read(folder)), policy, open_vocabulary
    )


def load_text(domain: str | Path = "atis") -> TextPipeline:
    """Load a domain for text alone, which needs no acoustic model and compiles nothing."""
    return TextPipeline(Understander(find_domain(domain)))
