"""The endpointing policy: the more complete the words and prosody, the less silence it takes.

The wait grows as a power of the odds that the speaker will go on, since long pauses have a heavy
tail. So a request that cannot go on commits at once, and an unfinished one outlasts a hesitation.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple, Protocol

from incremental_slu.asr.units import Seconds
from incremental_slu.errors import InputError

DEFAULT_PATIENCE = 0.5
_PATIENCE_RANGE = 4.0  # from the most eager setting's waits to the most careful one's
_POWER = 0.35
_LONGEST_WAIT = 1.6
_EXTENDABLE_WAIT = 0.75
# However whole the words, a correction or a condition may follow. Only the voice can rule that out.
_LEAST_WAIT, _LEAST_POWER, _SHORTEST_WAIT = 0.38, 0.6, 0.2
_RESUMED_WAIT = 0.3  # further, at most, so that a clatter cannot hold a commit back for ever
_RESULT_SHARE = 0.33  # of the wait: a result can be undone, so it may come sooner
SHORTEST_RESULT_WAIT = 0.085  # three steps: shorter silences fall inside words
_TRIGRAM_SHARE = 0.15  # of the words' evidence; the rest is the online network's
_VOICE_RANGE = -0.6, 2.5  # nats: a voice that rises may have finished all the same
_INSIDE_WORD = 2.0  # nats against an end, when the search is partway through one more word

_CUT_OFFS = 0.02  # that calibration allows
_USUAL_WAITS = 0.3, 0.6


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


class Policy(Protocol):
    """An endpointing rule: from evidence to a decision."""

    def decide(self, evidence: Evidence) -> Decision: ...


@dataclass(frozen=True)
class PredictivePolicy:
    """Endpoints after a silence that shortens as the log-odds of an end rise."""

    usual_wait: Seconds  # at even odds; see `calibrate`
    patience: float = DEFAULT_PATIENCE

    def __post_init__(self) -> None:
        if not 0 <= self.patience <= 1:
            raise InputError(f"patience goes from 0 (eager) to 1 (careful), not {self.patience}")

    def wait(self, log_odds: float, share: float = 1.0) -> Seconds:
        wait = min(share * self.usual_wait * math.exp(-_POWER * log_odds), _LONGEST_WAIT)
        return wait * self._scale

    @property
    def _scale(self) -> float:
        return math.pow(_PATIENCE_RANGE, self.patience - DEFAULT_PATIENCE)

    def decide(self, evidence: Evidence) -> Decision:
        voice = max(_VOICE_RANGE[0], min(evidence.voice, _VOICE_RANGE[1]))
        log_odds = evidence.words + voice - _INSIDE_WORD * evidence.inside_word
        least = (
            _EXTENDABLE_WAIT
            if evidence.extendable
            else max(_LEAST_WAIT * math.exp(-_LEAST_POWER * voice), _SHORTEST_WAIT)
        )
        least = _LONGEST_WAIT if evidence.inside_value else least
        wait = max(self.wait(log_odds), least * self._scale)
        if evidence.settled and evidence.silence >= wait + _RESUMED_WAIT * evidence.resumed:
            return Decision.COMMIT
        ready = evidence.silence >= max(self.wait(log_odds, _RESULT_SHARE), SHORTEST_RESULT_WAIT)
        return Decision.RESULT if evidence.heard and ready else Decision.WAIT


def word_evidence(network: float, trigram: float) -> float:
    """Log-odds from the online network's and the language model's probabilities of an end."""
    return (1 - _TRIGRAM_SHARE) * _logit(network) + _TRIGRAM_SHARE * _logit(trigram)


def calibrate(requests: Sequence[Sequence[float]]) -> Seconds:
    """The shortest usual wait at which few of a domain's requests would be cut off.

    Each request is given as the words' evidence at each place inside it. The more of those look
    like an end, the more chances a speaker has to pause at one.
    """
    shortest, longest = (round(100 * wait) for wait in _USUAL_WAITS)
    for policy in (PredictivePolicy(wait / 100) for wait in range(shortest, longest + 1)):
        chances = (_pauses_longer_than(policy.wait(x)) for places in requests for x in places)
        if sum(chances) <= _CUT_OFFS * len(requests):
            break
    return policy.usual_wait


def _pauses_longer_than(wait: Seconds) -> float:
    """Returns the probability of a pause longer than `wait` inside a request.

    Fitted to the pauses before prepositions and "and" in 4,000 Common Voice sentences.
    """
    return 0.3 * math.exp(-wait / 0.16)


def _logit(probability: float) -> float:
    bounded = max(1e-6, min(probability, 1 - 1e-6))
    return math.log(bounded / (1 - bounded))
