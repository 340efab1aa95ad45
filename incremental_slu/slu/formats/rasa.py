"""The `nlu` section of Rasa's training files: intents, synonyms and lookup tables."""

from collections.abc import Iterator
from pathlib import Path

import yaml

from incremental_slu.errors import InputError
from incremental_slu.slu.formats.marks import MarkedText
from incremental_slu.slu.formats.yaml_files import entries

_KINDS = ("intent", "synonym", "lookup", "regex")


def read_rasa(path: Path, section: yaml.Node, marked: MarkedText) -> None:
    if not isinstance(section, yaml.SequenceNode):
        raise InputError(f"{_where(path, section)}: `nlu` must be a list of intents")
    for item in section.value:
        fields = entries(item)
        kind = next((kind for kind in _KINDS if kind in fields), None)
        if not kind or not isinstance(name := fields[kind].value, str) or not name:
            raise InputError(f"{_where(path, item)}: expected a named {' or '.join(_KINDS)}")
        if kind == "regex":
            marked.notes.append(f"{_where(path, item)}: ignored the regex `{name}`")
        elif not (examples := list(_examples(path, fields.get("examples")))):
            raise InputError(f"{_where(path, item)}: {kind} {name} has no `examples`")
        elif kind == "intent":
            for text, where in examples:
                marked.add(text, name, where)
        else:
            table = marked.synonyms if kind == "synonym" else marked.lookups
            table[name] += (text for text, _ in examples)


def _examples(path: Path, node: yaml.Node | None) -> Iterator[tuple[str, str]]:
    """Yields each example and its location, from a block's `- ` lines or a list's items."""
    if isinstance(node, yaml.SequenceNode):
        for item in node.value:
            if not isinstance(text := entries(item).get("text", item).value, str):
                raise InputError(f"{_where(path, item)}: YAML did not read it as text; quote it")
            yield text, _where(path, item)
    elif isinstance(node, yaml.ScalarNode) and node.style == "|":
        for offset, line in enumerate(map(str.strip, node.value.split("\n")), 1):
            if line.startswith("-"):
                yield line[1:].strip(), _where(path, node, offset)
            elif line and not line.startswith("#"):
                raise InputError(f"{_where(path, node, offset)}: an example must begin with `- `")
    elif node and node.value:
        raise InputError(
            f"{_where(path, node)}: write `examples: |`, and then a `- ` line for each"
        )


def _where(path: Path, node: yaml.Node, offset: int = 0) -> str:
    return f"{path}, line {node.start_mark.line + 1 + offset}"
