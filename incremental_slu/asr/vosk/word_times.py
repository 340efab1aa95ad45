"""Estimates the times that libvosk's partials lack, from when each word and each silence came."""

from itertools import pairwise

import numpy as np

from incremental_slu.asr.network import STEP
from incremental_slu.asr.partial import Seconds, Word

_SHORTEST_WORD = 0.002


class WordTimes:
    """A word lasts from where the one before it ends until the next appears, or silence does."""

    def __init__(self, start: Seconds) -> None:
        self.start = self._speech_start = self._speech_end = start
        self._spans: list[tuple[Seconds, Seconds]] = []

    def update(self, texts: list[str], now: Seconds, *, silent: bool) -> list[Word]:
        if not silent:
            if now - self._speech_end > 1.5 * STEP:
                self._speech_start = round(now - STEP, 3)
            self._speech_end = now
        spans = self._spans = self._spans[: len(texts)]
        if new := len(texts) - len(spans):
            start = max(self._speech_start, spans[-1][1] if spans else 0)
            end = max(self._speech_end, start + new * _SHORTEST_WORD)
            edges = np.linspace(start, end, new + 1).round(3).tolist()
            spans += pairwise(edges)
        elif spans and spans[-1][0] >= self._speech_start:
            spans[-1] = spans[-1][0], max(spans[-1][1], self._speech_end)
        return [Word(text, *span) for text, span in zip(texts, spans, strict=True)]
