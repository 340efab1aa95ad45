"""hassil's lists and ranges, as the phrases that can be said and the value of each."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import hassil
from hassil.expression import Expression
from hassil.intents import RangeFractionType, RangeSlotList
from hassil.parse_expression import ParseExpressionError
from hassil.parser import ParseError
from hassil.sample import sample_expression

from incremental_slu.errors import InputError
from incremental_slu.slu.examples import SlotValue
from incremental_slu.slu.values import spoken_list


def parse_template(template: object) -> Expression:
    if isinstance(template, list | dict | None):
        raise InputError(f"YAML read a template as {template}; put it in quotes")
    return _parse(str(template))


@lru_cache(maxsize=4096)
def _parse(text: str) -> Expression:
    if unclosed := [
        a + b for a, b in ("()", "[]", "{}", "<>") if _count(a, text) != _count(b, text)
    ]:
        raise InputError(f"unbalanced {unclosed[0]} in {text!r}")
    try:
        return hassil.parse_sentence(text).expression
    except ParseError, ParseExpressionError, AssertionError, RecursionError:
        raise InputError(f"cannot parse {text[:200]!r}") from None


def list_phrases(name: str, definition: Any, language: str) -> dict[str, SlotValue]:
    try:
        if "range" in definition:
            readings = _range_readings(definition["range"])
        elif "values" in definition:
            readings = _value_readings(definition["values"])
        else:
            raise InputError("it needs `values` or a `range` (wildcards are not supported)")
        phrases = spoken_list(readings, language)
    except KeyError as error:
        raise InputError(f"list {name}: `{error.args[0]}` is missing") from None
    except (ValueError, TypeError, AssertionError, hassil.errors.HassilError) as error:
        raise InputError(f"list {name}: {error}") from None
    if not phrases:
        raise InputError(f"list {name}: it has no values")
    return phrases


def _value_readings(values: Any) -> Iterator[tuple[str, SlotValue]]:
    if not isinstance(values, list):
        raise InputError("`values` must be a list")
    for item in values:
        said, meant = (item["in"], item.get("out")) if isinstance(item, dict) else (item, None)
        if not isinstance(meant, SlotValue | None):
            raise InputError(f"the `out` of {said!r} must be text, a number, true or false")
        if isinstance(said, list | dict):
            raise InputError(f'YAML read a value as {said}; write it as "(one|other)", in quotes')
        if isinstance(said, str) and hassil.is_template(said):
            for text in sample_expression(parse_template(said)):
                yield text, " ".join(text.split()) if meant is None else meant
        elif said is not None:
            yield str(said), said if meant is None else meant


def _range_readings(options: Any) -> Iterator[tuple[str, SlotValue]]:
    fractions = RangeFractionType(options["fractions"]) if "fractions" in options else None
    given = options["from"], options["to"], options.get("step", 1)
    if any(float(bound) % 1 for bound in given):
        raise InputError("`from`, `to` and `step` are whole numbers; `fractions` gives the rest")
    first, last, step = map(int, given)
    for number in RangeSlotList(None, first, last, step, fraction_type=fractions).get_numbers():
        yield f"{number:.15g}", round(number * options.get("multiplier", 1), 9)


def _count(bracket: str, text: str) -> int:
    return len(re.findall(rf"(?<!\\){re.escape(bracket)}", text))
