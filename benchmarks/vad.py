"""The VAD on held-out sentences, against a GMM's forced alignment.

python benchmarks/vad.py KALDI_DATA_DIR --aligner exp/acoustic/aligner
"""

import tempfile
from pathlib import Path

import click
import numpy as np

from incremental_slu.asr.audio.vad import FEATURES, VOICE_STEPS, VadStream
from incremental_slu.asr.units import FRAME_SHIFT, STEP
from incremental_slu.evaluation.runs import blocks
from incremental_slu.pipelines.files.data_dir import read_data_dir
from incremental_slu.recipes.acoustic.alignment import align, read_alignments
from incremental_slu.recipes.acoustic.corpus import Corpus
from incremental_slu.recipes.acoustic.inventory import PHONES

_JUDGED_AFTER = VOICE_STEPS * STEP


@click.command()
@click.argument("data", type=click.Path(path_type=Path))
@click.option("--aligner", required=True, type=click.Path(path_type=Path))
def main(data: Path, aligner: Path) -> None:
    utterances, rate = read_data_dir(data), FEATURES.sample_frequency
    with tempfile.TemporaryDirectory() as scratch:
        align(
            corpus := Corpus.compute(utterances, 1), aligner, 1, output := Path(scratch) / "phones"
        )
        alignments = read_alignments(output)
    by_name = {utterance.name: utterance for utterance in utterances}
    errors: list[float] = []
    ends: list[float] = []
    pauses: list[float] = []
    for number, alignment in alignments.items():
        stream = VadStream(rate)
        heard = [
            stream.accept(block)
            for block, _ in blocks(by_name[corpus.names[number]].samples(rate), rate)
        ]
        phones, lengths = alignment[:, 0], alignment[:, 1] * FRAME_SHIFT
        for n in np.flatnonzero((phones == PHONES.silence) & (lengths > _JUDGED_AFTER + STEP)):
            start = lengths[:n].sum()
            if n and (step := round((start + _JUDGED_AFTER) / STEP) - 1) < len(heard):
                errors.append((step + 1) * STEP - heard[step].silence - start)
                (ends if n == len(phones) - 1 else pauses).append(heard[step].finished)
    low, median, high = 1000 * np.percentile(errors, (10, 50, 90))
    print(f"{len(errors)} silences, late by p10/p50/p90: {low:.0f} / {median:.0f} / {high:.0f} ms")
    area = np.greater.outer(ends, pauses).mean()
    print(f"{len(ends)} ends against {len(pauses)} pauses: area under the ROC curve {area:.2f}")
    print(f"mean evidence: {np.mean(ends):+.2f} nats at ends, {np.mean(pauses):+.2f} in pauses")


if __name__ == "__main__":
    main()
