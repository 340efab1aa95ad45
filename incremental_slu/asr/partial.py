"""A partial hypothesis: the words that a recognizer has heard so far."""

from dataclasses import dataclass
from typing import NamedTuple

from incremental_slu.asr.units import Seconds


class Word(NamedTuple):
    text: str
    start: Seconds
    end: Seconds


@dataclass(frozen=True)
class Partial:
    """The best path from `start`, where the search last began, to `end`, which it has reached."""

    words: tuple[Word, ...]  # only those whose last phone has begun
    silence: Seconds  # at the end of the path
    start: Seconds
    end: Seconds
