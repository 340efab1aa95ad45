"""Spoken numbers, read back: the reverse of `spoken`."""

import re
from functools import lru_cache

from text_to_num import alpha2digit

from incremental_slu.slu.small_words import ENGLISH

_LANGUAGES = {ENGLISH, "de", "es", "fr", "it", "nl", "pt"}  # those of text2num
_UNITS = re.compile(r" (dollars?|euros?|pounds?|percent|degrees?)$")
_IN_GROUPS = re.compile(r"(minus )?(\d\d? \d\d|\d( 0*\d){2,})")  # "two fifty", "four one five"
_NUMBER = re.compile(
    r"(?:(minus|negative) )?(\d{1,18})(?:[.,](\d+)|st|nd|rd|th|\.|[ºª]|è?me|[eè]re?|e)?"
)


def number_in(phrase: str, language: str = ENGLISH) -> int | float | None:
    """The number that the whole phrase says, perhaps as an ordinal or with its unit after it."""
    return bare_number(_UNITS.sub("", phrase), language)


@lru_cache(4096)
def bare_number(phrase: str, language: str) -> int | float | None:
    text = re.sub(r"^an? (?=hundred|thousand|million)", "one ", phrase.replace(" oh ", " zero "))
    whole, half, _ = text.partition(" and a half")
    digits = alpha2digit(whole, language, threshold=0) if language in _LANGUAGES else whole
    if _IN_GROUPS.fullmatch(digits):
        digits = digits.replace(" ", "")
    is_plural = language == ENGLISH and text.endswith("s")  # "ones", "two thirds"
    if not (match := _NUMBER.fullmatch(digits)) or text != whole + half or is_plural:
        return None
    if match[2].startswith("0") and len(match[2]) > 1:  # a code, whose zeros matter
        return None
    number = float(f"{match[2]}.{match[3] or 5}") if match[3] or half else int(match[2])
    return -number if match[1] else number
