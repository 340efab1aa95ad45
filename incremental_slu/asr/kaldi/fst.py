"""Builds FSTs, and reads and writes OpenFst's binary files as arrays, which Python handles fast.

It also reads the symbols of the types that kaldifst cannot open, such as Vosk's `ngram`.
"""

import mmap
import struct
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

import kaldifst
import numpy as np
from numpy.typing import NDArray

from incremental_slu.errors import InputError

_FST_MAGIC, _SYMBOLS_MAGIC = 2125659606, 2125658996
_HAS_INPUT_SYMBOLS, _HAS_OUTPUT_SYMBOLS, _IS_ALIGNED = 1, 2, 4
_ALIGNMENT = 16
_COUNTS = struct.Struct("<iiQqqq")  # version, flags, properties, start, states, arcs
_STATE = np.dtype([("final", "<f4"), ("first", "<u4"), ("arcs", "<u4"), ("epsilons", "<u4", 2)])
ARC = np.dtype([("ilabel", "<i4"), ("olabel", "<i4"), ("cost", "<f4"), ("target", "<i4")])
EPSILON = 0


@dataclass(frozen=True)
class FstHeader:
    """The header of an OpenFst binary file, with its output symbol table."""

    kind: str
    start: int
    states: int
    arcs: int
    words: dict[int, str]  # the output symbols, if the file holds them
    aligned: bool
    size: int

    @classmethod
    def read(cls, path: Path) -> FstHeader:
        try:
            with (
                path.open("rb") as file,
                mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data,
            ):
                if struct.unpack("<i", data.read(4)) != (_FST_MAGIC,):
                    raise ValueError
                kind, arc_kind = _read_text(data), _read_text(data)
                version, flags, _, start, states, arcs = _COUNTS.unpack(data.read(_COUNTS.size))
                if arc_kind != "standard":
                    raise ValueError
                if flags & _HAS_INPUT_SYMBOLS:
                    _read_symbols(data)
                words = _read_symbols(data) if flags & _HAS_OUTPUT_SYMBOLS else {}
                aligned = bool(flags & _IS_ALIGNED) or version == 1
                return cls(kind, start, states, arcs, words, aligned, data.tell())
        except ValueError, struct.error:
            raise InputError(f"{path}: damaged, or not a transducer of OpenFst's") from None


@dataclass(frozen=True)
class FstArrays:
    """A transducer of the `const` type. A state's arcs are `arcs[first : first + arcs]`."""

    start: int
    states: NDArray[Any]
    arcs: NDArray[Any]

    @classmethod
    def read(cls, path: Path) -> FstArrays:
        """Reads and validates an FST, since a decoder follows its indexes unchecked."""
        header = FstHeader.read(path)
        if header.kind == "vector":
            if not (fst := kaldifst.StdVectorFst.read(str(path))):
                raise InputError(f"{path}: the file is damaged")
            return cls.of(fst)
        if header.kind != "const":
            raise InputError(f"{path}: a transducer of the type {header.kind} cannot be searched")
        arrays, offset = [], header.size
        for dtype, count in (_STATE, header.states), (ARC, header.arcs):
            offset += -offset % _ALIGNMENT if header.aligned else 0
            if not 0 < count <= (path.stat().st_size - offset) // dtype.itemsize:
                raise InputError(f"{path}: the file is damaged (it ends too soon)")
            arrays.append(np.fromfile(path, dtype, count, offset=offset))
            offset += count * dtype.itemsize
        states, arcs = arrays
        ends = states["arcs"].cumsum()
        if not (
            0 <= header.start < len(states)
            and 0 <= arcs["target"].min() <= arcs["target"].max() < len(states)
            and min(arcs["ilabel"].min(), arcs["olabel"].min()) >= 0
            and ends[-1] == len(arcs)
            and np.array_equal(ends - states["arcs"], states["first"])
        ):
            raise InputError(f"{path}: the file is damaged")
        return cls(header.start, states, arcs)

    @classmethod
    def of(cls, fst: kaldifst.StdVectorFst) -> FstArrays:
        with tempfile.TemporaryDirectory() as scratch:
            kaldifst.StdConstFst(fst).write(str(path := Path(scratch) / "fst"))
            return cls.read(path)

    def arcs_of(self, state: int) -> NDArray[Any]:
        """Returns a view of one state's arcs."""
        first, count = self.states["first"][state], self.states["arcs"][state]
        return self.arcs[first : first + count]

    def followed_by(self, other: FstArrays) -> FstArrays:
        """Returns a copy with the states and arcs of `other` after its own, as yet unconnected."""
        states, arcs = _append(self.states, other.states), _append(self.arcs, other.arcs)
        states["first"][len(self.states) :] += len(self.arcs)
        arcs["target"][len(self.arcs) :] += len(self.states)
        return FstArrays(self.start, states, arcs)

    def searchable(self) -> kaldifst.StdFst:
        """Returns the FST as decoders take it, which they can only have from a file."""
        with tempfile.TemporaryDirectory() as scratch:
            self.write(path := Path(scratch) / "fst", {0: "<eps>"})
            return kaldifst.StdFst.read(str(path))

    def write(self, path: Path, words: dict[int, str]) -> None:
        version, is_expanded = 2, 1
        with path.open("wb") as file:
            file.write(struct.pack("<i", _FST_MAGIC) + _text("const") + _text("standard"))
            sizes = self.start, len(self.states), len(self.arcs)
            file.write(_COUNTS.pack(version, _HAS_OUTPUT_SYMBOLS, is_expanded, *sizes))
            _write_symbols(file, words)
            self.states.tofile(file)
            self.arcs.tofile(file)


