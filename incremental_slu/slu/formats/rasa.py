"""Rasa's training files, in YAML, Markdown and JSON: intents, synonyms and lookup tables."""

import json
import re
from collections.abc import Callable, Iterator
from functools import partial
from operator import itemgetter
from pathlib import Path
from typing import Any

import yaml

from incremental_slu.errors import InputError
from incremental_slu.slu.formats.marks import MarkedText
from incremental_slu.slu.formats.problems import Problems
from incremental_slu.slu.formats.yaml_files import entries

_KINDS = ("intent", "synonym", "lookup", "regex")
_HEADING = re.compile(rf"##\s*({'|'.join(_KINDS)})\s*:\s*(.+)", re.IGNORECASE)
_COMMENT = re.compile(r"<!--.*?(-->|\Z)", re.DOTALL)
_NO_BRACKETS = str.maketrans("[]", "  ")


def read_rasa(path: Path, section: yaml.Node, marked: MarkedText) -> None:
    if not isinstance(section, yaml.SequenceNode):
        raise InputError(f"{_where(path, section)}: `nlu` must be a list of intents")
    for item in section.value:
        with marked.problems.caught():
            fields, where = entries(item), _where(path, item)
            kind = next((kind for kind in _KINDS if kind in fields), None)
            if not kind or not isinstance(name := fields[kind].value, str) or not name:
                raise InputError(f"{where}: expected a named {' or '.join(_KINDS)}")
            examples = _examples(path, fields.get("examples"), marked.problems)
            _add(kind, name, [] if kind == "regex" else list(examples), where, marked)


def read_rasa_markdown(path: Path, text: str, marked: MarkedText) -> bool:
    """Reads the format of Rasa 1. Returns whether the file is in it."""
    sections: list[tuple[str, str, list[tuple[str, str]], str]] = []
    is_open = False
    lines = _COMMENT.sub(lambda found: "\n" * found[0].count("\n"), text).split("\n")
    for number, line in enumerate(map(str.strip, lines), 1):
        where = f"{path}, line {number}"
        if line.startswith("#"):
            heading = _HEADING.fullmatch(line)
            is_open = bool(heading)
            if heading:
                sections.append((heading[1].lower(), heading[2], [], where))
        elif is_open and line.startswith(("-", "*", "+")):
            sections[-1][2].append((line[1:].strip(), where))
        elif is_open and line:
            marked.problems.add(f"{where}: an example must begin with `- `")
    for section in sections:
        with marked.problems.caught():
            _add(*section, marked)
    return bool(sections)


def read_rasa_json(path: Path, data: Any, marked: MarkedText) -> None:
    """Reads the format of Rasa 1, whose entities are given by their characters."""
    sections: dict[str, Callable[[Any, str, MarkedText], None]] = {
        "common_examples": _add_example,
        "entity_synonyms": partial(_add_table, "synonym", "value", "synonyms"),
        "lookup_tables": partial(_add_table, "lookup", "name", "elements"),
        "regex_features": partial(_add_table, "regex", "name", "pattern"),
    }
    for section, add in sections.items():
        if not isinstance(data, dict) or not isinstance(items := data.get(section, []), list):
            raise InputError(f"{path}: `rasa_nlu_data` must hold a list `{section}`")
        for number, item in enumerate(items, 1):
            where = f"{path}, item {number} of {section}"
            with marked.problems.caught():
                try:
                    add(item, where, marked)
                except KeyError as error:
                    raise InputError(f"{where}: `{error.args[0]}` is missing") from None
                except TypeError, AttributeError:
                    raise InputError(
                        f"{where}: names and texts must be strings, and offsets whole numbers"
                    ) from None


def _add_example(item: dict[str, Any], where: str, marked: MarkedText) -> None:
    text, pieces, done = item["text"].translate(_NO_BRACKETS), [], 0
    for entity in sorted(item.get("entities") or (), key=itemgetter("start")):
        if not done <= entity["start"] < entity["end"] <= len(text):
            raise InputError(f"{where}: an entity overlaps another, or is outside the text")
        words = text[entity["start"] : entity["end"]]
        if (text[: entity["start"]][-1:] + words[0]).isalpha() and entity["start"]:
            raise InputError(f"{where}: the entity {words!r} begins inside a word")
        mark = {key: entity[key] for key in ("entity", "role", "value") if key in entity}
        if mark.get("value") == words:
            del mark["value"]
        pieces.append(f"{text[done : entity['start']]}[{words}]{json.dumps(mark)}")
        done = entity["end"]
    marked.add("".join(pieces) + text[done:], item["intent"].strip(), where)


def _add_table(
    kind: str, name: str, entries: str, item: dict[str, Any], where: str, marked: MarkedText
) -> None:
    if kind != "regex" and not isinstance(item[entries], list):
        raise InputError(f"{where}: `{entries}` must be a list; a file is not followed")
    _add(kind, str(item[name]), [(str(text), where) for text in item[entries]], where, marked)


def _add(
    kind: str, name: str, examples: list[tuple[str, str]], where: str, marked: MarkedText
) -> None:
    if kind == "regex":
        marked.notes.append(f"{where}: ignored the regex `{name}`")
    elif not examples:
        raise InputError(f"{where}: {kind} {name} has no `examples`")
    elif kind == "intent":
        for text, place in examples:
            marked.add(text, name, place)
    else:
        table = marked.synonyms if kind == "synonym" else marked.lookups
        table[name] += (text for text, _ in examples)


def _examples(path: Path, node: yaml.Node | None, problems: Problems) -> Iterator[tuple[str, str]]:
    """Yields each example and its location, from a block's `- ` lines or a list's items."""
    if isinstance(node, yaml.SequenceNode):
        for item in node.value:
            if isinstance(text := entries(item).get("text", item).value, str):
                yield text, _where(path, item)
            else:
                problems.add(f"{_where(path, item)}: YAML did not read it as text; quote it")
    elif isinstance(node, yaml.ScalarNode) and node.style == "|":
        for offset, line in enumerate(map(str.strip, node.value.split("\n")), 1):
            if line.startswith("-"):
                yield line[1:].strip(), _where(path, node, offset)
            elif line and not line.startswith("#"):
                problems.add(f"{_where(path, node, offset)}: an example must begin with `- `")
    elif node and node.value:
        raise InputError(
            f"{_where(path, node)}: write `examples: |`, and then a `- ` line for each"
        )


def _where(path: Path, node: yaml.Node, offset: int = 0) -> str:
    return f"{path}, line {node.start_mark.line + 1 + offset}"
