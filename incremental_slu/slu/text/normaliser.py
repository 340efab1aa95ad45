"""Text normalisation: written text to spoken words.

The language model, the networks and scoring all see text through this one function, so "838" in an
example and "eight thirty eight" from the recognizer are the same three words. Initialisms such as
"bwi" stay one word; the lexicon spells them out.
"""

import random
import re
import unicodedata
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import chain

from num2words import CONVERTER_CLASSES, num2words

from incremental_slu.constants import UNKNOWN
from incremental_slu.slu.text.small_words import ENGLISH

_ABBREVIATIONS = {"st": "saint", "ft": "fort", "mt": "mount", "dr": "doctor", "mr": "mister"}
_AFTER_A_NAME = {"st": "street", "dr": "drive", "rd": "road", "ave": "avenue"}
_SYMBOLS = {"&": "and", "%": "percent", "+": "plus", "@": "at", "°": "degrees"}
_CURRENCIES = {"$": "dollar", "€": "euro", "£": "pound"}
_CLITICS = {"'s", "'d", "'m", "'re", "'ve", "'ll", "n't"}
APOSTROPHES = str.maketrans("\u2018\u2019\u02bc`\u00b4", "'''''")
_READINGS_TRIED = 24
_LONGEST_CARDINAL = 9  # digits; longer numbers are identifiers, read digit by digit
_FOREIGN_NUMBER = re.compile(
    r"(?P<minus>^-)?(?P<whole>\d{1,3}(?:[.,]\d{3}){1,2}(?!\d)|\d{1,9})(?:[.,](?P<fraction>\d\d?)(?!\d))?"
)
_DASH = re.compile(r"\u2212|^[\u2010-\u2013](?=\.?\d)")  # as a minus sign
_SUPERSCRIPT = re.compile(r"(?<=\d)(?=[²³¹\u2070-\u2079])")
_FRACTION, _TYPED_FRACTION = re.compile(r"[¼-¾⅐-⅞]"), re.compile(r"(1/[234]|2/3|3/4)(?![\d/])")
_NOTATIONS = [
    (re.compile(written), said)
    for written, said in (
        (r"(?<![\w.])\.(?=\d)", "0."),
        (r"(?<![\d,.])(\d+),(\d\d?)(?!\d|[,.]\d)", r"\1.\2"),  # a decimal comma
        (r"(?<=\d)ft\b", " feet"),
        (r"°c\b", "° celsius"),
        (r"°f\b", "° fahrenheit"),
        (r"\b([a-g])[#♯](?!\d\d)", r"\1 sharp "),
        (r"\b([a-g])♭", r"\1 flat "),
    )
]
_CAPITALS = re.compile(r"(?<![A-Za-z])[A-Z]{2,5}(?![A-Za-z])")
_SIGNED_OR_DECIMAL = re.compile(r"-?\d+(\.\d+)?")
_ALSO_SAID = (
    (r"^minus", "negative"),
    (r"(?<!zero) point five$", " and a half"),
    (r"\bzero point", "point"),
)
_NUMBER = re.compile(
    r"(?P<hour>\d{1,2}):(?P<minute>\d\d)(?!\d)"
    r"|(?P<ordinal>\d{1,9})(?:st|nd|rd|th)\b"
    r"|(?P<minus>(?<!\S)-)?(?P<currency>[$€£])?"
    r"(?P<whole>\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.(?P<fraction>\d+))?"
)


def spoken_words(text: str, language: str = ENGLISH) -> list[str]:
    """The lower-case words of `text`, with numbers spelled out and punctuation dropped."""
    return [word for words in spoken_tokens(text.split(), language=language) for word in words]


def spoken_tokens(
    tokens: Sequence[str], rng: random.Random | None = None, language: str = ENGLISH
) -> list[list[str]]:
    """The words of each token (perhaps none), so that tags on tokens can follow their words.

    A number such as 255 has several readings. The commonest is used, or a random one given `rng`.
    """
    spoken: list[list[str]] = []
    for position, token in enumerate(tokens):
        after_number = position > 0 and tokens[position - 1][-1:].isdecimal()
        token = _in_plain_characters(token, language, after_number=after_number)
        if token == UNKNOWN:  # a transcript of ours, read again
            spoken.append([token])
        elif language != ENGLISH:
            spoken.append(_foreign(token, language))
        elif token in _CLITICS and spoken and spoken[-1]:
            spoken[-1][-1] += token
            spoken.append([])
        elif after_number and token.rstrip(".,") == "ft" and tokens[position].islower():
            spoken.append(["feet"])
        elif token.rstrip(".") in _ABBREVIATIONS and position + 1 < len(tokens):
            spoken.append([_ABBREVIATIONS[token.rstrip(".")]])
        elif token.isalpha():  # most tokens, and reading a corpus would be mostly the next branch
            spoken.append([token])
        else:
            for written, said in _NOTATIONS:
                token = written.sub(said, token)
            spoken.append(_split(_NUMBER.sub(lambda m: f" {_read_number(m, rng)} ", token)))
    return spoken


def _in_plain_characters(token: str, language: str, *, after_number: bool) -> str:
    """Returns the token in lower case and NFKC, which alone would run "20½" into "201/2"."""
    if token.isascii() and "/" not in token:
        return token.translate(APOSTROPHES).lower()
    token = _DASH.sub("-", _SUPERSCRIPT.sub(" ", token.translate(APOSTROPHES)))
    if found := _FRACTION.search(token) or (after_number and _TYPED_FRACTION.match(token)):
        above, below = map(int, re.findall(r"\d+", unicodedata.normalize("NFKC", found[0])))
        before = token[: found.start()]
        follows_whole = before[-1:].isdecimal() or (after_number and not before)
        token = before + _fraction(above, below, language, follows_whole) + token[found.end() :]
    return unicodedata.normalize("NFKC", token).lower()


