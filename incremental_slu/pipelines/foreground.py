"""Keeps the speaker's words, and drops those of a background talker."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import compress

from incremental_slu.asr.audio.talkers import BACKGROUND, SPEAKER, WINDOW, Talkers
from incremental_slu.asr.lm.language import Trigram
from incremental_slu.asr.partial import Partial, Word
from incremental_slu.asr.units import Seconds
from incremental_slu.pipelines.division import divide
from incremental_slu.slu.text.small_words import SmallWords

_LEAST_BACKGROUND = 0.3  # seconds of it in the window. With less, every word is the speaker's.
_OWN_FLOOR, _OTHER_FLOOR = 0.03, 0.01  # added to the posteriors of a word
_PRIOR = 0.7  # nats for the background, once there is one
_UNDOING = 1.2  # nats against it, for a word that would undo a request: "don't", "unless"
_SPEAKING = 0.5  # the speaker's posterior, in any span after the last word
_SELDOM, _OFTEN = 0.45, 0.08  # seconds between readings: in speech, and after the speaker's words
_CONTEXT = 1.5  # seconds at a window's start, about whose words earlier readings knew more


class Foreground:
    """Filters one stream's partial hypotheses."""

    def __init__(self, talkers: Callable[[Seconds], Talkers], small: SmallWords) -> None:
        """`talkers` reads the window that ends now, given that time."""
        self._read_talkers, self._small = talkers, small
        self._talkers, self._read_at = Talkers.none(), -math.inf
        self._odds: dict[Word, float] = {}  # of the background, for the words at that reading
        self._background: set[Word] = set()

    def of(self, partial: Partial, now: Seconds, trigram: Trigram, *, may_end: bool) -> Partial:
        """Returns the speaker's words alone. Another's after them count as silence.

        Unless the request `may_end` here, a lone voice's new words may pass unexamined for a while.
        """
        words, age = partial.words, now - self._read_at
        if any(word not in self._odds for word in words):
            is_due = may_end or bool(self._background) or age > _SELDOM
        else:
            is_due = age > _OFTEN and 0 < len(self._own(words)) < len(words)
        if is_due:
            self._read(words, now, trigram)
        if len(own := self._own(words)) == len(words):
            return partial
        if not own or own[-1] == words[-1]:
            return replace(partial, words=own)
        since = self._talkers.between(words[-1].end, now)[:, SPEAKER]
        silence = partial.silence if any(since > _SPEAKING) else partial.end - own[-1].end
        return replace(partial, words=own, silence=round(silence, 3), background=True)

    def _own(self, words: Sequence[Word]) -> tuple[Word, ...]:
        return tuple(word for word in words if word not in self._background)

    def _read(self, words: Sequence[Word], now: Seconds, trigram: Trigram) -> None:
        self._talkers, self._read_at = self._read_talkers(now), now
        known, oldest = self._odds, now - WINDOW + _CONTEXT
        self._odds = {
            word: known[word] if word.start < oldest and word in known else self._log_odds(word)
            for word in words
        }
        is_mixed = self._talkers.seconds_of(BACKGROUND) > _LEAST_BACKGROUND or any(
            word.start < oldest for word in self._background.intersection(words)
        )
        texts, odds = [word.text for word in words], list(self._odds.values())
        self._background = set(compress(words, divide(texts, odds, trigram) if is_mixed else ()))

    def _log_odds(self, word: Word) -> float:
        """Returns the log-odds, by the sound, that a word is the background's if there is one."""
        spans, small = self._talkers.between(word.start, word.end), self._small
        own, other = (spans[:, t].sum() / max(len(spans), 1) for t in (SPEAKER, BACKGROUND))
        undoes = small.negates(word.text) or word.text in (*small.conditions, *small.interruptions)
        return math.log((other + _OTHER_FLOOR) / (own + _OWN_FLOOR)) + _PRIOR - _UNDOING * undoes
