"""A context of Picovoice's Rhino, as hassil templates."""

import re
from pathlib import Path
from string import ascii_uppercase, digits
from typing import Any

from num2words import num2words

from incremental_slu.errors import InputError
from incremental_slu.slu.formats.problems import Located, Problems

# Rhino's square brackets are a choice, and its round ones are optional: hassil's are the reverse.
_BRACKETS = str.maketrans("[](),", "()[]|")
_SLOT, _MACRO = re.compile(r"\$([\w.]+):(\w+)"), re.compile(r"@(\w+)")
_ORDINALS = [{"in": num2words(number, to="ordinal"), "out": number} for number in range(1, 100)]
_BUILT_IN = {
    "pv.SingleDigitInteger": {"range": {"from": 0, "to": 9}},
    "pv.TwoDigitInteger": {"range": {"from": 0, "to": 99}},
    "pv.SingleDigitOrdinal": {"values": _ORDINALS[:9]},
    "pv.TwoDigitOrdinal": {"values": _ORDINALS},
    "pv.Percent": {"values": [{"in": f"{n}%", "out": n} for n in range(101)]},
    "pv.Alphabetic": {"values": list(ascii_uppercase)},
    "pv.Alphanumeric": {"values": list(ascii_uppercase + digits)},
}


def rhino_templates(path: Path, context: dict[str, Any], problems: Problems) -> dict[str, Any]:
    def converted(expressions: Any) -> list[Located]:
        if not isinstance(expressions, list):
            raise TypeError
        found = []
        for expression in expressions:
            where = getattr(expression, "where", str(path))
            with problems.caught(where):
                found.append(Located.at(where, _template(expression)))
        return found

    try:
        expressions, slots, macros = (
            context.get(section) or {} for section in ("expressions", "slots", "macros")
        )
        return {
            "intents": {n: {"data": [{"sentences": converted(e)}]} for n, e in expressions.items()},
            "lists": _BUILT_IN | {name: {"values": values} for name, values in slots.items()},
            "expansion_rules": {n: f"({'|'.join(converted(m))})" for n, m in macros.items()},
        }
    except TypeError, AttributeError:
        raise InputError(f"{path}: in Rhino, each intent, slot and macro is a list") from None


def _template(expression: object) -> str:
    if isinstance(expression, list | dict | None):
        raise InputError("YAML did not read an expression as text; put it in quotes")
    text = _SLOT.sub(r"{\1:\2}", _MACRO.sub(r"<\1>", str(expression).translate(_BRACKETS)))
    if "$" in text:
        raise InputError(f"a slot must be $type:name, in {expression!r}")
    return text
