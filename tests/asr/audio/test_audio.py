import numpy as np
import pytest

from incremental_slu import InputError
from incremental_slu.asr.audio.resampler import DELAY
from incremental_slu.asr.audio.samples import AudioBlocks, checked_floats


def tone(hertz, rate):
    return np.sin(2 * np.pi * hertz * np.arange(rate) / rate).astype(np.float32)


def convert(samples, rate):
    (audio := AudioBlocks(rate, 16000)).push(checked_floats(samples))
    return np.concatenate([*(audio.pull(3) for _ in range(audio.complete // 3)), audio.flush()])


@pytest.mark.parametrize("rate", [8000, 11025, 22050, 44100, 44101, 48000, 192000])
def test_resampling_keeps_a_tone_and_its_phase(rate):
    resampled = convert(tone(3000, rate), rate)
    assert len(resampled) == 16000
    np.testing.assert_allclose(resampled[50:-50], tone(3000, 16000)[50:-50], atol=2e-3)


def test_what_is_too_high_for_the_model_does_not_fold_back():
    assert abs(convert(tone(8600, 48000), 48000)[50:-50]).max() < 2e-3


@pytest.mark.parametrize("rate", [8000, 22050, 48000])
def test_resampling_never_holds_back_more_than_its_delay(rate):
    given = 0
    (audio := AudioBlocks(rate, 16000)).push(tone(440, rate))
    for _ in range(33):
        given += len(audio.pull(1))
        assert audio.time() - given / 16000 <= DELAY + 1e-4
    assert not audio.complete


@pytest.mark.parametrize("rate", [8000, 12000, 44100, 48000])
def test_resampling_gives_the_same_bits_however_many_blocks_are_pulled(rate):
    noise = np.random.default_rng(0).normal(0, 0.1, rate).astype(np.float32)
    (audio := AudioBlocks(rate, 16000)).push(noise)
    whole = np.concatenate([audio.pull(audio.complete), audio.flush()])
    assert whole.tobytes() == convert(noise, rate).tobytes()


@pytest.mark.parametrize(
    ("samples", "message"),
    [
        (b"\0\0", "not bytes"),
        (np.zeros(9, np.int32), "not int32"),
        (np.array([0.0, np.nan]), "one is not a number"),
        (np.array([12000.0]), "one is 12000"),
        (np.zeros((2, 16000)), r"not \[2, 16000\]"),
    ],
)
def test_samples_that_could_be_misread_are_refused(samples, message):
    with pytest.raises(InputError, match=message):
        convert(samples, 16000)


@pytest.mark.parametrize("rate", [0, 16, 16000.5, 10**7])
def test_an_impossible_rate_is_refused(rate):
    with pytest.raises(InputError, match="sample rate"):
        AudioBlocks(rate, 16000)
