"""Gathers the faults in training files, so that one run reports them all."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self

from incremental_slu.errors import InputError

_MOST_SHOWN = 50


class Located(str):
    """Text that knows its file and line."""

    where: str

    @classmethod
    def at(cls, where: str, text: str) -> Self:
        (located := cls(text)).where = where
        return located


class Problems:
    """The faults found so far, each once."""

    def __init__(self) -> None:
        self._messages: dict[str, None] = {}

    def __len__(self) -> int:
        return len(self._messages)

    def add(self, message: str) -> None:
        self._messages[message] = None

    @contextmanager
    def caught(self, where: str = "") -> Iterator[None]:
        """Notes an `InputError`, under `where` if that is given, and goes on after the block."""
        try:
            yield
        except InputError as error:
            self.add(f"{where}: {error}" if where else str(error))

    def raise_any(self) -> None:
        if (count := len(self._messages)) > 1:
            more = [f"and {count - _MOST_SHOWN} more"] * (count > _MOST_SHOWN)
            shown = list(self._messages)[:_MOST_SHOWN]
            raise InputError("\n  ".join([f"{count} problems:", *shown, *more]))
        if count:
            raise InputError(*self._messages)
