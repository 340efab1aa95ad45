"""Figures of incremental behaviour: edit overhead, early guesses, and the cost of a step."""

import cProfile
import math
from collections.abc import Callable, Sequence

import numpy as np

from incremental_slu.asr.audio.features import FeatureStream
from incremental_slu.asr.audio.ivectors import IvectorStream
from incremental_slu.asr.audio.samples import AudioBlocks
from incremental_slu.asr.audio.vad import VadStream
from incremental_slu.asr.engines.search import Search
from incremental_slu.asr.engines.vosk.engine import VoskStream
from incremental_slu.asr.nnet3.network import NetworkStream
from incremental_slu.asr.units import STEP, Seconds
from incremental_slu.evaluation.metrics import Figures, is_among, milliseconds
from incremental_slu.evaluation.runs import Run, blocks
from incremental_slu.pipelines.confidence import WordConfidence
from incremental_slu.pipelines.endpointer import Endpointer
from incremental_slu.pipelines.events import Add, Guess, Revoke
from incremental_slu.pipelines.pipeline import Pipeline
from incremental_slu.pipelines.tracker import Tracker

_PROFILED_SECONDS = 60
# Each part's entry, from inside `Session.feed`. The VAD may compute features of its own.
_PARTS: dict[str, list[Callable[..., object]]] = {
    "resampling": [AudioBlocks.push, AudioBlocks.pull],
    "features": [FeatureStream.accept, IvectorStream.accept],
    "network": [NetworkStream.accept],
    "search": [Search.advance, Search.best_path, VoskStream.accept],
    "VAD": [VadStream.hear, VadStream.read],
    "understanding": [
        Tracker.hear,
        Tracker.commit_overtaken,
        Tracker._result,
        Endpointer.evidence,
        WordConfidence.prepare,
    ],
}


def edit_overhead(runs: Sequence[Run]) -> Figures:
    """The share of adds and revokes that a recognizer right the first time would not have made."""
    adds, revokes = (sum(isinstance(e, k) for r in runs for e in r.events) for k in (Add, Revoke))
    return {"adds": adds, "revokes": revokes, "overhead": 2 * revokes / max(adds + revokes, 1)}


def early_guess(runs: Sequence[Run]) -> Figures:
    """How many requests' guessed intent is right, and stays so, by each tenth of their speech."""
    shares, leads = [], []
    for run in runs:
        for request in (request for request in run.recording.requests if request.intent):
            numbers, since = {commit.request for commit in run.commits(request)}, math.inf
            for event in run.events:
                if isinstance(event, Guess) and event.request in numbers:
                    since = min(since, event.at) if is_among(request, [event.intent]) else math.inf
            shares.append(
                (since - request.speech_start) / (request.speech_end - request.speech_start)
            )
            leads.append(request.speech_end - since)
    return {
        "right_by_tenth": [float(np.mean(np.array(shares) <= n / 10)) for n in range(1, 11)],
        "median_lead": milliseconds(sorted(leads)[len(leads) // 2]),
    }


def costs(pipeline: Pipeline, runs: Sequence[Run]) -> Figures:
    """The look-ahead, and the computing time of a step, shared out as a profiler finds it."""
    rate = pipeline.recognizer.model.sample_rate
    stream = pipeline.recognizer.stream()
    lags = [
        at - stream.accept(block).end for block, at in blocks(np.zeros(3 * rate, np.float32), rate)
    ]
    profiler = cProfile.Profile()
    left: Seconds = _PROFILED_SECONDS
    for run in runs:
        samples, rate = run.recording.read()
        session = pipeline.session(rate)
        for block, _ in blocks(samples[: round(left * rate)], rate):
            profiler.runcall(session.feed, block)
        if (left := left - run.seconds) <= 0:
            break
    entries = {entry.code: entry for entry in profiler.getstats()}

    def spent(function: Callable[..., object]) -> Seconds:
        return entries[function.__code__].totaltime if function.__code__ in entries else 0.0

    parts = {name: sum(map(spent, functions)) for name, functions in _PARTS.items()}
    inside = entries[VadStream.hear.__code__].calls or ()
    parts["features"] -= sum(c.totaltime for c in inside if c.code is FeatureStream.accept.__code__)
    factor = sum(run.computing for run in runs) / sum(run.seconds for run in runs)
    return {
        "look_ahead": milliseconds(lags[-2]),
        "real_time_factor": factor,
        "step": {name: 1000 * STEP * factor * x / sum(parts.values()) for name, x in parts.items()},
    }
