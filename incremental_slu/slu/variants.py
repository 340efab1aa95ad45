"""Variants of an intent: hassil's blocks of templates, with their contexts and spoken responses.

"Turn on {name}" and "lock {name}" are one intent in Home Assistant, but for other names. So where
templates have contexts, each block is a class of its own, which a private fixed slot tells apart.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from incremental_slu.errors import InputError

Context = Mapping[str, Any]  # what a list's value is: {"domain": "lock"}
Contexts = Mapping[str, Sequence[Context]]  # by spoken phrase, which several things may share

PRIVATE = "@"  # in a slot's name, what follows is left out of events; if nothing is left, the slot
VARIANT = f"{PRIVATE}variant"
COMMAND = "conversation_command"  # Home Assistant's wildcard for a request to be carried out later
_GUARDED = {"lock", "cover", "valve", "alarm_control_panel"}  # domains that let people or water in


def public_name(slot: str) -> str:
    return slot.partition(PRIVATE)[0]


@dataclass(frozen=True)
class Variant:
    """One block's conditions, each with the values that meet it, or none if any does."""

    requires: dict[str, list[Any]] = field(default_factory=dict)
    excludes: dict[str, list[Any]] = field(default_factory=dict)
    slots: list[str] = field(default_factory=list)  # whose values have contexts
    from_caller: list[str] = field(default_factory=list)  # what is required, and no value gives
    is_guarded: bool = False  # a paraphrase must have all of a template's own words
    response: str = ""  # a Jinja template, for Home Assistant to fill in and say

    @classmethod
    def of(cls, requires: Any, excludes: Any, fixed: Context, response: str) -> Variant:
        needed, barred = _conditions(requires), _conditions(excludes)
        domains = [*needed.get("domain", ()), *_values(fixed.get("domain"))]
        is_guarded = not _GUARDED.isdisjoint(domains)
        return cls(needed, barred, [], list(needed), is_guarded, response)

    def bound_to(self, slot: str, contexts: Contexts) -> Variant:
        """Returns the variant in which this slot's values answer the conditions that they can."""
        given = {key for own in contexts.values() for context in own for key in context}
        left = [key for key in self.from_caller if key not in given]
        return replace(self, slots=sorted({*self.slots, slot}), from_caller=left)

    def allowed(self, contexts: Contexts) -> list[str]:
        """Returns the phrases that stand for something which meets the conditions."""
        needed = [(key, own) for key, own in self.requires.items() if key not in self.from_caller]

        def meets(context: Context) -> bool:
            return all(
                key in context and (not own or context[key] in own) for key, own in needed
            ) and not any(context.get(key) in own for key, own in self.excludes.items())

        return [phrase for phrase, own in contexts.items() if any(map(meets, own))]


def _conditions(stated: Any) -> dict[str, list[Any]]:
    if not isinstance(stated, dict):
        raise InputError("a context is a mapping, such as `domain: light`")
    return {
        str(k): _values(v.get("value") if isinstance(v, dict) else v) for k, v in stated.items()
    }


def _values(given: Any) -> list[Any]:
    return list(given) if isinstance(given, list | tuple) else [] if given is None else [given]
