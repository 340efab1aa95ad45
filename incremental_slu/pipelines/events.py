"""What a session reports. `at` is the seconds of audio heard or, for text, the words read."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from typing import Any, ClassVar

from incremental_slu.slu.verification.verdicts import Candidate, Reason, Slot

_OPTIONAL = "transcript", "requires_context", "variant"  # fields that few domains have


def _without_unset(fields: list[tuple[str, Any]]) -> dict[str, Any]:
    return {name: value for name, value in fields if value or name not in _OPTIONAL}


@dataclass(frozen=True)
class Event:
    """The base class of a session's events."""

    event: ClassVar[str]
    at: float

    def to_dict(self) -> dict[str, Any]:
        """The event as `decode --json` prints it."""
        return {"event": self.event, **asdict(self, dict_factory=_without_unset)}


@dataclass(frozen=True)
class TurnStart(Event):
    """Someone has begun to speak. A turn holds any number of requests."""

    event = "turn_start"


@dataclass(frozen=True)
class TurnEnd(Event):
    """The speaker's turn has ended."""

    event = "turn_end"


@dataclass(frozen=True)
class Add(Event):
    """The stream's word number `index` has been heard. Its times are provisional."""

    event = "add"
    index: int
    word: str
    start: float
    end: float


@dataclass(frozen=True)
class Revoke(Event):
    """The last word was not said after all. A committed word is never revoked."""

    event = "revoke"
    index: int
    word: str


@dataclass(frozen=True)
class Guess(Event):
    """The intent so far, and the probability that the request is `complete`."""

    event = "guess"
    request: int
    intent: str | None
    confidence: float
    complete: float


@dataclass(frozen=True)
class Understood(Event):
    """The fields of a result and of a commit. Speech that is no request has the intent None."""

    request: int
    intent: str | None
    confidence: float
    slots: list[Slot]
    text: str
    start: float
    end: float
    reason: Reason | None = None  # why it was refused
    candidate: Candidate | None = None  # the best reading of refused words, if there is one
    transcript: str | None = None  # the second pass's, as it wrote it, in a commit that it read
    # What the words leave to the speaker's surroundings: without its `area`, do not act on it.
    requires_context: list[str] = field(default_factory=list)
    variant: str = ""  # which block of the intent's templates it is, if they have contexts


@dataclass(frozen=True)
class Result(Understood):
    """The request looks whole: start work that can be undone. A retract or a commit follows."""

    event = "result"


@dataclass(frozen=True)
class Retract(Event):
    """The speaker went on, or the words changed: undo the result. Another may follow."""

    event = "retract"
    request: int


@dataclass(frozen=True)
class Commit(Understood):
    """The last result for this request is final: act on it."""

    event = "commit"


@dataclass(frozen=True)
class Notice(Event):
    """Something failed that the commit of this request, which comes next, has done without."""

    event = "notice"
    request: int
    message: str


def standing_words(events: Iterable[Event]) -> list[Add]:
    """The adds that were never revoked."""
    words: list[Add] = []
    for event in events:
        if isinstance(event, Add):
            words.append(event)
        elif isinstance(event, Revoke):
            words.pop()
    return words
