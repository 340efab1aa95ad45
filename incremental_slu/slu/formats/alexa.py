"""An Alexa skill's interaction model, as hassil templates."""

import re
from pathlib import Path
from typing import Any

from incremental_slu.errors import InputError
from incremental_slu.slu.formats.problems import Located
from incremental_slu.slu.text.typed import NAMES

_SLOT = re.compile(r"\{([^{}]*)\}")
_SYNTAX = re.compile(r"[][()<>|;\\]")  # hassil's, which is only punctuation here
_BUILT_IN: dict[str, Any] = {f"AMAZON.{name.upper()}": {"type": name} for name in NAMES}
_BUILT_IN["AMAZON.FOUR_DIGIT_NUMBER"] = {"digits": 4}
_BUILT_IN["AMAZON.SearchQuery"] = {"wildcard": True}
_FALLBACK = "AMAZON.FallbackIntent"


def alexa_templates(path: Path, model: Any, notes: list[str]) -> dict[str, Any]:
    try:
        lists = _BUILT_IN | {own["name"]: _list(own) for own in model.get("types") or ()}
        intents = {}
        for intent in model["intents"]:
            name = "out_of_scope" if intent["name"] == _FALLBACK else intent["name"]
            if sentences := _sentences(f"{path}", intent, lists, notes):
                intents[name] = {"data": [{"sentences": sentences}]}
            elif not intent.get("samples"):
                notes.append(f"{path}: ignored {intent['name']}, since it has no samples")
    except (KeyError, TypeError, AttributeError) as error:
        raise InputError(f"{path}: not an Alexa interaction model ({error!r})") from None
    return {"intents": intents, "lists": lists}


def _list(slot_type: dict[str, Any]) -> dict[str, Any]:
    names = (value["name"] for value in slot_type.get("values") or ())
    return {
        "values": [
            {"in": _SYNTAX.sub(" ", said), "out": name["value"]}
            for name in names
            for said in (name["value"], *(name.get("synonyms") or ()))
        ]
    }


def _sentences(
    where: str, intent: dict[str, Any], lists: dict[str, Any], notes: list[str]
) -> list[Located]:
    """Returns the samples as templates, less those with a type that only Alexa has."""
    types = {slot["name"]: slot["type"] for slot in intent.get("slots") or ()}
    sentences, lacking = [], set()
    for number, sample in enumerate(intent.get("samples") or (), 1):
        used = {types.get(slot, slot) for slot in _SLOT.findall(sample)}
        if own := {name for name in used - lists.keys() if name.startswith("AMAZON.")}:
            lacking |= own
            continue
        text = _SLOT.sub(lambda s: f"{{{types.get(s[1], s[1])}:{s[1]}}}", _SYNTAX.sub(" ", sample))
        sentences.append(Located.at(f"{where}, sample {number}", text))
    if lacking:
        named = ", ".join(sorted(lacking))
        notes.append(f"{where}: ignored the samples of {intent['name']} that need {named}")
    return sentences
