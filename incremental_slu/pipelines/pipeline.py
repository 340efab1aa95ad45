"""A domain and an acoustic model, loaded and ready for any number of streams."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path
from typing import Any, NoReturn, Self, TypedDict

from incremental_slu.asr.engines.recognizer import Engine, Recognizer, load_recognizer
from incremental_slu.asr.lm.language import Language, words_of
from incremental_slu.asr.lm.pronunciations import pronounce
from incremental_slu.asr.partial import Word
from incremental_slu.asr.store.library import EMBEDDED, find_model
from incremental_slu.constants import class_token
from incremental_slu.errors import InputError
from incremental_slu.pipelines.confidence import WordConfidence
from incremental_slu.pipelines.domain import find_domain, read_verifier
from incremental_slu.pipelines.endpointer import Endpointer
from incremental_slu.pipelines.events import Event
from incremental_slu.pipelines.policy import DEFAULT_PATIENCE, Policy, PredictivePolicy
from incremental_slu.pipelines.second_pass.recognizers import load_transcriber
from incremental_slu.pipelines.second_pass.stream import SecondPass
from incremental_slu.pipelines.session import TURN_PAUSE, Given, Session
from incremental_slu.pipelines.tracker import Tracker
from incremental_slu.slu.examples import SlotValue
from incremental_slu.slu.formats.home_assistant import names_in
from incremental_slu.slu.text.normaliser import acronyms
from incremental_slu.slu.understander import Understander
from incremental_slu.slu.values import spoken_contexts, spoken_list
from incremental_slu.slu.variants import COMMAND, Contexts, public_name
from incremental_slu.slu.verification.verdicts import Candidate
from incremental_slu.slu.verification.verifier import Verifier


class PipelineConfig(TypedDict, total=False):
    """The arguments of `load`. Unlike a loaded pipeline, they can be sent to another process."""

    domain: str | Path
    asr: str | Path | None
    patience: float
    engine: Engine | None
    open_vocabulary: bool
    endpointed: bool
    today: date | str | None
    second_pass: str | None
    transcribe_refused: bool


@dataclass(frozen=True)
class TextPipeline:
    """A domain's NLU, for text input."""

    verifier: Verifier

    @property
    def understander(self) -> Understander:
        return self.verifier.understander

    def decode_text(
        self, text: str, expect: Candidate | Sequence[str] | None = None
    ) -> Iterator[Event]:
        """The events of one unsegmented stream of words. Times count its spoken words.

        `expect` is the candidate or the intents that `Session.expect` takes.
        """
        return self.decode_words(self.verifier.speller.spoken(text), expect)

    def decode_words(
        self, words: Iterable[str], expect: Candidate | Sequence[str] | None = None
    ) -> Iterator[Event]:
        """Yields the events of a stream of words that are already in spoken form."""
        tracker = Tracker(self.verifier)
        tracker.expect(expect)
        for position, word in enumerate(words):
            tracker.at = position + 1
            tracker.hear([*tracker.words, Word(word, position, position + 1)])
            tracker.commit_overtaken()
            yield from tracker.take()
        tracker.commit_all()
        tracker.end_turn()
        yield from tracker.take()

    def with_values(self, slot: str, values: Given) -> Self:
        """A pipeline in which `slot` has these values in place of those that it was trained with.

        They are a list of names, each returned as it is written, or a mapping from what is said to
        what is returned. This pipeline is unchanged, and nothing is kept on disk.
        """
        return self._with_values(slot, values, None)

    def with_home(self, home: Mapping[str, Any]) -> Self:
        """A pipeline for Home Assistant's sentences with the names of another home file."""
        changed, labels = self, self.understander.labels
        for slot, names in names_in(home).items():
            if slot in labels.typical:
                contexts = spoken_contexts(((t, own) for t, _, own in names), labels.language)
                changed = changed._with_values(slot, {t: name for t, name, _ in names}, contexts)
        return changed

    def _with_values(self, slot: str, values: Given, contexts: Contexts | None) -> Self:
        phrases = _phrases_of(values, self.understander.labels.language)
        return replace(self, verifier=self.verifier.with_values(slot, phrases, contexts))


