"""Tracks open requests and emits their events in a consistent order, for speech and text.

Every result ends in its retract or in a commit that says the same. Requests commit in order, and
retracting one first retracts those after it.
"""

import math
from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import replace
from functools import cached_property
from itertools import count, pairwise, takewhile

from incremental_slu.asr.partial import Word
from incremental_slu.constants import UNKNOWN
from incremental_slu.pipelines.diff import OpenWords
from incremental_slu.pipelines.events import (
    Commit,
    Event,
    Guess,
    Result,
    Retract,
    TurnEnd,
    TurnStart,
)
from incremental_slu.slu.examples import LONGEST_REQUEST
from incremental_slu.slu.text.typed import slot_type
from incremental_slu.slu.understander import SPLIT_PENALTY
from incremental_slu.slu.verification.follow_ups import Expectation
from incremental_slu.slu.verification.public import published
from incremental_slu.slu.verification.requests import LONGEST_AMENDMENT_PAUSE, Discourse
from incremental_slu.slu.verification.resolution import Request, Resolver
from incremental_slu.slu.verification.sentences import Breath, shares_what_follows
from incremental_slu.slu.verification.verdicts import Candidate, Reason, Verdict
from incremental_slu.slu.verification.verifier import Verifier

Sound = Callable[[Sequence[Word]], Sequence[float]]

# Splitting costs most while the speaker is still talking and later words could yet show it wrong.
# By the number of words of the next request so far:
_EARLY_SPLIT_PENALTY = (math.inf, math.inf, 5.0, 4.0, 3.0, 3.0, 2.0, 2.0, SPLIT_PENALTY)
_NO_END = 0.01
_FREE_TEXT_ENDING = 0.5  # its words cannot tell
_DIGITS = 4
_EXPECTED_FOR = 30.0  # seconds: a much later "yes" is to something else


