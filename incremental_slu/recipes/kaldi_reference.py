"""Reference outputs from Kaldi's own programs, to compare our engine with.

Kaldi's dither is random, so it is turned off here.
"""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import kaldiio
import numpy as np
import soundfile

from incremental_slu.asr.graph.source import GraphSource
from incremental_slu.asr.kaldi.config import read_config, write_config
from incremental_slu.asr.kaldi.model import AcousticModel
from incremental_slu.asr.lm.vocabulary import plain_word
from incremental_slu.asr.units import SUBSAMPLING, Floats
from incremental_slu.recipes.kaldi import run_kaldi

_EXTRACTOR = {
    "splice-config": "ivector/splice.conf",
    "cmvn-config": "ivector/online_cmvn.conf",
    "lda-matrix": "ivector/final.mat",
    "global-cmvn-stats": "ivector/global_cmvn.stats",
    "diag-ubm": "ivector/final.dubm",
    "ivector-extractor": "ivector/final.ie",
    "max-count": 100,
}


@dataclass(frozen=True)
class KaldiOutputs:
    """Kaldi's features, i-vectors and network outputs for one recording."""

    features: Floats  # from `compute-fbank-feats` or `compute-mfcc-feats`
    inputs: Floats  # the same, after `apply-cmvn-online` if the network wants that
    ivectors: Floats  # from `ivector-extract-online2`; one empty row if there are none
    outputs: Floats  # from `nnet3-compute`, on the inputs and the last i-vector


def kaldi_outputs(model: AcousticModel, recordings: Sequence[Floats]) -> list[KaldiOutputs]:
    """Runs Kaldi's front end and network on recordings that are at the model's rate."""
    kind, given = _feature_kind(model), ""
    with _workspace(model, recordings) as work:

        def run(command: str, output: str) -> list[Floats]:
            run_kaldi(f"{command} ark:{output}", work)
            return [np.array(matrix) for _, matrix in kaldiio.load_ark(str(work / output))]

        command = f"compute-{kind}-feats --config=conf/{kind}.conf scp:wav.scp"
        features = run(command, "features")
        normalise = "apply-cmvn-online am/global_cmvn.stats" if model.cmvn else "copy-feats"
        inputs = run(f"{normalise} ark:features", "inputs")
        ivectors: list[Floats] = [np.zeros((1, 0), np.float32)] * len(recordings)
        if model.extractor:
            command = "ivector-extract-online2 --config=ivector.conf ark:spk2utt ark:features"
            ivectors = run(command, "ivectors")
            kaldiio.save_ark(str(work / "last"), {str(n): v[-1] for n, v in enumerate(ivectors)})
            given = "--ivectors=ark:last"
        outputs = run(
            f"nnet3-compute --use-gpu=no --use-priors --frame-subsampling-factor={SUBSAMPLING}"
            f" --frames-per-chunk=600 {given} am/final.mdl ark:inputs",
            "outputs",
        )
    return list(map(KaldiOutputs, features, inputs, ivectors, outputs, strict=False))


def kaldi_weighted_ivector(model: AcousticModel, features: Floats, weights: Floats) -> Floats:
    """Returns the last i-vector of `ivector-extract-online2`, given a weight for each frame."""
    with _workspace(model, [np.zeros(0, np.float32)]) as work:
        for name, array in (("features", features), ("weights", weights)):
            kaldiio.save_ark(str(work / name), {"0": array})
        run_kaldi(
            "ivector-extract-online2 --config=ivector.conf --frame-weights-rspecifier=ark:weights"
            " ark:spk2utt ark:features ark:ivectors",
            work,
        )
        return np.array(dict(kaldiio.load_ark(str(work / "ivectors")))["0"][-1])


def kaldi_words(source: GraphSource, recordings: Sequence[Floats]) -> list[str]:
    """Returns each recording's 1-best from `online2-wav-nnet3-latgen-faster`, at our beams."""
    model, (fst, words) = source.model, source.build()
    kind = _feature_kind(model)
    options: dict[str, object] = {
        "feature-type": kind,
        f"{kind}-config": f"conf/{kind}.conf",
        "frame-subsampling-factor": SUBSAMPLING,
        "acoustic-scale": 1.0,
        "beam": source.beams.beam,
        "max-active": source.beams.max_active,
        "min-active": source.beams.min_active,
        "lattice-beam": 2,
    }
    if model.extractor:
        options["ivector-extraction-config"] = "ivector.conf"
        own = read_config(model.files.get("conf/model.conf"))
        options |= {name: own[name] for name in own if name.startswith("ivector-silence")}
    with _workspace(model, recordings) as work:
        fst.write(work / "HCLG.fst", words)
        write_config(work / "online.conf", options)
        run_kaldi(
            "online2-wav-nnet3-latgen-faster --config=online.conf am/final.mdl HCLG.fst ark:spk2utt"
            " scp:wav.scp ark:- | lattice-best-path ark:- ark,t:words",
            work,
        )
        rows = {key: ids for key, *ids in map(str.split, (work / "words").read_text().splitlines())}
    heard = ([plain_word(words[int(i)]) for i in rows[str(n)]] for n in range(len(recordings)))
    return [" ".join(filter(None, texts)) for texts in heard]


def _feature_kind(model: AcousticModel) -> str:
    return "mfcc" if "conf/mfcc.conf" in model.files else "fbank"


@contextmanager
def _workspace(model: AcousticModel, recordings: Sequence[Floats]) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as temporary:
        model.link_into(work := Path(temporary))
        features = work / f"conf/{_feature_kind(model)}.conf"
        write_config(features, read_config(features) | {"dither": 0})
        normalised = str("ivector/online_cmvn_iextractor" in model.files).lower()
        write_config(work / "ivector.conf", _EXTRACTOR | {"online-cmvn-iextractor": normalised})
        for n, samples in enumerate(recordings):
            soundfile.write(work / f"{n}.wav", samples, model.sample_rate, "PCM_16")
        (work / "wav.scp").write_text("".join(f"{n} {n}.wav\n" for n in range(len(recordings))))
        (work / "spk2utt").write_text("".join(f"{n} {n}\n" for n in range(len(recordings))))
        yield work
