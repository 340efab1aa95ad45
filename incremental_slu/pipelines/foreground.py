"""Keeps the speaker's words, and drops those of a background talker."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import compress, pairwise

from incremental_slu.asr.audio.talkers import BACKGROUND, SPEAKER, WINDOW, Talkers
from incremental_slu.asr.lm.language import Trigram
from incremental_slu.asr.partial import Partial, Word
from incremental_slu.asr.units import Seconds
from incremental_slu.pipelines.division import divide
from incremental_slu.slu.text.small_words import SmallWords

# Seconds of background speech that show a second voice. A sentence's end often fades like one.
_BEFORE_ALONE, _AFTER_ALONE, _ON_EACH_SIDE = 0.45, 1.3, 0.1
_OWN_FLOOR, _OTHER_FLOOR = 0.03, 0.01  # added to the posteriors of a word
_PRIOR = 1.1  # nats for the background, once there is one
_UNDOING = 1.2  # nats against it, for a word that would undo a request: "don't", "unless"
_TAIL = 0.06, 0.9  # seconds after the speaker's last word
_MOST_UNHEARD = 0.42  # seconds of their speech in it
_MOST_UNHEARD_IN_GAP = 0.35  # seconds of their speech, before one of their words
_MOST_UNHEARD_SHARE = 0.4  # of a gap between two of their words, where others were dropped
_DOUBT = 0.3  # what is left of each word's posterior, beyond those
_SELDOM, _OFTEN = 0.6, 0.08  # seconds between readings: in speech, and after the speaker's words
_CONTEXT = 1.5  # seconds at a window's start, about whose words earlier readings knew more


class Foreground:
    """Filters one stream's partial hypotheses."""

    def __init__(self, talkers: Callable[[Seconds], Talkers], small: SmallWords) -> None:
        """`talkers` reads the window that ends now, given that time."""
        self._read_talkers, self._small = talkers, small
        self._talkers, self._read_at = Talkers.none(), -math.inf
        self._odds: dict[Word, float] = {}  # of the background, for the words at that reading
        self._background: set[Word] = set()
        self._last = Partial((), 0.0, 0.0, 0.0)

    def of(self, partial: Partial, now: Seconds, trigram: Trigram, *, is_final: bool) -> Partial:
        """Returns the speaker's words alone. Another's after them count as silence.

        Unless they are final, a lone voice's new words may pass unexamined for a while.
        """
        words, age = partial.words, now - self._read_at
        is_new, own = any(word not in self._odds for word in words), self._own(words)
        if is_final:
            is_due = is_new or age > 0
        elif self.is_mixed:
            is_due = is_new or (age > _OFTEN and 0 < len(own) < len(words))
        else:
            is_due = is_new and (age > _SELDOM or any(self._talkers.background_around_speaker))
        if words and is_due:
            self._read(words, now, trigram)
        if len(own := self._own(words)) < len(words):
            partial = replace(partial, words=own)
        if own and own[-1] != words[-1]:
            silence = partial.end - max(own[-1].end, self._talkers.speaker_stopped)
            silence = round(max(silence, partial.silence), 3)
            partial = replace(partial, silence=silence, background=True)
        self._last = partial
        return partial

    @property
    def is_mixed(self) -> bool:
        """Whether the last reading dropped any words."""
        return bool(self._background)

    @property
    def may_be_mixed(self) -> bool:
        """Whether it would show another voice, if some of that followed the speaker too."""
        return self._talkers.background_around_speaker[0] > _ON_EACH_SIDE

    @property
    def completeness(self) -> float:
        """Falls under 1 if the speaker said more than the last words: noise or a voice hid it."""
        if not (words := self._last.words):
            return 1.0
        first, last = words[0].start, words[-1].end
        before = (word.end for word in self._background if word.start < first)
        gaps = [(max(self._last.start, first - _TAIL[1], *before), first)]
        gaps += ((a.end, b.start) for a, b in pairwise(words))
        if any(self._hides_speech(*gap) for gap in gaps):
            return _DOUBT
        if not (self._last.silence or self._last.background):
            return 1.0
        unheard = self._talkers.speakers_seconds(*(last + time for time in _TAIL))
        return _DOUBT if unheard > _MOST_UNHEARD else 1.0

    def _hides_speech(self, start: Seconds, end: Seconds) -> bool:
        """Returns whether the speaker spoke in a gap between their words."""
        unheard = self._talkers.speakers_seconds(start, end)
        has_others = any(start <= word.start < end for word in self._background)
        return unheard > _MOST_UNHEARD_IN_GAP or (
            has_others and unheard > _MOST_UNHEARD_SHARE * (end - start)
        )

    def _own(self, words: Sequence[Word]) -> tuple[Word, ...]:
        return tuple(word for word in words if word not in self._background)

    def _read(self, words: Sequence[Word], now: Seconds, trigram: Trigram) -> None:
        self._talkers, self._read_at = self._read_talkers(now), now
        known, oldest = self._odds, now - WINDOW + _CONTEXT
        self._odds = {
            word: known[word] if word.start < oldest and word in known else self._log_odds(word)
            for word in words
        }
        was_mixed = any(word.start < oldest for word in self._background.intersection(words))
        self._background = set()
        if was_mixed or _has_second_voice(self._talkers):
            flags = divide([word.text for word in words], [self._odds[w] for w in words], trigram)
            self._background.update(compress(words, flags))

    def _log_odds(self, word: Word) -> float:
        """Returns the log-odds, by the sound, that a word is the background's if there is one."""
        spans, small = self._talkers.between(word.start, word.end), self._small
        own, other = (spans[:, t].sum() / max(len(spans), 1) for t in (SPEAKER, BACKGROUND))
        undoes = small.negates(word.text) or word.text in (*small.conditions, *small.interruptions)
        return math.log((other + _OTHER_FLOOR) / (own + _OWN_FLOOR)) + _PRIOR - _UNDOING * undoes


def _has_second_voice(talkers: Talkers) -> bool:
    before, after = talkers.background_around_speaker
    return before > _BEFORE_ALONE or after > _AFTER_ALONE or min(before, after) > _ON_EACH_SIDE
