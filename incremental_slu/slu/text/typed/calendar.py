"""The grammars of clock times and dates, in English.

A date's value is a function from today to the day that is meant, or to None if there is none.
"""

from collections.abc import Callable, Iterator
from datetime import date, timedelta
from operator import add, mul

from num2words import num2words

from incremental_slu.slu.text.typed.quantities import (
    BELOW_100,
    ONES,
    PAIR,
    ROUGHLY,
    TEENS,
    TWO_DIGITS,
    ZERO,
    cardinals,
)
from incremental_slu.slu.text.typed.rules import Choice, Rule, maybe, say, series, table

type Day = Callable[[date], date | None]

_DAY = 24 * 60  # minutes
_LEAP_YEARS_APART = 8 * 366  # days, at most

_HOUR = Choice(
    {cardinals(range(1, 13)): 92, TWO_DIGITS: 6, series(ZERO, maybe(ONES, 0.8, 0), to=add): 2}
)
_NAMED = table({"noon|midday|twelve noon": 12 * 60, "midnight|twelve midnight": 0})
_DOTTED = series("point", *[Choice({ONES: 1, ZERO: 1})] * 2, to=lambda tens, ones: 10 * tens + ones)
_MINUTES = Choice(
    {
        Choice({PAIR: 1, table({"fifteen": 15, "thirty": 30, "forty five": 45}): 1}): 10,
        say("o'clock", 0): 4,
        say("hundred|hundred hours", 0): 0.2,
        Choice({_DOTTED: 1, say("oclock|o clock", 0): 1}): 0,
    }
)
_ROUND = table({"five": 5, "ten": 10, "twenty": 20, "twenty five": 25, "quarter|a quarter": 15})
_COUNTED = series(Choice({BELOW_100: 9, say("a", 1): 1}), "minute|minutes")
_OFFSET = Choice(
    {
        series(
            Choice({_ROUND: 5, _COUNTED: 1, BELOW_100: 0.5}),
            Choice({say("past"): 3, say("after"): 1}),
        ): 4,
        Choice({say("half past", 30): 9, say("half", 30): 1}): 3,
        series(
            Choice({_ROUND: 5, _COUNTED: 1}),
            Choice({say("to"): 8, say("till|til|before|of"): 2}),
            to=lambda minutes: -minutes,
        ): 4,
    }
)
# The hours of the day that each phrase can mean.
_AM, _PM = range(12), range(12, 24)
_PERIOD = Choice(
    {
        table({"am": _AM, "pm": _PM}): 6,
        table({"a m": _AM, "p m": _PM}): 0,
        table(
            {
                "in the morning|this morning": tuple(_AM),
                "in the afternoon|this afternoon": tuple(range(12, 20)),
                "in the evening|this evening": (*range(15, 24), 0),
                "at night|tonight": (*range(18, 24), *range(6)),
            }
        ): 3,
    }
)


def _clock(minutes: int) -> str:
    return f"{minutes % _DAY // 60:02}:{minutes % 60:02}"


