"""Tries many policies on one decoding of each recording.

Until its first commit, a policy changes nothing that is heard. So a recording is decoded once, with
a result given at every step and no commit, and each policy then reads the evidence of those steps.
"""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

from incremental_slu.asr.units import Seconds
from incremental_slu.evaluation.recordings import RUN_ON, Recording, Request
from incremental_slu.evaluation.runs import Outcome, blocks
from incremental_slu.pipelines.events import Commit, Result, Retract
from incremental_slu.pipelines.pipeline import Pipeline
from incremental_slu.pipelines.policy import Decision, Evidence, Policy

_CERTAIN = Evidence(0, 0, inside_word=False, silence=math.inf, heard=True, settled=True)


@dataclass(frozen=True)
class SilenceTimeout:
    """The usual rule. Like any other, it must wait for the recognizer to hear the last word."""

    timeout: Seconds

    def decide(self, evidence: Evidence) -> Decision:
        over = evidence.heard and evidence.silence > self.timeout - 0.001
        return Decision.COMMIT if over else Decision.WAIT


class _Listener:
    evidence: Evidence | None = None

    def decide(self, evidence: Evidence) -> Decision:
        self.evidence = evidence
        return Decision.RESULT


class _Step(NamedTuple):
    at: Seconds
    evidence: Evidence
    results: tuple[Result, ...]


@dataclass(frozen=True)
class Trace:
    request: Request
    steps: list[_Step]

    @classmethod
    def record(cls, pipeline: Pipeline, recording: Recording) -> Trace:
        """Of a recording of one request."""
        (request,), (samples, rate) = recording.requests, recording.read()
        session = replace(pipeline, policy=(listener := _Listener())).session(rate)
        results: tuple[Result, ...] = ()
        steps: list[_Step] = []
        for block, at in blocks(samples[: round((request.speech_end + RUN_ON) * rate)], rate):
            listener.evidence = None
            for event in session.feed(block):
                if isinstance(event, Commit):  # overtaken by more words, under any policy
                    committed, results = results[:1], results[1:]
                    if event.intent or request.speech_start < event.start:
                        return cls(request, [*steps, _Step(at, _CERTAIN, committed)])
                if isinstance(event, Result | Retract):
                    results = (*results, event) if isinstance(event, Result) else results[:-1]
            during = (result for result in results if result.end > request.speech_start)
            if listener.evidence and (heard := tuple(during)):
                steps.append(_Step(at, listener.evidence, heard))
        return cls(request, steps)

    def outcome(self, policy: Policy) -> Outcome:
        standing, since, retractions = None, math.inf, 0
        for at, evidence, results in self.steps:
            if standing and standing != results:
                standing, retractions = None, retractions + 1
            decision = policy.decide(evidence)
            if decision is not Decision.WAIT and not standing:
                standing, since = results, at
            if decision is Decision.COMMIT:
                return Outcome.of(self.request, results, (since, at), retractions)
        return Outcome.of(self.request, (), (math.inf, math.inf), retractions)
