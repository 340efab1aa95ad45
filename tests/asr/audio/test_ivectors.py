"""What a long stream does to the i-vector. Parity with Kaldi is tested with the other steps."""

import numpy as np
import pytest

import incremental_slu
from incremental_slu.asr.audio.features import FeatureStream
from incremental_slu.asr.audio.ivectors import IvectorStream
from incremental_slu.asr.kaldi.model import AcousticModel


@pytest.fixture(scope="module")
def after(korean):
    """The i-vector after some utterances, each given as (samples, whether it had speech)."""
    model = AcousticModel.read(korean)

    def ivector(*utterances):
        features, stream = FeatureStream(model.features), IvectorStream(model.extractor)
        for samples, had_speech in utterances:
            stream.accept(features.accept(samples.astype(np.float32)))
            stream.end_utterance(had_speech=had_speech)
        return stream.latest

    return ivector


def test_an_idle_minute_leaves_the_speaker_remembered(after, speech):
    hum, last = np.random.default_rng(0).normal(0, 0.003, 60 * 16000), (speech[:16000], True)
    never_idle = after((speech, True), last)
    forgotten, kept = (after((speech, True), (hum, keep), last) for keep in (False, True))
    assert np.linalg.norm(forgotten - never_idle) < np.linalg.norm(kept - never_idle) / 2


def test_a_new_speaker_replaces_the_old(after, speech):
    other = [(speech[::2] * 0.2, True)] * 8
    old, new = after(*[(speech, True)] * 10), after(*other)
    assert (
        np.linalg.norm(after(*[(speech, True)] * 10, *other) - new) < np.linalg.norm(old - new) / 4
    )


def test_the_network_is_given_the_latest(aspire, speech):
    session = incremental_slu.load("atis", aspire, open_vocabulary=True).session()
    session.feed(speech[:32000])
    assert session._stream._network.ivector is session._stream._ivectors.latest
    assert session._stream._network.ivector.any()