def _append(first: NDArray[Any], second: NDArray[Any]) -> NDArray[Any]:
    """Concatenates records as bytes, which numpy does ten times as fast as field by field."""
    return np.concatenate([first.view(np.uint8), second.view(np.uint8)]).view(first.dtype)


def read_graph(path: Path) -> tuple[FstArrays, dict[int, str]]:
    """Reads the FST and word symbols that `FstArrays.write` wrote."""
    return FstArrays.read(path), FstHeader.read(path).words


def _read_text(data: mmap.mmap) -> str:
    (length,) = struct.unpack("<I", data.read(4))
    return data.read(length).decode()


def _read_symbols(data: mmap.mmap) -> dict[int, str]:
    if struct.unpack("<i", data.read(4)) != (_SYMBOLS_MAGIC,):
        raise ValueError
    _read_text(data)
    _, count = struct.unpack("<qq", data.read(16))
    symbols = {}
    for _ in range(count):
        symbol = _read_text(data)
        symbols[struct.unpack("<q", data.read(8))[0]] = symbol
    return symbols


def _text(text: str) -> bytes:
    return struct.pack("<i", len(encoded := text.encode())) + encoded


def _write_symbols(file: BinaryIO, symbols: dict[int, str]) -> None:
    file.write(struct.pack("<i", _SYMBOLS_MAGIC) + _text("words"))
    file.write(struct.pack("<qq", max(symbols) + 1, len(symbols)))
    file.writelines(_text(symbols[n]) + struct.pack("<q", n) for n in sorted(symbols))


class FstBuilder:
    """A transducer under construction. State 0 is the start, and weights are costs (-log p).

    Arcs are collected as OpenFst text, which kaldifst compiles far faster than it adds them singly.
    """

    def __init__(self) -> None:
        self._lines: list[str] = []
        self._states = 1

    def state(self) -> int:
        self._states += 1
        return self._states - 1

    def arc(self, source: int, target: int, ilabel: int, olabel: int, cost: float = 0.0) -> None:
        self._lines.append(f"{source} {target} {ilabel} {olabel} {cost:.4f}")

    def final(self, state: int, cost: float = 0.0) -> None:
        self._lines.append(f"{state} {cost:.4f}")

    def build(self, sort_by: str) -> kaldifst.StdVectorFst:
        """The transducer, its arcs sorted by "ilabel" or "olabel" for composition."""
        fst = kaldifst.compile("\n".join(self._lines), keep_state_numbering=True)
        fst.start = 0
        kaldifst.arcsort(fst, sort_type=sort_by)
        return fst
