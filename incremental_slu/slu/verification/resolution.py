"""Resolves one sentence: as it stands, with its correction made, or with its verb shared out."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice, pairwise

from incremental_slu.constants import UNKNOWN
from incremental_slu.slu.text.small_words import SmallWords
from incremental_slu.slu.verification import repairs
from incremental_slu.slu.verification.patterns import Words
from incremental_slu.slu.verification.repairs import Units
from incremental_slu.slu.verification.units import find_units
from incremental_slu.slu.verification.verdicts import Reason, Verdict
from incremental_slu.slu.verification.verifier import THRESHOLD, Verifier

_MOST_REWRITES = 6  # that the network judges
_MOST_CORRECTIONS, _MOST_INNER_REWRITES = 3, 2  # in a sentence, and of each but the last
LONGEST_REWRITTEN = 40  # words


@dataclass(frozen=True)
class Request:
    """A verdict, and the places of the words that it is about."""

    span: range
    verdict: Verdict
    places: tuple[int, ...]  # of the words that were judged, after any rewriting
    sentence: int = 0  # requests that share a verb are of one
    is_answer: bool = False  # to a follow-up question, so that its candidate has earlier words too


@dataclass(frozen=True)
class Resolver:
    """Some words and, for speech, the chance that each was said. `verdicts` may outlive it."""

    verifier: Verifier
    words: Words
    posteriors: Sequence[float] = ()
    verdicts: dict[Words, Verdict] = field(default_factory=dict, kw_only=True)

    def resolve(self, span: range) -> list[Request]:
        """Returns the verdict on one sentence, or one for each object of a shared verb."""
        if span not in self._resolved:
            self._resolved[span] = self._resolve(span)
        return self._resolved[span]

    def with_sound(self, request: Request) -> Request:
        """Returns the request with its confidence lowered by how well its key words were heard."""
        verdict = request.verdict
        if verdict.reason or not self.is_spoken:
            return request
        in_slots, others = self.verifier.key_words(verdict, self.texts(request.places))
        if any(self.words[request.places[n]] == UNKNOWN for n in in_slots):
            return refuse(request, Reason.UNKNOWN_VALUE)
        for span in self.verifier.free_spans(verdict):
            if self.is_noise(request.places[span.start : span.end]):
                return refuse(request, Reason.UNKNOWN_VALUE)
        slots, rest = (
            math.prod(self.posteriors[request.places[n]] for n in own) for own in (in_slots, others)
        )
        doubt = Reason.UNKNOWN_VALUE if slots < rest else Reason.UNSURE
        confidence = verdict.confidence * slots * rest
        # A free-form domain's confidence is that of every slot's edges too, which matter less.
        is_heard = (slots * rest if self.verifier.wording.is_free_form else confidence) >= THRESHOLD
        heard = replace(verdict, reason=None if is_heard else doubt, confidence=confidence)
        return replace(request, verdict=heard)

    def is_noise(self, span: Sequence[int]) -> bool:
        return all(self.words[n] == UNKNOWN or self.posteriors[n] < THRESHOLD for n in span)

    def _resolve(self, span: range) -> list[Request]:
        if verdict := self.verifier.match(self.texts(span)):
            return [self._unless_bare(Request(span, verdict, tuple(span)))]
        units = self.units(span)
        if len(units) > LONGEST_REWRITTEN:
            return [self._judged(span, units)]
        found = self._repaired(span, units) or self._distributed(span, units)
        is_doubtful = found[0].verdict.reason or repairs.starts_again(units, self.small)
        if is_doubtful and hold(again := self._repaired(span, units, fillers=True)):
            return again
        return found

    def _repaired(
        self, span: range, units: Units, *, fillers: bool = False, left: int = _MOST_CORRECTIONS
    ) -> list[Request]:
        """Returns the verdict on what the words were corrected to, or none if they were not."""
        if not (left and (edit := repairs.find_editing_term(units, self.small, fillers=fillers))):
            return []
        before, repair = units[: edit.start], units[edit.stop :]
        later = repairs.find_editing_term(repair, self.small)
        repair, rest = (repair[: later.start], repair[later.start :]) if later else (repair, ())
        if [u.text for u in units[edit.start : edit.stop]] == ["no"] and (
            self._may_be_left_out(before, repair) or self._takes_a_determiner(before, repair)
        ):
            return [refuse(self._judged(span, units), Reason.UNSUPPORTED)]
        # Loose verification would take its words for the new verb of "play it, no, forget it".
        is_withdrawn = " ".join(u.text for u in repair) in self.small.withdrawals
        if is_withdrawn and not rest and self.verifier.wording.is_free_form:
            return [refuse(self._judged(span, units), Reason.NOT_A_REQUEST)]
        repair = repairs.without_denial(before, repair, self.small)
        substituted = repairs.substitute(before, repair, self.small)
        rewrites = [substituted] if substituted else []
        if not substituted or self._judged(span, substituted).verdict.reason is Reason.INCOMPLETE:
            rewrites += repairs.splices(before, repair, self.small, self.verifier.is_wording)
        outcomes = []
        for rewrite in islice(self._exact_first(rewrites), _MOST_INNER_REWRITES if rest else None):
            rewrite += rest
            again = self._repaired(span, rewrite, left=left - 1)
            outcomes.append(again or self._distributed(span, rewrite))
            if hold(outcomes[-1]):
                return outcomes[-1]
        return outcomes[0] if substituted else []

    def _takes_a_determiner(self, before: Units, after: Units) -> bool:
        """In "turn on no lights", the "no" stands where "the" could."""
        first, rest = self.texts(_places(before)), self.texts(_places(after))
        return any(self.verifier.match((*first, word, *rest)) for word in self.small.determiners)

    def _may_be_left_out(self, before: Units, repair: Units) -> bool:
        """In "with ham, no onions", the onions are not wanted in place of the ham."""
        repeated = self.verifier.wording.repeated_kinds
        is_added = any(unit.text in self.small.accompaniments for unit in before)
        kinds = repair[0].kinds - {repairs.NUMBER}
        return repairs.NUMBER not in repair[0].kinds and bool(
            kinds & repeated or (kinds and is_added)
        )

    def _distributed(self, span: range, units: Units) -> list[Request]:
        """Returns the verdict on the words as they are or, if better, on each joined object."""
        plain = self._judged(span, units)
        is_free_form = self.verifier.wording.is_free_form
        if not (plain.verdict.reason or self._drops_an_object(plain, units)):
            return [plain]
        for conjuncts in repairs.conjuncts(units, self.small):
            starts = [span.start, *sorted(conjunct.start for conjunct in conjuncts[1:]), span.stop]
            found = []
            for (start, stop), conjunct in zip(pairwise(starts), conjuncts, strict=True):
                while stop - 1 > start and self.words[stop - 1] in self.small.joining:
                    stop -= 1
                readings = (
                    self._judged(range(start, stop), r)
                    for r in self._exact_first(conjunct.readings)
                )
                if not (request := next((r for r in readings if not r.verdict.reason), None)):
                    break
                found.append(request)
            else:
                # Free-form examples join all sorts of things, as in "prices and times".
                if not is_free_form or {r.verdict.number for r in found} == {plain.verdict.number}:
                    return found
        is_kept = plain.verdict.reason or is_free_form
        return [plain if is_kept else refuse(plain, Reason.UNSUPPORTED)]

    def _drops_an_object(self, request: Request, units: Units) -> bool:
        """Returns whether a value beside an "and" fills no slot, or one that takes only one."""
        spans, places = request.verdict.spans, request.places
        wording = self.verifier.wording
        repeated = wording.intents[request.verdict.number].repeated
        names = [span.name for span in spans]
        filled = {places[s.start] for s in spans if names.count(s.name) == 1 or s.name in repeated}
        content = [unit for unit in units if unit.text not in self.small.determiners]
        return any(
            joint.text in self.small.joining
            and value.kinds
            and not filled.issuperset(u.places[0] for u in (left, value) if u.kinds & value.kinds)
            and not (
                wording.is_free_form and value.kinds & {repairs.NUMBER, *wording.repeated_kinds}
            )
            for left, joint, value in zip(content, content[1:], content[2:], strict=False)
        )

    def _exact_first(self, rewrites: Iterable[Units]) -> Iterable[Units]:
        def is_inexact(units: Units) -> bool:
            return not self.verifier.match(self.texts(_places(units)))

        return islice(sorted(dict.fromkeys(rewrites), key=is_inexact), _MOST_REWRITES)

    def _judged(self, span: range, units: Units) -> Request:
        if (words := self.texts(places := _places(units))) not in self.verdicts:
            self.verdicts[words] = self.verifier.verify(words, spoken=self.is_spoken)
        request = Request(span, self.verdicts[words], places)
        # Any words fit a wildcard, and so would those that a rewrite has put side by side.
        texts = (places[s.start : s.end] for s in self.verifier.free_spans(request.verdict))
        is_pieced = any(own != tuple(range(own[0], own[-1] + 1)) for own in texts)
        return refuse(request, Reason.UNSURE) if is_pieced else self._unless_bare(request)

    def _unless_bare(self, request: Request) -> Request:
        """A name alone is a request only if it is all that was said: "turn off X and Y"."""
        is_all = request.places == tuple(range(len(self.words)))
        is_bare = not is_all and self.verifier.is_bare(request.verdict, self.texts(request.places))
        return refuse(request, Reason.INCOMPLETE) if is_bare else request

    def units(self, span: range) -> Units:
        """Returns the words, with each slot value as one unit."""
        return find_units(self.verifier, self.texts(span), tuple(span))

    def texts(self, places: Iterable[int]) -> Words:
        return tuple(self.words[place] for place in places)

    @property
    def is_spoken(self) -> bool:
        return bool(self.posteriors)

    @property
    def small(self) -> SmallWords:
        return self.verifier.understander.labels.small_words

    @cached_property
    def _resolved(self) -> dict[range, list[Request]]:
        return {}


def refuse(request: Request, reason: Reason) -> Request:
    return replace(request, verdict=replace(request.verdict, reason=reason, confidence=0.0))


def hold(requests: Sequence[Request]) -> bool:
    return bool(requests) and not any(request.verdict.reason for request in requests)


def _places(units: Units) -> tuple[int, ...]:
    return tuple(place for unit in units for place in unit.places)