def _fraction(above: int, below: int, language: str, follows_whole: bool) -> str:
    decimals = f"{above / below:.2f}".rstrip("0")
    if language != ENGLISH:
        return decimals.removeprefix("0" * follows_whole)
    if follows_whole and 100 % below == 0:
        return f" point {' '.join(decimals[2:])} "
    part = {2: "half", 4: "quarter"}.get(below) or num2words(below, to="ordinal")
    return " and" * follows_whole + (f" a {part} " if above == 1 else f" {above} {part}s ")


def readings(text: str, language: str) -> list[str]:
    """The phrases that a written value can be said as, commonest first; none if it has no words."""
    if text.isdecimal() and language == ENGLISH:
        return number_readings(text)
    choices = [None, *[random.Random(0)] * _READINGS_TRIED] if re.search(r"\d{3}", text) else [None]
    spoken = (spoken_tokens(text.split(), choice, language) for choice in choices)
    phrases = [" ".join(chain(*words)) for words in spoken]
    # "Oak Dr" is said as "oak drive", and in a typed sentence that goes on is read "oak doctor".
    before, _, last = phrases[0].rpartition(" ")
    if language == ENGLISH:
        for usual, other in _ALSO_SAID if _SIGNED_OR_DECIMAL.fullmatch(text) else ():
            phrases += [re.sub(usual, other, phrase) for phrase in phrases]
        phrases += (
            f"{before} {t[last]}".strip() for t in (_AFTER_A_NAME, _ABBREVIATIONS) if last in t
        )
    return list(filter(None, dict.fromkeys(phrases)))


def acronyms(texts: Iterable[str]) -> set[str]:
    """Returns the short words that are in capitals, in lower case. A shouted sentence has none."""
    calm = (text for text in texts if not text.isupper() or len(text.split()) <= 2)
    return {word.lower() for text in calm for word in _CAPITALS.findall(text)}


def number_readings(digits: str) -> list[str]:
    """The ways to say a string of digits, commonest first."""
    one_by_one = " ".join(_cardinal(digit) for digit in digits)
    if len(digits) > _LONGEST_CARDINAL or (len(digits) > 1 and int(digits[0]) == 0):
        return [one_by_one]
    cardinal = _cardinal(digits)
    if len(digits) not in (3, 4) or int(digits[-3:]) == 0:
        return [cardinal]
    if int(digits[-2:]) == 0:
        return [f"{_cardinal(digits[:-2])} hundred", cardinal]
    # Times, years, rooms and flights are read in pairs.
    with_and = re.sub(r"^(.*(?:hundred|thousand)) ", r"\1 and ", cardinal)
    return [f"{_cardinal(digits[:-2])} {_pair(digits[-2:])}", cardinal, with_and, one_by_one]


def _foreign(token: str, language: str) -> list[str]:
    """Normalises a non-English token, spelling out numbers if num2words has the language."""

    def said(number: re.Match[str]) -> str:
        whole = int(re.sub(r"[.,]", "", number["whole"]))
        size = float(f"{whole}.{number['fraction']}") if number["fraction"] else whole
        return f" {num2words(-size if number['minus'] else size, lang=language)} "

    if language in CONVERTER_CLASSES:
        with suppress(ArithmeticError, LookupError, TypeError, ValueError):  # some have no minus
            token = _FOREIGN_NUMBER.sub(said, token)
    plain = unicodedata.normalize("NFKC", token).lower()
    return _split("".join(" " if character in _SYMBOLS else character for character in plain))


def _read_number(match: re.Match[str], rng: random.Random | None) -> str:
    if match["hour"]:
        minute = _pair(match["minute"]) if int(match["minute"]) else "o'clock"
        return f"{_cardinal(match['hour'])} {minute}"
    if match["ordinal"]:
        return str(num2words(int(match["ordinal"]), to="ordinal"))
    whole = match["whole"].replace(",", "")
    is_amount = match["currency"] or match["fraction"] or "," in match["whole"]
    if is_amount and len(whole) <= _LONGEST_CARDINAL:
        reading = _cardinal(whole)
    else:
        readings = number_readings(whole)
        reading = rng.choice(readings) if rng and rng.random() < 0.5 else readings[0]
    if match["fraction"]:
        reading += " point " + " ".join(_cardinal(digit) for digit in match["fraction"])
    if match["currency"]:
        reading += " " + _CURRENCIES[match["currency"]] + ("" if reading == "one" else "s")
    return f"minus {reading}" if match["minus"] else reading


def _cardinal(digits: str) -> str:
    return " ".join(word for word in _split(num2words(int(digits))) if word != "and")


def _pair(digits: str) -> str:
    return _cardinal(digits) if int(digits) >= 10 else f"oh {_cardinal(digits)}"


def _split(text: str) -> list[str]:
    text = re.sub(r"\b(?:[a-z]\.){2,}", lambda m: m[0].replace(".", ""), text)  # "p.m." is "pm"
    pieces = "".join(map(_speak_character, text)).split()
    return [word for piece in pieces if (word := piece.strip("'"))]


def _speak_character(character: str) -> str:
    if character in _SYMBOLS:
        return f" {_SYMBOLS[character]} "
    category = unicodedata.category(character)
    if character == "'" or category[0] in "LMN":
        return character
    return "" if category == "Cf" else " "  # byte-order marks and soft hyphens split no word
