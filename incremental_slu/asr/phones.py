"""A model's phones: which are silence, where each stands in its word, and their ARPAbet names."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from incremental_slu.errors import InputError

Pronunciation = tuple[str, ...]  # ARPAbet, with or without stress marks

ARPABET = (  # noqa: SIM905
    "AA AE AH AO AW AY B CH D DH EH ER EY F G HH IH IY JH K L M N NG OW OY P R S SH T TH UH UW V W "
    "Y Z ZH"
).split()
POSITIONS = ("_B", "_I", "_E", "_S")  # begins, is inside, ends or is the whole of a word
SILENCE = "SIL"


@dataclass(frozen=True)
class PhoneSet:
    """Kaldi's `phones.txt`, less its epsilon and disambiguation symbols."""

    ids: dict[str, int]

    @classmethod
    def read(cls, path: Path) -> "PhoneSet":
        try:
            rows = [line.split() for line in path.read_text("utf-8-sig").splitlines() if line]
            ids = {name.upper(): int(number) for name, number in rows if name[0] not in "<#"}
        except ValueError:
            raise InputError(f"{path}: each line must be a phone and its number") from None
        needed = [SILENCE, *(phone + position for phone in ARPABET for position in POSITIONS)]
        if missing := [name for name in needed if name not in ids]:
            raise InputError(
                f"{path}: no phone {missing[0]}; only ARPAbet with word positions is supported"
            )
        return cls(ids)

    def write(self, path: Path) -> None:
        rows = [("<eps>", 0), *self.ids.items()]
        path.write_text("".join(f"{name} {number}\n" for name, number in rows), encoding="utf-8")

    @property
    def silence(self) -> int:
        return self.ids[SILENCE]

    @cached_property
    def word_beginnings(self) -> frozenset[int]:
        return frozenset(n for name, n in self.ids.items() if name.endswith(("_B", "_S")))

    @cached_property
    def word_endings(self) -> frozenset[int]:
        return frozenset(n for name, n in self.ids.items() if name.endswith(("_E", "_S")))

    def spell(self, pronunciation: Sequence[str]) -> tuple[int, ...]:
        """The phone numbers of one word, from ARPAbet with or without stress marks."""
        last = len(pronunciation) - 1
        positions = ["_B", *["_I"] * (last - 1), "_E"] if last else ["_S"]
        return tuple(
            self.ids[phone.rstrip("012") + position]
            for phone, position in zip(pronunciation, positions, strict=True)
        )
