"""Divides the words of one breath into sentences.

The segmenter's pieces are not judged alone, since "they said" before a request, or "at seven" after
it, changes what it asks for. A piece stays with its neighbour unless it is separate talk.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from incremental_slu.slu.examples import Span
from incremental_slu.slu.text.small_words import ENGLISH, SmallWords
from incremental_slu.slu.variants import COMMAND
from incremental_slu.slu.verification import repairs
from incremental_slu.slu.verification.patterns import Words
from incremental_slu.slu.verification.resolution import (
    LONGEST_REWRITTEN,
    Request,
    Resolver,
    hold,
)
from incremental_slu.slu.verification.verdicts import Reason, Verdict
from incremental_slu.slu.verification.verifier import Verifier

PAUSE, LONGEST_FRAME_PAUSE = 0.3, 1.0  # seconds
LONG_TALK, _SHORTEST_PAIR = 8, 6  # words
_DOUBTFUL_SPLIT = -2.0  # a split penalty, in nats


def shares_what_follows(verifier: Verifier, joint: Sequence[str]) -> bool:
    """Returns whether a condition after the next request would bind the one before `joint` too.

    It does after "and", but "and then" begins another step. Where requests are stories, any
    sentence may prove to be the rest of the one before it.
    """
    small = verifier.understander.labels.small_words
    if not set(joint).isdisjoint(small.sequencers):
        return False
    if verifier.wording.is_free_form:
        return _takes_stories(verifier)
    return small.joining[0] in joint and bool(small.subordinators)


def _takes_stories(verifier: Verifier) -> bool:
    """Returns whether a request may be several sentences, joined by their meaning alone."""
    understander = verifier.understander
    has_slots = bool(understander.labels.typical)
    return bool(understander.classifier) and verifier.wording.is_free_form and not has_slots


@dataclass(frozen=True)
class Breath:
    """Words that have not been committed and, for speech, the pause before each."""

    resolver: Resolver
    pauses: Sequence[float] = ()
    is_overlapped: bool = False  # by another voice

    def sentences(self, span: range) -> list[range]:
        """Returns the stretches of words that are each to be resolved as one."""
        groups: list[range] = []
        for piece in self._pieces(span):
            if groups and self._belong_together(groups[-1], piece):
                piece = range(groups.pop().start, piece.stop)
            groups.append(piece)
        return [sentence for group in groups for sentence in self._split_at_joints(group)]

    def pause(self, first: range, second: range) -> float:
        return max(self.pauses[first.stop : second.start + 1], default=0.0)

    def is_separate(self, request: Request, whole: range, *, margin: float = 0.0) -> bool:
        """Returns whether the words around a request, in `whole`, leave what it asks as it is."""
        before, after = (
            self.resolver.texts(range(*edges))
            for edges in ((whole.start, request.span.start), (request.span.stop, whole.stop))
        )
        own = self.resolver.texts(request.places)
        odds = self._verifier.separateness(
            request.verdict, before, own, after, spoken=self.resolver.is_spoken
        )
        return odds + margin > 0

    def _pieces(self, span: range) -> list[range]:
        """Returns the segmenter's sentences."""
        words = self.resolver.texts(span)
        found = self._exact_cover(words) or self._verifier.understander.segment(words)
        pieces = [span[r.start : r.stop] for r in found] or [span]
        runs_on = len(pieces) > 1 or (span.start and self.pause(range(span.start), span) < PAUSE)
        if runs_on and self._verifier.wording.is_free_form:
            pieces = [part for piece in pieces for part in self._split_by_intent(piece)]
        if (
            found
            and found[-1].stop < len(words)
            and self._verifier.wording.begins_pattern(words[found[-1].start :])
        ):
            pieces[-1] = range(pieces[-1].start, span.stop)  # "with ham and" was broken off
        return pieces

    def _split_by_intent(self, piece: range) -> list[range]:
        """Makes a doubtful split, if each part is then a request for another intent than the last.

        Left whole, they would be committed as one of the two, with the slots of both. It is
        only for a speaker who has run requests together already, since most say one at a time.
        """
        words = self.resolver.texts(piece)
        if len(words) < _SHORTEST_PAIR or self._verifier.match(words):
            return [piece]
        found = self._verifier.understander.segment(words, _DOUBTFUL_SPLIT)
        parts = [piece[r.start : r.stop] for r in found]
        if len(parts) < 2 or not hold(own := [r for p in parts for r in self.resolver.resolve(p)]):
            return [piece]
        differ = all(a.verdict.number != b.verdict.number for a, b in pairwise(own))
        return parts if differ else [piece]

    def _exact_cover(self, words: Words) -> list[range] | None:
        """Returns templates and examples that follow each other and are all of the words."""
        if self._verifier.match(words):
            return [range(len(words))]
        if self._verifier.wording.is_free_form or len(words) > LONGEST_REWRITTEN:
            return None
        covers: dict[int, list[range]] = {0: []}
        for start in (n for n in range(len(words)) if n in covers):
            if words[start] in self._verifier.understander.labels.joining:
                covers.setdefault(start + 1, covers[start])
            for end in range(start + 1, len(words) + 1):
                verdict = self._verifier.match(own := words[start:end])
                if verdict and not (verdict.reason or self._verifier.is_bare(verdict, own)):
                    covers.setdefault(end, [*covers[start], range(start, end)])
        return covers.get(len(words))

    def _belong_together(self, first: range, second: range) -> bool:
        whole, (a, b) = range(first.start, second.stop), map(self.resolver.resolve, (first, second))
        # "In five minutes" may be meant for both, and then neither is to be done now.
        is_delayed = any(span.name == COMMAND for r in (*a, *b) for span in r.verdict.spans)
        if is_delayed or self._ends_in_clause(a[-1]):
            return True
        edit = repairs.find_editing_term(units := self.resolver.units(whole), self._small)
        if edit and units[edit.start].places[0] <= second.start <= units[edit.stop].places[0]:
            return True
        if self._is_one_story(first, second):
            return True
        is_free_form = self._verifier.wording.is_free_form
        if hold(a) and hold(b) and (is_free_form or b[0].verdict.exact or self._is_unchecked(b[0])):
            return False
        # Under another voice, what follows a request is most likely the rest of it, misheard.
        if hold(a) and not hold(b) and (self.is_overlapped or self._goes_on_into(first, second)):
            return True
        joint = self._words[first.stop - 1 : second.start + 1]
        if not (is_free_form or set(joint).isdisjoint(self._small.subordinators)):
            return True
        has_pause = self.pause(first, second) >= PAUSE
        if has_pause and any(
            not hold(self.resolver.resolve(s)) and self.resolver.is_noise(s)
            for s in (first, second)
        ):
            return False
        refused = self.resolver.texts(first if hold(b) else second)
        is_condition = hold(a) != hold(b) and not set(refused).isdisjoint(
            self._small.clause_openers
        )
        if is_free_form and is_condition and not has_pause:
            return True
        joined = self.resolver.resolve(whole)
        is_fragment = Reason.INCOMPLETE in (a[-1].verdict.reason, b[0].verdict.reason)
        if hold(joined) and (not is_free_form or is_fragment or len(joined) > 1):
            return True
        if hold(a) == hold(b):
            return not hold(a) and len(first) < LONG_TALK and not has_pause
        # A few words that run on from a request, and that make no sense, were misheard.
        is_garbled = (
            self.resolver.is_spoken
            and b[0].verdict.reason
            and not self._verifier.wording.begins_pattern(self.resolver.texts(b[0].places)[:3])
        )
        if is_garbled and not (has_pause or is_free_form) and len(second) < LONG_TALK:
            return True
        # Talk that runs straight into a request is more likely to be about it than talk after it.
        is_marked = hold(a) or first.stop < second.start or is_free_form
        margin = 2.0 if has_pause else 0.0 if is_marked else -4.0
        return not self.is_separate(a[-1] if hold(a) else b[0], whole, margin=margin)

    def _goes_on_into(self, first: range, second: range) -> bool:
        """Returns whether the second's first words make a template with more slots of the first."""
        ends = range(second.start, min(second.stop, first.start + LONGEST_REWRITTEN) + 1)
        verdicts = (self._verifier.match(self._words[first.start : end]) for end in ends)
        slots = len(self.resolver.resolve(first)[-1].verdict.spans)
        return any(
            v and not v.reason and len(v.spans) > slots and not self._verifier.free_spans(v)
            for v in verdicts
        )

    def _is_unchecked(self, request: Request) -> bool:
        """Returns whether any further words would pass too: examples in another language do."""
        is_english = self._verifier.understander.labels.language == ENGLISH
        return not (is_english or self._verifier.wording.intents[request.verdict.number].templated)

    def _is_one_story(self, first: range, second: range) -> bool:
        """Returns whether two sentences ask for one thing: "I lost my card, what do I do".

        Two requests together are like the examples of neither intent.
        """
        understander, whole = self._verifier.understander, range(first.start, second.stop)
        joint = self._words[first.stop : second.start + 1]
        if (
            not understander.classifier
            or not set(joint).isdisjoint(self._small.sequencers)
            or self.pause(first, second) >= LONGEST_FRAME_PAUSE
        ):
            return False
        parts = [request.verdict for s in (first, second) for request in self.resolver.resolve(s)]
        if all(v.exact for v in parts) or any(v.spans for v in parts):
            return False
        if not hold(joined := self.resolver.resolve(whole)) or len(joined) > 1:
            return False
        if all(not v.reason and v.number == joined[0].verdict.number for v in parts):
            return True
        together, *apart = (
            understander.interpret(self.resolver.texts(span)).evidence
            for span in (whole, first, second)
        )
        return together > sum(apart) / len(apart)

    def _split_at_joints(self, group: range) -> list[range]:
        """The segmenter may miss the "and" between two requests that are not in its words."""
        if len(group) > LONGEST_REWRITTEN:
            return [group]
        if parts := self._split_wildcard(group):
            return [parts[0], *self._split_at_joints(parts[1])]
        found = self.resolver.resolve(group)
        if hold(found) or any(span.name == COMMAND for span in found[0].verdict.spans):
            return [group]
        joining = self._verifier.understander.labels.joining
        for joint in (n for n in group[1:-1] if self._words[n] in joining):
            first, second = self._parted(group, joint)
            if (
                second
                and hold(self.resolver.resolve(first))
                and not self._belong_together(first, second)
            ):
                return [first, *self._split_at_joints(second)]
        return [group]

    def _split_wildcard(self, group: range) -> tuple[range, range] | None:
        """Finds a whole request that a wildcard has run past, and returns it and the rest.

        That ends in its template's own words, or else "and" and another request follow it.
        """
        request = self.resolver.resolve(group)[0]
        joining = self._verifier.understander.labels.joining
        spans = [s for s in self._verifier.free_spans(request.verdict) if s.name != COMMAND]
        for stop in (request.places[n] for s in spans for n in range(s.start + 1, s.end)):
            first, second = self._parted(group, stop)
            if not second or self._words[stop - 1] in joining:
                continue
            match = self._verifier.match(self.resolver.texts(first))
            if match and not match.reason and not self._last_wildcard(match, len(first)):
                if stop < second.start or len(self._verifier.free_spans(match)) >= len(spans):
                    return first, second
            elif stop < second.start and hold(self.resolver.resolve(second)):
                own = self.resolver.resolve(first)
                if hold(own) and not self._ends_in_clause(own[-1]):
                    return first, second
        return None

    def _parted(self, group: range, place: int) -> tuple[range, range]:
        """Returns the words before a place, and those after any joining words there."""
        joining = self._verifier.understander.labels.joining
        rest = (n for n in range(place, group.stop) if self._words[n] not in joining)
        return range(group.start, place), range(next(rest, group.stop), group.stop)

    def _last_wildcard(self, verdict: Verdict, length: int) -> Span | None:
        return next((s for s in self._verifier.free_spans(verdict) if s.end == length), None)

    def _ends_in_clause(self, request: Request) -> bool:
        """Returns whether any request after this one may only be what its wildcard is to hold."""
        clauses = self._verifier.wording.intents[request.verdict.number].clauses
        if last := self._last_wildcard(request.verdict, len(request.places)):
            return last.name in clauses
        is_open = self._words[request.span.stop - 1] in self._small.complementisers
        return is_open and bool(clauses)

    @property
    def _words(self) -> Words:
        return self.resolver.words

    @property
    def _verifier(self) -> Verifier:
        return self.resolver.verifier

    @property
    def _small(self) -> SmallWords:
        return self.resolver.small
