"""Each step of the fast engine against Kaldi's own program for it."""

import shutil
from dataclasses import replace
from functools import cache

import kaldiio
import numpy as np
import pytest
import soxr
from stand_ins.aspire import MODEL, SENTENCES, language_of
from stand_ins.lang import compile_graph_command, write_lexicon
from stand_ins.zoo import write_zoo

from incremental_slu.asr.audio.cmvn import CmvnStream
from incremental_slu.asr.audio.features import FeatureStream
from incremental_slu.asr.audio.ivectors import IvectorStream
from incremental_slu.asr.engines.fast import FastRecognizer
from incremental_slu.asr.graph.hclg import build_graph, lexicon_and_grammar
from incremental_slu.asr.graph.source import GraphSource
from incremental_slu.asr.kaldi.model import AcousticModel
from incremental_slu.asr.nnet3.network import NetworkStream, load_network
from incremental_slu.pipelines.domain import find_domain
from incremental_slu.recipes.kaldi import run_kaldi
from incremental_slu.recipes.kaldi_reference import (
    kaldi_outputs,
    kaldi_weighted_ivector,
    kaldi_words,
)

pytestmark = pytest.mark.usefixtures("kaldi")
EVERY_MODEL = ["embedded", "korean", "aspire", "zoo"]


@pytest.fixture(scope="module")
def embedded(model):
    return model.folder


@pytest.fixture(scope="module")
def zoo(aspire, tmp_path_factory):
    write_zoo(aspire, folder := tmp_path_factory.mktemp("zoo"))
    return folder


@pytest.fixture(scope="module")
def reference(speech):
    """Longer than any window of Kaldi's; then one frame, and each remainder of frames by three."""

    @cache
    def of(folder):
        model = AcousticModel.read(folder)
        pieces = [np.tile(speech, 2), *(speech[9000 : 9400 + 160 * n] for n in (0, 30, 31, 32))]
        resampled = (soxr.resample(piece, 16000, model.sample_rate) for piece in pieces)
        recordings = [np.rint(samples * 32768) / np.float32(32768) for samples in resampled]
        return model, recordings, kaldi_outputs(model, recordings)

    return of


@pytest.fixture
def case(request, reference):
    return reference(request.getfixturevalue(request.param))


def in_blocks(stream, inputs):
    return [row for block in np.array_split(inputs, 97) for row in stream.accept(block)]


def run(network, kaldi):
    stream = NetworkStream(network)
    stream.ivector = kaldi.ivectors[-1]
    return np.array(in_blocks(stream, kaldi.inputs) + stream.finish())


@pytest.mark.parametrize("case", EVERY_MODEL, indirect=True)
def test_features(case):
    model, recordings, expected = case
    for samples, kaldi in zip(recordings, expected, strict=True):
        stream = FeatureStream(replace(model.features, dither=0))
        ours = [*in_blocks(stream, samples), *stream.finish()]
        np.testing.assert_allclose(ours, kaldi.features, rtol=0, atol=0.01)


@pytest.mark.parametrize("case", ["zoo"], indirect=True)
def test_mean_normalisation(case):
    model, _, (kaldi, *_) = case
    ours = in_blocks(CmvnStream(model.cmvn), kaldi.features)
    np.testing.assert_allclose(ours, kaldi.inputs, rtol=0, atol=1e-3)


@pytest.mark.parametrize("case", ["korean", "aspire", "zoo"], indirect=True)
def test_ivectors(case):
    model, _, (kaldi, *_) = case
    ours = in_blocks(IvectorStream(model.extractor), kaldi.features)
    assert len(kaldi.ivectors) - len(ours) in (0, 1)  # Kaldi pads the last frames; we wait for more
    assert kaldi.ivectors.std() > 0.1
    np.testing.assert_allclose(ours, kaldi.ivectors[: len(ours)], rtol=0, atol=0.01)


@pytest.mark.parametrize("case", EVERY_MODEL, indirect=True)
def test_network(case):
    model, _, expected = case
    network = load_network(model, int8=False)
    for kaldi in expected:
        np.testing.assert_allclose(run(network, kaldi), kaldi.outputs, rtol=0, atol=1e-3)


@pytest.mark.parametrize("case", EVERY_MODEL, indirect=True)
def test_int8_network_stays_close(case):
    model, _, (kaldi, *_) = case
    assert (run(load_network(model), kaldi) - kaldi.outputs).std() < 0.05 * max(
        kaldi.outputs.std(), 1
    )


