"""Tracks open requests and emits their events in a consistent order, for speech and text.

Every result ends in its retract or in a commit that says the same. Requests commit in order, and
retracting one first retracts those after it.
"""

import math
from collections.abc import Sequence
from dataclasses import replace

from incremental_slu.asr.partial import Word
from incremental_slu.pipelines.diff import OpenWords, shared_prefix
from incremental_slu.pipelines.events import (
    Commit,
    Event,
    Guess,
    Result,
    Retract,
    Slot,
    TurnEnd,
    TurnStart,
)
from incremental_slu.slu.examples import LONGEST_REQUEST
from incremental_slu.slu.understander import SPLIT_PENALTY, Understander

# Splitting costs most while the speaker is still talking and later words could yet show it wrong.
# By the number of words of the next request so far:
_EARLY_SPLIT_PENALTY = (math.inf, math.inf, 5.0, 4.0, 3.0, 3.0, 2.0, 2.0, SPLIT_PENALTY)
_NO_END = 0.01
_DIGITS = 4


class Tracker:
    """Turns partial hypotheses into events.

    Set `at`, call the methods, and `take` the events that they caused.
    """

    def __init__(self, understander: Understander) -> None:
        self.at: float = 0
        self._understander = understander
        self._open = OpenWords(understander)
        self._requests: list[range] = []  # in the open words
        self._offered: list[Result] = []  # the standing results of the first of those
        self._committed = 0
        self._in_turn = False
        self._events: list[Event] = []

    @property
    def words(self) -> Sequence[Word]:
        return self._open.words

    @property
    def complete(self) -> float:
        return self._open.predictions[-1].complete if self.words else 0.0

    def take(self) -> list[Event]:
        events, self._events = self._events, []
        return events

    def hear(self, words: Sequence[Word]) -> bool:
        """Make `words` the words since the last commit, and say whether they differ."""
        if words and not self._in_turn:
            self._in_turn = True
            self._events.append(TurnStart(self.at))
        unchanged, before = shared_prefix(self.words, words), self._requests
        if not (increments := self._open.update(words, self.at)):
            return False
        self._events += increments
        self._requests = self._segment(SPLIT_PENALTY)
        holds = [
            a == b and a.stop <= unchanged for a, b in zip(before, self._requests, strict=False)
        ]
        self._retract_from([*holds, False].index(False))
        if self._requests:
            last = self._open.predictions[-1]
            request = self._committed + len(self._requests) - 1
            scores = round(last.confidence, _DIGITS), round(last.complete, _DIGITS)
            self._events.append(Guess(self.at, request, last.intent, *scores))
        return True

    def offer(self, count: int | None = None) -> None:
        """Give a result for each of the first `count` open requests (or all) that has none."""
        for span in self._requests[len(self._offered) : count]:
            self._offered.append(self._result(self._committed + len(self._offered), span))
            self._events.append(self._offered[-1])

    def commit_all(self) -> None:
        """Commit all open words. Joining words with no request to join are in no request."""
        self._commit(len(self._requests), len(self.words))

    def commit_overtaken(self, *, force: bool = False) -> Word | None:
        """Commit the first request if the next has clearly begun, and return its last word.

        With `force`, or when no request could be so long, commit up to the likeliest boundary.
        """
        if force or len(self.words) > LONGEST_REQUEST:
            if len(self._requests) < 2:
                self._split_at_likeliest_end()
        elif len(self._requests) < 2 or not self._next_has_begun():
            return None
        last = self.words[self._requests[0].stop - 1]
        self._commit(1, self._requests[0].stop)
        self._requests = self._requests or self._segment(SPLIT_PENALTY)  # after a forced split
        return last

    def end_turn(self) -> None:
        if self._in_turn:
            self._in_turn = False
            self._events.append(TurnEnd(self.at))

    def _segment(self, split_penalty: float) -> list[range]:
        texts = [word.text for word in self.words]
        if not texts:
            return []
        # Most of the time the online network is sure that nothing has ended, and it costs less.
        may_have_ended = any(p.complete > _NO_END for p in self._open.predictions[:-1])
        if may_have_ended or texts[0] in self._understander.labels.joining:
            return self._understander.segment(texts, split_penalty)
        return [range(len(texts))]

    def _next_has_begun(self) -> bool:
        heard = min(len(self.words) - self._requests[1].start, len(_EARLY_SPLIT_PENALTY) - 1)
        split_penalty = _EARLY_SPLIT_PENALTY[heard]
        return split_penalty < math.inf and self._segment(split_penalty)[:1] == self._requests[:1]

    def _split_at_likeliest_end(self) -> None:
        # Only the later half is considered, so that each forced commit makes real room.
        places = range(len(self.words) // 2, len(self.words))
        last = max(places, key=lambda n: self._open.predictions[n].complete)
        self._retract_from(0)
        self._requests = [range(last + 1)]

    def _retract_from(self, first: int) -> None:
        while len(self._offered) > first:
            self._events.append(Retract(self.at, self._offered.pop().request))

    def _commit(self, requests: int, words: int) -> None:
        self.offer(requests)
        for result, span in zip(self._offered[:requests], self._requests, strict=False):
            start, end = self.words[span[0]].start, self.words[span[-1]].end
            final = replace(result, at=self.at, slots=list(result.slots), start=start, end=end)
            self._events.append(Commit(**vars(final)))
        del self._offered[:requests]
        self._requests = [range(r.start - words, r.stop - words) for r in self._requests[requests:]]
        self._committed += requests
        self._open.close(words)

    def _result(self, request: int, span: range) -> Result:
        words = self.words[span.start : span.stop]
        texts = [word.text for word in words]
        # The online network has already read these words alone, if none came before them.
        read = None if span.start else self._open.predictions[span.stop - 1]
        meaning = self._understander.interpret(texts, read)
        return Result(
            at=self.at,
            request=request,
            intent=meaning.intent,
            confidence=round(meaning.confidence, _DIGITS),
            slots=[Slot(*slot) for slot in self._understander.slots(meaning, texts)],
            text=" ".join(texts),
            start=words[0].start,
            end=words[-1].end,
        )
