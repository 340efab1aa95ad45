import pytest
from hypothesis import given
from hypothesis import strategies as st

from incremental_slu.slu.examples import Span
from incremental_slu.slu.text.normaliser import spoken_words
from incremental_slu.slu.text.numbers import number_in
from incremental_slu.slu.values import Values

VALUES = Values(
    {"device": {"desk light": "desk_light", "desk": "Desk", "bob": "Bob"}, "n": {"max": 100}},
    numeric=["n"],
    language="en",
)


@pytest.mark.parametrize(
    ("slot", "phrase", "value"),
    [
        ("n", "twenty two", 22),
        ("n", "zero", 0),
        ("n", "two point five", 2.5),
        ("n", "third", 3),
        ("n", "minus two and a half degrees", -2.5),
        ("n", "a hundred and five", 105),
        ("n", "two dollars and fifty cents", 2.5),
        ("n", "a dollar", 1),
        ("n", "max", 100),
        ("n", "ones", "ones"),
        ("n", "two fifty", 250),
        ("n", "zero zero seven", "007"),
        ("n", "oh nine three one", "0931"),
        ("n", "zero hour", "zero hour"),
        ("device", "second", "second"),
        ("device", "bob's", "Bob"),
    ],
)
def test_values(slot, phrase, value):
    found = VALUES.value(slot, phrase)
    assert (found, type(found)) == (value, type(value))


@given(st.integers(-(10**8), 10**8))
def test_a_number_survives_being_spoken(number):
    assert number_in(" ".join(spoken_words(str(number)))) == number


@pytest.mark.parametrize(
    ("text", "spans", "widened"),
    [
        ("the desk light off", [("device", 1, 2)], [("device", 1, 3)]),
        ("the desk light off", [("device", 1, 2), ("device", 2, 3)], [("device", 1, 3)]),
        ("the desk light off", [("device", 1, 2), ("n", 2, 3)], [("device", 1, 2), ("n", 2, 3)]),
        ("to twenty one point five degrees", [("n", 1, 3)], [("n", 1, 5)]),
        ("the attic fan", [("device", 1, 2)], [("device", 1, 2)]),
    ],
)
def test_a_span_grows_to_the_whole_value(text, spans, widened):
    found = VALUES.widened([Span(*span) for span in spans], text.split())
    assert found == tuple(Span(*span) for span in widened)
