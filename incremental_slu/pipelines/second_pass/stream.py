"""Puts the second pass's words into a stream's events.

A request's audio is sent off at its result, and only its commit waits for the answer. Events after
that wait behind it, so they come in the same order and say the same however long it takes.
"""

import logging
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field, replace

import numpy as np

from incremental_slu.asr.audio.samples import AudioBlocks
from incremental_slu.asr.units import Floats, Seconds
from incremental_slu.pipelines.events import Commit, Event, Notice, Result, Retract, Understood
from incremental_slu.pipelines.second_pass.alignment import align
from incremental_slu.pipelines.second_pass.recognizers import RATE, Transcribe
from incremental_slu.slu.examples import Span
from incremental_slu.slu.text.normaliser import spoken_words
from incremental_slu.slu.verification import wildcards
from incremental_slu.slu.verification.verdicts import Slot
from incremental_slu.slu.verification.verifier import Verifier

_MARGIN = 0.2  # seconds of audio on each side of a request's words
_KEPT = 30.0  # seconds, which is more than any request lasts
_THREADS = 64  # at most, so that no stream queues behind another's slow answer
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class SecondPass:
    """A second recognizer, and what it is to read. Shared by all sessions of a pipeline."""

    transcribe: Transcribe
    slots: frozenset[str]  # that take free text
    refusals: bool
    pool: ThreadPoolExecutor = field(default_factory=lambda: ThreadPoolExecutor(_THREADS))


@dataclass
class _Reading:
    """A standing result, with its audio if that is to be read again."""

    result: Result
    samples: Floats | None
    future: Future[str] | None = None


class SecondPassStream:
    """One session's recent audio, and its events that wait for a transcript."""

    def __init__(self, second_pass: SecondPass, sample_rate: int) -> None:
        self._pass, self._audio = second_pass, AudioBlocks(sample_rate, RATE)
        self._blocks: deque[tuple[Floats, Seconds]] = deque()  # each with its end
        self._committed_until = 0.0
        self._standing: list[_Reading] = []
        # With a commit: its reading, and then those of the results that still stand.
        self._held: deque[tuple[Event, list[_Reading]]] = deque()

    @property
    def is_waiting(self) -> bool:
        return bool(self._held)

    @property
    def is_reading(self) -> bool:
        return any(own.future and not own.future.done() for own in self._standing)

    def hear(self, samples: Floats) -> None:
        while self._blocks and self._blocks[0][1] < self._audio.received - _KEPT:
            self._blocks.popleft()
        self._audio.push(samples)
        for _ in range(self._audio.complete):
            self._blocks.append((self._audio.pull(1), self._audio.time()))

    def __del__(self) -> None:
        """A session that is dropped leaves the threads to the others."""
        for reading in (*self._standing, *(r for _, own in self._held for r in own)):
            if reading.future:
                reading.future.cancel()

    def flush(self) -> None:
        self._blocks.append((self._audio.flush(), self._audio.received))

    def revise(self, events: Iterable[Event], verifier: Verifier, *, wait: bool) -> list[Event]:
        """Takes the first pass's events, and returns those that are ready, or with `wait` all."""
        for event in events:
            self._held.append((event, list(self._standing) if isinstance(event, Commit) else []))
            if isinstance(event, Result):
                self._standing.append(_Reading(event, self._clip(event, verifier)))
            elif isinstance(event, Retract) and (future := self._standing.pop().future):
                future.cancel()
            elif isinstance(event, Commit):
                self._start(self._standing.pop(0))
                self._committed_until = event.end
        for reading in self._standing:
            self._start(reading)
        ready: list[Event] = []
        while self._held:
            event, readings = self._held[0]
            if not (isinstance(event, Commit) and (future := readings[0].future)):
                ready.append(event)
            elif wait or future.done():
                ready += self._with_transcript(event, future, readings[1:], verifier)
            else:
                break
            self._held.popleft()
        return ready

    def _start(self, reading: _Reading) -> None:
        if reading.samples is not None and not reading.future:
            reading.future = self._pass.pool.submit(self._pass.transcribe, reading.samples)

    def _clip(self, result: Result, verifier: Verifier) -> Floats | None:
        """Returns the audio of a request that is to be read again, and of nothing around it."""
        if not (self._free_slots(result, verifier) or (self._pass.refusals and not result.intent)):
            return None
        before = self._standing[-1].result.end if self._standing else self._committed_until
        start, end = max(result.start - _MARGIN, before), min(result.end + _MARGIN, result.at)
        own = [block for block, time in self._blocks if start < round(time, 3) <= end]
        return np.concatenate(own) if own else None

    def _free_slots(self, request: Understood, verifier: Verifier) -> dict[int, range]:
        """Returns the places of the words of each slot, by its number, that has free text."""
        words, found, start = request.text.split(), {}, 0
        listed = verifier.understander.values.listed
        for number, slot in enumerate(_slots(request)):
            said = slot.text.split()
            starts = (n for n in range(start, len(words)) if words[n : n + len(said)] == said)
            if said and (first := next(starts, None)) is not None:
                start = first + len(said)
                if slot.name in self._pass.slots and slot.text not in listed.get(slot.name, ()):
                    found[number] = range(first, start)
        return found

    def _with_transcript(
        self, commit: Commit, future: Future[str], later: list[_Reading], verifier: Verifier
    ) -> Iterator[Event]:
        try:
            transcript = future.result().strip()
        except Exception as error:  # whatever it was, the first pass's words are still good
            message = f"the second pass failed, so these are the first pass's words: {error!r}"
            _log.warning(message)
            yield from (Notice(commit.at, commit.request, message), commit)
            return
        slots = self._reread(commit, transcript, verifier)
        candidate = commit.candidate and replace(commit.candidate, slots=slots)
        revised = replace(commit, slots=slots if commit.intent else [], candidate=candidate)
        if revised != commit:  # a commit says what its result did
            results = [replace(reading.result, at=commit.at) for reading in later]
            yield from (Retract(commit.at, own.request) for own in (*results[::-1], commit))
            yield from (Result(**vars(revised)), *results)
        yield replace(revised, transcript=transcript)

    def _reread(self, commit: Commit, transcript: str, verifier: Verifier) -> list[Slot]:
        """Returns the slots, with the transcript's words in those that have free text."""
        slots, free = list(_slots(commit)), self._free_slots(commit, verifier)
        labels, values = verifier.understander.labels, verifier.understander.values
        words = tuple(spoken_words(transcript, labels.language))
        places = align(commit.text.split(), list(free.values()), words) if free else None
        for number, own in zip(free, places or (), strict=False):
            name, small = slots[number].name, labels.small_words
            is_clause = any(name in intent.clauses for intent in verifier.wording.intents)
            span = wildcards.trimmed(words, Span(name, own.start, own.stop), small, is_clause)
            if not wildcards.is_empty(said := words[span.start : span.end], small):
                slots[number] = Slot(name, text := " ".join(said), values.value(name, text))
        return slots


def _slots(request: Understood) -> list[Slot]:
    return request.candidate.slots if request.candidate else request.slots
