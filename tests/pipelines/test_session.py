import itertools
import pickle

import numpy as np
import pytest
import soundfile
import soxr
from hypothesis import given, settings, strategies

import incremental_slu
from incremental_slu.pipelines.events import standing_words
from incremental_slu.pipelines.files.streaming import decode_file

REQUESTS = [
    (
        "atis_flight",
        {
            "fromloc.city_name": "boston",
            "toloc.city_name": "san francisco",
            "depart_date.day_name": "tuesday",
            "depart_time.period_of_day": "morning",
        },
    ),
    ("atis_ground_service", {"city_name": "denver"}),
]


def commits(events):
    return [event for event in events if event.event == "commit"]


def requests(events):
    return [(c.intent, {slot.name: slot.value for slot in c.slots}) for c in commits(events)]


def test_two_requests_are_understood_while_the_audio_runs(pipeline, speech, check_promises):
    session = pipeline.session(16000)
    events = session.feed(speech)
    assert requests(events) == REQUESTS
    first = commits(events)[0]
    guess = next(e for e in events if e.event == "guess" and e.confidence > 0.9)
    assert guess.intent == first.intent
    assert guess.at < first.end - 1
    assert all(0 < commit.at - commit.end < 0.6 for commit in commits(events))
    check_promises(events + session.finish())


@settings(max_examples=20)
@given(
    sizes=strategies.lists(strategies.integers(0, 9000), min_size=1, max_size=20).filter(
        lambda s: sum(s) > 20 * len(s)
    ),
    pieces=strategies.lists(
        strategies.tuples(strategies.integers(0, 9), strategies.integers(1, 4)),
        min_size=1,
        max_size=3,
    ),
    rate=strategies.sampled_from([8000, 16000, 22050, 48000]),
)
def test_events_do_not_depend_on_the_feeds(
    pipeline, decode, speech, check_promises, sizes, pieces, rate
):
    spliced = np.concatenate([speech[16000 * at : 16000 * (at + length)] for at, length in pieces])
    samples = soxr.resample(spliced, 16000, rate)
    session, events, start = pipeline.session(rate), [], 0
    for size in itertools.cycle(sizes):
        events += session.feed(samples[start : start + size])
        if (start := start + size) >= len(samples):
            break
    events += session.finish()
    assert events == decode(samples, rate)
    check_promises(events)


def test_int16_and_floats_are_the_same_samples(decode, speech):
    assert decode((speech * 32768).astype(np.int16)) == decode(speech.astype(np.float64))


def test_sessions_do_not_touch_each_other(pipeline, decode, speech):
    one, other, events = pipeline.session(), pipeline.session(), []
    for block in np.array_split(speech, 50):
        events += one.feed(block)
        other.feed(block[::-1])
    assert events + one.finish() == decode(speech)


@pytest.mark.parametrize(
    ("name", "rate", "subtype", "channels"),
    [
        ("a.wav", 48000, "PCM_24", [1, 1]),
        ("a.wav", 44100, "FLOAT", [0, 1]),
        ("a.wav", 16000, "ULAW", [1]),
        ("a.wav", 8000, "PCM_16", [1]),
        ("a.wav", 12000, "ALAW", [1]),
        ("a.flac", 22050, "PCM_16", [1] * 6),
        ("a.ogg", 32000, "VORBIS", [1]),
        ("a.mp3", 44100, "MPEG_LAYER_III", [1, 1]),
    ],
)
def test_any_rate_format_and_channels(pipeline, speech, tmp_path, name, rate, subtype, channels):
    soundfile.write(
        tmp_path / name, np.outer(soxr.resample(speech, 16000, rate), channels), rate, subtype
    )
    assert requests(decode_file(pipeline, tmp_path / name)) == REQUESTS


@pytest.mark.parametrize(("gain", "shift"), [(0.01, 0), (8, 0), (0.5, 0.4)])
def test_quiet_clipped_and_shifted_audio(decode, speech, gain, shift):
    samples = 32767 * (gain * speech + shift).clip(-1, 1)
    assert requests(decode(samples.round().astype(np.int16))) == REQUESTS


def test_sessions_fed_together_give_the_events_of_each_alone(pipeline, decode, speech):
    audio = [speech[9000 * n :] for n in range(5)]
    sessions = [pipeline.session() for _ in audio]
    fed = incremental_slu.Session.feed_together(sessions, audio)
    assert [events + s.finish() for events, s in zip(fed, sessions, strict=True)] == [
        decode(samples) for samples in audio
    ]


def test_a_shorter_turn_pause_ends_the_turn_sooner_and_changes_nothing_else(pipeline, speech):
    usual, sooner = (pipeline.session(turn_pause=p).feed(speech[-80_000:]) for p in (1, 0.3))
    assert usual[:-1] == sooner[:-1]
    assert (sooner[-1].event, usual[-1].at - sooner[-1].at) == (
        "turn_end",
        pytest.approx(0.7, abs=0.04),
    )


@pytest.mark.parametrize("level", [0, 1e-4, 0.1])
def test_silence_and_noise_give_no_request(decode, level):
    assert requests(decode(np.random.default_rng(0).normal(0, level, 160_000))) == []


