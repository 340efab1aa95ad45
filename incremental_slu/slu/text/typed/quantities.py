"""The grammars of numbers, digit strings and durations, in English."""

from functools import cache, partial
from operator import add, mul, neg

from num2words import num2words

from incremental_slu.slu.text.typed.rules import Choice, Rule, maybe, repeated, say, series, table

_WRONG_LENGTH, _MOST_EXTRA_DIGITS = 0.01, 2


def cardinals(numbers: range) -> Rule:
    return table({num2words(number): number for number in numbers})


ONES, TEENS, TENS = map(cardinals, (range(1, 10), range(10, 20), range(20, 100, 10)))
ZERO = Choice({say("zero|oh", 0): 19, say("nought", 0): 1})
ROUGHLY = maybe("about|around|roughly|exactly", 0.03)
TWO_DIGITS = Choice({TEENS: 2, series(TENS, maybe(ONES, 0.5, 0), to=add): 4})
BELOW_100 = Choice({ONES: 2, TWO_DIGITS: 3})
PAIR = Choice({TWO_DIGITS: 9, series(ZERO, ONES, to=add): 1})  # of a clock's minutes, or a year


def _scaled(count: Rule, word: str, scale: int, rest: Rule) -> Rule:
    """Returns the rule of "two thousand and five" and its like."""
    more = maybe(series(maybe("and", 0.5), rest), 0.5, 0)
    return series(
        Choice({count: 4, say("a", 1): 1}),
        word,
        more,
        to=lambda many, few: many * scale + few if few < scale else None,
    )


_HUNDREDS = _scaled(Choice({ONES: 9, TWO_DIGITS: 1}), "hundred", 100, BELOW_100)
_BELOW_1000 = Choice({BELOW_100: 7, _HUNDREDS: 3})
_THOUSANDS = _scaled(_BELOW_1000, "thousand", 1000, _BELOW_1000)
_MILLIONS = _scaled(_BELOW_1000, "million", 10**6, Choice({_BELOW_1000: 1, _THOUSANDS: 3}))
_IN_PAIRS = series(BELOW_100, PAIR, to=lambda high, low: 100 * high + low)  # as "250" is read
_DIGIT = series(Choice({ONES: 8, ZERO: 2}), to=str)
_ONE_BY_ONE = series(_DIGIT, _DIGIT, repeated(_DIGIT, [0.5] * 9), to=lambda *own: int("".join(own)))
_DECIMALS = series(
    "point",
    Choice({repeated(_DIGIT, [0.3, 0.2, 0.2, 0, 0, 0]): 9, series(TWO_DIGITS, to=str): 1}),
    to=lambda digits: float(f".{digits}"),
)
_QUARTERS = table({"a quarter|one quarter": 1 / 4, "three quarters": 3 / 4})
_FRACTION = Choice(
    {
        say("a half|one half", 1 / 2): 6,
        _QUARTERS: 3,
        table({"a third|one third": 1 / 3, "two thirds": 2 / 3}): 1,
    }
)
_LARGE = table({"thousand": 1000, "million": 10**6})
_COUPLE = say("a couple of|a couple|couple of", 2)


def _with_fraction(whole: Rule, chance: float) -> Rule:
    fraction = Choice({_DECIMALS: 1, series("and", _FRACTION): 1})
    return series(whole, maybe(fraction, chance, 0), to=add)


_WHOLE = Choice(
    {
        BELOW_100: 70,
        _HUNDREDS: 15,
        _THOUSANDS: 6,
        _MILLIONS: 1,
        _IN_PAIRS: 2,
        say("zero", 0): 3,
        _ONE_BY_ONE: 0,
    }
)
_SIZE = Choice(
    {
        _with_fraction(_WHOLE, 0.15): 90,
        series(maybe(ZERO, 0.2, 0), _DECIMALS, to=add): 3,
        Choice({_FRACTION: 3, say("half", 1 / 2): 1}): 3,
        Choice({_COUPLE: 2, table({"a dozen": 12, "half a dozen": 6}): 1}): 3,
        series(
            BELOW_100,
            Choice({_DECIMALS: 1, say("and a half", 1 / 2): 1}),
            _LARGE,
            to=lambda whole, part, scale: (whole + part) * scale,
        ): 1,
        series(
            Choice({say("half a", 1 / 2): 2, series(_QUARTERS, "of a"): 1}), _LARGE, to=mul
        ): 0.5,
    }
)
_SIGN = maybe(Choice({say("minus|negative", -1): 1, say("plus", 1): 0}), 0.1, 1)
NUMBER = series(
    ROUGHLY,
    Choice({series(_SIGN, _SIZE, to=mul): 99, series(BELOW_100, "below zero", to=neg): 1}),
)


