"""Our engine against Kaldi's programs, which must be on PATH.

python benchmarks/kaldi_parity.py CORPORA/barista --domain DIR
"""

from pathlib import Path

import click
import numpy as np

import incremental_slu
from incremental_slu.asr.graph.source import GraphSource
from incremental_slu.asr.nnet3.network import NetworkStream, load_network
from incremental_slu.evaluation.recordings import read_recordings
from incremental_slu.pipelines.domain import find_domain
from incremental_slu.pipelines.events import standing_words
from incremental_slu.pipelines.files.clips import Clip
from incremental_slu.pipelines.files.streaming import decode_file
from incremental_slu.recipes.kaldi_reference import kaldi_outputs, kaldi_words


@click.command()
@click.argument("folder", type=click.Path(path_type=Path))
@click.option("--domain", required=True)
@click.option("--asr")
def main(folder: Path, domain: str, asr: str | None) -> None:
    pipeline = incremental_slu.load(domain, asr)
    model = pipeline.recognizer.model
    paths = [recording.audio for recording in read_recordings(folder)]
    recordings = [Clip(path).samples(model.sample_rate) for path in paths]

    reference = kaldi_outputs(model, recordings)
    for name, network in ("fp32", load_network(model, int8=False)), ("int8", load_network(model)):
        errors = []
        for kaldi in reference:
            stream = NetworkStream(network)
            stream.ivector = kaldi.ivectors[-1]
            errors.append(np.ravel(stream.accept(kaldi.inputs) + stream.finish() - kaldi.outputs))
        error = np.concatenate(errors)
        print(f"{name} - nnet3-compute: largest {abs(error).max():.2g}, RMS {error.std():.2g}")

    source = GraphSource(model, find_domain(domain))
    same = 0
    for path, theirs in zip(paths, kaldi_words(source, recordings), strict=True):
        words = standing_words(decode_file(pipeline, path))
        if (ours := " ".join(add.word for add in words)) == theirs:
            same += 1
        else:
            print(f"{path.name}\n  ours:  {ours}\n  Kaldi: {theirs}")
    print(f"same words as online2: {same}/{len(paths)} = {same / len(paths):.1%}")


if __name__ == "__main__":
    main()
