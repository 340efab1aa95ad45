"""Turns the sentences of one breath into requests and refusals, each in the light of the others.

A sentence may go on with the one before it or take that back, and a condition may reach over "and".
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import dropwhile, pairwise

from incremental_slu.slu.verification.patterns import Words
from incremental_slu.slu.verification.resolution import (
    LONGEST_REWRITTEN,
    Request,
    hold,
    refuse,
)
from incremental_slu.slu.verification.sentences import (
    LONG_TALK,
    LONGEST_FRAME_PAUSE,
    PAUSE,
    Breath,
    shares_what_follows,
)
from incremental_slu.slu.verification.verdicts import Reason, Verdict

LONGEST_AMENDMENT_PAUSE = 2.0  # seconds


class Discourse:
    """The sentences of a breath, and the last commit before them."""

    def __init__(self, breath: Breath) -> None:
        self._breath, self._resolver = breath, breath.resolver
        self._words, self._verifier = self._resolver.words, self._resolver.verifier
        self._small = self._resolver.small

    def requests(self, first: int = 0, last: Verdict | None = None) -> list[Request]:
        """Returns what is asked for or refused, in order. Joining words are in none.

        The words before `first` are those of the `last` commit, and places count from there.
        """
        if self._is_called_off(whole := range(first, len(self._words))):
            refused = refuse(self._resolver.resolve(whole)[0], Reason.NOT_A_REQUEST)
            return [Request(range(len(whole)), refused.verdict, tuple(range(len(whole))))]
        sentences = self._breath.sentences(whole)
        earlier = Request(range(first), last, tuple(range(first))) if last else None
        found: list[Request] = []
        for number, sentence in enumerate(sentences):
            requests = self._after(earlier, sentence)
            earlier = requests[-1]
            if reason := self._later_frame(sentences[number:]):
                requests = [r if r.verdict.reason else refuse(r, reason) for r in requests]
            found += (
                Request(
                    range(r.span.start - first, r.span.stop - first),
                    r.verdict,
                    tuple(n - first for n in r.places),
                    number,
                )
                for r in requests
            )
        return found

    def _is_called_off(self, span: range) -> bool:
        """Returns whether the words end in a "never mind" that is a request of the domain too."""
        words = self._resolver.texts(span)
        size = self._cancellation_at_end(words)
        if not 0 < size < len(words) or words[-size - 1] in self._small.joining:
            return False
        whole = self._verifier.match(words)
        is_one = whole and not self._verifier.free_spans(whole)
        return bool(self._verifier.match(words[-size:]) and not is_one)

    def _cancellation_at_end(self, words: Words) -> int:
        """Returns its number of words, or 0."""
        phrases = (tuple(p.split()) for p in self._small.withdrawals)
        return max((len(own) for own in phrases if words[-len(own) :] == own), default=0)

    def _after(self, earlier: Request | None, sentence: range) -> list[Request]:
        """Returns the requests of a sentence, in the light of the one before it."""
        requests = list(map(self._resolver.with_sound, self._resolver.resolve(sentence)))
        if not earlier:
            return requests
        if further := self._further_objects(earlier, sentence):
            return list(map(self._resolver.with_sound, further))
        if self._amends(earlier, sentence):
            return [refuse(replace(requests[0], span=sentence), Reason.AMENDS)]
        if reason := self._earlier_frame(earlier, sentence):
            return [refuse(request, reason) for request in requests]
        return requests

    def _further_objects(self, earlier: Request, sentence: range) -> list[Request]:
        """Returns the requests of an "and the hall" that came after its verb was committed."""
        if (
            earlier.verdict.reason
            or hold(self._resolver.resolve(sentence))
            or self._breath.pause(earlier.span, sentence) > LONGEST_FRAME_PAUSE
        ):
            return []
        first, *rest = self._resolver.resolve(range(earlier.span.start, sentence.stop))
        is_same = (
            first.verdict.candidate == earlier.verdict.candidate
            and first.span.stop <= earlier.span.stop
        )
        return rest if is_same and hold([first, *rest]) else []

    def _amends(self, earlier: Request, sentence: range) -> bool:
        """Returns whether a sentence only goes on with the one before it, or takes that back."""
        if len(sentence) > LONGEST_REWRITTEN:
            return False
        own = self._resolver.resolve(sentence)
        whole, pause = (
            range(earlier.span.start, sentence.stop),
            self._breath.pause(earlier.span, sentence),
        )
        reason, is_exact = earlier.verdict.reason, own[0].verdict.exact
        if pause > LONGEST_AMENDMENT_PAUSE:
            return False
        if not reason:
            is_cancellation = self._cancellation_at_end(self._resolver.texts(sentence)) == len(
                sentence
            )
            if is_cancellation and hold(own):
                return self._words[sentence.start - 1] not in self._small.joining
            if hold(own) and self._is_said_again(earlier, own[0]):
                return True
            if hold(own) and (
                is_exact
                or self._verifier.wording.is_free_form
                or self._is_whole_after_editing_term(sentence)
            ):
                return False
            if self._opens_with_editing_term(sentence) or (
                pause >= PAUSE
                and hold(self._resolver.resolve(whole))
                and not self._resolver.is_noise(sentence)
            ):
                return True
            return not hold(own) and pause >= PAUSE and not self._breath.is_separate(earlier, whole)
        if not hold(own) or (self._resolver.is_spoken and self._resolver.is_noise(earlier.span)):
            return False
        if (
            reason is Reason.INCOMPLETE
            and not is_exact
            and len(joined := self._resolver.resolve(whole)) == 1
        ):
            return hold(joined) and not self._verifier.wording.is_free_form
        # After "don't" or "when I leave", even a whole request is not one. After a whole sentence
        # and a pause, it is a second try.
        is_open = pause < PAUSE or (pause < LONGEST_FRAME_PAUSE and not earlier.verdict.spans)
        return is_open and not self._breath.is_separate(own[0], whole, margin=2.0)

    def _is_said_again(self, earlier: Request, request: Request) -> bool:
        """Returns whether a story's next sentence asks for the same: "I can't sign in"."""
        first, second = earlier.verdict, request.verdict
        joint = self._words[earlier.span.stop : request.span.start + 1]
        return (
            bool(self._verifier.understander.classifier)
            and first.candidate == second.candidate
            and not (first.spans or (first.exact and second.exact))
            and set(joint).isdisjoint(self._small.sequencers)
            and self._breath.pause(earlier.span, request.span) < LONGEST_FRAME_PAUSE
        )

    def _earlier_frame(self, earlier: Request, sentence: range) -> Reason | None:
        """Returns the reason of a "when I leave" or a "they said" that reaches over an "and"."""
        is_joined = (
            self._words[sentence.start - 1] in self._small.joining
            and self._breath.pause(earlier.span, sentence) < LONGEST_FRAME_PAUSE
            and not self._verifier.wording.is_free_form
        )
        cores = (range(start, earlier.span.stop) for start in earlier.span[:LONG_TALK])
        return self._frame_reason(earlier, cores) if is_joined else None

    def _later_frame(self, sentences: Sequence[range]) -> Reason | None:
        """Returns the reason of a "when I leave" that reaches back to the first of `sentences`."""
        for first, second in pairwise(sentences):
            joint = self._words[first.stop : second.start + 1]
            if self._breath.pause(first, second) >= LONGEST_FRAME_PAUSE or not shares_what_follows(
                self._verifier, joint
            ):
                break
            ends = second[1 : LONGEST_REWRITTEN // 2]
            cores = (range(second.start, end) for end in ends)
            if reason := self._frame_reason(self._resolver.resolve(second)[-1], cores):
                return reason
        return None

    def _frame_reason(self, request: Request, cores: Iterable[range]) -> Reason | None:
        """Returns the reason of a refusal that is only for the words around one of `cores`."""
        reason = request.verdict.reason
        is_framed = reason in (Reason.NOT_A_REQUEST, Reason.UNSUPPORTED) and any(
            hold(self._resolver.resolve(core)) for core in cores
        )
        return reason if is_framed else None

    def _is_whole_after_editing_term(self, sentence: range) -> bool:
        terms = " ".join(self._small.editing_terms).split()
        rest = tuple(dropwhile(terms.__contains__, self._resolver.texts(sentence)))
        return bool(rest and self._verifier.match(rest))

    def _opens_with_editing_term(self, span: range) -> bool:
        terms = (tuple(term.split()) for term in self._small.editing_terms)
        return any(self._words[span.start : span.stop][: len(term)] == term for term in terms)
