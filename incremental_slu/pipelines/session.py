"""One stream of audio: samples in, events out."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Protocol, Self

from numpy.typing import ArrayLike

from incremental_slu.asr.audio.samples import AudioBlocks, checked_floats
from incremental_slu.asr.audio.vad import VadState, VadStream
from incremental_slu.asr.engines.recognizer import Recognizer
from incremental_slu.asr.partial import Partial, Word
from incremental_slu.asr.units import Floats, Seconds
from incremental_slu.errors import InputError
from incremental_slu.pipelines.confidence import WordConfidence
from incremental_slu.pipelines.endpointer import Endpointer
from incremental_slu.pipelines.events import Event
from incremental_slu.pipelines.foreground import Foreground
from incremental_slu.pipelines.policy import Decision, Evidence, Policy
from incremental_slu.pipelines.second_pass.stream import SecondPass, SecondPassStream
from incremental_slu.pipelines.strides import Stride, next_stride
from incremental_slu.pipelines.tracker import Tracker
from incremental_slu.slu.examples import SlotValue
from incremental_slu.slu.text.typed import UNFINISHED
from incremental_slu.slu.verification.verdicts import Candidate
from incremental_slu.slu.verification.verifier import Verifier

Given = Iterable[str] | Mapping[str, SlotValue]

_READ_AHEAD = 128  # steps, at most
_LONGEST_SEARCH = 20.0  # seconds of words without a commit, after which one is forced
TURN_PAUSE = 1.0
_LONGEST_SILENT_SEARCH = 2.0
_REPLAYED_SILENCE = 0.3  # at a restart: its last frames may yet prove to be the start of a word
_DOUBTFUL = -2.0  # log-odds of an end
_UNFINISHED = -4.0  # at most, when verification finds the request incomplete
_FINISHED = 1.0  # at least, after a whole typed value or an answer, which the networks hardly know
_MAY_GO_ON = 0.7  # a typed value's chance of having ended
_FINAL_COST_AFTER = 0.06  # seconds of silence


class Models(Protocol):
    """What a session needs of its pipeline."""

    @property
    def recognizer(self) -> Recognizer: ...
    @property
    def verifier(self) -> Verifier: ...
    @property
    def confidence(self) -> WordConfidence: ...
    @property
    def endpointer(self) -> Endpointer: ...
    @property
    def policy(self) -> Policy: ...
    @property
    def second_pass(self) -> SecondPass | None: ...
    def with_values(self, slot: str, values: Given) -> Self: ...


class Session:
    """Decodes one audio stream. Made by `Pipeline.session`; use from one thread at a time."""

    def __init__(self, models: Models, sample_rate: int, turn_pause: Seconds) -> None:
        self.models, self._turn_pause = models, turn_pause
        self._tracker = Tracker(models.verifier, self._posteriors)
        self._audio = AudioBlocks(sample_rate, models.recognizer.model.sample_rate)
        self._second = models.second_pass and SecondPassStream(models.second_pass, sample_rate)
        self._last_word_end = 0.0
        self._listen()

    def _listen(self) -> None:
        self._final_cost: float | None = None
        self._stride = Stride(1)
        self._held = 0  # steps that have been read ahead
        self._stream = self.models.recognizer.stream(origin=self._audio.received)
        self._vad = VadStream(self.models.recognizer.model.sample_rate, self._stream.features)
        small = self.models.verifier.understander.labels.small_words
        self._foreground = Foreground(self._vad.talkers, small)

    def feed(self, samples: ArrayLike) -> list[Event]:
        """Take any number of samples: int16, or floats in [-1, 1]; mono, or [frames, channels]."""
        self._hear(checked_floats(samples))
        return self._take(wait=True)

    @staticmethod
    def feed_together(
        sessions: Sequence[Session], samples: Sequence[ArrayLike]
    ) -> list[list[Event]]:
        """`feed` for several sessions, of which none waits for its second pass: see `is_waiting`.

        If any samples are refused, no session has been fed.
        """
        for session, floats in list(zip(sessions, map(checked_floats, samples), strict=True)):
            session._hear(floats)
        return [session._take(wait=False) for session in sessions]

    def _hear(self, floats: Floats) -> None:
        if self._second:
            self._second.hear(floats)
        self._audio.push(floats)
        self._decode()

    def _decode(self) -> None:
        while self._stride.steps <= self._held + self._audio.complete:
            if self._stride.steps > self._held:
                self._read_ahead()
            held = self._held = self._held - self._stride.steps
            if prolonged := self._stride.prolonged(vad := self._vad.read(held)):
                self._stride = prolonged
                continue
            self._tracker.at = round(self._audio.time(held), 3)
            partial = self._stream.rest(held) if self._stride.is_rest else self._stream.decode(held)
            partial = self._speakers(partial, self._tracker.at, is_final=False)
            self._act_on(partial, vad)
            if self.models.recognizer.takes_strides:
                self._stride = self._next_stride(partial, vad)

    def _read_ahead(self) -> None:
        """Computes features and voice activity for all the audio at hand, which is cheaper so."""
        most = _READ_AHEAD if self.models.recognizer.takes_strides else 1
        steps = min(self._audio.complete, most)
        self._stream.hear(samples := self._audio.pull(steps))
        self._vad.hear(samples)
        self._held += steps

    def _next_stride(self, partial: Partial, vad: VadState) -> Stride:
        left = partial if self._tracker.words else replace(partial, words=())
        turn_left = self._last_word_end + self._turn_pause - partial.end
        return next_stride(
            self._stride, left, vad, turn_left if self._tracker.in_turn else math.inf
        )

    @property
    def is_waiting(self) -> bool:
        """Whether events wait for the second pass. A later call gives them, even an empty one."""
        return bool(self._second and self._second.is_waiting)

    @property
    def is_reading(self) -> bool:
        """Whether the second pass is at work on a result, in its own thread."""
        return bool(self._second and self._second.is_reading)

    def _take(self, *, wait: bool) -> list[Event]:
        events = self._tracker.take()
        if self._second:
            return self._second.revise(events, self.models.verifier, wait=wait)
        return events

    def expect(
        self, candidate: Candidate | None = None, *, intents: Sequence[str] | None = None
    ) -> None:
        """Say what your program has asked for. It holds for the next request, or for 30 s.

        A refused `candidate` is then completed by its missing value alone, or confirmed by "yes".
        With `intents`, any other is refused. With neither, nothing is expected any more.
        """
        if candidate and intents is not None:
            raise InputError("expect either a candidate or intents")
        self._tracker.expect(candidate or intents)

    def set_values(self, slot: str, values: Given) -> None:
        """Gives a slot other values in this session alone. See `Pipeline.with_values`.

        They hold for the words that are still open too, which the vosk engine forgets instead.
        """
        self.use(self.models.with_values(slot, values))

    def use(self, models: Models) -> None:
        """Goes on with what `models.with_values` gave, perhaps in another thread."""
        self.models, self._final_cost = models, None
        self._tracker.use(models.verifier)
        if not models.recognizer.take_over(self._stream):
            self._forget()

    def finish(self, *, wait: bool = True) -> list[Event]:
        """End the open request where it stands. The session can then be fed again."""
        if self._stride.is_rest and (left := self._held + self._audio.complete):
            self._stride = Stride(left, is_rest=True)  # the VAD may yet hear a word in them
            self._decode()
        if not self._stride.is_rest:
            now = self._audio.time(self._held)  # how far the VAD has been read
            partial = self._speakers(self._stream.finish(self._audio.flush()), now)
            self._tracker.at = round(self._audio.received, 3)
            self._tracker.hear(partial.words)
            self._tracker.commit_all()
        return self.reset(wait=wait)

    def reset(self, *, wait: bool = True) -> list[Event]:
        """Forget what is uncommitted. The events that take it back are returned."""
        self._forget()
        return self._take(wait=wait)

    def _forget(self) -> None:
        self._audio.flush()
        if self._second:
            self._second.flush()
        self._listen()
        self._tracker.at = round(self._audio.received, 3)
        self._tracker.hear(())
        self._tracker.end_turn()

    def _speakers(self, partial: Partial, now: Seconds, *, is_final: bool = True) -> Partial:
        own = self._foreground.of(partial, now, self.models.endpointer.trigram, is_final=is_final)
        self._tracker.is_overlapped = self._foreground.is_mixed
        return own

    def _posteriors(self, words: Sequence[Word]) -> list[float]:
        completeness = self._foreground.completeness
        return [own * completeness for own in self.models.confidence.of(self._stream, words)]

    def _act_on(self, partial: Partial, vad: VadState) -> None:
        tracker = self._tracker
        changed = tracker.hear(partial.words)
        if changed or not partial.silence:
            self._final_cost = None
        if not partial.words:
            if partial.silence and partial.end - self._last_word_end >= self._turn_pause:
                tracker.end_turn()
            idle = partial.silence > _LONGEST_SILENT_SEARCH
            if idle or partial.end - partial.start > _LONGEST_SEARCH:
                self._stream.restart(partial.end - _REPLAYED_SILENCE)
            return
        self._last_word_end = partial.words[-1].end
        too_long = partial.end - partial.words[0].start > _LONGEST_SEARCH
        evidence = self.models.endpointer.evidence(partial, vad, tracker.complete, tracker.at)
        if evidence.heard and (ending := tracker.value_ending) is not None:
            evidence = _with_value_ending(evidence, ending)
        # A refusal can wait to see whether the words that spoilt the request were another's.
        if self._foreground.is_mixed or (tracker.is_refused and self._foreground.may_be_mixed):
            evidence = evidence._replace(overlapped=True)
        if tracker.is_unfinished:
            evidence = evidence._replace(words=min(evidence.words, _UNFINISHED))
        decision = self.models.policy.decide(self._with_final_cost(evidence, partial))
        if decision is Decision.COMMIT:
            self._commit(partial.end)
        elif (changed or too_long) and (last := tracker.commit_overtaken(force=too_long)):
            self._stream.restart(last.end)
        elif decision is Decision.RESULT:
            tracker.offer()
        elif changed:
            self.models.confidence.prepare(self._stream, partial.words)

    def _with_final_cost(self, evidence: Evidence, partial: Partial) -> Evidence:
        """Returns the evidence, revised by the decoder's final relative cost.

        Words that look unfinished may be misrecognized: "a light a" for "a latte". So the cost is
        computed once in such a pause.
        """
        if (
            self._final_cost is None
            and evidence.words < _DOUBTFUL
            and partial.silence >= _FINAL_COST_AFTER
        ):
            self._final_cost = self._stream.final_cost()
        if self._final_cost is None:
            return evidence
        return evidence._replace(words=max(evidence.words, -self._final_cost))

    def _commit(self, now: Seconds) -> None:
        words = self._speakers(self._stream.conclude(), self._tracker.at).words
        self._tracker.hear(words)
        self._tracker.commit_all()
        self._stream.restart(
            max(now - _REPLAYED_SILENCE, self._last_word_end, *(word.end for word in words))
        )


def _with_value_ending(evidence: Evidence, ending: float) -> Evidence:
    """Returns the evidence, revised by the chance that a typed value or an answer has ended."""
    if ending < UNFINISHED:
        return evidence._replace(inside_value=True)
    return evidence._replace(words=max(evidence.words, _FINISHED), extendable=ending < _MAY_GO_ON)
