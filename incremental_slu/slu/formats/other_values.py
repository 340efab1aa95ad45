"""Where examples mark a few numbers or times, the others can be said too."""

import re
from collections.abc import Iterator
from itertools import product

from incremental_slu.slu.examples import SlotValue
from incremental_slu.slu.numbers import number_in
from incremental_slu.slu.spoken import readings, spoken_words
from incremental_slu.slu.values import CLOCK

_ROUND = (*range(101), *range(110, 200, 10), *range(200, 1001, 50), *range(1500, 10001, 500))
_ODD = ("0.5", "1.5", "2.5", "7.25", "19.9", "-4", "127", "365", "842", "1,216", "25,000")
_WITH_UNIT = re.compile(r"([$€£]?)-?\d[\d,.]*(%|°| ?[a-z]+)?")
_ORDINAL = re.compile(r".*(\dst|\dnd|\drd|first|second|third|th)", re.IGNORECASE)


def as_number(written: str, language: str) -> SlotValue:
    """Or as it is, if it is none. Codes with a leading zero, times and dates are none."""
    number = number_in(" ".join(spoken_words(written, language)), language)
    return written if number is None or re.match(r"0\d|\d+[:/-]", written) else number


def other_numbers(written: list[str], language: str) -> Iterator[tuple[str, SlotValue]]:
    """Spoken phrases with their values: bare, and with each unit that the examples have."""
    shapes = {"{}"}
    for text in (text for text in written if not isinstance(as_number(text, language), str)):
        if _ORDINAL.fullmatch(text):
            shapes.add("{}th")
        elif unit := _WITH_UNIT.fullmatch(text):
            shapes.add(f"{unit[1]}{{}}{unit[2] or ''}")
    for text in (shape.format(number) for shape in sorted(shapes) for number in (*_ROUND, *_ODD)):
        if not isinstance(value := as_number(text, language), str):
            yield from ((phrase, value) for phrase in readings(text, language))


def other_times(written: list[str]) -> Iterator[str]:
    """Each five minutes of the day, written as each time of the examples is."""
    for example in {CLOCK.sub(":", text): text for text in written if CLOCK.search(text)}.values():
        for hour, minute in product(range(1, 24), range(0, 60, 5)):
            yield CLOCK.sub(f"{hour}:{minute:02}", example)
