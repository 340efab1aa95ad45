"""Follow-ups: the answer to a program's question about a refused candidate.

An answer is a missing value, a yes or a no, and nothing else that matters. Any other words are
judged as a request of their own.
"""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from incremental_slu.constants import UNKNOWN, class_token
from incremental_slu.errors import InputError
from incremental_slu.slu.examples import Span, longest_matches
from incremental_slu.slu.variants import COMMAND, VARIANT
from incremental_slu.slu.verification import repairs, wildcards
from incremental_slu.slu.verification.patterns import Words
from incremental_slu.slu.verification.public import internal
from incremental_slu.slu.verification.resolution import Request, Resolver, refuse
from incremental_slu.slu.verification.verdicts import Candidate, Reason, Slot, Verdict
from incremental_slu.slu.verification.verifier import THRESHOLD, Verifier

# What may stand around a value, besides the words that the intent's patterns have beside it.
_ASIDES = {"it's", "make", "it", "just", "let's", "say", "oh", "okay"}


@dataclass(frozen=True)
class Expectation:
    """A candidate that awaits an answer, or else the intents that the next request may have."""

    candidate: Candidate | None
    number: int = 0  # of its intent, in `Labels`
    intents: frozenset[str] = frozenset()

    @classmethod
    def of(cls, expected: Candidate | Sequence[str], verifier: Verifier) -> Expectation:
        labels = verifier.understander.labels
        names = [expected.intent] if isinstance(expected, Candidate) else expected
        if isinstance(names, str) or not names:
            raise InputError(f"the intents must be a list of one or more, not {names!r}")
        if unknown := [name for name in names if not name or name not in labels.intents]:
            raise InputError(f"the domain has no intent {unknown[0]!r}")
        if not isinstance(expected, Candidate):
            return cls(None, intents=frozenset(names))
        fixed = {slot.name: slot.value for slot in expected.slots if not slot.text}
        fixed |= {VARIANT: expected.variant} if expected.variant else {}
        for number, intent in enumerate(verifier.wording.intents):
            given = internal(expected, intent.slots)
            said = [slot for slot in given.slots if slot.text]
            own = {n: v for n, v in labels.fixed[number].items() if n not in {s.name for s in said}}
            is_same = labels.intents[number] == given.intent and own == fixed
            if is_same and intent.slots.keys() >= {*given.missing, *(s.name for s in said)}:
                # A value that was refused is as good as missing.
                bad = [s for s in said if verifier.value_fault(replace(given, slots=[s]), number)]
                slots = [slot for slot in given.slots if slot not in bad]
                lacking = [name for name in intent.required if all(s.name != name for s in slots)]
                missing = dict.fromkeys([*given.missing, *(s.name for s in bad), *lacking])
                return cls(replace(given, slots=slots, missing=list(missing)), number)
        raise InputError(f"the intent {expected.intent} has other slots than that candidate")

    def narrowed(self, requests: Sequence[Request]) -> list[Request]:
        """Returns the requests, with those of an intent that is not expected refused."""

        def is_unexpected(verdict: Verdict) -> bool:
            held = None if verdict.reason else verdict.candidate
            return bool(self.intents and held and held.intent not in self.intents)

        return [refuse(r, Reason.UNSUPPORTED) if is_unexpected(r.verdict) else r for r in requests]

    def answer(self, resolver: Resolver, first: int) -> Request | None:
        """Returns the verdict on the words from `first` on, or None if they are no answer."""
        span = range(first, len(resolver.words))
        if not (self.candidate and span):
            return None
        found = (
            self._with_values(self.candidate, resolver, span)
            or self._yes_or_no(self.candidate, resolver, span)
            or self._with_free_text(self.candidate, resolver, span)
        )
        if not found:
            return None
        candidate, reason, keys = found
        heard = math.prod(resolver.posteriors[n] for n in keys) if resolver.is_spoken else 1.0
        reason = reason or (Reason.INCOMPLETE if candidate.missing else None)
        reason = reason or (Reason.UNSURE if heard < THRESHOLD else None)
        verdict = Verdict(candidate, reason, 0.0 if reason else heard, self.number)
        return Request(range(len(span)), verdict, tuple(range(len(span))), is_answer=True)

    def _yes_or_no(
        self, candidate: Candidate, resolver: Resolver, places: Sequence[int]
    ) -> tuple[Candidate, Reason | None, Sequence[int]] | None:
        small = resolver.small
        asides = (*small.courtesies, *small.fillers, *small.thanks, "oh")
        for phrases, reason in ((small.affirmations, None), (small.denials, Reason.NOT_A_REQUEST)):
            said, other = ("|".join(map(re.escape, filter(None, own))) for own in (phrases, asides))
            pattern = f"(({other}) )*({said}) (({said}|{other}) )*"
            if said and re.fullmatch(pattern, " ".join(resolver.texts(places)) + " "):
                keys = [n for n in places if resolver.words[n] not in asides]
                return candidate, reason, keys[:1]
        return None

    def _with_values(
        self, candidate: Candidate, resolver: Resolver, span: range
    ) -> tuple[Candidate, Reason | None, Sequence[int]] | None:
        """Returns the candidate with the values that were said, and the places of their words."""
        verifier, units = resolver.verifier, resolver.units(span)
        if edit := repairs.find_editing_term(units, resolver.small):
            corrected = repairs.substitute(units[: edit.start], units[edit.stop :], resolver.small)
            units = corrected or units
        words = resolver.texts(places := [place for unit in units for place in unit.places])
        intent, missing = verifier.wording.intents[self.number], list(candidate.missing)
        slots, keys, beside = [], list[int](), set[str]()

        def taker(start: int, end: int) -> str:
            phrase = " ".join(words[start:end])
            listed = (name for name in missing if name not in intent.wildcards)
            return next((name for name in listed if phrase in intent.slots[name]), "")

        matches = longest_matches(
            len(words), lambda a, b: bool(taker(a, b)), verifier.wording.longest_value
        )
        for start, end in matches if missing else ():
            missing.remove(name := taker(start, end))
            text = " ".join(words[start:end])
            slots.append(
                Slot(name, text, verifier.understander.values.value(name, text, verifier.today))
            )
            keys += range(start, end)
            beside.update(*(pair for pair in intent.bigrams if class_token(name) in pair))
        left = [word for n, word in enumerate(words) if n not in keys]
        if not slots or not self._are_asides(tuple(left), beside, resolver):
            return None
        completed = replace(candidate, slots=[*candidate.slots, *slots], missing=missing)
        fault = verifier.value_fault(replace(completed, slots=slots), self.number)
        return completed, fault, [places[n] for n in keys]

    def _with_free_text(
        self, candidate: Candidate, resolver: Resolver, places: Sequence[int]
    ) -> tuple[Candidate, Reason | None, Sequence[int]] | None:
        """Returns the candidate with all of the words in a wildcard, unless they are a request."""
        verifier, words = resolver.verifier, resolver.texts(places)
        intent = verifier.wording.intents[self.number]
        if not (name := next((s for s in candidate.missing if s in intent.wildcards), None)):
            return None
        match = verifier.match(words)
        if name == COMMAND or (
            match and (match.number == self.number or name not in intent.clauses)
        ):
            return None
        span, fault = wildcards.examine(words, Span(name, 0, len(words)), intent, resolver.small)
        if not (own := places[span.start : span.end]) or (
            resolver.is_spoken and resolver.is_noise(own)
        ):
            return None
        slot = Slot(name, text := " ".join(resolver.texts(own)), text)
        missing = [other for other in candidate.missing if other != name]
        reason = fault or verifier.value_fault(replace(candidate, slots=[slot]), self.number)
        return replace(candidate, slots=[*candidate.slots, slot], missing=missing), reason, ()

    def _are_asides(self, words: Words, beside: set[str], resolver: Resolver) -> bool:
        """Returns whether the words around the values add nothing, and begin no other request."""
        small, vocabulary = resolver.small, resolver.verifier.wording.intents[self.number].shares
        thanks = " ".join(small.thanks).split()
        allowed = {*small.words, *small.determiners, *thanks, *_ASIDES, *beside} - {UNKNOWN}
        return all(
            word in allowed and (word in vocabulary or not small.negates(word)) for word in words
        )
