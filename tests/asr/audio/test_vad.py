import numpy as np
import pytest
import soxr

from incremental_slu.asr.audio.vad import VadStream

FIRST_END = 3.93  # of the example's first request, which 0.9 s of silence follows


def silences(samples, rate=16000):
    stream, size = VadStream(rate), round(0.03 * rate)
    blocks = samples[: len(samples) - len(samples) % size].astype(np.float32).reshape(-1, size)
    return np.array([stream.accept(block).silence for block in blocks])


@pytest.mark.parametrize(
    ("rate", "gain", "noise"), [(16000, 1, 0), (8000, 1, 0), (16000, 0.05, 0), (16000, 1, 0.01)]
)
def test_it_times_the_silence_after_speech(speech, rate, gain, noise):
    noisy = gain * speech + np.random.default_rng(0).normal(0, noise, len(speech))
    heard = silences(soxr.resample(noisy, 16000, rate), rate)
    assert heard[round(1.0 / 0.03) : round(3.7 / 0.03)].max() <= 0.15
    for later in (0.21, 0.75):
        assert heard[round((FIRST_END + later) / 0.03) - 1] == pytest.approx(later, abs=0.1)


def test_a_long_stream_leaves_it_as_it_was(speech):
    hum = np.random.default_rng(0).normal(0, 0.001, 480 * 4000)
    alone, late = silences(speech), silences(np.concatenate([hum, speech]))
    assert late[3999] > 100
    assert abs(late[4000:] - alone)[40:].mean() < 0.02


def test_a_sentence_sounds_more_finished_at_its_end_than_where_it_is_cut(speech):
    def evidence(end):
        quiet = np.random.default_rng(0).normal(0, 3e-4, 4800)
        samples = np.concatenate([speech[: round(end / 0.03) * 480], quiet]).astype(np.float32)
        stream = VadStream(16000)
        return [stream.accept(block) for block in samples.reshape(-1, 480)][-1].finished

    assert evidence(FIRST_END) > max(0, *map(evidence, (1.5, 2.1, 2.7)))


@pytest.mark.parametrize("rate", [8000, 16000])
def test_reading_ahead_changes_no_bit(speech, rate):
    size = round(0.03 * rate)
    blocks = soxr.resample(speech, 16000, rate)[: 200 * size].astype(np.float32).reshape(-1, size)
    live, ahead = VadStream(rate), VadStream(rate)
    ahead.hear(blocks.ravel())
    assert [ahead.read(held) for held in reversed(range(200))] == list(map(live.accept, blocks))
