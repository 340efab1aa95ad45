"""Conjunctions, courtesies and fillers by language, which speakers use and examples omit."""

import re
from dataclasses import dataclass

from incremental_slu.errors import InputError

ENGLISH = "en"


@dataclass(frozen=True)
class SmallWords:
    """One language's conjunctions, courtesies and fillers; just the empty phrase if unknown."""

    joining: tuple[str, ...] = ("",)
    courtesies: tuple[str, ...] = ("",)
    fillers: tuple[str, ...] = ("",)

    @property
    def words(self) -> list[str]:
        return " ".join((*self.joining, *self.courtesies, *self.fillers)).split()


SMALL_WORDS = {
    ENGLISH: SmallWords(("and", "then", "also", "and then", "and also"), ("please",), ("uh", "um")),
    "de": SmallWords(("und", "dann", "und dann"), ("bitte",), ("äh", "ähm")),
    "es": SmallWords(("y", "luego", "y luego", "y también"), ("por favor",), ("eh",)),
    "fr": SmallWords(("et", "puis", "et puis", "et aussi"), ("s'il te plaît",), ("euh",)),
    "it": SmallWords(("e", "poi", "e poi"), ("per favore",), ("ehm",)),
    "nl": SmallWords(("en", "en dan", "en ook"), ("alsjeblieft",), ("eh",)),
    "pt": SmallWords(("e", "depois", "e depois"), ("por favor",), ("hum",)),
}


def language_code(name: str) -> str:
    """Returns the language subtag of a tag such as `en-GB` or `pt_BR`."""
    if not (match := re.fullmatch(r"([a-z]{2,3})([-_]\w+)*", name.strip().lower())):
        raise InputError(f"the language must be a code such as en or de, not {name!r}")
    return match[1]
