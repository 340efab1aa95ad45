"""Acceptance and latency on labelled recordings, on the audio clock.

python benchmarks/recordings.py CORPORA/barista --domain DIR [--aligner exp/acoustic/aligner]
"""

import math
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

import click
import numpy as np

import incremental_slu
from incremental_slu import Add, Commit, Event, Result, Retract
from incremental_slu.asr.features import FRAME_LENGTH, FRAME_SHIFT
from incremental_slu.pipelines.files import decode_file
from incremental_slu.recipes.acoustic.alignment import align, read_alignments
from incremental_slu.recipes.acoustic.corpus import Corpus
from incremental_slu.recipes.acoustic.inventory import PHONES
from incremental_slu.recipes.data_dir import Utterance
from incremental_slu.recipes.recordings import Recording, read_recordings

_REFERENCE_ERROR = 0.1
_Run = tuple[Recording, list[Event]]


@click.command()
@click.argument("folder", type=click.Path(path_type=Path))
@click.option("--domain", required=True)
@click.option("--asr")
@click.option("--aligner", type=click.Path(path_type=Path), help="GMMs for every word's end.")
def main(folder: Path, domain: str, asr: str | None, aligner: Path | None) -> None:
    pipeline = incremental_slu.load(domain, asr)
    runs = [(r, list(decode_file(pipeline, r.audio))) for r in read_recordings(folder)]
    accepted = [(r, events) for r, events in runs if r.accepts(events)]
    retractions = [sum(isinstance(e, Retract) for e in events) for _, events in runs]
    for title, count in {
        "accepted": len(accepted),
        "accepted, with no extra slot": sum(r.accepts(e, extra_slots=False) for r, e in runs),
        "cut off": sum(map(_is_cut_off, runs)),
        "with a retraction": sum(map(bool, retractions)),
    }.items():
        print(f"{title}: {count}/{len(runs)} = {count / len(runs):.1%}")
    print(f"retractions a request: {np.mean(retractions):.2f}")
    _print_spread("result latency", [_latency(run, Result) for run in runs])
    _print_spread("commit latency", [_latency(run, Commit) for run in runs])
    _print_spread("last word's lag", [_final_adds(e)[-1].at - r.speech_end for r, e in accepted])
    if aligner:
        _print_spread("every word's lag", list(_word_lags(accepted, aligner)))


def _is_cut_off(run: _Run) -> bool:
    recording, events = run
    commits = [event for event in events if isinstance(event, Commit) and event.intent]
    return len(commits) > 1 or any(c.at < recording.speech_end - _REFERENCE_ERROR for c in commits)


def _latency(run: _Run, kind: type[Result | Commit]) -> float:
    """A request that is missed, wrong or cut off is infinitely late."""
    recording, events = run
    if not recording.accepts(events) or _is_cut_off(run):
        return math.inf
    request = next(e.request for e in events if isinstance(e, Commit) and e.intent)
    last = [e for e in events if isinstance(e, kind) and e.request == request][-1]
    return max(last.at - recording.speech_end, 0)


def _final_adds(events: Sequence[Event]) -> list[Add]:
    """For each word of the request, the `add` that was never revoked."""
    adds: dict[int, Add] = {}
    for event in events:
        if isinstance(event, Add):
            adds[event.index] = event
        elif isinstance(event, incremental_slu.Revoke):
            del adds[event.index]
        elif isinstance(event, Commit) and event.intent:
            heard = [add for add in adds.values() if add.start < event.end]
            return heard[-len(event.text.split()) :]
    return []


def _word_lags(runs: Sequence[_Run], aligner: Path) -> Iterator[float]:
    """The reference is a forced alignment, by the recipe's GMMs, of the words that we accepted."""
    adds = [_final_adds(events) for _, events in runs]
    utterances = [
        Utterance(str(n), str(n), " ".join(add.word for add in adds[n]), recording.audio)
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