@pytest.mark.parametrize("length", [0, 1, 399, 481])
def test_a_stream_too_short_to_hear(decode, length):
    assert decode(np.zeros(length, np.int16)) == []


def test_requests_with_no_pause_between_them_commit_one_by_one(decode, speech, check_promises):
    first, second = commits(decode(speech))
    events = decode(np.delete(speech, slice(int(16000 * first.end), int(16000 * second.start))))
    assert requests(events) == REQUESTS
    assert commits(events)[0].at < commits(events)[1].end
    check_promises(events)


def test_a_hesitation_in_an_unfinished_request_is_waited_out(decode, speech):
    to = next(word for word in standing_words(decode(speech)) if word.word == "to")
    events = decode(np.insert(speech, int(16000 * to.end), speech[-12800:]))
    assert requests(events) == REQUESTS
    assert min(e.at for e in events if e.event == "result") > to.end + 0.8


@pytest.mark.parametrize("engine", ["fast", "vosk"])
def test_a_request_that_is_broken_off_gets_no_invented_words(speech, engine):
    session = incremental_slu.load("atis", engine=engine).session()
    events = session.feed(np.concatenate([speech[: int(16000 * 1.3)], *[speech[-12800:]] * 3]))
    assert [commit.text for commit in commits(events)] == ["show me flights from"]


def test_patience_moves_the_commit_smoothly(speech):
    times = []
    for patience in (0, 0.25, 0.5, 0.75, 1):
        session = incremental_slu.load("atis", patience=patience).session()
        times.append(commits(session.feed(np.pad(speech[:72000], (0, 24000))))[0].at)
    assert times == sorted(times)
    assert 0.15 < times[-1] - times[0] < 1.6
    with pytest.raises(incremental_slu.InputError, match="patience goes from 0"):
        incremental_slu.load("atis", patience=float("nan"))


def test_music_gives_no_request(decode):
    clock, rng = np.arange(6000) / 16000, np.random.default_rng(0)
    notes = [
        np.exp(-6 * clock) * sum(np.sin(2 * np.pi * n * hertz * clock) / n for n in range(1, 7))
        for hertz in 220 * 2 ** (rng.integers(24, size=24) / 12)
    ]
    assert requests(decode(0.1 * np.concatenate(notes) + rng.normal(0, 1e-3, 144_000))) == []


def test_finish_ends_the_request_and_the_session_goes_on(pipeline, decode, speech, check_promises):
    first, second = commits(decode(speech))
    session, cut = pipeline.session(), int(16000 * first.end)
    events, ending = session.feed(speech[:cut]), session.finish()
    assert (requests(events), requests(ending)) == ([], REQUESTS[:1])
    later = session.feed(speech[cut:]) + session.finish()
    assert [(c.request, c.end) for c in commits(later)] == [(1, pytest.approx(second.end, abs=0.1))]
    check_promises(events + ending + later)


def test_reset_takes_back_what_is_uncommitted(pipeline, decode, speech, check_promises):
    result = next(e for e in decode(speech) if e.event == "result")
    session = pipeline.session()
    events = session.feed(speech[: round(16000 * result.at)]) + session.reset()
    assert "retract" in [event.event for event in events]
    events += session.feed(speech) + session.finish()
    assert requests(events) == REQUESTS
    check_promises(events)


@pytest.mark.parametrize("talking", [False, True])
def test_the_search_stays_short_however_long_the_stream(pipeline, speech, check_promises, talking):
    babble = speech[8000:56000][::-1] * talking
    session, events = pipeline.session(), []
    for _ in range(20):
        events += session.feed(babble)
        path = session._stream.search.last
        assert path.end - path.start <= 22.1
    assert bool(commits(events)) == talking
    check_promises(events + session.finish())


def test_bad_samples_for_one_session_feed_none(pipeline, speech, decode):
    good, bad = pipeline.session(), pipeline.session()
    with pytest.raises(ValueError, match="NaN"):
        good.feed_together([good, bad], [speech[:40_000], np.full(480, np.nan)])
    assert good.feed(speech) + good.finish() == decode(speech)


def test_pickling_a_pipeline_says_what_to_send(pipeline):
    with pytest.raises(TypeError, match="arguments of `load`"):
        pickle.dumps(pipeline)


def test_a_quiet_room_is_not_decoded_and_speech_after_it_is(pipeline, speech, monkeypatch):
    steps, run = [], pipeline.recognizer.network.run
    monkeypatch.setattr(
        pipeline.recognizer.network, "run", lambda f, *rest: steps.append(len(f)) or run(f, *rest)
    )
    session = pipeline.session()
    assert session.feed(np.random.default_rng(0).normal(0, 3e-4, 16000 * 60 + 77)) == []
    assert sum(steps) < 100  # of 2,000
    events = session.feed(speech) + session.finish()
    assert requests(events) == REQUESTS
    assert next(e for e in events if e.event == "commit").end == pytest.approx(63.93, abs=0.1)
