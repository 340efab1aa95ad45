"""A partial hypothesis: the words that a recognizer has heard so far."""

from dataclasses import dataclass
from typing import NamedTuple

from incremental_slu.asr.units import Seconds


class Word(NamedTuple):
    """A recognized word with its start and end times."""

    text: str
    start: Seconds
    end: Seconds


@dataclass(frozen=True)
class Partial:
    """A partial hypothesis: the best path from the last restart, `start`, to `end`."""

    words: tuple[Word, ...]  # only those whose last phone has begun
    silence: Seconds  # at the end of the path
    start: Seconds
    end: Seconds