def digit_string(length: int) -> Rule:
    """Returns the rule of so many digits. Other lengths can be heard, so as to be refused."""
    one_to_nine = series(ONES, to=str)
    groups: dict[int, dict[Rule, float]] = {
        1: {_DIGIT: 90},
        2: {
            series(TEENS, to=str): 2,
            series(TENS, ONES, to=lambda tens, ones: str(tens + ones)): 3,
            series(TENS, to=lambda tens: f"{tens} "): 1,  # no "one" follows: that is "forty one"
            series("double", _DIGIT, to=lambda digit: 2 * digit): 3,
        },
        3: {
            series("triple|treble", _DIGIT, to=lambda digit: 3 * digit): 0.5,
            series(_scaled(ONES, "hundred", 100, BELOW_100), to=str): 0.5,
        },
        4: {
            series(one_to_nine, "thousand", to=lambda digit: digit + "000"): 0.2,
            series(TWO_DIGITS, "hundred", to=lambda pair: f"{pair}00"): 0.2,
        },
    }
    sized = {size: (Choice(own), sum(own.values()) / 100) for size, own in groups.items()}

    def joined(group: str, rest: str) -> str | None:
        is_split = group.endswith(" ") and rest[:1] not in ("", "0") and rest[1:2] == "."
        return None if is_split else group + "." + rest

    @cache
    def after(count: int) -> Rule:
        options: dict[Rule, float] = {
            series(group, after(count + size), to=joined): weight
            * (_WRONG_LENGTH if count + size > length else 1)
            for size, (group, weight) in sized.items()
            if count + size <= length + _MOST_EXTRA_DIGITS
        }
        ending = {say("", ""): 1 if count >= length else _WRONG_LENGTH} if count else {}
        return Choice(options | ending)

    def checked(grouped: str) -> str | None:
        digits = "".join(filter(str.isdigit, grouped))
        return digits if len(digits) == length else None

    return series(maybe("area code", 0.02 * (length >= 10)), after(0), to=checked)


_COUNT = Choice(
    {
        _with_fraction(
            Choice(
                {BELOW_100: 30, _HUNDREDS: 1, Choice({_IN_PAIRS: 1, _THOUSANDS: 1, ZERO: 1}): 0}
            ),
            0.08,
        ): 85,
        say("a|an", 1): 8,
        _COUPLE: 2,
        say("half a|half an|a half|half", 1 / 2): 3,
        series(Choice({_QUARTERS: 3, say("quarter", 1 / 4): 1}), maybe("of a|of an", 0.8)): 2,
    }
)
# Each unit's seconds, spoken and typed names, share of durations, and chance of a smaller part.
_UNITS = (
    (1, "second|seconds", "s|sec|secs", 15, 0),
    (60, "minute|minutes", "m|min|mins", 55, 0.12),
    (3600, "hour|hours", "h|hr|hrs", 25, 0.4),
    (86400, "day|days", "d", 3, 0.15),
    (604800, "week|weeks", "w|wk|wks", 2, 0.15),
    (1209600, "fortnight", "fortnights", 0.2, 0),
)


def _durations() -> Rule:
    smaller: dict[Rule, float] = {}
    for seconds, spoken, typed, share, chance in _UNITS:
        more = {series("and", _FRACTION, to=partial(mul, seconds)): 3.0}
        if smaller:
            more[series(maybe("and", 0.6), Choice(dict(smaller)))] = 6
        if seconds in (60, 3600):  # "an hour twenty"
            sixtieths = Choice({BELOW_100: 9, series(ZERO, ONES, to=add): 0})
            more[series(sixtieths, to=lambda n, s=seconds: n * s / 60 if n < 60 else None)] = 1
        part = series(_COUNT, Choice({say(spoken, seconds): 1, say(typed, seconds): 0}), to=mul)
        smaller[series(part, maybe(Choice(more), chance, 0), to=add)] = share
    return Choice(smaller)


DURATION = series(ROUGHLY, _durations())
