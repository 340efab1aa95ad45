"""YAML loading that keeps a bare `on`, `no` or `7:30` as text, unlike YAML 1.1."""

import json
from itertools import chain
from pathlib import Path
from typing import Any

import yaml

from incremental_slu.errors import InputError
from incremental_slu.slu.formats.problems import Located
from incremental_slu.text_files import LARGEST_FILE, read_text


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

    def construct_located(self, node: yaml.ScalarNode) -> Located:
        return Located.at(f"{self.name}, line {node.start_mark.line + 1}", node.value)


TypedLoader.add_constructor("tag:yaml.org,2002:str", TypedLoader.construct_located)
for _tag in ("bool", "int", "float", "timestamp"):
    TypedLoader.add_constructor(f"tag:yaml.org,2002:{_tag}", TypedLoader.construct_scalar_as_typed)


def compose_yaml(path: Path) -> yaml.Node | None:
    """The file's tree, in which every scalar is text and knows its line."""
    try:
        tree: yaml.Node | None = yaml.compose(read_text(path), TypedLoader)
        if tree and _size(tree, {}) > LARGEST_FILE:
            raise InputError(f"{path}: with its aliases written out, it is over the size limit")
        return tree
    except yaml.YAMLError as error:
        raise _invalid(path, error) from None
    except RecursionError:
        raise InputError(f"{path}: not valid YAML: it is nested too deeply") from None


def _size(node: yaml.Node, known: dict[int, int]) -> int:
    """Returns about how many characters a node would take with no aliases."""
    if id(node) not in known:
        if isinstance(node, yaml.ScalarNode):
            return len(node.value) + 1
        inner = chain(*node.value) if isinstance(node, yaml.MappingNode) else node.value
        known[id(node)] = 1 + sum(_size(child, known) for child in inner)
    return known[id(node)]


def construct(path: Path, node: yaml.Node) -> Any:
    """Returns a node's value, in which text is `Located`."""
    (loader := TypedLoader("")).name = str(path)
    try:
        return loader.construct_document(node)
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
