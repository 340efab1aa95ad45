"""The endpointing policy: commit once the chance that the speaker goes on is small enough.

The words give the prior odds. A learnt model gives the likelihood ratio of the silence so far and
of the voice before it. Long pauses have a heavy tail, so unfinished words outlast a hesitation.
"""

import json
import math
from dataclasses import dataclass, field
from enum import Enum
from pathlib import Path
from typing import NamedTuple, Protocol

from incremental_slu.asr.units import Seconds
from incremental_slu.constants import DATA
from incremental_slu.errors import InputError

DEFAULT_PATIENCE = 0.5
_COMMIT_ODDS = 0.025  # of going on, at the default patience: about 2% of such places are cut off
_RESULT_ODDS = 0.2  # a result can be undone
_ODDS_RANGE, _WAIT_RANGE = 64.0, 4.0  # from the most eager patience to the most careful
_LEAST_FROM_VOICE = 0.3  # one that rises may have finished all the same
_LONGEST_WAIT = 1.6
_EXTENDABLE_WAIT = 0.75
_OVERLAPPED_WAIT = 0.75
_RESUMED_WAIT = 0.3  # further, at most, so that a clatter cannot hold a commit back for ever
SHORTEST_RESULT_WAIT = 0.055  # two steps
_TRIGRAM_SHARE = 0.15  # of the words' evidence; the rest is the online network's
_INSIDE_WORD = 2.0  # nats against an end, when the search is partway through one more word
_PAUSE_SCALE = 0.3  # seconds, of the Lomax distribution of pauses


class Decision(Enum):
    """What to do after a step: wait, give a provisional result, or commit."""

    WAIT = "wait"
    RESULT = "result"
    COMMIT = "commit"


class Evidence(NamedTuple):
    """The endpointing evidence after a step. Log-odds are for the request being over."""

    words: float  # see `word_evidence`
    voice: float
    inside_word: bool
    silence: Seconds
    heard: bool  # the search, which trails the audio, has all but reached the end of the speech
    settled: bool  # and it has gone on into the silence
    extendable: bool = False  # the words end in a value that more would change: "twenty", "five"
    inside_value: bool = False  # they end in one that is sure to go on: seven digits of ten
    resumed: bool = False  # a sound has begun since the words, and the search has yet to hear it
    overlapped: bool = False  # another voice may be hiding the speaker's next word


class Policy(Protocol):
    """An endpointing rule: from evidence to a decision."""

    def decide(self, evidence: Evidence) -> Decision: ...


@dataclass(frozen=True)
class PauseModel:
    """The weights of `pause_terms`, which the acoustic recipe fits."""

    bias: float
    silence: float
    voice: float

    @classmethod
    def read(cls, path: Path = DATA / "pauses.json") -> PauseModel:
        return cls(**json.loads(path.read_bytes()))

    def log_ratio(self, silence: Seconds, voice: float) -> float:
        """Returns how much likelier these are if the speaker goes on than if not, in nats."""
        length, finished = pause_terms(silence, voice)
        return self.bias + self.silence * length + self.voice * finished


def pause_terms(silence: Seconds, voice: float) -> tuple[float, float]:
    return math.log1p(silence / _PAUSE_SCALE), voice


@dataclass(frozen=True)
class PredictivePolicy:
    """Endpoints when the odds of going on fall below what `patience` allows."""

    patience: float = DEFAULT_PATIENCE
    pauses: PauseModel = field(default_factory=PauseModel.read, repr=False)

    def __post_init__(self) -> None:
        if not 0 <= self.patience <= 1:
            raise InputError(f"patience goes from 0 (eager) to 1 (careful), not {self.patience}")

    def decide(self, evidence: Evidence) -> Decision:
        if evidence.silence < SHORTEST_RESULT_WAIT:
            return Decision.WAIT
        words = evidence.words - _INSIDE_WORD * evidence.inside_word
        voice = max(evidence.voice, _LEAST_FROM_VOICE)
        waited = max(evidence.silence - _RESUMED_WAIT * evidence.resumed, 0)
        scale = math.pow(_WAIT_RANGE, self.patience - DEFAULT_PATIENCE)
        least = max(
            _LONGEST_WAIT * evidence.inside_value,
            _EXTENDABLE_WAIT * evidence.extendable,
            _OVERLAPPED_WAIT * evidence.overlapped,
        )
        if evidence.settled and waited >= least * scale:
            # However whole the words, a correction or a condition may follow.
            going_on = self.pauses.log_ratio(waited, voice) - min(words, 0)
            if going_on <= self._allowed(_COMMIT_ODDS) or waited >= _LONGEST_WAIT * scale:
                return Decision.COMMIT
        going_on = self.pauses.log_ratio(evidence.silence, voice) - words
        return Decision.RESULT if going_on <= self._allowed(_RESULT_ODDS) else Decision.WAIT

    def _allowed(self, odds: float) -> float:
        return math.log(odds) - math.log(_ODDS_RANGE) * (self.patience - DEFAULT_PATIENCE)


def word_evidence(network: float, trigram: float) -> float:
    """Log-odds from the online network's and the language model's probabilities of an end."""
    return (1 - _TRIGRAM_SHARE) * _logit(network) + _TRIGRAM_SHARE * _logit(trigram)


def _logit(probability: float) -> float:
    bounded = max(1e-6, min(probability, 1 - 1e-6))
    return math.log(bounded / (1 - bounded))
