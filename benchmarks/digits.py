"""Real people's digit strings, with pauses put between groups, against a silence timeout.

python benchmarks/digits.py DATA_DIR --work DIR [--asr NAME]

Of a Kaldi data directory, it takes the utterances that are five or more digits and nothing else.
"""

import random
import statistics
from collections import Counter
from dataclasses import replace
from pathlib import Path

import click
import numpy as np

import incremental_slu
from incremental_slu import Candidate, Commit, Pipeline
from incremental_slu.asr.units import Floats
from incremental_slu.evaluation.recordings import RATE, speech_edges
from incremental_slu.evaluation.timeouts import SilenceTimeout
from incremental_slu.pipelines.files.data_dir import read_data_dir
from incremental_slu.slu.text.numbers import code_in

_SHORTEST, _GROUP = 5, 3  # digits
_PAUSES, _RUN_ON, _TIMEOUT = (0.3, 1.2), 3.0, 1.6  # seconds


def _with_pauses(pipeline: Pipeline, samples: Floats, rng: random.Random) -> tuple[Floats, float]:
    """Returns the samples with room noise after each group and at the end, and the speech's end."""
    start, end = speech_edges(samples)
    quiet = samples[: max(round(start * RATE) - RATE // 20, RATE // 50)]
    words = pipeline.recognizer.stream().finish(samples).words
    for word in reversed(words[_GROUP - 1 : -2 : _GROUP]):
        pause = np.resize(quiet, round(rng.uniform(*_PAUSES) * RATE))
        samples, end = np.insert(samples, round(word.end * RATE), pause), end + len(pause) / RATE
    return np.concatenate([samples, np.resize(quiet, round(_RUN_ON * RATE))]), end


@click.command()
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.option("--work", required=True, type=click.Path(path_type=Path), help="Keeps the domain.")
@click.option("--asr")
def main(data: Path, work: Path, asr: str | None) -> None:
    said = ((u, code_in(u.text.lower(), "en") or "") for u in read_data_dir(data))
    strings = [(utterance, code) for utterance, code in said if len(code) >= _SHORTEST]
    if not (domain := work / "domain").exists():
        lengths = sorted({len(code) for _, code in strings})
        lines = ["intents:"]
        lines += (f"  Code{n}: {{data: [{{sentences: ['enter {{c{n}}}']}}]}}" for n in lengths)
        lines += ["lists:", *(f"  c{n}: {{digits: {n}}}" for n in lengths)]
        work.mkdir(parents=True, exist_ok=True)
        (work / "codes.yaml").write_text("\n".join(lines), "utf-8")
        incremental_slu.train(work / "codes.yaml", domain)
    ours, rng = incremental_slu.load(domain, asr), random.Random(0)
    audio = [_with_pauses(ours, utterance.samples(RATE), rng) for utterance, _ in strings]
    for name, pipeline in (
        ("ours", ours),
        ("timeout", replace(ours, policy=SilenceTimeout(_TIMEOUT))),
    ):
        counts, waits = Counter[str](), []
        for (_, code), (samples, end) in zip(strings, audio, strict=True):
            (session := pipeline.session()).expect(Candidate(f"Code{len(code)}", [], []))
            commits = [event for event in session.feed(samples) if isinstance(event, Commit)]
            values = [slot.value for commit in commits for slot in commit.slots]
            counts["right" if values == [code] else "wrong" if values else "refused"] += 1
            counts["cut off"] += any(commit.at < end - 0.1 for commit in commits)
            waits += [commits[-1].at - end] if values == [code] else []
        wait = statistics.median(waits)
        print(f"{name}, of {len(strings)}: {dict(counts)}; median wait {wait:.2f} s")


if __name__ == "__main__":
    main()
