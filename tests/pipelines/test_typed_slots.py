"""Typed slots and follow-ups, typed and spoken, in the example's assistant."""

import numpy as np
import pytest

import incremental_slu
from incremental_slu import Candidate, InputError, Slot

TODAY = "2031-08-14"  # a Thursday


@pytest.fixture(scope="module")
def helper(assistant):
    return incremental_slu.load(assistant, today=TODAY)


def commits(events):
    return [event for event in events if event.event == "commit"]


def outcomes(events):
    return [(c.intent or c.reason, *(slot.value for slot in c.slots)) for c in commits(events)]


def quiet(seconds):
    return np.random.default_rng(0).normal(0, 2e-4, round(16000 * seconds))


@pytest.mark.parametrize(
    ("text", "outcome"),
    [
        ("start a timer for 2h15", ("SetTimer", 8100)),
        ("count down three minutes and a half", ("SetTimer", 210)),
        ("wake me on Saturday at 6:05am", ("SetAlarm", "2031-08-16", "06:05")),
        ("wake me at nine in the evening sorry ten", ("SetAlarm", "22:00")),
        ("ring Priya", ("Call", "Priya")),
        ("dial 030 520-1900", ("Dial", "0305201900")),
        ("set the counter to 730018", ("SetCounter", 730018)),
        ("what do I have on September 31st", ("unknown_value",)),
        ("dial 030-520-190", ("incomplete",)),
        ("dial 030-520-19001", ("unknown_value",)),
        ("wake me at six on Friday night", ("unsupported",)),
    ],
)
def test_a_typed_value(helper, text, outcome):
    assert outcomes(helper.decode_text(text)) == [outcome]


def test_a_value_with_and_in_it_is_not_cut_in_two(helper):
    text = "count down an hour and ten minutes and call the office"
    assert outcomes(helper.decode_text(text)) == [("SetTimer", 4200), ("Call", "the office")]


def test_a_session_has_its_own_today(helper, say):
    samples = say("What do I have tomorrow?")
    for today, expected in ((None, "2031-08-15"), ("2040-02-28", "2040-02-29")):
        session = helper.session(today=today)
        assert outcomes(session.feed(samples) + session.finish()) == [("ShowCalendar", expected)]
    with pytest.raises(InputError, match="today must be a date"):
        helper.session(today="next week")


def test_digits_outlast_pauses_and_commit_soon_after_the_last(helper, say, check_promises):
    groups = [
        say(text) for text in ("Dial six one four.", "Two nine five.", "Three seven, nine one.")
    ]
    edges = [np.flatnonzero(abs(group) > 0.01)[[0, -1]] for group in groups]
    pieces = [
        p
        for g, (a, b) in zip(groups, edges, strict=True)
        for p in (quiet(1.2), g[a - 300 : b + 300])
    ]
    session, samples = helper.session(), np.concatenate(pieces)
    events = session.feed(np.r_[samples, quiet(3)])
    assert outcomes(events) == [("Dial", "6142953791")]
    assert commits(events)[0].at - len(samples) / 16000 < 0.7
    check_promises(events)


def test_a_list_can_take_the_place_of_a_type(helper):
    mine = helper.with_values("phone", {"home": "0123"})
    assert outcomes(mine.decode_text("dial home")) == [("Dial", "0123")]
    assert not any(c.intent for c in commits(mine.decode_text("dial 0305201900")))


TIMER = Candidate("SetTimer", [], ["duration"])
CALL = Candidate("Call", [Slot("contact", "dad", "Dad")], [])


