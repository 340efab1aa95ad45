"""A partial hypothesis: the words that a recognizer has heard so far."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from incremental_slu.asr.units import Floats, Seconds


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
    background: bool = False  # it ends in another voice's words, which `silence` counts


class Alignment(NamedTuple):
    """The best path step by step, with the network's outputs from which it was found."""

    start: Seconds
    outputs: Sequence[Floats]  # pdf log-likelihoods
    transition_ids: Sequence[int]  # 0 for a step of silence that the search skipped
    memo: dict[Hashable, Any]  # for results from the outputs; it lasts until a restart
