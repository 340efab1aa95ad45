import numpy as np
import pytest

from incremental_slu.asr.features import FeatureStream
from incremental_slu.asr.graph import build_graph
from incremental_slu.asr.language import Language
from incremental_slu.asr.network import NetworkStream
from incremental_slu.pipelines.domain import find_domain
from incremental_slu.recipes.kaldi_reference import kaldi_outputs, kaldi_words

pytestmark = pytest.mark.usefixtures("kaldi")


@pytest.fixture(scope="module")
def recordings(speech):
    """The whole example; then one frame, and lengths of each remainder by three."""
    return [speech, *(speech[9000 : 9400 + 160 * extra] for extra in (0, 30, 31, 32))]


@pytest.fixture(scope="module")
def reference(model, recordings):
    return kaldi_outputs(model, recordings)


def run(network, features):
    stream = NetworkStream(network)
    outputs = [row for block in np.array_split(features, 7) for row in stream.accept(block)]
    return np.array(outputs + stream.finish())


def test_features_are_kaldis(model, recordings, reference):
    for samples, (features, _) in zip(recordings, reference, strict=True):
        np.testing.assert_allclose(
            FeatureStream(model.features).accept(samples), features, atol=5e-3
        )


def test_network_is_kaldis(model, reference):
    network = model.network(int8=False)
    for features, outputs in reference:
        np.testing.assert_allclose(run(network, features), outputs, rtol=0, atol=1e-3)


def test_int8_network_stays_close(model, reference):
    features, outputs = reference[0]
    assert (run(model.network(), features) - outputs).std() < 0.05 * outputs.std()


def test_kaldi_hears_the_same_words_with_our_graph(model, speech, decode):
    graph = build_graph(model, Language.read(find_domain("atis")))
    ours = " ".join(event.text for event in decode(speech) if event.event == "commit")
    assert kaldi_words(model, graph, [speech]) == [ours]
