"""What Kaldi's own programs make of our model and graph, to hold our engine against."""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import kaldiio
import numpy as np
import soundfile

from incremental_slu.asr.features import Floats
from incremental_slu.asr.graph import Graph
from incremental_slu.asr.model import AcousticModel
from incremental_slu.asr.network import SUBSAMPLING
from incremental_slu.asr.search import BEAM, MAX_ACTIVE
from incremental_slu.recipes.kaldi import run_kaldi


def kaldi_outputs(
    model: AcousticModel, recordings: Sequence[Floats]
) -> list[tuple[Floats, Floats]]:
    """Each recording's features from `compute-fbank-feats`, and `nnet3-compute`'s on those."""
    with _workspace(model, recordings) as work:
        run_kaldi(
            "compute-fbank-feats --config=conf/fbank.conf scp:wav.scp ark:features"
            f" && nnet3-compute --use-gpu=no --frame-subsampling-factor={SUBSAMPLING}"
            " --frames-per-chunk=600 final.mdl ark:features ark:outputs",
            work,
        )
        features, outputs = (
            [np.array(matrix) for _, matrix in kaldiio.load_ark(str(work / name))]
            for name in ("features", "outputs")
        )
    return list(zip(features, outputs, strict=True))


def kaldi_words(model: AcousticModel, graph: Graph, recordings: Sequence[Floats]) -> list[str]:
    """What `online2-wav-nnet3-latgen-faster` hears in each recording, at our beam."""
    with _workspace(model, recordings) as work:
        graph.fst.write(str(work / "HCLG.fst"))
        (work / "spk2utt").write_text("".join(f"{n} {n}\n" for n in range(len(recordings))))
        run_kaldi(
            f"online2-wav-nnet3-latgen-faster --config=conf/online.conf --beam={BEAM}"
            f" --max-active={MAX_ACTIVE} --lattice-beam=2 final.mdl HCLG.fst ark:spk2utt"
            " scp:wav.scp ark:- | lattice-best-path ark:- ark,t:words",
            work,
        )
        rows = {key: ids for key, *ids in map(str.split, (work / "words").read_text().splitlines())}
    return [" ".join(graph.words[int(i)] for i in rows[str(n)]) for n in range(len(recordings))]


@contextmanager
def _workspace(model: AcousticModel, recordings: Sequence[Floats]) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as temporary:
        work = Path(temporary)
        for name in ("final.mdl", "conf"):
            (work / name).symlink_to(model.folder.resolve() / name)
        for n, samples in enumerate(recordings):
            soundfile.write(work / f"{n}.wav", samples, model.features.sample_frequency, "PCM_16")
        (work / "wav.scp").write_text("".join(f"{n} {n}.wav\n" for n in range(len(recordings))))
        yield work