@dataclass(frozen=True)
class Pipeline(TextPipeline):
    """A recognizer, NLU and endpointer, shared by any number of audio sessions."""

    recognizer: Recognizer
    endpointer: Endpointer
    confidence: WordConfidence
    policy: Policy
    open_vocabulary: bool = False
    second_pass: SecondPass | None = None

    def session(
        self,
        sample_rate: int = 16000,
        *,
        turn_pause: float = TURN_PAUSE,
        today: date | str | None = None,
    ) -> Session:
        """Returns a new session for one audio stream.

        A turn ends once nothing is open and `turn_pause` seconds have passed without a word.
        Dates count from `today`.
        """
        dated = replace(self, verifier=self.verifier.on(_day(today)))
        return Session(dated, sample_rate, turn_pause)

    def __reduce__(self) -> NoReturn:
        raise TypeError(
            "a pipeline cannot be pickled: send the other process the arguments of `load`,"
            " or use `decode_files` with an executor"
        )

    def _with_values(self, slot: str, values: Given, contexts: Contexts | None) -> Self:
        values = values if isinstance(values, str | Mapping) else list(values)  # read twice
        changed = super()._with_values(slot, values, contexts)
        phrases = changed.understander.values.listed[slot]
        token = class_token(slot)
        language = _with_class(self.endpointer.language, token, phrases, map(str, values))
        return replace(
            changed,
            endpointer=Endpointer(language),
            confidence=self.confidence.with_class(language, token),
            recognizer=self.recognizer
            if self.open_vocabulary
            else self.recognizer.with_class(language, token),
        )


def load(
    domain: str | Path = "atis",
    asr: str | Path | None = None,
    *,
    patience: float = DEFAULT_PATIENCE,
    engine: Engine | None = None,
    open_vocabulary: bool = False,
    endpointed: bool = False,
    today: date | str | None = None,
    second_pass: str | None = None,
    transcribe_refused: bool = False,
) -> Pipeline:
    """Load a domain and an acoustic model, each by name or folder.

    The first time that the two meet, their search graph is compiled and cached.
    `patience` goes from 0, which answers soonest, to 1, which cuts fewest speakers off. With
    `open_vocabulary` the model's own graph is searched instead, and with `endpointed` nothing is
    understood until Kaldi's endpointer fires. Dates count from `today`, by default the real one.
    A `second_pass` reads free text again, and with `transcribe_refused` refused speech too.
    """
    if transcribe_refused and not second_pass:
        raise InputError("refused speech is transcribed by the second pass, so name one")
    folder, model = find_domain(domain), find_model(asr or EMBEDDED)
    policy = PredictivePolicy(patience)
    searched = None if open_vocabulary else folder
    recognizer = load_recognizer(model, searched, engine, endpointed=endpointed)
    verifier, language = read_verifier(folder).on(_day(today)), Language.read(folder)
    second, labels = None, verifier.understander.labels
    if second_pass:
        free = (slot for slot in labels.typical if class_token(slot) in language.open_classes)
        slots = frozenset(map(public_name, free)) - {COMMAND}  # a command has been verified
        transcribe = load_transcriber(str(second_pass), labels.language)
        second = SecondPass(transcribe, slots, transcribe_refused)
    confidence = WordConfidence(language, recognizer.model)
    return Pipeline(
        verifier, recognizer, Endpointer(language), confidence, policy, open_vocabulary, second
    )


def load_text(domain: str | Path = "atis", *, today: date | str | None = None) -> TextPipeline:
    """Load a domain for text alone, which needs no acoustic model and compiles nothing."""
    return TextPipeline(read_verifier(find_domain(domain)).on(_day(today)))


def _day(today: date | str | None) -> date | None:
    try:
        return date.fromisoformat(str(today)[: len("2027-01-05")]) if today else None
    except ValueError:
        raise InputError(f"today must be a date such as 2027-01-05, not {today!r}") from None


def _phrases_of(values: Given, language: str) -> dict[str, SlotValue]:
    """Maps spoken phrases to values: a list's items as written, or a mapping's values."""
    if isinstance(values, str):
        raise InputError(f"the values must be a list or a mapping, not the string {values!r}")
    pairs = values.items() if isinstance(values, Mapping) else ((v, v) for v in values)
    return spoken_list(((str(text), value) for text, value in pairs), language)


def _with_class(
    language: Language, token: str, phrases: Iterable[str], written: Iterable[str]
) -> Language:
    changed = language.with_class(token, phrases)
    if not (known := language.pronunciations):  # it is not English
        return changed
    new = pronounce(words_of(phrases), known, acronyms(written))
    return replace(changed, pronunciations=known | new)
