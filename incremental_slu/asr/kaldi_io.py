"""Kaldi's binary stream format (`base/io-funcs.h`): tokens, sized numbers, vectors and matrices."""

import struct
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from incremental_slu.errors import InputError

_ARRAY_TYPES = {"F": "<f4", "D": "<f8"}


class KaldiReader:
    """A cursor in the bytes of one file. What does not fit the format raises `ValueError`."""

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
        if kind not in ("FV", "DV", "FM", "DM"):
            raise ValueError(f"expected a vector or a matrix, found {kind[:40]!r}")
        shape = [self.integer() for _ in range(1 if kind[1] == "V" else 2)]
        dtype = np.dtype(_ARRAY_TYPES[kind[0]])
        values = np.frombuffer(self._take(int(np.prod(shape)) * dtype.itemsize), dtype)
        return values.astype(np.float32).reshape(shape)

    def _take(self, count: int) -> bytes:
        if not 0 <= count <= len(self._data) - self._at:
            raise ValueError("it ends too soon")
        self._at += count
        return self._data[self._at - count : self._at]

    def _until(self, end: bytes) -> bytes:
        found = self._take(self._data.find(end, self._at) - self._at)
        self._at += len(end)
        return found


@contextmanager
def open_kaldi(path: Path) -> Iterator[KaldiReader]:
    """Read a binary Kaldi file. Any fault found in it is reported under the file's name."""
    data = path.read_bytes()
    if not data.startswith(b"\0B"):
        raise InputError(f"{path}: not a binary Kaldi file")
    try:
        yield KaldiReader(data[2:])
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    except (ValueError, LookupError, struct.error) as error:
        raise InputError(f"{path}: the file is damaged ({error})") from None
