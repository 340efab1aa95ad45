"""Pipecat's turn detector as a baseline: it decides when, and our session what.

Pipecat holds libraries at versions older than this package needs, so it has its own environment.
"""

import json
import math
import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from incremental_slu.asr.audio.pcm import to_pcm
from incremental_slu.asr.audio.resampler import Resampler
from incremental_slu.errors import InputError
from incremental_slu.evaluation.recordings import RATE, Recording
from incremental_slu.evaluation.runs import Run, TurnEnd
from incremental_slu.evaluation.timeouts import SilenceTimeout
from incremental_slu.pipelines.pipeline import Pipeline

_WORKER = Path(__file__).with_name("pipecat_worker.py")


def play_with_pipecat(
    python: Path, pipeline: Pipeline, recordings: Sequence[Recording]
) -> list[Run]:
    """Plays each recording through a session that is finished where Pipecat ends a turn."""
    passive = replace(pipeline, policy=SilenceTimeout(math.inf))
    found = zip(recordings, _turn_ends(python, recordings), strict=True)
    return [Run.play(passive, recording, ends) for recording, ends in found]


def _turn_ends(python: Path, recordings: Sequence[Recording]) -> list[list[TurnEnd]]:
    with tempfile.TemporaryDirectory() as scratch:
        for number, recording in enumerate(recordings):
            samples, rate = recording.read()
            Path(scratch, str(number)).write_bytes(to_pcm(Resampler(rate, RATE).finish(samples)))
        # -P keeps this folder, and so this module, from hiding the real Pipecat.
        command = [str(python.absolute()), "-P", str(_WORKER), *map(str, range(len(recordings)))]
        done = subprocess.run(command, cwd=scratch, capture_output=True, text=True, check=False)
    if done.returncode:
        cause = done.stderr.strip().rpartition("\n")[2]
        raise InputError(f"{python}: it could not run Pipecat's detector: {cause}")
    return [[TurnEnd(*end) for end in own] for own in json.loads(done.stdout)]