@pytest.mark.parametrize("case", ["embedded", "aspire"], indirect=True)
def test_graph_gives_the_paths_of_compile_graphs(case, tmp_path):
    """Graphs are compared by searching them, with speech and with random scores."""
    model, _, (kaldi, *_) = case
    language = language_of([*SENTENCES, "two flights to denver"])
    lexicon, grammar = lexicon_and_grammar(model, language)
    write_lexicon(tmp_path, lexicon)
    grammar.fst.build("ilabel").write(str(tmp_path / "G.fst"))
    build_graph(model, language).fst.write(str(tmp_path / "ours.fst"))
    for name in ("am/final.mdl", "am/tree"):
        shutil.copy(model.files[name], tmp_path)
    noise = np.random.default_rng(0).normal(0, 2, (20, 25, kaldi.outputs.shape[1]))
    scores = [kaldi.outputs[:340], *noise.astype(np.float32)]
    kaldiio.save_ark(str(tmp_path / "scores"), {str(n): x for n, x in enumerate(scores)})
    run_kaldi(compile_graph_command(".", ".", "kaldis.fst"), tmp_path)
    paths = []
    for graph in ("ours", "kaldis"):
        run_kaldi(
            f"decode-faster-mapped --beam=25 --acoustic-scale=1 final.mdl {graph}.fst ark:scores"
            " ark,t:words ark,t:transitions",
            tmp_path,
        )
        paths.append([(tmp_path / name).read_text() for name in ("words", "transitions")])
    assert len(set(paths[0][1].splitlines())) == len(scores)
    assert paths[0] == paths[1]


@pytest.mark.parametrize(
    ("case", "domain"),
    [("embedded", "atis"), ("aspire", "atis"), ("aspire", None)],
    indirect=["case"],
)
def test_final_words_are_online2s(case, domain):
    model, (twice, *_), _ = case
    samples = twice[: round(8.8 * model.sample_rate)]
    source = GraphSource(model, domain and find_domain(domain))
    stream = FastRecognizer.load(source).stream()
    for block in np.array_split(samples, 300):
        stream.accept(block)
    ours = " ".join(word.text for word in stream.finish(samples[:0]).words)
    assert [ours] == kaldi_words(source, [samples])
    assert ours.endswith(SENTENCES[1])


def test_an_ivector_whose_frames_were_weighed_again_is_kaldis(korean, speech):
    model = AcousticModel.read(korean)
    features = FeatureStream(model.features).accept(speech[:47_000])
    weights = np.where(np.arange(len(features)) // 40 % 2, 1, 0.001).astype(np.float32)
    stream = IvectorStream(model.extractor, first_weight=0.001)
    stream.accept(features[:200])
    stream.reweigh(0, weights)
    stream.accept(np.concatenate([features[200:], features[-1:].repeat(4, axis=0)]))
    plain, weighted = (kaldi_weighted_ivector(model, features, w) for w in (weights**0, weights))
    assert np.linalg.norm(stream.latest - weighted) < 0.1 * np.linalg.norm(plain - weighted)


def test_a_models_silence_weighting_and_min_active_are_followed(aspire, speech, tmp_path):
    def hear(model):
        stream = FastRecognizer.load(GraphSource(model, None)).stream()
        ivectors = []
        for block in np.array_split(samples, 300):
            stream.accept(block)
            ivectors.append(np.linalg.norm(stream._ivectors.latest))
        return " ".join(word.text for word in stream.finish(samples[:0]).words), ivectors

    plain = AcousticModel.read(aspire)
    samples = soxr.resample(speech[:140_800], 16000, plain.sample_rate)
    (config := tmp_path / "online.conf").write_text(
        "--min-active=50\n--ivector-silence-weighting.silence-weight=0.001\n"
        f"--ivector-silence-weighting.silence-phones={':'.join(map(str, plain.phones.silences))}\n"
        "--ivector-silence-weighting.max-state-duration=40\n"
    )
    weighted = AcousticModel(aspire, plain.files | {"conf/model.conf": config})
    assert [GraphSource(m, None).beams.min_active for m in (plain, weighted)] == [200, 50]
    (words, ivectors), (_, unweighted) = hear(weighted), hear(plain)
    assert [words] == kaldi_words(GraphSource(weighted, None), [samples])
    assert ivectors[10] < unweighted[10] / 10  # in the silence before the first word
    assert ivectors[100] > unweighted[100] / 2


def test_the_stand_in_has_aspires_shape_and_kaldi_reads_its_2016_fields(aspire, tmp_path):
    shutil.copy(aspire / MODEL / "final.mdl", tmp_path)
    run_kaldi("nnet3-am-info final.mdl > info", tmp_path)
    assert "left-context: 17\nright-context: 12\n" in (tmp_path / "info").read_text()
    for field in (b"<Triples>", b"<MaxChangePerSample>", b"<ActiveScalingCount>"):
        assert field in (tmp_path / "final.mdl").read_bytes()
