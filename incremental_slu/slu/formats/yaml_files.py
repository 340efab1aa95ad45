"""YAML loading that keeps a bare `on`, `no` or `7:30` as text, unlike YAML 1.1."""

import json
from pathlib import Path
from typing import Any

import yaml

from incremental_slu.errors import InputError
from incremental_slu.text_files import read_text


class TypedLoader(yaml.SafeLoader):
    """A YAML loader that reads numbers and booleans by JSON's rules."""

    def compose_mapping_node(self, anchor: Any) -> yaml.MappingNode:
        """Rejects duplicate keys, of which PyYAML would silently keep the last."""
        node, seen = super().compose_mapping_node(anchor), set()
        for key, _ in node.value:
            if isinstance(key.value, str):
                if key.value in seen:
                    problem = f"`{key.value}` is given twice"
                    raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
                seen.add(key.value)
        return node

    def construct_scalar_as_typed(self, node: yaml.ScalarNode) -> Any:
        try:
            return json.loads(node.value)
        except ValueError:
            return node.value


for _tag in ("bool", "int", "float", "timestamp"):
    TypedLoader.add_constructor(f"tag:yaml.org,2002:{_tag}", TypedLoader.construct_scalar_as_typed)


def compose_yaml(path: Path) -> yaml.Node | None:
    """The file's tree, in which every scalar is text and knows its line."""
    try:
        return yaml.compose(read_text(path), TypedLoader)
    except yaml.YAMLError as error:
        raise _invalid(path, error) from None
    except RecursionError:
        raise InputError(f"{path}: not valid YAML: it is nested too deeply") from None


def construct(path: Path, node: yaml.Node) -> Any:
    try:
        return TypedLoader("").construct_document(node)
    except yaml.YAMLError as error:
        raise _invalid(path, error) from None


def entries(node: yaml.Node | None) -> dict[str, yaml.Node]:
    """Returns a mapping node's values by lower-case key; empty for any other node."""
    if not isinstance(node, yaml.MappingNode):
        return {}
    return {str(key.value).lower(): value for key, value in node.value}


def _invalid(path: Path, error: yaml.YAMLError) -> InputError:
    reason = " ".join(str(error).replace('in "<unicode string>", ', "at ").split())
    return InputError(f"{path}: not valid YAML: {reason}")
