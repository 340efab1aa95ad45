import pytest
from hypothesis import given, strategies

from incremental_slu.slu.examples import Example, Span, spans_of
from incremental_slu.slu.text.normaliser import spoken_words


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("838", "eight thirty eight"),
        ("dc10", "dc ten"),
        ("St. Louis", "saint louis"),
        ("at 7:05 p.m.", "at seven oh five pm"),
        ("the 3rd, for $1,200", "the third for one thousand two hundred dollars"),
        ("-2.5°", "minus two point five degrees"),
        ("\ufeffI\u2019d like 20%", "i'd like twenty percent"),
        ("i 'd", "i'd"),
        ("007", "zero zero seven"),
        ("?!", ""),
    ],
)
def test_spoken_form(written, spoken):
    assert " ".join(spoken_words(written)) == spoken


@given(strategies.text(max_size=40))
def test_any_text_gives_words_without_digits_or_spaces(text):
    for word in spoken_words(text):
        assert word.split() == [word]
        assert not set(word) & set("0123456789")


def test_slots_follow_their_words():
    tags = ["O", "B-flight", "O", "B-city", "I-city"]
    example = Example("x", ("flight", "838", "to", "st.", "louis"), spans_of(tags)).spoken()
    assert example.spans == (Span("flight", 1, 4), Span("city", 5, 7))
    assert example.phrase(example.spans[1]) == "saint louis"
