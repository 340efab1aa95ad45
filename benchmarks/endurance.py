"""One session for hours: its memory, its cost a step, and whether its clock drifts.

python benchmarks/endurance.py DATA [--domain DIR] [--minutes 600] [--no-pauses]

DATA is a folder of labelled recordings. They are played over and over, at 44.1 kHz.
"""

import os
import tempfile
import time
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import click
import numpy as np
import psutil
import soundfile

import incremental_slu
from incremental_slu.asr.units import STEP
from incremental_slu.evaluation.recordings import read_recordings
from incremental_slu.pipelines.files.clips import Clip

RATE = 44100
_BLOCK = round(STEP * RATE)
_MINUTE = round(60 / STEP)  # steps, and the length of the loop
_REPORTS = 10


@click.command()
@click.argument("data", type=click.Path(path_type=Path))
@click.option("--domain", default="atis")
@click.option("--minutes", default=600)
@click.option("--no-pauses", is_flag=True, help="Cut out all but the speech.")
def main(data: Path, domain: str, minutes: int, no_pauses: bool) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["INCREMENTAL_SLU_CACHE"] = scratch  # a first start, which takes most memory
        _write_minute(data, loop := Path(scratch) / "minute.wav", no_pauses)
        session = incremental_slu.load(domain).session(RATE)
        costs, sizes, ends = [], [], []
        for minute in range(minutes):
            begun = time.process_time()
            events = [e for block in soundfile.blocks(loop, _BLOCK) for e in session.feed(block)]
            costs.append((time.process_time() - begun) / _MINUTE)
            sizes.append(psutil.Process().memory_info().rss / 10**6)
            commits = (event for event in events if isinstance(event, incremental_slu.Commit))
            ends.append([round(commit.end - 60 * minute, 3) for commit in commits])
    print(f"resident MB: {sizes[0]:.1f} after one minute, {max(sizes):.1f} at most")
    medians = map(np.median, np.array_split(costs, min(_REPORTS, minutes)))
    print("median ms a step, in each tenth:", *(f"{1000 * median:.2f}" for median in medians))
    print(f"{sum(own == ends[1] for own in ends[1:])} of the {minutes - 1} later minutes have")
    print(f"  the second one's {len(ends[1])} commits, ending at the same millisecond")


def _write_minute(data: Path, path: Path, no_pauses: bool) -> None:
    def blocks() -> Iterator[np.ndarray]:
        while True:
            for recording in read_recordings(data):
                span = recording.requests[0].speech_start, recording.requests[-1].speech_end
                samples = Clip(recording.audio, *(span if no_pauses else ())).samples(RATE)
                yield from samples[: len(samples) // _BLOCK * _BLOCK].reshape(-1, _BLOCK)

    with soundfile.SoundFile(path, "w", RATE, 1) as file:
        for block in islice(blocks(), _MINUTE):
            file.write(block)


if __name__ == "__main__":
    main()
