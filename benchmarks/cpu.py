"""The CPU that a step of 30 ms costs: in live speech, in a quiet room, and in a file.

python benchmarks/cpu.py --domain DIR AUDIO...

It uses only what every version has, so that two can be run by turns. The audio is at 16 kHz.
"""

import time
from pathlib import Path

import click
import numpy as np
import soundfile

import incremental_slu

_STEP, _QUIET, _WHOLE = 480, 60 * 16000, 2**31  # samples
_RUNS = 3


@click.command()
@click.argument("audio", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--domain", default="atis")
def main(audio: tuple[Path, ...], domain: str) -> None:
    pipeline = incremental_slu.load(domain)
    speech = [soundfile.read(path, dtype="int16")[0] for path in audio]
    room = [np.random.default_rng(0).normal(0, 20, _QUIET).astype(np.int16)]
    for name, recordings, size in (
        ("live", speech, _STEP),
        ("quiet", room, _STEP),
        ("file", speech, _WHOLE),
    ):
        times = []
        for _ in range(_RUNS):
            begun = time.process_time()
            for samples in recordings:
                session = pipeline.session()
                for start in range(0, len(samples), size):
                    session.feed(samples[start : start + size])
                session.finish()
            times.append(time.process_time() - begun)
        print(f"{name}: {1e6 * min(times) * _STEP / sum(map(len, recordings)):.0f} µs a step")


if __name__ == "__main__":
    main()
