"""Inverse text normalisation: spoken numbers to their values."""

import re
from functools import lru_cache

from text_to_num import alpha2digit

from incremental_slu.slu.text.small_words import ENGLISH

_LANGUAGES = {ENGLISH, "de", "es", "fr", "it", "nl", "pt"}  # those of text2num
_LONGEST_NUMBER, _LONGEST_LEAD = 12, 2  # words, and those before a numeral: "minus a hundred"
_UNITS = re.compile(r" (percent|degrees?)$")
_MONEY = re.compile(r"(.+) (?:dollar|euro|pound)s?(?: (?:and )?(.+?)(?: cents?| pence)?)?")
_IN_GROUPS = re.compile(r"\d\d? \d\d|\d( 0*\d){2,}")  # "two fifty", "four one five"
_SIGN_AND_HALF = re.compile(r"(minus |negative |menos |moins |meno |min )?(.*?)( and a half)?")
# With no leading zero, since then it is a code. The endings are those of ordinals.
_NUMBER = re.compile(r"(0|[1-9]\d{0,17})(?:[.,](\d+)|st|nd|rd|th|\.|[ºª]|è?me|[eè]re?|e)?")


def number_in(phrase: str, language: str = ENGLISH) -> int | float | None:
    """Returns the number that the whole phrase says, perhaps as an ordinal or with a unit."""
    if not (money := _MONEY.fullmatch(phrase)):
        return bare_number(_UNITS.sub("", phrase), language)
    whole = 1 if money[1] == "a" else bare_number(money[1], language)
    cents = bare_number(money[2], language) if money[2] else 0
    return None if whole is None or cents is None else round(whole + (cents and cents / 100), 9)


def code_in(phrase: str, language: str) -> str | None:
    """Returns the digits of a phrase that says them one by one, with any leading zeros."""
    digits = [0 if word == "oh" else bare_number(word, language) for word in phrase.split()]
    return "".join(map(str, digits)) if all(digit in range(10) for digit in digits) else None


@lru_cache(256)
def numbers_among(words: tuple[str, ...], language: str) -> frozenset[tuple[int, int]]:
    """Returns the start and end of each run of words that is a number."""
    numerals = [n for n, word in enumerate(words) if _is_numeral(word, language)]
    starts = {start for n in numerals for start in range(max(n - _LONGEST_LEAD, 0), n + 1)}
    return frozenset(
        (start, end)
        for start in starts
        for end in range(start + 1, min(start + _LONGEST_NUMBER, len(words)) + 1)
        if (end - 1 in numerals or words[end - 1] == "half")
        and bare_number(" ".join(words[start:end]), language) is not None
    )


@lru_cache(2**14)
def _is_numeral(word: str, language: str) -> bool:
    """Returns whether a number can end in this word.

    Outside English any may, since some, such as the French "cents", are numerals only after others.
    """
    if language != ENGLISH:
        return True
    return word == "oh" or any(map(str.isdigit, alpha2digit(word, language, threshold=0)))


@lru_cache(4096)
def bare_number(phrase: str, language: str) -> int | float | None:
    parts = _SIGN_AND_HALF.fullmatch(phrase)
    if not parts or (language == ENGLISH and phrase.endswith("s")):  # "ones", "two thirds"
        return None
    minus, text, half = parts.groups()
    if not _is_numeral(text.rpartition(" ")[2], language):  # which is far quicker to find out
        return None
    text = re.sub(r"^an? (?=hundred|thousand|million)", "one ", text.replace(" oh ", " zero "))
    text = re.sub(r"^(oh )?point ", "zero point ", text.removeprefix("plus "))
    digits = alpha2digit(text, language, threshold=0) if language in _LANGUAGES else text
    if _IN_GROUPS.fullmatch(digits):
        digits = digits.replace(" ", "")
    if not (match := _NUMBER.fullmatch(digits)):
        return None
    number = float(f"{match[1]}.{match[2] or 5}") if match[2] or half else int(match[1])
    return -number if minus else number
