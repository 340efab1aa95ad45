"""Wildcards, typed and spoken, and the second pass that reads them again."""

import asyncio
import json
import threading
from dataclasses import replace

import numpy as np
import pytest
from running_server import serving
from wyoming.asr import Transcript
from wyoming.audio import AudioChunk, AudioStop
from wyoming.event import async_read_event, async_write_event

import incremental_slu
from incremental_slu import InputError, Session
from incremental_slu.pipelines.second_pass.alignment import align
from incremental_slu.pipelines.second_pass.stream import SecondPass
from incremental_slu.pipelines.training.free_text import open_slots
from incremental_slu.slu.formats import read_dataset

QUIET = np.random.default_rng(0).normal(0, 2e-4, 24_000).astype(np.float32)


@pytest.fixture(scope="module")
def helper(assistant):
    return incremental_slu.load(assistant, today="2031-08-14")


@pytest.fixture(scope="module")
def shopping(say):
    return np.concatenate([say("add cinnamon to my shopping list"), QUIET])


def commits(events):
    return [event for event in events if event.event == "commit"]


def outcomes(events):
    return [(c.intent or c.reason, *(slot.value for slot in c.slots)) for c in commits(events)]


def hear(pipeline, samples):
    session = pipeline.session()
    return session.feed(samples) + session.finish()


def reading(helper, transcribe, *, refusals=False):
    slots = frozenset(["item", "reminder"])
    return replace(helper, second_pass=SecondPass(transcribe, slots, refusals))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("add salt and pepper to my list", [("AddToList", "salt and pepper")]),
        ("could you put 2 limes on the list please", [("AddToList", "two limes")]),
        ("add call Dad to my to do list", [("AddToList", "call dad", "to do")]),
        ("add tea to my list add jam to my list", [("AddToList", "tea"), ("AddToList", "jam")]),
        ("add tea to my list and call Dad", [("AddToList", "tea"), ("Call", "Dad")]),
        ("add tea I mean coffee to my list", [("AddToList", "coffee")]),
        ("add tea sorry coffee to my list", [("unsure",)]),
        ("add that to my list", [("unknown_value",)]),
        ("don't add tea to my list", [("not_a_request",)]),
        ("remind me to buy tea and call Dad", [("AddReminder", "buy tea and call dad")]),
        ("can you remind me to buy tea and call Dad", [("AddReminder", "buy tea and call dad")]),
        ("remind me to ask if it is open", [("AddReminder", "ask if it is open")]),
        ("remind me to stir it in ten minutes please", [("AddReminder", "stir it", 600)]),
        ("remind me to buy tea, oh, never mind", [("not_a_request",)]),
        ("remind me to buy tea no wait call Dad", [("unsure",)]),
        ("remind me to buy some of the", [("incomplete",)]),
        ("remind me to call Dad, not at five", [("unsupported",)]),
        ("remove all but the tea from my list", [("unsupported",)]),
        ("remind me call Dad", [("unsupported",)]),
    ],
)
def test_what_a_wildcard_holds(helper, text, expected):
    assert outcomes(helper.decode_text(text)) == expected


@pytest.mark.parametrize("text", ["put the milk in the fridge", "delete the photos"])
def test_a_wildcard_does_not_stand_in_for_the_templates_own_words(helper, text):
    assert not any(commit.intent for commit in commits(helper.decode_text(text)))


def test_a_rewrite_does_not_piece_free_text_together(helper):
    found = outcomes(helper.decode_text("add tea to my list no wait coffee"))
    assert [own for own in found if own[0] == "AddToList"] in ([], [("AddToList", "coffee")])


def test_free_text_is_heard_and_ends_at_the_templates_words(helper, shopping, check_promises):
    check_promises(events := hear(helper, shopping))
    assert outcomes(events) == [("AddToList", "cinnamon", "shopping")]


def test_free_text_is_asked_for_and_answered(helper, say):
    (commit,) = commits(helper.decode_text("add to my list"))
    assert commit.candidate.missing == ["item"]
    assert outcomes(helper.decode_text("never mind", commit.candidate)) == [("not_a_request",)]
    (session := helper.session()).expect(commit.candidate)
    assert outcomes(session.feed(say("maple syrup")) + session.finish()) == [
        ("AddToList", "maple syrup")
    ]


def test_a_domain_is_trained_with_a_last_wildcard(tmp_path):
    (tmp_path / "music.yaml").write_text(
        "intents:\n"
        "  Play: {data: [{sentences: ['(play|listen to) {song}']}]}\n"
        "  Louder: {data: [{sentences: ['turn it up']}]}\n"
        "lists: {song: {wildcard: true}}\n"
    )
    incremental_slu.train(tmp_path / "music.yaml", tmp_path / "music")
    music = incremental_slu.load_text(tmp_path / "music")
    for text, expected in {
        "listen to Salt and Pepper and turn it up": [("Play", "salt and pepper"), ("Louder",)],
        "play When Doves Cry thanks": [("Play", "when doves cry")],
        "play jazz when I get home": [("unsupported",)],
    }.items():
        assert outcomes(music.decode_text(text)) == expected


def test_a_slot_is_open_if_its_examples_keep_bringing_new_words(tmp_path):
    bands = "abba blur cream doors eagles genesis heart journey kiss muse oasis pixies".split()  # noqa: SIM905
    rooms = ("hall", "den")
    lines = (f"    - play [{b}](band) in the [{rooms[n % 2]}](room)" for n, b in enumerate(bands))
    (path := tmp_path / "nlu.yml").write_text(
        "\n".join(["nlu:", "- intent: play", "  examples: |", *lines])
    )
    assert list(open_slots(read_dataset([path]))) == ["band"]


