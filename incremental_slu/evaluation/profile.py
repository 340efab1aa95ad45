"""Measures a pipeline and its baselines on the same recordings."""

import math
import statistics
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import chain
from pathlib import Path

from rich.progress import Progress

from incremental_slu.errors import InputError
from incremental_slu.evaluation.figures import costs, early_guess, edit_overhead
from incremental_slu.evaluation.metrics import Figures, Outcome, is_among, milliseconds, summary
from incremental_slu.evaluation.pipecat import play_with_pipecat
from incremental_slu.evaluation.recordings import Recording
from incremental_slu.evaluation.runs import Run
from incremental_slu.evaluation.timeouts import SilenceTimeout, tune_timeouts
from incremental_slu.pipelines.files.containers import open_audio
from incremental_slu.pipelines.pipeline import Pipeline, PipelineConfig
from incremental_slu.pipelines.policy import Policy, PredictivePolicy

_PATIENCES = (0.0, 0.25, 0.5, 0.75, 1.0)


@dataclass(frozen=True)
class Profile:
    figures: Figures
    runs: list[Run]


def profile(
    recordings: Sequence[Recording],
    pipeline: Pipeline,
    endpointed: Pipeline | None = None,
    progress: Progress | None = None,
    pipecat: Path | None = None,
) -> Profile:
    """Measures `pipeline`. `endpointed` is the same domain and model under Kaldi's endpointer.

    `pipecat` is the Python of an environment that has Pipecat.
    """
    track = (progress := progress or Progress(disable=True)).track
    intents = pipeline.understander.labels.intents
    if not any(is_among(request, intents) for r in recordings for request in r.requests):
        raise InputError("no recording is labelled with an intent of the domain; check --domain")
    for recording in recordings:  # a bad last file should not waste the run
        with open_audio(recording.audio):
            pass
    detected = play_with_pipecat(pipecat, pipeline, recordings) if pipecat else []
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
    if detected:
        figures["pipecat"] = summary(outcomes(detected))
    sweep = _Sweep(pipeline, runs, progress)
    if len(recordings) > 1:
        figures["best_timeout"] = sweep.best_timeout()
    figures["sweep"] = sweep.curves()
    return Profile(figures, runs)


def with_kaldis_endpointer(config: PipelineConfig) -> PipelineConfig:
    return config | {"engine": "vosk", "endpointed": True}


def outcomes(runs: Sequence[Run]) -> list[Outcome]:
    return [run.outcome(r) for run in runs for r in run.recording.requests if r.intent]


def headlines(figures: Figures) -> Iterator[str]:
    """Yields a line of figures for each system."""
    systems = {name: figures.get(name) for name in ("incremental", "endpointed", "pipecat")}
    if best := figures.get("best_timeout"):
        systems[f"timeout of {best['timeout']} ms"] = best
        systems["the same, with an early result"] = best["with_early_result"]
    for name, system in systems.items():
        if system:
            result, commit = (
                "/".join(
                    str(system[kind][key]).replace("None", "inf") for key in ("p50", "p90", "mean")
                )
                for kind in ("result", "commit")
            )
            yield (
                "{name}: commit {commit_} ms, result {result_} ms (median/p90/mean); of {requests},"
                " {accepted} accepted, {wrong_actions} done wrongly, {cut_off} cut off,"
                " {with_retraction} with a retraction"
            ).format(name=name, result_=result, commit_=commit, **system)


def _waits(figures: Figures, event: str) -> Figures:
    """Splits a mean latency, less computing, into look-ahead and waiting."""
    if (mean := figures["incremental"][event]["mean"]) is None:
        return {"look_ahead": None, "waiting": None}
    idle = max(round(mean - sum(figures["costs"]["step"].values())), 0)
    look_ahead = min(figures["costs"]["look_ahead"], idle)
    return {"look_ahead": look_ahead, "waiting": idle - look_ahead}


class _Sweep:
    """Plays the recordings again under other policies, each through a real session."""

    def __init__(self, pipeline: Pipeline, runs: Sequence[Run], progress: Progress) -> None:
        self._pipeline, self._runs, self._progress = pipeline, runs, progress
        self._played = {pipeline.policy: [outcomes([run]) for run in runs]}

    def best_timeout(self) -> Figures:
        """Returns the figures of the tuned timeout, without an early result and with one."""
        ours = self._pipeline.policy
        tuned = tune_timeouts(
            cache(lambda ms: self._cut_offs(SilenceTimeout(ms / 1000))), self._cut_offs(ours)
        )
        plain = [o for n, ms in enumerate(tuned) for o in self._all(SilenceTimeout(ms / 1000))[n]]
        early = self._play([SilenceTimeout(ms / 1000, early_result=True) for ms in tuned])
        return {
            "timeout": statistics.mode(tuned),
            **_against(outcomes(self._runs), plain),
            "with_early_result": summary([*chain(*early)]),
        }

    def curves(self) -> Figures:
        """Returns the figures of each patience, and of each timeout that tuning has tried."""

        def figures(policy: Policy) -> Figures:
            return summary([*chain(*self._all(policy))])

        ours = self._pipeline.policy
        assert isinstance(ours, PredictivePolicy)
        tried = sorted(p.timeout for p in self._played if isinstance(p, SilenceTimeout))
        return {
            "patiences": [{"patience": p} | figures(replace(ours, patience=p)) for p in _PATIENCES],
            "timeouts": [{"timeout": milliseconds(t)} | figures(SilenceTimeout(t)) for t in tried],
        }

    def _cut_offs(self, policy: Policy) -> list[int]:
        return [sum(outcome.cut_off for outcome in own) for own in self._all(policy)]

    def _all(self, policy: Policy) -> list[list[Outcome]]:
        if policy not in self._played:
            self._played[policy] = self._play([policy] * len(self._runs))
        return self._played[policy]

    def _play(self, policies: Sequence[Policy]) -> list[list[Outcome]]:
        """Returns the outcomes of each recording, under a policy of its own."""
        shown = self._progress.track(policies, description=str(policies[0]))
        return [
            outcomes([Run.play(replace(self._pipeline, policy=policy), run.recording)])
            for policy, run in zip(shown, self._runs, strict=True)
        ]


def _against(ours: Sequence[Outcome], theirs: Sequence[Outcome]) -> Figures:
    """Returns their figures, and both mean commit latencies over the requests both answered."""
    pairs = [(a.commit_latency, b.commit_latency) for a, b in zip(ours, theirs, strict=True)]
    both = [pair for pair in pairs if math.isfinite(sum(pair))] or [(math.inf, math.inf)]
    means = (milliseconds(statistics.fmean(side)) for side in zip(*both, strict=True))
    return summary(theirs) | {"paired": dict(zip(("incremental", "timeout"), means, strict=True))}
