"""The speaker's level, by which words in a much quieter voice are told from the speaker's own.

One speaker's words differ by 10 dB and more, so no word is judged alone. The words are divided
into runs of the speaker's and of the background's, and a change of voice has a cost, which is
least in a pause.
"""

import math
from collections import deque
from collections.abc import Sequence

import numpy as np

from incremental_slu.asr.partial import Word
from incremental_slu.asr.units import STEP, Floats, Seconds
from incremental_slu.constants import UNKNOWN

_KEPT = 60.0  # seconds of levels, which is more than any search spans
_HELD, _FADING = 5.0, 1.0  # seconds for which a level is remembered whole; then dB lost a second
_QUIETER = 9.0  # dB under the speaker's level, at which a word is as likely the background's
_MOST_EVIDENCE = 8.0  # dB, of one word
_CHANGE, _CHANGE_IN_PAUSE = 20.0, 8.0  # dB of evidence that a change of voice needs
_PAUSE = 0.3
_LOUD_RANGE = 12.0  # dB under the loudest word, of the words that set the level


class LevelStream:
    """The level of each 30 ms of one stream, and the level of the last speaker."""

    def __init__(self, origin: Seconds, rate: int) -> None:
        self._origin, self._steps = origin, 0
        self._size, self._left = round(STEP * rate), np.empty(0, np.float32)
        self._powers: deque[float] = deque(maxlen=round(_KEPT / STEP))
        self._speaker, self._spoke_until = -math.inf, origin

    def accept(self, samples: Floats) -> None:
        size = self._size
        samples = np.concatenate([self._left, samples]) if len(self._left) else samples
        whole = len(samples) - len(samples) % size
        rows, self._left = samples[:whole].reshape(-1, size), samples[whole:].copy()
        sums = zip(rows.sum(axis=1).tolist(), np.vecdot(rows, rows).tolist(), strict=True)
        self._powers.extend(squares / size - (total / size) ** 2 for total, squares in sums)
        self._steps += len(rows)

    def remember(self, words: Sequence[Word]) -> None:
        """Takes the speaker's level from words that the search is about to forget."""
        own = [w for w, quiet in zip(words, self.background(words), strict=True) if not quiet]
        if math.isfinite(level := self._level(own, self._peaks(own))):
            self._speaker, self._spoke_until = level, own[-1].end

    def background(self, words: Sequence[Word]) -> list[bool]:
        """Returns whether each word is in a much quieter voice than the speaker's."""
        if not words:
            return []
        peaks = self._peaks(words)
        faded = _FADING * max(words[0].start - self._spoke_until - _HELD, 0)
        level = max(self._level(words, peaks), self._speaker - faded)
        # The best division so far that ends with the speaker, and with the background.
        paths: list[tuple[float, list[bool]]] = [(0.0, []), (-_CHANGE_IN_PAUSE, [])]
        end = words[0].start
        for word, peak in zip(words, peaks, strict=True):
            pause = min((word.start - end) / _PAUSE, 1)
            change, end = _CHANGE + pause * (_CHANGE_IN_PAUSE - _CHANGE), word.end
            evidence = max(-_MOST_EVIDENCE, min(level - _QUIETER - peak, _MOST_EVIDENCE))
            before = paths
            paths = []
            for quiet in (False, True):
                score, flags = max(
                    before[quiet], (before[not quiet][0] - change, before[not quiet][1])
                )
                paths.append((score + quiet * evidence, [*flags, quiet]))
        return max(paths)[1]

    def _peaks(self, words: Sequence[Word]) -> list[float]:
        """Returns each word's highest level, in dB."""
        peaks = []
        for word in words:
            steps = (round((time - self._origin) / STEP) - self._steps for time in word[1:])
            kept = range(max(next(steps), -len(self._powers)), min(next(steps), 0))
            power = max((self._powers[step] for step in kept), default=0.0)
            peaks.append(10 * math.log10(max(power, 1e-12)))
        return peaks

    @staticmethod
    def _level(words: Sequence[Word], peaks: Sequence[float]) -> float:
        """Returns the usual peak of the loudest voice. `<unk>` may be a bang, and is left out."""
        known = [peak for word, peak in zip(words, peaks, strict=True) if word.text != UNKNOWN]
        loud = [peak for peak in known if peak > max(known) - _LOUD_RANGE]
        return float(np.mean(loud)) if loud else -math.inf
