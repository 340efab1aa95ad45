"""What a domain trained on a page of templates does beyond them."""

import os
from pathlib import Path

import pytest

import incremental_slu
from incremental_slu.pipelines.training.train import train_on
from incremental_slu.slu.formats import read_dataset

ROOMS = {"Conservatory": 1, "Zork's Den": 2, "guest_bathroom": 3, "upstairs kitchen": 4}


@pytest.fixture(scope="module")
def listener(home):
    return incremental_slu.load(home)


def meanings(events):
    commits = (event for event in events if event.event == "commit")
    return [(commit.intent, {slot.name: slot.value for slot in commit.slots}) for commit in commits]


def hear(pipeline, samples):
    session = pipeline.session()
    return meanings(session.feed(samples) + session.finish())


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("switch on the kitchen lamp", ("switch", {"state": "on", "room": "kitchen"})),
        ("change the thermostat to eighteen", ("setTemperature", {"degrees": 18})),
        ("what is the weather today", (None, {})),
    ],
)
def test_words_that_no_example_has_are_understood_as_text_and_speech(listener, say, text, meaning):
    assert meanings(listener.decode_text(text)) == hear(listener, say(text)) == [meaning]


def test_a_users_own_values_are_understood_as_text_and_speech(listener, say):
    cached = set(Path(os.environ["INCREMENTAL_SLU_CACHE"]).iterdir())
    mine = listener.with_values("room", ROOMS)
    for name, number in ROOMS.items():
        text = f"turn off the lights in the {name.replace('_', ' ')}"
        expected = [("switch", {"state": "off", "room": number})]
        assert meanings(mine.decode_text(text)) == hear(mine, say(text)) == expected
    assert set(Path(os.environ["INCREMENTAL_SLU_CACHE"]).iterdir()) == cached
    assert meanings(listener.decode_text("turn the lounge light on"))[0][1]["room"] == "living_room"


def test_one_word_of_a_users_value_keeps_its_meaning_elsewhere(home):
    mine = incremental_slu.load_text(home).with_values("room", ["kitchen", "Lamp Store"])
    (commit,) = (e for e in mine.decode_text("turn off the kitchen lamp") if e.event == "commit")
    assert [slot.value for slot in commit.slots] == ["off", "kitchen"]


def test_a_number_is_not_cut_at_its_and(listener):
    *_, refusal, _ = listener.decode_text("set the heating to twenty one and a half degrees")
    assert (refusal.reason, refusal.candidate.slots[0].value) == ("unknown_value", 21.5)


@pytest.mark.parametrize(
    ("slot", "values", "message"),
    [("rooms", ["a"], "its slots are degrees, room, state"), ("room", "attic", "not the string")],
)
def test_unusable_values_are_refused(listener, slot, values, message):
    with pytest.raises(incremental_slu.InputError, match=message):
        listener.with_values(slot, values)


def test_a_user_may_have_no_values(listener, say):
    assert hear(listener.with_values("room", []), say("stop that")) == [("stop", {})]


def test_fixed_slots_in_another_language(tmp_path):
    (templates := tmp_path / "luz.yaml").write_text(
        "language: es\nintents:\n  luz:\n    data:\n"
        "      - {sentences: ['enciende la luz {1..30:número}'], slots: {encendida: true}}\n"
        "      - {sentences: ['apaga la luz {1..30:número}'], slots: {encendida: false}}\n",
        encoding="utf-8",
    )
    train_on(read_dataset([templates]), domain := tmp_path / "luz", steps=80)
    events = incremental_slu.load_text(domain).decode_text("Apaga la luz 22 y enciende la luz tres")
    assert meanings(events) == [
        ("luz", {"número": 22, "encendida": False}),
        ("luz", {"número": 3, "encendida": True}),
    ]
    with pytest.raises(incremental_slu.InputError, match="the domain is not English"):
        incremental_slu.load(domain)


def test_another_language_is_heard_by_a_model_of_it(korean, speech, tmp_path, caplog):
    (table := tmp_path / "ko.csv").write_text(
        "text,intent\n[거실](방) 불 켜,켜기\n[부엌](방) 불 켜,켜기\n음악 시작,음악",
        encoding="utf-8",
    )
    train_on(read_dataset([table], language="ko"), domain := tmp_path / "ko", steps=40)
    pipeline = incremental_slu.load(domain, korean).with_values("방", ["학교"])
    assert meanings(pipeline.decode_text("학교 불 켜")) == [("켜기", {"방": "학교"})]
    assert not any(intent for intent, _ in hear(pipeline, speech[:48000]))
    assert not caplog.records  # its lexicon has every word
