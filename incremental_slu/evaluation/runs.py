"""A recording played through a session on a simulated real-time clock, and how each request fared.

The clock starts at the reference end of speech, never at our own VAD's.
"""

import math
import time
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import NamedTuple

from incremental_slu.asr.audio.samples import samples_in
from incremental_slu.asr.units import STEP, Floats, Seconds
from incremental_slu.evaluation.metrics import Outcome, overlap
from incremental_slu.evaluation.recordings import Recording, Request
from incremental_slu.pipelines.events import Commit, Event, Result, Retract, Understood
from incremental_slu.pipelines.pipeline import Pipeline

_Timed = tuple[Understood | Retract, Seconds]


class TurnEnd(NamedTuple):
    """Another detector's decision: how much audio it had heard, and when it had decided."""

    heard: Seconds
    decided: Seconds


@dataclass(frozen=True)
class Run:
    recording: Recording
    events: list[Event]
    times: list[Seconds]  # at which each came, with the work queueing behind the audio
    seconds: Seconds  # of audio
    computing: Seconds

    @classmethod
    def play(cls, pipeline: Pipeline, recording: Recording, ends: Sequence[TurnEnd] = ()) -> Run:
        """At each of `ends` the session is finished, while the detector is still computing."""
        samples, rate = recording.read()
        session, clock, computing = pipeline.session(rate), 0.0, 0.0
        events: list[Event] = []
        times: list[Seconds] = []
        pending = deque(ends)
        for block, spoken in blocks(samples, rate):
            if pending and pending[0].heard < spoken:
                begun = time.perf_counter()
                events += session.finish()
                clock = max(clock + time.perf_counter() - begun, pending.popleft().decided)
                times += [clock] * (len(events) - len(times))
            if session.is_reading:  # a thread's work cannot be simulated, so the audio waits too
                time.sleep(max(spoken - clock, 0))
            begun = time.perf_counter()
            events += session.feed(block)
            spent = time.perf_counter() - begun
            clock, computing = max(clock, spoken) + spent, computing + spent
            times += [clock] * (len(events) - len(times))
        events += session.finish()
        times += [math.inf] * (len(events) - len(times))  # live, the audio would have had no end
        return cls(recording, events, times, len(samples) / rate, computing)

    def commits(self, request: Request) -> list[Commit]:
        return [event for event, _ in self._about(request) if isinstance(event, Commit)]

    def outcome(self, request: Request) -> Outcome:
        commits = self.commits(request)
        answer = next(
            (c.request for c in commits if c.intent), commits[0].request if commits else -1
        )
        times = {type(e): when for e, when in self._about(request) if e.request == answer}
        retractions = sum(isinstance(event, Retract) for event, _ in self._about(request))
        answered = times.get(Result, math.inf), times.get(Commit, math.inf)
        return Outcome.of(request, commits, answered, retractions)

    def _about(self, request: Request) -> list[_Timed]:
        return self._by_request[id(request)]

    @cached_property
    def _by_request(self) -> dict[int, list[_Timed]]:
        """A rejected noise beside the speech is about nothing. A stray intent counts against it."""
        about: dict[int, list[_Timed]] = defaultdict(list)
        owners: dict[int, int] = {}
        for event, when in zip(self.events, self.times, strict=True):
            if isinstance(event, Understood):
                nearest = max(self.recording.requests, key=partial(overlap, heard=event))
                counts = event.intent or overlap(nearest, event) > 0
                owners[event.request] = id(nearest) if counts else 0
            if isinstance(event, Understood | Retract):
                about[owners[event.request]].append((event, when))
        return about


def blocks(samples: Floats, rate: int) -> Iterator[tuple[Floats, Seconds]]:
    """Each 30 ms, cut where a session cuts them, and the time at which it has been spoken."""
    start = 0
    for number in range(1, math.ceil(len(samples) / rate / STEP) + 1):
        end = min(samples_in(number, rate), len(samples))
        yield samples[start:end], end / rate
        start = end
