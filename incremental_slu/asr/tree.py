"""Kaldi's phonetic decision tree (`tree/event-map.h`): from a phone in context to its pdfs."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from incremental_slu.asr.kaldi_io import KaldiReader, open_kaldi


@dataclass(frozen=True)
class _Question:
    key: int  # a place in the context window, or -1 for the pdf class
    branches: dict[int, "_Node"]
    otherwise: "_Node" = None


_Node = _Question | int | None


@dataclass(frozen=True)
class Tree:
    context_width: int
    central_position: int
    _root: _Node

    @classmethod
    def read(cls, path: Path) -> "Tree":
        with open_kaldi(path) as reader:
            reader.expect("ContextDependency")
            width, centre = reader.integer(), reader.integer()
            reader.expect("ToPdf")
            return cls(width, centre, _read_node(reader))

    def pdf(self, window: Sequence[int], pdf_class: int) -> int:
        """The pdf of the central phone of `window`, or -1 if the tree has no answer."""
        event, node = (*window, pdf_class), self._root
        while isinstance(node, _Question):
            node = node.branches.get(event[node.key], node.otherwise)
        return -1 if node is None else node


def _read_node(reader: KaldiReader) -> _Node:
    match reader.token():
        case "NULL":
            return None
        case "CE":
            return reader.integer()
        case "TE":
            key, size = reader.integer(), reader.integer()
            reader.expect("(")
            table = {value: _read_node(reader) for value in range(size)}
            reader.expect(")")
            return _Question(key, table)
        case "SE":
            key, values = reader.integer(), reader.integers()
            reader.expect("{")
            yes, no = _read_node(reader), _read_node(reader)
            reader.expect("}")
            return _Question(key, dict.fromkeys(values, yes), no)
        case other:
            raise ValueError(f"{other[:40]!r} is no kind of tree node")
