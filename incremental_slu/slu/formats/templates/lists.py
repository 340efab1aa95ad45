"""Reads hassil's lists: their spoken phrases, values, types and contexts."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any, NoReturn

import hassil
from hassil.intents import RangeFractionType, RangeSlotList

from incremental_slu.errors import InputError
from incremental_slu.slu.examples import Dataset, SlotValue
from incremental_slu.slu.formats.home_assistant import LITERAL, MAY_BE_EMPTY
from incremental_slu.slu.formats.templates.syntax import Odometer, Rule, expand, parse_template
from incremental_slu.slu.text.normaliser import acronyms, spoken_words
from incremental_slu.slu.text.typed import MOST_DIGITS, NAMES
from incremental_slu.slu.values import MOST_PHRASES, spoken_contexts, spoken_list
from incremental_slu.slu.variants import Context

Reading = tuple[str, SlotValue, Context]  # what is said, what it means, and of what that is


@dataclass(frozen=True)
class Phrases:
    """A list's spoken phrases with their values and, if it gives any, their contexts."""

    values: dict[str, SlotValue]
    contexts: dict[str, list[Context]]


def type_name(name: str, definition: dict[str, Any]) -> str:
    if "digits" not in definition:
        if definition["type"] not in NAMES:
            raise InputError(f"list {name}: `type` is one of {', '.join(NAMES)}")
        return str(definition["type"])
    if (length := str(definition["digits"])) not in map(str, range(1, MOST_DIGITS + 1)):
        raise InputError(f"list {name}: `digits` is a whole number from 1 to {MOST_DIGITS}")
    return length


def read_list(name: str, definition: Any, language: str, rule: Rule, dataset: Dataset) -> Phrases:
    """Returns the phrases of a list of values or a range. Its notes go to `dataset`."""
    try:
        if "range" in definition:
            numbers = islice(_range_readings(definition["range"]), MOST_PHRASES + 1)
            given: list[Reading] = [(text, value, {}) for text, value in numbers]
        elif "values" in definition:
            given = list(islice(_value_readings(definition["values"], rule), MOST_PHRASES + 1))
        else:
            raise InputError("it needs `values`, a `range`, `digits` or `wildcard: true`")
        phrases = spoken_list(((text, value) for text, value, _ in given), language)
    except KeyError as error:
        raise InputError(f"list {name}: `{error.args[0]}` is missing") from None
    except (ValueError, TypeError, AssertionError, hassil.errors.HassilError) as error:
        raise InputError(f"list {name}: {error}") from None
    if not phrases and not definition.get(MAY_BE_EMPTY):
        raise InputError(f"list {name}: it has no values")
    if "values" in definition:
        dataset.acronyms |= acronyms(text for text, _, _ in given)
        for text, value, _ in given:
            if (heard := phrases.get(" ".join(spoken_words(text, language)), value)) != value:
                dataset.notes.append(f"list {name}: {text!r} reads as {heard!r} does, which wins")
    has_contexts = any(context for _, _, context in given)
    pairs = ((text, context) for text, _, context in given if has_contexts)
    return Phrases(phrases, spoken_contexts(pairs, language))


def _value_readings(values: Any, rule: Rule) -> Iterator[Reading]:
    if not isinstance(values, list):
        raise InputError("`values` must be a list")
    for item in values:
        own = item if isinstance(item, dict) else {"in": item}
        said, meant, context = own["in"], own.get("out"), dict(own.get("context") or {})
        if not isinstance(meant, SlotValue | None):
            raise InputError(f"the `out` of {said!r} must be text, a number, true or false")
        if isinstance(said, list | dict):
            raise InputError(f'YAML read a value as {said}; write it as "(one|other)", in quotes')
        if isinstance(said, str) and hassil.is_template(said) and not own.get(LITERAL):
            for text in _wordings(said, rule):
                yield text, " ".join(text.split()) if meant is None else meant, context
        elif said is not None:
            yield str(said), said if meant is None else meant, context


def _wordings(value: str, rule: Rule) -> Iterator[str]:
    """Yields each wording of a list value, one at a time: there may be too many to hold."""

    def refuse() -> NoReturn:
        raise InputError(f"the value {value[:60]!r} may not refer to a list")

    odometer, more = Odometer(), True
    while more:
        pieces = expand(parse_template(value), odometer, rule)
        yield "".join(piece if isinstance(piece, str) else refuse() for piece in pieces)
        more = odometer.advance()


def _range_readings(options: Any) -> Iterator[tuple[str, SlotValue]]:
    fractions = RangeFractionType(options["fractions"]) if "fractions" in options else None
    given = options["from"], options["to"], options.get("step", 1)
    if any(float(bound) % 1 for bound in given):
        raise InputError("`from`, `to` and `step` are whole numbers; `fractions` gives the rest")
    first, last, step = map(int, given)
    for number in RangeSlotList(None, first, last, step, fraction_type=fractions).get_numbers():
        yield f"{number:.15g}", (value := round(number * options.get("multiplier", 1), 9))
        if first < 0 < number:  # or "plus three" would be heard as "minus three"
            yield f"+{number:.15g}", value
