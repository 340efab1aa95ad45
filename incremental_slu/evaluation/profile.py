"""Measures a pipeline and its two baselines on the same recordings."""

import math
import statistics
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from rich.progress import Progress

from incremental_slu.errors import InputError
from incremental_slu.evaluation.figures import (
    Figures,
    costs,
    early_guess,
    edit_overhead,
    milliseconds,
    summary,
)
from incremental_slu.evaluation.recordings import Recording
from incremental_slu.evaluation.runs import Outcome, Run
from incremental_slu.evaluation.sweep import SilenceTimeout, Trace
from incremental_slu.pipelines.files.clips import open_audio
from incremental_slu.pipelines.pipeline import Pipeline, PipelineConfig
from incremental_slu.pipelines.policy import Policy, PredictivePolicy

_TIMEOUTS = range(90, 1501, 30)  # milliseconds: silence is heard in steps of 30
_PATIENCES = [tenths / 10 for tenths in range(11)]


@dataclass(frozen=True)
class Profile:
    figures: Figures
    runs: list[Run]


def profile(
    recordings: Sequence[Recording],
    pipeline: Pipeline,
    endpointed: Pipeline | None = None,
    progress: Progress | None = None,
) -> Profile:
    """`endpointed` is the same domain and model under Kaldi's endpointer."""
    track = (progress or Progress(disable=True)).track
    intents = pipeline.understander.labels.intents
    if not any(request.is_among(intents) for r in recordings for request in r.requests):
        raise InputError("no recording is labelled with an intent of the domain; check --domain")
    for recording in recordings:  # a bad last file should not waste the run
        with open_audio(recording.audio):
            pass
    runs = [
        Run.play(pipeline, recording) for recording in track(recordings, description="Decoding")
    ]
    unrelated = [(run, r) for run in runs for r in run.recording.requests if not r.intent]
    figures: Figures = {
        "incremental": summary(outcomes(runs)),
        "unrelated": {
            "sentences": len(unrelated),
            "with_intent": sum(not run.outcome(request).accepted for run, request in unrelated),
        },
        "edits": edit_overhead(runs),
        "early_guess": early_guess(runs),
        "costs": costs(pipeline, runs),
    }
    figures["waits"] = {name: _waits(figures, name) for name in ("result", "commit")}
    if endpointed:
        played = track(recordings, description="Kaldi's endpointer")
        figures["endpointed"] = summary(outcomes([Run.play(endpointed, r) for r in played]))
    if singles := [r for r in recordings if len(r.requests) == 1 and r.requests[0].intent]:
        traces = [Trace.record(pipeline, r) for r in track(singles, description="Other policies")]
        figures["sweep"] = _sweep(traces, pipeline.policy)
    if len(singles) == figures["incremental"]["requests"]:
        # The replay chooses the quickest timeout that cuts off no more; a live run measures it.
        allowed, tried = figures["incremental"]["cut_off"], figures["sweep"]["timeouts"]
        if ms := next((t["timeout"] for t in tried if t["cut_off"] <= allowed), None):
            timed = replace(pipeline, policy=SilenceTimeout(ms / 1000))
            theirs = outcomes([Run.play(timed, r) for r in track(singles, description="Timeout")])
            figures["best_timeout"] = {"timeout": ms} | _against(outcomes(runs), theirs)
    return Profile(figures, runs)


def with_kaldis_endpointer(config: PipelineConfig) -> PipelineConfig:
    return config | {"engine": "vosk", "endpointed": True}


def outcomes(runs: Sequence[Run]) -> list[Outcome]:
    return [run.outcome(r) for run in runs for r in run.recording.requests if r.intent]


def headlines(figures: Figures) -> Iterator[str]:
    """A line for each system."""
    systems = {"incremental": figures["incremental"], "endpointed": figures.get("endpointed")}
    if best := figures.get("best_timeout"):
        systems[f"timeout of {best['timeout']} ms"] = best
    for name, system in systems.items():
        if system:
            result, commit = (
                "/".join(
                    str(system[kind][key]).replace("None", "inf") for key in ("p50", "p90", "mean")
                )
                for kind in ("result", "commit")
            )
            yield (
                "{name}: result {result_} ms, commit {commit_} ms (median/p90/mean); of {requests},"
                " {accepted} accepted, {cut_off} cut off, {with_retraction} with a retraction"
            ).format(name=name, result_=result, commit_=commit, **system)


def _waits(figures: Figures, event: str) -> Figures:
    """A mean latency, less computing, as look-ahead and the rest."""
    if (mean := figures["incremental"][event]["mean"]) is None:
        return {"look_ahead": None, "waiting": None}
    idle = max(round(mean - sum(figures["costs"]["step"].values())), 0)
    look_ahead = min(figures["costs"]["look_ahead"], idle)
    return {"look_ahead": look_ahead, "waiting": idle - look_ahead}


def _sweep(traces: Sequence[Trace], policy: Policy) -> Figures:
    def tried(policy: Policy, **setting: float) -> Figures:
        return setting | summary([trace.outcome(policy) for trace in traces])

    assert isinstance(policy, PredictivePolicy)
    return {
        "patiences": [tried(replace(policy, patience=p), patience=p) for p in _PATIENCES],
        "timeouts": [tried(SilenceTimeout(ms / 1000), timeout=ms) for ms in _TIMEOUTS],
    }


def _against(ours: Sequence[Outcome], theirs: Sequence[Outcome]) -> Figures:
    """Their figures, and both mean commit latencies over the requests that both answered."""
    pairs = [(a.commit_latency, b.commit_latency) for a, b in zip(ours, theirs, strict=True)]
    both = [pair for pair in pairs if math.isfinite(sum(pair))] or [(math.inf, math.inf)]
    means = (milliseconds(statistics.fmean(side)) for side in zip(*both, strict=True))
    return summary(theirs) | {"paired": dict(zip(("incremental", "timeout"), means, strict=True))}
