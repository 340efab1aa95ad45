"""Home Assistant's own files: a home, and the folder-an-intent layout of OHF-Voice/intents."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

from incremental_slu.errors import InputError
from incremental_slu.slu.formats.yaml_files import compose_yaml, construct
from incremental_slu.slu.variants import Context

Names = dict[str, list[tuple[str, str, Context]]]  # by slot: what is said, its value and context

# Keys that only a home's own lists have: it may lack floors, and a name is never a template.
MAY_BE_EMPTY, LITERAL = "@optional", "@literal"
TOPICS = {  # what its wildcards usually hold, as `like` would say
    "timer_name": "pasta oven laundry tea egg rice bread chicken workout",
    "shopping_list_item": "milk bread bananas cheese soap coffee onions batteries",
    "zone": "home work school gym office store",
}
HOME_SLOTS = {"name": "entities", "area": "areas", "floor": "floors"}  # and their sections
_COMBINATIONS = "intents.yaml"


def names_in(home: Any) -> Names:
    """Returns what the entities, areas and floors of a home are called."""
    if not isinstance(home, Mapping) or "entities" not in home:
        raise InputError("a home is a mapping with `entities`, and perhaps `areas` and `floors`")
    names: Names = {}
    for slot, section in HOME_SLOTS.items():
        if not isinstance(things := home.get(section) or [], list):
            raise InputError(f"`{section}` must be a list")
        found = [n for thing in things for n in _names_of(thing, section)]
        meant = defaultdict(set)
        for text, name, _ in found:
            meant[text.casefold()].add(name.casefold())
        # An alias that several things share cannot stand for any one's name.
        names[slot] = [(t, n if len(meant[t.casefold()]) == 1 else t, c) for t, n, c in found]
    # An entity's area need not be listed again.
    listed = {text.casefold() for text, _, _ in names["area"]}
    areas = (str(e["area"]) for e in home.get("entities") or () if e.get("area"))
    names["area"] += ((a, a, {}) for a in dict.fromkeys(areas) if a.casefold() not in listed)
    return names


def _names_of(thing: Any, section: str) -> Iterator[tuple[str, str, Context]]:
    needed = ("name", "domain") if section == "entities" else ("name",)
    own = thing if isinstance(thing, dict) else {"name": thing}
    if lacking := [key for key in needed if own.get(key) in (None, "")]:
        raise InputError(f"{str(own)[:60]} in `{section}` has no `{lacking[0]}`")
    if section == "entities" and not re.fullmatch(r"\w+", str(own["domain"])):
        raise InputError(f"{own['name']}: a domain is one word, such as light, not {own['domain']}")
    if str(own.get("exposed")).lower() in ("false", "no", "off"):
        return
    keys = ("domain", "device_class") if section == "entities" else ()
    context = {key: str(own[key]).lower() for key in keys if own.get(key)}
    aliases = own.get("aliases") or []
    for text in (own["name"], *(aliases if isinstance(aliases, list) else [aliases])):
        if isinstance(text, bool | list | dict):
            raise InputError(f"YAML read a name in `{section}` as {text}; put it in quotes")
        if text is not None:
            yield str(text).strip(), str(own["name"]).strip(), context


def home_lists(path: Path, home: Any) -> dict[str, Any]:
    """Returns a home as a hassil document with the lists `name`, `area` and `floor`."""
    try:
        names = names_in(home)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None

    def listed(own: list[tuple[str, str, Context]]) -> dict[str, Any]:
        values = [{"in": t, "out": name, "context": c, LITERAL: True} for t, name, c in own]
        return {"values": values, MAY_BE_EMPTY: True}

    return {"lists": {slot: listed(own) for slot, own in names.items()}}


def repository_files(folder: Path) -> list[Path]:
    """Returns one language's files, if this is the repository or its `sentences/LANGUAGE`."""
    if (folder / _COMBINATIONS).is_file() and (folder / "sentences/en").is_dir():
        folder = folder / "sentences/en"
    root, language = folder.resolve().parent.parent, folder.resolve().name
    if folder.resolve().parent.name != "sentences" or not (root / _COMBINATIONS).is_file():
        return []
    others = (root / kind / language for kind in ("lists", "rules", "responses"))
    return [
        *sorted(folder.rglob("*.yaml")),
        *sorted((root / "lists").glob("*.yaml")),
        *(file for other in others for file in sorted(other.glob("*.yaml"))),
    ]


def combination_templates(path: Path, document: Mapping[str, Any]) -> dict[str, Any]:
    """Returns a file of one slot combination, whose folder is its intent, as a hassil document."""
    intent, folders = path.resolve().parent.name, path.resolve().parents
    table = next((f / _COMBINATIONS for f in folders if (f / _COMBINATIONS).is_file()), None)
    try:
        declared = (
            _read_combinations(table)[intent]["slot_combinations"][path.stem] if table else None
        )
        if declared is None:
            raise KeyError
        blocks = [_block(own, declared) for own in document["data"]]
    except KeyError, TypeError, AttributeError:
        raise InputError(
            f"{path}: it has `data` at its top, so an {_COMBINATIONS} above it must declare the"
            f" slot combination {path.stem} of {intent}, which says what its sentences act on"
        ) from None
    return {**document, "intents": {intent: {"data": blocks}}}


@lru_cache(1)
def _read_combinations(path: Path) -> Any:
    return (tree := compose_yaml(path)) and construct(path, tree)


def _block(own: Mapping[str, Any], declared: Mapping[str, Any]) -> dict[str, Any]:
    requires, slots = dict(own.get("requires_context") or {}), dict(own.get("slots") or {})
    if domains := own.get("name_domains"):
        is_group = isinstance(domains, str)
        requires["domain"] = declared["name_domain_groups"][domains] if is_group else domains
    if declared.get("context_area"):
        requires["area"] = {"slot": True}
    if "inferred_domain" in own:
        slots["domain"] = own["inferred_domain"]
    return {**own, "requires_context": requires, "slots": slots}