@pytest.mark.parametrize(
    ("expect", "text", "outcome"),
    [
        (TIMER, "um, for 12 minutes please", ("SetTimer", 720)),
        (TIMER, "five minutes no six", ("SetTimer", 360)),
        (TIMER, "yes", ("incomplete",)),
        (TIMER, "never mind", ("not_a_request",)),
        (TIMER, "call Mom", ("Call", "Mom")),
        (CALL, "yes please", ("Call", "Dad")),
        (CALL, "no thanks", ("not_a_request",)),
        (
            Candidate("Call", [Slot("contact", "bob", "bob")], []),
            "the dentist",
            ("Call", "the dentist"),
        ),
        (Candidate("Call", [Slot("contact", "bob", "bob")], []), "yes", ("incomplete",)),
        (Candidate("ShowCalendar", [], ["date"]), "April 31st", ("unknown_value",)),
        (["CancelTimer"], "stop my timer", ("CancelTimer",)),
        (["CancelTimer"], "call Mom", ("unsupported",)),
    ],
)
def test_an_answer(helper, check_promises, expect, text, outcome):
    events = list(helper.decode_text(text, expect=expect))
    assert outcomes(events) == [outcome]
    check_promises(events)


@pytest.mark.parametrize(
    ("expect", "text"),
    [
        (TIMER, "not ten minutes"),
        (TIMER, "ten minutes if it rains"),
        (TIMER, "ten minutes or twenty minutes"),
        (CALL, "yes but not now"),
        (CALL, "yes no"),
        (None, "yes"),
        (None, "ten minutes"),
    ],
)
def test_anything_else_completes_nothing(helper, expect, text):
    assert not any(c.intent for c in commits(helper.decode_text(text, expect=expect)))


@pytest.mark.parametrize(
    ("expect", "message"),
    [
        (Candidate("Fly", [], []), "no intent 'Fly'"),
        (Candidate("Call", [], ["duration"]), "other slots"),
        ("Call", "must be a list"),
    ],
)
def test_what_cannot_be_expected_is_named(helper, expect, message):
    with pytest.raises(InputError, match=message):
        list(helper.decode_text("yes", expect=expect))


@pytest.mark.parametrize(
    ("request_", "answer", "outcome"),
    [
        ("Set a timer.", "Ten minutes.", ("SetTimer", 600)),
        ("Set an alarm.", "Half past six.", ("SetAlarm", "06:30")),
        ("Show my calendar.", "Monday.", ("ShowCalendar", "2031-08-18")),
        ("Set the counter.", "Forty two.", ("SetCounter", 42)),
        (
            "Dial the number.",
            "Six one four, two nine five, three seven nine one.",
            ("Dial", "6142953791"),
        ),
        ("Ring.", "The dentist.", ("Call", "the dentist")),
    ],
)
def test_a_spoken_follow_up_completes_the_request(helper, say, request_, answer, outcome):
    (refusal,) = commits(helper.decode_text(request_))
    assert refusal.reason == "incomplete"
    (session := helper.session()).expect(refusal.candidate)
    events = session.feed(np.r_[say(answer), quiet(2)])
    assert outcomes(events) == [outcome]
    assert commits(events)[0].at - commits(events)[0].end < 1


def test_a_spoken_yes_counts_once_and_only_in_time(helper, say):
    yes, no = (np.r_[say(word), quiet(2.5)] for word in ("Yes.", "No."))
    (session := helper.session()).expect(CALL)
    assert [c.intent for c in commits(session.feed(np.r_[yes, yes]))] == ["Call", None]
    session.expect(CALL)
    assert outcomes(session.feed(no)) == [("not_a_request",)]
    session.expect(CALL)
    assert [c.intent for c in commits(session.feed(np.r_[quiet(31), yes]))] == [None]


def test_values_change_in_the_middle_of_one_sessions_request(helper, say):
    speech = say("call Margarita Olsen")
    mine, other = helper.session(), helper.session()
    half = len(speech) // 2
    mine.feed(speech[:half])
    mine.set_values("contact", {"Margarita Olsen": 7, "Tom": 8})
    assert outcomes(mine.feed(speech[half:]) + mine.finish()) == [("Call", 7)]
    assert not any(c.intent for c in commits(other.feed(speech) + other.finish()))
    assert not any(c.intent for c in commits(mine.feed(say("call the dentist")) + mine.finish()))
