"""What verification gives: a candidate, and the reason if it is refused."""

from dataclasses import dataclass, field
from enum import StrEnum

from incremental_slu.slu.examples import FixedValue, Span


class Reason(StrEnum):
    """Why speech was refused."""

    UNRELATED = "unrelated"
    NOT_A_REQUEST = "not_a_request"
    INCOMPLETE = "incomplete"
    UNKNOWN_VALUE = "unknown_value"
    UNSUPPORTED = "unsupported"
    UNSURE = "unsure"
    AMENDS = "amends"


@dataclass(frozen=True)
class Slot:
    """A slot's name, the words that filled it, and their normalised value."""

    name: str
    text: str
    value: FixedValue


@dataclass(frozen=True)
class Candidate:
    """A reading of some words. One that was refused is for asking back, never for acting."""

    intent: str
    slots: list[Slot]
    missing: list[str]  # required slots
    variant: str = field(default="", compare=False, repr=False)  # which of the intent's it is


@dataclass(frozen=True)
class Verdict:
    """A candidate that holds, or the reason why none does."""

    candidate: Candidate | None
    reason: Reason | None
    confidence: float  # that the words ask for the candidate
    number: int = 0  # of its intent, in `Labels`
    spans: tuple[Span, ...] = ()
    exact: bool = False
