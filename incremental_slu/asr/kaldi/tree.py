"""Kaldi's phonetic decision tree (`tree/event-map.h`): from a phone in context to its pdfs."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray

from incremental_slu.asr.kaldi.io import KaldiReader, open_kaldi

_WIDEST_CONTEXT = 5


@dataclass(frozen=True)
class _Question:
    key: int  # a place in the context window, or -1 for the pdf class
    branches: list[tuple[list[int], _Node]]  # each after the values that lead to it
    otherwise: _Node = None


_Node = _Question | int | None


@dataclass(frozen=True)
class Tree:
    """A context-dependency tree, which maps a phone window and pdf-class to a pdf-id."""

    context_width: int
    central_position: int
    _root: _Node

    @classmethod
    def read(cls, path: Path) -> Tree:
        with open_kaldi(path) as reader:
            reader.expect("ContextDependency")
            width, centre = reader.integer(), reader.integer()
            if not 0 <= centre < width <= _WIDEST_CONTEXT:
                raise ValueError(f"a context of {width} phones")
            reader.expect("ToPdf")
            return cls(width, centre, _read_node(reader))

    def pdfs(self, windows: ArrayLike, pdf_class: int) -> NDArray[np.intp]:
        """The pdf of the central phone of each window, or -1 where the tree has no answer."""
        rows = np.asarray(windows)
        if self.context_width != 2 or not len(rows):
            return self._ask(rows, pdf_class)
        # There are few enough biphones to look each up once and for all.
        if rows.max() >= len(self._biphones.get(pdf_class, ())):
            size = rows.max() + 1
            pairs = np.indices((size, size)).reshape(2, -1).T
            self._biphones[pdf_class] = self._ask(pairs, pdf_class).reshape(size, size)
        return np.asarray(self._biphones[pdf_class][rows[:, 0], rows[:, 1]])

    @cached_property
    def _biphones(self) -> dict[int, NDArray[np.intp]]:
        return {}

    def _ask(self, rows: NDArray[np.intp], pdf_class: int) -> NDArray[np.intp]:
        events = np.column_stack([rows, np.full(len(rows), pdf_class)]).T
        pdfs, pending = np.full(len(rows), -1), [(self._root, np.arange(len(rows)))]
        while pending:
            node, asking = pending.pop()
            if isinstance(node, _Question) and len(asking):
                values = events[node.key][asking]
                for accepted, branch in node.branches:
                    chosen = (values[:, None] == accepted).any(axis=1)
                    pending.append((branch, asking[chosen]))
                    values, asking = values[~chosen], asking[~chosen]
                pending.append((node.otherwise, asking))
            elif isinstance(node, int):
                pdfs[asking] = node
        return pdfs


def _read_node(reader: KaldiReader) -> _Node:
    match reader.token():
        case "NULL":
            return None
        case "CE":
            return reader.integer()
        case "TE":
            key, size = reader.integer(), reader.integer()
            reader.expect("(")
            table = [([value], _read_node(reader)) for value in range(size)]
            reader.expect(")")
            return _Question(key, table)
        case "SE":
            key, values = reader.integer(), reader.integers()
            reader.expect("{")
            yes, no = _read_node(reader), _read_node(reader)
            reader.expect("}")
            return _Question(key, [(values, yes)], no)
        case other:
            raise ValueError(f"{other[:40]!r} is no kind of tree node")
