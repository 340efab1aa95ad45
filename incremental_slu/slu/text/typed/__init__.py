"""Typed slots: numbers, durations, times, dates and digit strings.

Each type is one grammar, which gives the search graph its class, training its samples, and a phrase
its value.
"""

import random
from datetime import date
from functools import cache, cached_property, lru_cache

from incremental_slu.acceptor import Acceptor
from incremental_slu.slu.text.typed import calendar, quantities
from incremental_slu.slu.text.typed.rules import Rule, compile_rule, parse, sample

_RULES = {
    "number": quantities.NUMBER,
    "duration": quantities.DURATION,
    "time": calendar.TIME,
    "date": calendar.DATE,
}
NAMES = tuple(_RULES)
MOST_DIGITS = 20
LONGEST_PHRASE = MOST_DIGITS + 4  # words
UNFINISHED = 0.05  # an `ending` below which more of the value is sure to come
_ANY_TALK = {"of", "on", "this", "now", "may", "oh", "from", "am", "about", "around", "new", "code"}
_ANY_DAY = date(2000, 1, 1)


class SlotType:
    """A type of slot. One of digits is named by how many it has."""

    def __init__(self, name: str) -> None:
        self.length = int(name) if name.isdecimal() else 0
        self._rule: Rule = quantities.digit_string(self.length) if self.length else _RULES[name]
        self.accepts = lru_cache(4096)(self._accepts)
        self._parse = lru_cache(256)(lambda phrase: parse(self._rule, tuple(phrase.split())))

    @cached_property
    def spoken(self) -> Acceptor:
        return compile_rule(self._rule, spoken=True)

    @cached_property
    def content_words(self) -> set[str]:
        return self._spoken_or_typed.words - _ANY_TALK

    def value(self, phrase: str, today: date | None = None) -> str | int | float | None:
        """Returns the phrase's value, or None if it has the form of one but is impossible."""
        value: str | float | calendar.Day | None = next(iter(self._parse(phrase)), None)
        if callable(value):
            return day.isoformat() if (day := value(today or date.today())) else None
        if isinstance(value, float):
            return int(value) if value.is_integer() else round(value, 9)
        return value

    def ending(self, phrase: str) -> float:
        """Returns the probability that a speaker who has said this has finished the value."""
        if self.length:  # it has ended unless more digits would make it whole
            longer = (phrase + " zero" * more for more in range(1, self.length))
            return float(bool(self.value(phrase)) or not any(map(self.value, longer)))
        begun, ended = self.spoken.forward(phrase.split())
        return ended / begun if begun else 1.0

    def sample(self, rng: random.Random) -> str:
        while self.value(phrase := " ".join(sample(self._rule, rng)), _ANY_DAY) is None:
            pass
        return phrase

    def _accepts(self, phrase: str) -> bool:
        return self._spoken_or_typed.forward(phrase.split())[1] > 0

    @cached_property
    def _spoken_or_typed(self) -> Acceptor:
        return compile_rule(self._rule, spoken=False)


slot_type = cache(SlotType)
