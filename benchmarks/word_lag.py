"""How long after its end a word has its place in the partial for good, on the audio clock.

python benchmarks/word_lag.py CORPORA/barista --domain DIR [--aligner exp/acoustic/aligner]
"""

import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

import click
import numpy as np

import incremental_slu
from incremental_slu import Add
from incremental_slu.asr.units import FRAME_LENGTH, FRAME_SHIFT
from incremental_slu.evaluation.metrics import accepts
from incremental_slu.evaluation.recordings import Recording, read_recordings
from incremental_slu.evaluation.runs import Run
from incremental_slu.pipelines.events import standing_words
from incremental_slu.pipelines.files.data_dir import Utterance
from incremental_slu.recipes.acoustic.alignment import align, read_alignments
from incremental_slu.recipes.acoustic.corpus import Corpus
from incremental_slu.recipes.acoustic.inventory import PHONES


@click.command()
@click.argument("folder", type=click.Path(path_type=Path))
@click.option("--domain", required=True)
@click.option("--asr")
@click.option("--aligner", type=click.Path(path_type=Path), help="GMMs for every word's end.")
def main(folder: Path, domain: str, asr: str | None, aligner: Path | None) -> None:
    pipeline, recordings = incremental_slu.load(domain, asr), read_recordings(folder)
    accepted = []
    for recording in recordings:
        run, (request,) = Run.play(pipeline, recording), recording.requests
        if accepts(request, commits := run.commits(request)):
            commit = next(commit for commit in commits if commit.intent)
            heard = [add for add in standing_words(run.events) if add.start < commit.end]
            accepted.append((recording, heard[-len(commit.text.split()) :]))
    _print_spread("last word's lag", [a[-1].at - r.requests[0].speech_end for r, a in accepted])
    if aligner:
        _print_spread("every word's lag", list(_word_lags(accepted, aligner)))


def _word_lags(runs: Sequence[tuple[Recording, list[Add]]], aligner: Path) -> Iterator[float]:
    """The reference is a forced alignment, by the recipe's GMMs, of the words that we accepted."""
    adds = [words for _, words in runs]
    utterances = [
        Utterance(
            recording.audio,
            name=f"{n:06}",
            speaker=f"{n:06}",
            text=" ".join(add.word for add in adds[n]),
        )
        for n, (recording, _) in enumerate(runs)
    ]
    with tempfile.TemporaryDirectory() as scratch:
        align(Corpus.compute(utterances, 1), aligner, 1, output := Path(scratch) / "phones")
        alignments = read_alignments(output)
    for n, alignment in alignments.items():
        edges = alignment[:, 1].cumsum() * FRAME_SHIFT + (FRAME_LENGTH - FRAME_SHIFT) / 2
        ends = edges[np.isin(alignment[:, 0], list(PHONES.word_endings))]
        if len(ends) == len(adds[n]):  # else it has a word that the dictionary lacks
            yield from (add.at - end for add, end in zip(adds[n], ends, strict=True))


def _print_spread(title: str, seconds: Sequence[float]) -> None:
    low, median, high = 1000 * np.percentile(seconds, (10, 50, 90), method="nearest")
    print(f"{title}, p10/p50/p90 of {len(seconds)}: {low:.0f} / {median:.0f} / {high:.0f} ms")


if __name__ == "__main__":
    main()
