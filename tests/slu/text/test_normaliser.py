import pytest
from hypothesis import given, strategies

from incremental_slu.slu.examples import Example, Span, spans_of
from incremental_slu.slu.text.normaliser import readings, spoken_words
from incremental_slu.slu.text.numbers import number_in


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
        (".75 or -.5", "zero point seven five or minus zero point five"),
        ("wait...5 more", "wait five more"),
        (
            "7¼ or 7 ½ or 7 3/4",
            "seven point two five or seven point five or seven point seven five",
        ),
        ("½ of 2⅓", "a half of two and a third"),
        ("on 1/2", "on one two"),
        ("\u22126, \u20134 and 3\u20135", "minus six minus four and three five"),
        (
            "8,25 but 1,2,3 and 4,500",
            "eight point two five but one two three and four thousand five hundred",
        ),
        ("6 ft or 7ft to Ft Worth", "six feet or seven feet to fort worth"),
        ("70°F", "seventy degrees fahrenheit"),
        ("F# and B♭ and C++", "f sharp and b flat and c plus plus"),
        ("10²", "ten two"),
    ],
)
def test_spoken_form(written, spoken):
    assert " ".join(spoken_words(written)) == spoken


@pytest.mark.parametrize(
    ("written", "said"),
    [("-2.5", "negative two and a half"), ("0.4", "point four"), ("0.5", "point five")],
)
def test_a_listed_number_has_its_other_readings(written, said):
    assert said in readings(written, "en")
    assert {number_in(reading) for reading in readings(written, "en")} == {float(written)}
    assert number_in("plus three") == 3


def test_a_fraction_in_another_language():
    assert spoken_words("20½ \u22123", "de") == ["zwanzig", "komma", "fünf", "minus", "drei"]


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
