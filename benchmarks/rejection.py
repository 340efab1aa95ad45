"""How often unrelated sentences are given an intent, and what rejecting them costs.

python benchmarks/rejection.py KALDI_DATA_DIR [--domain atis] [--every N] [--requests DATA]
"""

import shutil
import tempfile
from dataclasses import replace
from pathlib import Path
from unittest import mock

import click
import numpy as np

import incremental_slu
from incremental_slu.asr.engines.recognizer import load_recognizer
from incremental_slu.asr.lm.language import Language
from incremental_slu.asr.lm.lexicon import Lexicon
from incremental_slu.evaluation.metrics import accepts
from incremental_slu.evaluation.profile import outcomes
from incremental_slu.evaluation.recordings import read_recordings
from incremental_slu.evaluation.runs import Run
from incremental_slu.pipelines.domain import find_domain
from incremental_slu.pipelines.files.data_dir import read_data_dir
from incremental_slu.slu.crf import Scores
from incremental_slu.slu.understander import Understander


class _Credulous(Understander):
    def _likeliest(self, logits: Scores) -> tuple[int, float]:
        return super()._likeliest(np.r_[logits.min() - 1, logits[1:]])


@click.command()
@click.argument("unrelated", type=click.Path(path_type=Path))
@click.option("--domain", default="atis")
@click.option("--asr")
@click.option("--every", default=1, help="Use every Nth sentence.")
@click.option("--requests", type=click.Path(path_type=Path), help="Labelled recordings.")
@click.option("--rate", default=16000)
def main(
    unrelated: Path, domain: str, asr: str | None, every: int, requests: Path | None, rate: int
) -> None:
    pipeline = incremental_slu.load(domain, asr)
    sentences, fooled = read_data_dir(unrelated)[::every], 0
    for sentence in sentences:
        session = pipeline.session(rate)
        events = session.feed(sentence.samples(rate)) + session.finish()
        commits = [e for e in events if isinstance(e, incremental_slu.Commit) and e.intent]
        fooled += bool(commits)
        for commit in commits:
            print(f"  {commit.intent} ({commit.confidence:.0%}): {commit.text}")
    print(f"given an intent: {fooled}/{len(sentences)} = {fooled / len(sentences):.1%}")
    if requests:
        recordings, closed = read_recordings(requests), _without_rejection(pipeline, domain)
        with_it = sum(o.accepted for o in outcomes([Run.play(pipeline, r) for r in recordings]))
        # With no null intent, each stray noise is a second request. Any right commit counts here.
        without = sum(
            any(accepts(request, [commit]) for commit in run.commits(request))
            for run in (Run.play(closed, recording) for recording in recordings)
            for request in run.recording.requests
        )
        print(f"of {len(recordings)}, accepted: {with_it} with rejection, {without} without")


def _without_rejection(pipeline: incremental_slu.Pipeline, domain: str) -> incremental_slu.Pipeline:
    """No common words, no phone loop, and no null intent."""
    folder = find_domain(domain)
    with tempfile.TemporaryDirectory() as scratch, mock.patch.object(Lexicon, "add_phone_loop"):
        closed = shutil.copytree(folder, Path(scratch) / "domain")
        replace(Language.read(folder), common_words=[]).write(closed)
        recognizer = load_recognizer(pipeline.recognizer.model.folder, closed)
    return replace(pipeline, recognizer=recognizer, understander=_Credulous(folder))


if __name__ == "__main__":
    main()