class Tracker:
    """Turns partial hypotheses into events.

    Set `at`, call the methods, and `take` the events that they caused.
    """

    def __init__(self, verifier: Verifier, sound: Sound | None = None) -> None:
        """`sound` gives the chance that each word of speech was said."""
        self.at: float = 0
        self._verifier, self._sound = verifier, sound
        self._open = OpenWords(verifier.understander)
        self._segments: list[range] = []  # of the open words, before they are verified
        self._offered: list[Result] = []  # the standing results
        self._committed = 0
        self._last: tuple[Sequence[Word], Verdict] | None = None  # the last commit's
        self._verdicts: dict[tuple[str, ...], Verdict] = {}  # on the open words, and their rewrites
        self._expected: tuple[Expectation, float] | None = None  # and since when
        self.in_turn = False
        self.is_overlapped = False  # whether another voice has been heard among the open words
        self._events: list[Event] = []

    @property
    def words(self) -> Sequence[Word]:
        return self._open.words

    @property
    def complete(self) -> float:
        return self._open.predictions[-1].complete if self.words else 0.0

    @property
    def is_refused(self) -> bool:
        """Whether no standing result has an intent."""
        return not any(result.intent for result in self._offered)

    @property
    def is_unfinished(self) -> bool:
        """Whether the standing results say that the speaker has more to say."""
        if not self._offered:
            return False
        small, texts = self._verifier.understander.labels.small_words, [w.text for w in self.words]
        goes_on = {" ".join(texts[-1:]), " ".join(texts[-2:])} & {
            *small.editing_terms,
            *small.joining,
        }
        return self._offered[-1].reason is Reason.INCOMPLETE or bool(
            goes_on and self._offered[-1].text != texts[-1]
        )

    @cached_property
    def value_ending(self) -> float | None:
        """The chance that a typed value, free text or an answer at the end of the words is whole.

        None if they end in none of them. It is forgotten when the words change.
        """
        types = self._verifier.understander.values.types
        wildcards = self._verifier.wording.wildcards
        if not (types or wildcards or self._expectation) or not (
            requests := self._requests(len(self.words))
        ):
            return None
        verdict, said = requests[-1].verdict, " ".join(word.text for word in self.words)
        for slot in verdict.candidate.slots if verdict.candidate else ():
            if slot.text and f" {said}".endswith(f" {slot.text}"):
                if slot.name in types:
                    return slot_type(types[slot.name]).ending(slot.text)
                if slot.name in wildcards:
                    return _FREE_TEXT_ENDING
        if self._verifier.is_bare(verdict, tuple(said.split())):  # an "off" may follow
            return _FREE_TEXT_ENDING
        return 1.0 if requests[-1].is_answer else None

    def expect(self, expected: Candidate | Sequence[str] | None) -> None:
        """Judge the next request as the answer to a question. See `Session.expect`."""
        self._expected = (
            None if expected is None else (Expectation.of(expected, self._verifier), self.at)
        )
        self._last = None
        self._read_again()

    def use(self, verifier: Verifier) -> None:
        """Judge the open words, and all after them, with other values in a slot."""
        self._verifier, self._verdicts = verifier, {}
        self._open.use(verifier.understander)
        self._retract_from(0)
        self._read_again()

    @property
    def _expectation(self) -> Expectation | None:
        expectation, since = self._expected or (None, 0)
        return expectation if self.words and self.words[0].start - since <= _EXPECTED_FOR else None

    def take(self) -> list[Event]:
        events, self._events = self._events, []
        return events

    def hear(self, words: Sequence[Word]) -> bool:
        """Make `words` the words since the last commit, and say whether they differ."""
        if words and not self.in_turn:
            self.in_turn = True
            self._events.append(TurnStart(self.at))
        if not (increments := self._open.update(words, self.at)):
            return False
        self._events += increments
        self._read_again()
        self._retract_from(0)
        if self._segments:
            last = self._open.predictions[-1]
            request = self._committed + len(self._segments) - 1
            scores = round(last.confidence, _DIGITS), round(last.complete, _DIGITS)
            self._events.append(Guess(self.at, request, last.intent, *scores))
        return True

    def offer(self) -> None:
        """Give a result for each open request, unless they have theirs."""
        if not self._offered:
            self._offer(self._requests(len(self.words)))

    def commit_all(self) -> None:
        """Commit all open words. Whatever asks for nothing is committed as a refusal."""
        self._commit(self._requests(len(self.words)), len(self.words))

    def commit_overtaken(self, *, force: bool = False) -> Word | None:
        """Commit the first request if a separate one has clearly begun, and return its last word.

        With `force`, or when no request could be so long, commit up to the likeliest boundary.
        """
        requests = []
        is_forced = force or len(self.words) > LONGEST_REQUEST
        if len(self._segments) > 1 and (is_forced or self._is_overtaken()):
            requests = self._requests(len(self.words))
            requests = [
                r
                for r in requests[:-1]
                if r.sentence == requests[0].sentence != requests[-1].sentence
            ]
            if not is_forced and any(map(self._may_grow, requests)):
                return None
        if not requests and is_forced:
            requests = self._requests(self._likeliest_end())
        if not requests:
            return None
        last = self.words[requests[-1].span.stop - 1]
        self._commit(requests, requests[-1].span.stop)
        return last

    def end_turn(self) -> None:
        if self.in_turn:
            self.in_turn, self._verdicts = False, {}
            self._events.append(TurnEnd(self.at))

    def _read_again(self) -> None:
        vars(self).pop("value_ending", None)
        self._segments = self._segment(SPLIT_PENALTY)

    def _segment(self, split_penalty: float) -> list[range]:
        texts = [word.text for word in self.words]
        if not texts:
            return []
        # Most of the time the online network is sure that nothing has ended, and it costs less.
        may_have_ended = any(p.complete > _NO_END for p in self._open.predictions[:-1])
        if may_have_ended or texts[0] in self._verifier.understander.labels.joining:
            return self._verifier.understander.segment(texts, split_penalty)
        return [range(len(texts))]

    def _is_overtaken(self) -> bool:
        """Whether the next request has clearly begun, and cannot still qualify the first."""
        if self.is_overlapped:  # more of that voice may pass for a next request
            return False
        first, second, *_ = self._segments
        joint = [word.text for word in self.words[first.stop : second.start + 1]]
        if shares_what_follows(self._verifier, joint):
            return False
        heard = min(len(self.words) - second.start, len(_EARLY_SPLIT_PENALTY) - 1)
        split_penalty = _EARLY_SPLIT_PENALTY[heard]
        return split_penalty < math.inf and self._segment(split_penalty)[:1] == self._segments[:1]

    def _may_grow(self, request: Request) -> bool:
        """Whether later words could yet show that what follows a request is in its wildcard."""
        verdict = request.verdict
        is_closed = verdict.exact and all(
            span.end < len(request.places) for span in self._verifier.free_spans(verdict)
        )
        return bool(self._verifier.wording.intents[verdict.number].wildcards) and not is_closed

    def _likeliest_end(self) -> int:
        # Only the later half is considered, so that each forced commit makes real room.
        places = range(len(self.words) // 2, len(self.words))
        return 1 + max(places, key=lambda n: self._open.predictions[n].complete)

    def _requests(self, size: int) -> list[Request]:
        """Verifies the first `size` open words, in the light of the last commit."""
        if not (words := self.words[:size]):
            return []
        before, verdict = self._last or ((), None)
        if before and words[0].start - before[-1].end > LONGEST_AMENDMENT_PAUSE:
            before = ()
        both = [*before, *words]
        resolver = Resolver(
            self._verifier,
            tuple(word.text for word in both),
            [*[1.0] * len(before), *self._sound(self.words)[:size]] if self._sound else (),
            verdicts=self._verdicts,
        )
        pauses = [0.0, *(b.start - a.end for a, b in pairwise(both))] if self._sound else ()
        if (expectation := self._expectation) and (
            answer := expectation.answer(resolver, len(before))
        ):
            return [answer]
        discourse = Discourse(Breath(resolver, pauses, self.is_overlapped))
        requests = discourse.requests(len(before), verdict if before else None)
        return expectation.narrowed(requests) if expectation else requests

    def _retract_from(self, first: int) -> None:
        while len(self._offered) > first:
            self._events.append(Retract(self.at, self._offered.pop().request))

    def _offer(self, requests: Sequence[Request]) -> None:
        """Standing results that still say the same stay. The others are retracted and replaced."""
        results = list(map(self._result, count(self._committed), requests, strict=False))
        same = list(takewhile(bool, map(_says_the_same, self._offered, results, strict=False)))
        self._retract_from(len(same))
        self._events += results[len(same) :]
        self._offered = results

    def _commit(self, requests: Sequence[Request], words: int) -> None:
        self._offer(requests)
        self._events += (Commit(**deepcopy(vars(result))) for result in self._offered)
        if any(word.text != UNKNOWN for word in self.words[:words]):  # a cough answers nothing
            self._expected = None
        if requests:
            last = requests[-1]
            before = self._last[0] if self._last else ()
            words_of = [self.words[n] if n >= 0 else before[n] for n in last.places]
            self._last = words_of, last.verdict
        self._committed += len(requests)
        self._offered, self._verdicts = [], {}
        self._open.close(words)
        self._read_again()

    def _result(self, number: int, request: Request) -> Result:
        words, verdict = self.words[request.span.start : request.span.stop], request.verdict
        candidate = verdict.candidate and published(verdict.candidate)
        held = None if verdict.reason else candidate
        variant = self._verifier.wording.intents[verdict.number].variant
        return Result(
            at=self.at,
            request=number,
            intent=held.intent if held else None,
            confidence=round(verdict.confidence if held else 1 - verdict.confidence, _DIGITS),
            slots=list(held.slots) if held else [],
            text=" ".join(word.text for word in words),
            start=words[0].start,
            end=words[-1].end,
            reason=verdict.reason,
            candidate=None if held else candidate,
            requires_context=list(variant.from_caller) if held and variant else [],
            variant=held.variant if held else "",
        )


def _says_the_same(old: Result, new: Result) -> bool:
    return replace(old, at=new.at, confidence=new.confidence, start=new.start, end=new.end) == new
