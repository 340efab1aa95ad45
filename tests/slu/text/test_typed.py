"""Each type's grammar: a value, said in any of its ways, is read back as that value."""

import math
import random
from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st
from num2words import num2words

from incremental_slu.slu.text.normaliser import spoken_words
from incremental_slu.slu.text.typed import NAMES, slot_type

TODAY = date(2031, 8, 14)  # a Thursday


def value(name, text):
    phrase = " ".join(spoken_words(text))
    assert slot_type(name).accepts(phrase), phrase
    return slot_type(name).value(phrase, TODAY)


@given(st.integers(-999_999_999, 999_999_999) | st.integers(-2000, 2000), st.integers(0, 999))
def test_numbers(whole, thousandths):
    decimal = f"{whole}.{thousandths:03}"
    said = num2words(whole)
    for text in (str(whole), f"{whole:,}", said, said.replace("minus", "negative")):
        assert value("number", text) == whole
    assert value("number", decimal) == float(decimal)


@given(st.integers(1, 99), st.integers(1, 59), st.integers(1, 59))
def test_durations(hours, minutes, seconds):
    for text, expected in {
        f"{hours} hours {minutes} minutes and {seconds} seconds": (hours, minutes, seconds),
        f"{hours}h{minutes:02}": (hours, minutes, 0),
        f"{hours} and a half hours": (hours, 30, 0),
        f"{hours} hrs and a quarter": (hours, 15, 0),
        f"{minutes}m {seconds}s": (0, minutes, seconds),
        f"{60 * minutes + seconds} seconds": (0, minutes, seconds),
    }.items():
        assert value("duration", text) == math.sumprod(expected, (3600, 60, 1)), text


@given(st.times())
def test_times(time):
    hour, minute = time.hour % 12 or 12, time.minute
    part = ("at night", "in the morning", "in the afternoon", "in the evening")[time.hour // 6]
    forms = [f"{time:%H:%M}", f"{hour}:{time:%M%p}", f"{hour}.{time:%M} {part}"]
    if minute:
        forms += [f"{minute} minutes past {hour} {time:%p}"]
        forms += [f"{60 - minute} minutes to {hour % 12 + 1} {part}"]
    assert {value("time", text) for text in forms} == {f"{time:%H:%M}"}


@given(st.integers(0, 364))
def test_dates(days):
    day = TODAY + timedelta(days)
    ordinal = num2words(day.day, to="ordinal")
    forms = [f"{day:%B} {ordinal}", f"the {ordinal} of {day:%B %Y}", f"{day:%a, %b} {day.day}"]
    forms += [
        day.isoformat(),
        *[f"{day:%A}"] * (0 < days <= 7),
        *[f"in {days} days"] * (0 < days < 99),
    ]
    assert {value("date", text) for text in forms} == {day.isoformat()}


@given(st.lists(st.from_regex(r"[0-9]|[1-9][1-9]|00|777", fullmatch=True), min_size=1, max_size=6))
def test_digit_strings(groups):
    digits, said = "".join(groups), {"0": "oh", "00": "double zero", "777": "triple seven"}
    for text in (" ".join(digits), " ".join(said.get(group, group) for group in groups)):
        assert value(str(len(digits)), text) == digits
        assert value(str(len(digits) + 1), text) is None
        assert slot_type(str(len(digits) + 1)).ending(" ".join(spoken_words(text))) == 0


@pytest.mark.parametrize("name", [*NAMES, "1", "7"])
def test_every_sample_can_be_heard_and_has_a_value(name):
    rng, own = random.Random(0), slot_type(name)
    for phrase in (own.sample(rng) for _ in range(100)):
        assert own.spoken.forward(phrase.split())[1] > 0
        assert own.accepts(phrase)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("date", "June 31st"),
        ("date", "Feb 29 2033"),
        ("date", "Friday the 16th"),
        ("time", "24:10"),
        ("time", "9:75"),
        ("time", "15:00 am"),
        ("time", "ten to twelve pm"),
        ("duration", "one hour seventy"),
        ("3", "forty one"),
    ],
)
def test_an_impossible_value_is_not_rounded(name, text):
    assert value(name, text) is None


def test_what_is_only_typed_is_not_in_the_search_graph():
    assert {"hours", "hrs"} & slot_type("duration").spoken.words == {"hours"}
