"""A model's phone set: silence phones, word-position dependent phones and ARPAbet names."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from incremental_slu.asr.kaldi.config import read_rows, read_symbols
from incremental_slu.errors import InputError

Pronunciation = tuple[str, ...]  # ARPAbet, with or without stress marks

ARPABET = (  # noqa: SIM905
    "AA AE AH AO AW AY B CH D DH EH ER EY F G HH IH IY JH K L M N NG OW OY P R S SH T TH UH UW V W "
    "Y Z ZH"
).split()
POSITIONS = ("_B", "_I", "_E", "_S")  # begins, is inside, ends or is the whole of a word
SILENCE = "SIL"
_BOUNDARIES = {"_B": "begin", "_I": "internal", "_E": "end", "_S": "singleton", "": "nonword"}
_NOISES = ("noise", "laughter", "nsn", "lau")  # as Kaldi's recipes name them


@dataclass(frozen=True)
class PhoneSet:
    """Kaldi's `phones.txt`, less its epsilon and disambiguation symbols.

    Only the phones of silence and noise also occur with no position, which is how they are known.
    """

    ids: dict[str, int]

    @classmethod
    def read(cls, path: Path) -> PhoneSet:
        return cls({name: n for name, n in read_symbols(path).items() if n and name[0] != "#"})

    @classmethod
    def from_word_boundaries(cls, path: Path) -> PhoneSet:
        """Reads a phone set from `word_boundary.int`, with numbers for names.

        Kaldi lists a silence phone's four positions right after it.
        """
        positions = {boundary: position for position, boundary in _BOUNDARIES.items()}
        ids, base, before = {}, "", ""
        try:
            for number, boundary in read_rows(path):
                if boundary == "nonword" or (boundary == "begin" and before != "nonword"):
                    base = number
                ids[base + positions[boundary]], before = int(number), boundary
        except ValueError, KeyError:
            raise InputError(f"{path}: each line must be a phone and its place in a word") from None
        return cls(ids)

    def write(self, path: Path) -> None:
        rows = [("<eps>", 0), *self.ids.items()]
        path.write_text("".join(f"{name} {number}\n" for name, number in rows), encoding="utf-8")

    def write_word_boundaries(self, path: Path) -> None:
        rows = (f"{n} {_BOUNDARIES[_split(name)[1]]}\n" for name, n in self.ids.items())
        path.write_text("".join(rows), encoding="utf-8")

    @cached_property
    def silences(self) -> frozenset[int]:
        return frozenset(n for name, n in self.ids.items() if _split(name)[0] in self.ids)

    @cached_property
    def silence(self) -> int:
        """The optional-silence phone, which may come between words."""
        return self.ids.get(SILENCE) or self.ids.get(SILENCE.lower()) or min(self.silences)

    @cached_property
    def nonterminal(self) -> int:
        """A number that is no phone's. In a graph it marks where another may be spliced in."""
        return max(self.ids.values()) + 1

    @property
    def noises(self) -> list[int]:
        return [n for name, n in self.ids.items() if name.lower() in _NOISES]

    @cached_property
    def word_beginnings(self) -> frozenset[int]:
        return frozenset(n for name, n in self.ids.items() if name.endswith(("_B", "_S")))

    @cached_property
    def word_endings(self) -> frozenset[int]:
        return frozenset(n for name, n in self.ids.items() if name.endswith(("_E", "_S")))

    @cached_property
    def arpabet(self) -> dict[str, str]:
        """The model's name for each ARPAbet phone and stress; empty unless it has them all."""
        names = {}
        for phone in ARPABET:
            for stress in ("", "0", "1", "2"):
                # A model with stress marks may list the bare vowel too, but never learnt it.
                choices = [phone + (stress or "1"), phone, phone + "1"]
                choices += [choice.lower() for choice in choices]
                if not (found := [name for name in choices if f"{name}_B" in self.ids]):
                    return {}
                names[phone + stress] = found[0]
        return names

    @cached_property
    def bases(self) -> dict[int, int]:
        """Each phone's base phone, which has no word position or stress, counting from 0."""
        stress = "012" if self.arpabet else ""
        names = {n: _split(name)[0].rstrip(stress) for name, n in self.ids.items()}
        numbers = {name: number for number, name in enumerate(sorted({*names.values()}))}
        return {n: numbers[name] for n, name in names.items()}

    @property
    def speech_sounds(self) -> list[str]:
        """The names of the phones that any speech can be spelled with."""
        if self.arpabet:
            return [self.arpabet[phone] for phone in ARPABET]
        speech = (name for name, n in self.ids.items() if n not in self.silences)
        return list(dict.fromkeys(_split(name)[0] for name in speech))

    def spell(self, pronunciation: Sequence[str]) -> tuple[int, ...]:
        """The phone numbers of one word, from ARPAbet with or without stress marks."""
        ids = self._arpabet_ids
        if len(pronunciation) == 1:
            return (ids["_S"][pronunciation[0]],)
        first, *inner, last = pronunciation
        return (ids["_B"][first], *map(ids["_I"].__getitem__, inner), ids["_E"][last])

    @cached_property
    def _arpabet_ids(self) -> dict[str, dict[str, int]]:
        names = self.arpabet.items()
        return {p: {phone: self.ids[name + p] for phone, name in names} for p in POSITIONS}

    def place(self, names: Sequence[str]) -> tuple[int, ...]:
        """The phone numbers of one word, from the model's own names, with or without positions."""
        last = len(names) - 1
        positions = ["_B", *["_I"] * (last - 1), "_E"] if last else ["_S"]
        return tuple(
            self.ids[_split(name)[0] + position]
            for name, position in zip(names, positions, strict=True)
        )


def _split(name: str) -> tuple[str, str]:
    return (name[:-2], name[-2:]) if name.endswith(POSITIONS) else (name, "")
