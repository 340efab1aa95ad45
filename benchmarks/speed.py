"""On one core: the time to the first event, and that of each 30 ms feed.

python benchmarks/speed.py [--domain atis] [AUDIO...]
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import click
import numpy as np
import soundfile
import soxr

import incremental_slu
from incremental_slu.asr.units import STEP, Floats

_EXAMPLE = Path(__file__).parents[1] / "examples" / "two_requests.wav"


@click.command()
@click.argument("audio", nargs=-1, type=click.Path(path_type=Path))
@click.option("--domain", default="atis")
def main(audio: tuple[Path, ...], domain: str) -> None:
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    audio = audio or (_EXAMPLE,)
    with tempfile.TemporaryDirectory() as cache:
        os.environ["INCREMENTAL_SLU_CACHE"] = cache
        starts = [_first_event(audio[0], domain) for _ in range(6)]
        print(f"decode wav, to the first event: first run {starts[0]:.2f} s", end=", ")
        print(f"warm {statistics.median(starts[1:]):.2f} s (median of 5)")
        pipeline = incremental_slu.load(domain)

    recordings = [soundfile.read(path, dtype="float32") for path in audio]
    for rate in (16000, 48000):
        resampled = [soxr.resample(samples, own, rate) for samples, own in recordings]
        steps = np.concatenate([_feed_times(pipeline.session(rate), x, rate) for x in resampled])
        p50, p99, worst = 1000 * np.percentile(steps, (50, 99, 100))
        print(f"{len(steps) * STEP:.0f} s at {rate} Hz: real-time factor {steps.mean() / STEP:.4f}")
        print(f"  a 30 ms feed, p50/p99/max: {p50:.2f} / {p99:.2f} / {worst:.2f} ms")


def _first_event(audio: Path, domain: str) -> float:
    command = ["-m", "incremental_slu", "decode", "wav", "--json", "--domain", domain, str(audio)]
    begun = time.perf_counter()
    with subprocess.Popen([sys.executable, *command], stdout=subprocess.PIPE) as process:
        assert process.stdout
        if not process.stdout.readline():
            raise click.ClickException(f"{audio} gave no event")
        elapsed = time.perf_counter() - begun
        process.stdout.read()
    return elapsed


def _feed_times(session: incremental_slu.Session, samples: Floats, rate: int) -> np.ndarray:
    size, times = round(STEP * rate), []
    for start in range(0, len(samples), size):
        begun = time.perf_counter()
        session.feed(samples[start : start + size])
        times.append(time.perf_counter() - begun)
    return np.array(times)


if __name__ == "__main__":
    main()