def test_a_users_own_assistant_hides_the_embedded_one(home, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "SetTimer" in incremental_slu.load_text("assistant").understander.labels.intents
    (tmp_path / "assistant").symlink_to(home)
    own = incremental_slu.load_text(home).understander.labels.intents
    assert incremental_slu.load_text("assistant").understander.labels.intents == own


@pytest.mark.parametrize(
    ("other", "expected"),
    [
        ("add two ripe avocados to my list", [range(1, 4)]),
        ("at tofu too my list", [range(1, 2)]),
        ("thank you for watching", None),
        ("", None),
    ],
)
def test_free_text_is_found_in_another_transcript(other, expected):
    assert (
        align(["add", "two", "food", "to", "my", "list"], [range(1, 3)], other.split()) == expected
    )


def test_the_second_pass_reads_only_a_wildcards_own_request(helper, shopping, say, check_promises):
    clips = []

    def transcribe(samples):
        clips.append(len(samples) / 16000)
        return " Add 2 Sinamon buns to my shopping list."

    both = np.concatenate([say("call the dentist"), QUIET, shopping])
    check_promises(events := hear(reading(helper, transcribe), both))
    assert outcomes(events) == [
        ("Call", "the dentist"),
        ("AddToList", "two sinamon buns", "shopping"),
    ]
    call, add = commits(events)
    assert (call.transcript, add.transcript) == (None, "Add 2 Sinamon buns to my shopping list.")
    assert clips == [pytest.approx(add.end - add.start + 0.4, abs=0.15)]


def test_a_failed_second_pass_is_reported(helper, shopping, check_promises):
    check_promises(events := hear(reading(helper, lambda _: 1 / 0), shopping))
    assert outcomes(events) == [("AddToList", "cinnamon", "shopping")]
    notice = events[events.index(commits(events)[0]) - 1]
    assert (notice.event, "second pass failed" in notice.message) == ("notice", True)


def test_refused_speech_is_transcribed_only_if_asked(helper, say):
    speech = say("how tall is the Eiffel tower")
    for refusals, expected in ((False, None), (True, "Tall?")):
        events = hear(reading(helper, lambda _: "Tall?", refusals=refusals), speech)
        assert {(c.intent, c.transcript) for c in commits(events)} == {(None, expected)}


def test_a_slow_second_pass_holds_up_no_other_session(helper, shopping, say):
    go_on = threading.Event()
    slow = reading(helper, lambda _: go_on.wait() and "add figs to my shopping list")
    sessions, call = [slow.session(), slow.session()], np.concatenate([say("call Dad"), QUIET])
    try:
        held, other = Session.feed_together(sessions, [shopping, call])
        assert (outcomes(held), outcomes(other)) == ([], [("Call", "Dad")])
        assert [session.is_waiting for session in sessions] == [True, False]
    finally:
        go_on.set()
    assert held + sessions[0].finish() == hear(slow, shopping)


def test_whisper_mends_a_rare_word(assistant, say):
    both = incremental_slu.load(assistant, second_pass="whisper-base")
    assert outcomes(hear(both, say("add balsamic vinegar and hummus to my list"))) == [
        ("AddToList", "balsamic vinegar and hummus")
    ]


@pytest.fixture
def wyoming_service():
    """A speech-to-text service on loopback that is slow, and always hears figs."""

    async def answer(reader, writer):
        size = 0
        while not AudioStop.is_type((event := await async_read_event(reader)).type):
            size += len(event.payload) if AudioChunk.is_type(event.type) else 0
        await asyncio.sleep(0.5)
        await async_write_event(
            Transcript("Add figs to my shopping list" * bool(size)).event(), writer
        )
        writer.close()

    loop = asyncio.new_event_loop()
    server = loop.run_until_complete(asyncio.start_server(answer, "127.0.0.1", 0))
    (thread := threading.Thread(target=loop.run_forever)).start()
    yield f"tcp://127.0.0.1:{server.sockets[0].getsockname()[1]}"
    loop.call_soon_threadsafe(loop.stop)
    thread.join()
    server.close()
    loop.close()


def test_a_served_stream_waits_for_a_wyoming_second_pass(wyoming_service, shopping):
    pcm = (shopping * 32767).astype("<i2").tobytes()
    options = "--workers=1", "--domain=assistant", f"--second-pass={wyoming_service}"
    with serving(*options) as server, server.stream() as socket:
        # The first ends by its own silence, with nothing sent after it, and the second by command.
        for messages in ([pcm], [pcm[: -2 * len(QUIET)], json.dumps({"type": "finish"})]):
            for message in messages:
                socket.send(message)
            events = (json.loads(socket.recv(20)) for _ in range(200))
            first = next(event for event in events if event["event"] in ("commit", "done"))
            assert first["slots"][0]["value"] == "figs"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"second_pass": "whisper"}, "is one of whisper-tiny"),
        ({"second_pass": "tcp://nowhere"}, "tcp://HOST:PORT"),
        ({"transcribe_refused": True}, "so name one"),
    ],
)
def test_a_second_pass_that_cannot_be(options, cause):
    with pytest.raises(InputError, match=cause):
        incremental_slu.load(**options)
