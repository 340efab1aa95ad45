"""Kaldi's binary stream format (`base/io-funcs.h`): tokens, sized numbers, vectors and matrices."""

import math
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from incremental_slu.errors import InputError

_ARRAY_TYPES = {"F": "<f4", "D": "<f8"}


class KaldiReader:
    """Reads values in turn from a Kaldi binary file. Malformed data raises `ValueError`."""

    def __init__(self, data: bytes) -> None:
        self._data, self._at = data, 0

    def token(self) -> str:
        return self._until(b" ").decode()

    def text_until(self, end: str) -> str:
        return self._until(end.encode()).decode()

    def expect(self, *tokens: str) -> None:
        for expected in tokens:
            if (found := self.token()) != expected:
                raise ValueError(f"expected {expected}, found {found[:40]!r}")

    def peek(self, count: int = 1) -> bytes:
        return self._data[self._at : self._at + count]

    def boolean(self) -> bool:
        return self._take(1) == b"T"

    def integer(self) -> int:
        return int(struct.unpack("<xi", self._take(5))[0])

    def real(self) -> float:
        size = self._take(1)[0]
        return float(struct.unpack("<d" if size == 8 else "<f", self._take(size))[0])

    def integers(self) -> list[int]:
        return list(np.frombuffer(self._take(4 * self.integer()), "<i4").tolist())

    def array(self) -> NDArray[np.float32]:
        kind = self.token()
        if kind not in ("FV", "DV", "FM", "DM", "FP", "DP"):
            raise ValueError(f"expected a vector or a matrix, found {kind[:40]!r}")
        shape = [self.integer() for _ in range(2 if kind[1] == "M" else 1)]
        packed = kind[1] == "P"
        size = shape[0] * (shape[0] + 1) // 2 if packed else math.prod(shape)
        dtype = np.dtype(_ARRAY_TYPES[kind[0]])
        values = np.frombuffer(self._take(size * dtype.itemsize), dtype)
        if not (abs(values) <= np.finfo(np.float32).max).all():
            raise ValueError("it has numbers that are not finite")
        floats = values.astype(np.float32)
        return floats[symmetric_places(shape[0])] if packed else floats.reshape(shape)

    def _take(self, count: int) -> bytes:
        if not 0 <= count <= len(self._data) - self._at:
            raise ValueError("it ends too soon")
        self._at += count
        return self._data[self._at - count : self._at]

    def _until(self, end: bytes) -> bytes:
        found = self._take(self._data.find(end, self._at) - self._at)
        self._at += len(end)
        return found


@cache
def symmetric_places(size: int) -> NDArray[np.intp]:
    """Where each element of a symmetric matrix is in Kaldi's packing of its lower triangle."""
    rows, columns = np.indices((size, size))
    row = np.maximum(rows, columns)
    return np.asarray(row * (row + 1) // 2 + np.minimum(rows, columns))


def read_matrix(path: Path) -> NDArray[np.float32]:
    """Reads a file of one Kaldi matrix, binary or text."""
    data = path.read_bytes()
    if data.startswith(b"\0B"):
        with open_kaldi(path) as reader:
            return reader.array()
    rows = data.partition(b"[")[2].rpartition(b"]")[0].splitlines()
    try:
        return np.array([row.split() for row in rows if row.strip()], np.float32, ndmin=2)
    except ValueError:
        raise InputError(f"{path}: not a Kaldi matrix") from None


@contextmanager
def open_kaldi(path: Path) -> Iterator[KaldiReader]:
    """Read a binary Kaldi file. Any fault found in it is reported under the file's name."""
    data = path.read_bytes()
    if not data.startswith(b"\0B"):
        raise InputError(f"{path}: not a binary Kaldi file; Kaldi's --binary=true converts one")
    try:
        yield KaldiReader(data[2:])
    except InputError as error:
        raise type(error)(f"{path}: {error}") from None
    except (ValueError, LookupError, TypeError, RecursionError, struct.error) as error:
        raise InputError(f"{path}: the file is damaged ({error})") from None