def _time(offset: int, hour: int, period: tuple[int, ...] | range) -> str | None:
    """Returns the time so many minutes from an hour. With no period, the hour is as it was said."""
    minutes = 60 * hour + offset
    if hour > 23 or abs(offset) > 59:
        return None
    if not period:
        return _clock(minutes + _DAY // 2 * (hour == 1 and offset < 0))
    if hour == 12 and offset < 0 and period in (_AM, _PM):  # is it the twelve that is "pm"?
        return None
    halves = (minutes, minutes + _DAY // 2) if 0 < hour <= 12 else (minutes,)
    return next((_clock(own) for own in halves if own % _DAY // 60 in period), None)


_IN_PERIOD = maybe(_PERIOD, 0.6, ())
_TIME = Choice(
    {
        series(_HOUR, maybe(_MINUTES, 0.6, 0), _IN_PERIOD, to=lambda h, m, p: _time(m, h, p)): 72,
        series(_OFFSET, cardinals(range(1, 13)), _IN_PERIOD, to=_time): 22,
        series(
            maybe(_OFFSET, 0.2, 0),
            _NAMED,
            to=lambda offset, named: _clock(named + offset) if abs(offset) < 60 else None,
        ): 6,
    }
)
TIME = series(ROUGHLY, _TIME)


def _names(names: str, first: int) -> Rule:
    """Returns the rule of numbered names, each with its typed abbreviations after it."""
    weights: dict[Rule, float] = {}
    for number, (name, *short) in enumerate(map(str.split, names.split(",")), first):
        weights |= {say(name, number): 1} | {say(own, number): 0 for own in short}
    return Choice(weights)


_MONTH = _names(
    "january jan, february feb, march mar, april apr, may, june jun, july jul, august aug,"
    " september sep sept, october oct, november nov, december dec",
    1,
)
_WEEKDAY = _names(
    "monday mon, tuesday tue tues, wednesday wed, thursday thu thur thurs, friday fri,"
    " saturday sat, sunday sun",
    0,
)
_ORDINAL = table({num2words(n, to="ordinal").replace("-", " "): n for n in range(1, 36)})
_DAY_OF_MONTH = Choice({_ORDINAL: 9, BELOW_100: 1, series(ZERO, ONES, to=add): 0})
_YEAR = Choice(
    {
        series(table({"twenty": 2000, "nineteen": 1900}), PAIR, to=add): 4,
        series(
            say("two thousand", 2000), maybe(series(maybe("and", 0.5), BELOW_100), 0.9, 0), to=add
        ): 1,
    }
)
_IN_YEAR = maybe(_YEAR, 0.06, 0)
_ISO_PART = Choice({series(ZERO, ONES, to=add): 1, TEENS: 1, TWO_DIGITS: 1})
_IN_FIGURES = Choice({_ISO_PART: 1, ONES: 1})
_HOLIDAY = table(
    {
        "new year's day": (1, 1, 0),
        "valentine's day": (2, 14, 0),
        "halloween": (10, 31, 0),
        "christmas eve": (12, 24, 0),
        "christmas|christmas day": (12, 25, 0),
        "boxing day": (12, 26, 0),
        "new year's eve": (12, 31, 0),
    }
)


def _either_order(first: int, second: int, year: int) -> tuple[int, int, int] | None:
    """Reads 2/17/2027 and 17/2/2027. Of 2/3/2027 only its writer knows the month."""
    month, day = sorted((first, second))
    return (month, day, year) if day > 12 or day == month else None


_MONTH_DAY_YEAR = Choice(
    {
        _HOLIDAY: 0.2,
        series(_IN_FIGURES, _IN_FIGURES, _YEAR, to=_either_order): 0,
        series(_MONTH, maybe("the", 0.15), _DAY_OF_MONTH, _IN_YEAR, to=lambda *own: own): 5,
        series(
            *(maybe("the", 0.8), _DAY_OF_MONTH, maybe("of", 0.85), _MONTH, _IN_YEAR),
            to=lambda day, month, year: (month, day, year),
        ): 4,
        series("the", _ORDINAL, to=lambda day: (0, day, 0)): 1,
        series(_YEAR, _ISO_PART, _ISO_PART, to=lambda year, month, day: (month, day, year)): 0,
    }
)


def _days_from(first: date) -> Iterator[date]:
    return (first + timedelta(days) for days in range(_LEAP_YEARS_APART))


def _calendar_day(weekday: int, numbers: tuple[int, int, int]) -> Day:
    """Returns the next such day, unless a weekday was said (from 0) that it does not fall on."""
    month, day, year = numbers

    def meant(today: date) -> date | None:
        days = _days_from(date(year, 1, 1) if year else today)
        found = next((d for d in days if d.day == day and month in (0, d.month)), None)
        return (
            found
            if found and year in (0, found.year) and weekday in (-1, found.weekday())
            else None
        )

    return meant


def _next_weekday(soonest: int, weekday: int) -> Day:
    return lambda today: today + timedelta((weekday - today.weekday() - soonest) % 7 + soonest)


def _in_next_week(weekday: int) -> Day:
    return lambda today: today + timedelta(7 - today.weekday() + weekday)


def _later(days: int, start: Day = lambda today: today) -> Day:
    return lambda today: (first := start(today)) and first + timedelta(days)


_NEAR_DAY = Choice(
    {
        series(
            Choice({say("today", 0): 3, say("tomorrow", 1): 6, say("yesterday", -1): 0.3}),
            to=_later,
        ): 3,
        series(
            Choice({say("", 1): 6, say("next|this coming", 1): 2, say("this", 0): 1}),
            _WEEKDAY,
            to=_next_weekday,
        ): 5,
    }
)
_SPAN = series(
    Choice({BELOW_100: 2, cardinals(range(1, 8)): 4, table({"a": 1, "a couple of": 2}): 3}),
    Choice({table({"day|days": 1, "week|weeks": 7}): 19, say("fortnight", 14): 1}),
    to=mul,
)
DATE = Choice(
    {
        _NEAR_DAY: 45,
        series(maybe(_WEEKDAY, 0.2, -1), _MONTH_DAY_YEAR, to=_calendar_day): 40,
        series(say("the day after tomorrow|day after tomorrow", 2), to=_later): 3,
        series(_WEEKDAY, "next week|of next week", to=_in_next_week): 1,
        series("next week|next week on", _WEEKDAY, to=_in_next_week): 1,
        series("in", _SPAN, to=_later): 3,
        series(_SPAN, "from now", to=_later): 1,
        series(_SPAN, maybe("from|on", 0.8), _NEAR_DAY, to=_later): 1,
    }
)
