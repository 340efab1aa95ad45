"""Decides whether some words ask for a candidate, and names the reason if they do not.

The verdict is a pure function of the words, how well they were heard, and the domain.
"""

import copy
import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import cached_property

from incremental_slu.constants import class_token
from incremental_slu.slu.examples import SlotValue, Span
from incremental_slu.slu.text.small_words import ENGLISH
from incremental_slu.slu.text.typed import UNFINISHED
from incremental_slu.slu.understander import Meaning, Understander
from incremental_slu.slu.variants import COMMAND, Contexts, public_name
from incremental_slu.slu.verification import wildcards
from incremental_slu.slu.verification.features import Aligner
from incremental_slu.slu.verification.objections import OBJECTIONS, SEPARATE, Objections
from incremental_slu.slu.verification.patterns import Words, delexicalise
from incremental_slu.slu.verification.readings import Readings
from incremental_slu.slu.verification.rules import Rules
from incremental_slu.slu.verification.spelling import Speller
from incremental_slu.slu.verification.verdicts import Candidate, Reason, Slot, Verdict
from incremental_slu.slu.verification.wording import Parse, Wording

THRESHOLD = 0.5  # below which an objection holds, or words were misheard
_LEAST_CONFIDENCE = 0.6  # of a paraphrase that is acted on: a wrong action is worse than a miss
_CERTAIN = 50.0  # nats
_UNSTRESSED = "a", "an", "the", "of", "and"
_RULED_OUT = 0.01  # a posterior
_AGAINST_THE_CLASSIFIER = 0.65  # the most confidence that is then left


class Verifier:
    """A domain's networks and wording. Constant, so any number of sessions share it."""

    def __init__(self, understander: Understander, wording: Wording) -> None:
        self.understander, self.wording = understander, wording
        self._is_english = understander.labels.language == ENGLISH
        self._aligners = [Aligner(intent, wording) for intent in wording.intents]
        self._objections = Objections(understander, wording, self._aligners)
        self._readings = Readings(understander.labels, wording, self._aligners)
        small = understander.labels.small_words
        self._rules = [Rules(own, wording, small) for own in self._aligners]
        self.today: date | None = None  # from which dates count; by default the real one

    def with_values(
        self, slot: str, phrases: dict[str, SlotValue], contexts: Contexts | None = None
    ) -> Verifier:
        understander = self.understander.with_values(slot, phrases)
        return Verifier(understander, self.wording.with_values(slot, phrases, contexts)).on(
            self.today
        )

    def on(self, today: date | None) -> Verifier:
        """Returns the verifier whose dates count from this day, or itself if there is none."""
        if not today:
            return self
        (dated := copy.copy(self)).today = today
        return dated

    def match(self, words: Words) -> Verdict | None:
        """Returns the verdict of a sentence that is a template or an example, and no other's."""
        if not self.wording.exact:
            return None
        start, end = self.wording.without_skip_words(words)
        if 0 < end - start < len(words) and (inner := self.match(words[start:end])):
            spans = tuple(Span(s.name, s.start + start, s.end + start) for s in inner.spans)
            return replace(inner, spans=spans)
        parses = self.wording.parses(words)
        if any(not intent for intent, _ in parses):
            return Verdict(None, Reason.UNRELATED, 0.0, exact=True)
        if not parses or self._is_ambiguous(parses):
            return None
        spans, reason = self._free_text(words, *parses[0])
        # Without its last "please", a wildcard may prove to have swallowed the slot after it.
        if not reason and spans and spans[-1].end < parses[0][1][-1].end == len(words):
            return self.match(words[: spans[-1].end])
        candidate = self._candidate(number := parses[0][0], spans, words)
        reason = reason or self.value_fault(candidate, number)
        if self.wording.intents[number].variant and self._rules[number].is_difference(words, spans):
            reason = reason or Reason.UNSUPPORTED
        return Verdict(candidate, reason, float(not reason), number, spans, exact=True)

    def _is_ambiguous(self, parses: Sequence[Parse]) -> bool:
        """Of templates the best parse wins. Examples are too loose for that to be a rule."""
        wording, names = self.wording, self.understander.labels.intents
        if not all(wording.intents[number].templated for number, _ in parses):
            return len(parses) > 1
        best = [parse for parse in parses if wording.rank(parse) == wording.rank(parses[0])]
        return len({names[n] for n, _ in best} if wording.has_variants else best) > 1

    def value_fault(self, candidate: Candidate, number: int) -> Reason | None:
        """Returns the reason against a value that its slot does not allow, or that is cut short."""
        small = self.understander.labels.small_words
        for slot in (slot for slot in candidate.slots if slot.text):
            values = (intent := self.wording.intents[number]).slots[slot.name]
            if values.forbids(slot.text):
                return Reason.UNKNOWN_VALUE
            if (
                intent.variant
                and slot.name in intent.variant.slots
                and slot.text not in values.phrases
            ):
                return Reason.NOT_A_REQUEST  # "the iron's on"
            if values.wildcard and wildcards.is_empty(tuple(slot.text.split()), small):
                return Reason.UNKNOWN_VALUE
            if (own := values.type) and own.value(slot.text, self.today) is None:
                is_short = own.length and own.ending(slot.text) < UNFINISHED
                return Reason.INCOMPLETE if is_short else Reason.UNKNOWN_VALUE
        return None

    def verify(self, words: Words, *, spoken: bool) -> Verdict:
        """Returns the verdict on some words, taken as one plain request."""
        if verdict := self.match(words):
            return verdict
        return self.weigh(words, self.understander.interpret(words), spoken=spoken)

    def weigh(self, words: Words, meaning: Meaning, *, spoken: bool) -> Verdict:
        """Returns the verdict on some words that match nothing, given what they seem to mean."""
        verdicts = []
        for number, spans in self._readings.of(words, meaning, self._count_faults):
            verdicts.append(verdict := self._judge(words, number, spans, meaning, spoken=spoken))
            if not verdict.reason and verdict.confidence >= _AGAINST_THE_CLASSIFIER:
                break
        if held := [verdict for verdict in verdicts if not verdict.reason]:
            return max(held, key=lambda verdict: verdict.confidence)
        best = verdicts[0]
        is_near = meaning.intent or best.spans or self.wording.begins_pattern(words)
        if best.reason is Reason.UNRELATED or not (
            is_near or self._shares_content(words, best.number)
        ):
            return replace(best, candidate=None, reason=Reason.UNRELATED)
        return best

    def separateness(
        self, verdict: Verdict, before: Words, own: Words, after: Words, *, spoken: bool
    ) -> float:
        """Returns the log-odds that the words around a request are separate talk, or harmless."""
        if not self._is_english:
            return 1.0
        spans = [Span(s.name, s.start + len(before), s.end + len(before)) for s in verdict.spans]
        odds = self._objections.strict(before + own + after, verdict.number, spans, spoken=spoken)
        tolerant = odds - self._objections.tolerances
        return max(odds.item(SEPARATE), 0) - float(tolerant[:SEPARATE].max())

    def key_words(self, verdict: Verdict, words: Words) -> tuple[list[int], list[int]]:
        """Returns the places of the words in slots, and of those that tell the intent apart."""
        slotted = {n: s.end - s.start for s in verdict.spans for n in range(s.start, s.end)}
        free = {n for span in self.free_spans(verdict) for n in range(span.start, span.end)}
        # The "a" and "of" of a longer value are too short to fit well, and change nothing.
        in_slots = [n for n, size in slotted.items() if size == 1 or words[n] not in _UNSTRESSED]
        in_slots = [n for n in in_slots if n not in free]  # those are the words as heard
        rivals = [
            i.shares for n, i in enumerate(self.wording.intents) if n not in (0, verdict.number)
        ]
        small = self.understander.labels.small_words.function_words
        own = self.wording.intents[verdict.number].shares
        others = [n for n, word in enumerate(words) if n not in slotted and word not in small]
        telling = [n for n in others if words[n] in own and not all(words[n] in r for r in rivals)]
        if self.wording.is_free_form:
            return in_slots, []
        return in_slots, telling if in_slots else others

    def is_bare(self, verdict: Verdict, words: Words) -> bool:
        """Returns whether a variant is asked for by a name alone, as Home Assistant allows."""
        intent, small = self.wording.intents[verdict.number], self.understander.labels.small_words
        if not (intent.variant and verdict.spans) or verdict.reason:
            return False
        skipped = " ".join(self.wording.skip_words).split()
        others = set(delexicalise(words, verdict.spans)).difference(small.function_words, skipped)
        return others <= set(map(class_token, intent.variant.slots)) | {class_token("area")}

    def free_spans(self, verdict: Verdict) -> list[Span]:
        """Returns the spans of a verdict's wildcards."""
        return [span for span in verdict.spans if span.name in self.wording.wildcards]

    def unlisted_values(self, words: Words) -> list[Span]:
        """Returns the tagger's spans of the slots that take any value."""
        is_open = {
            s for i in self.wording.intents for s, values in i.slots.items() if not values.closed
        }
        return (
            [s for s in self.understander.interpret(words).spans if s.name in is_open]
            if is_open
            else []
        )

    def is_wording(self, word: str) -> bool:
        """Returns whether a word is a function word, the domain's, or a synonym or antonym."""
        known = self.wording.vocabulary, self.understander.labels.small_words.function_words
        return any(word in words for words in known) or (
            self._is_english and any(aligner.relates_to(word) for aligner in self._aligners[1:])
        )

    def _count_faults(self, words: Words, number: int, spans: Sequence[Span]) -> int:
        candidate = self._candidate(number, spans, words)
        return len(candidate.missing) + bool(self.value_fault(candidate, number))

    def _judge(
        self, words: Words, number: int, spans: tuple[Span, ...], meaning: Meaning, *, spoken: bool
    ) -> Verdict:
        odds = self._objections.strict(words, number, spans, spoken=spoken)
        spans, swallowed = self._free_text(words, number, spans)
        strict = OBJECTIONS[int(odds[:SEPARATE].argmax())]
        odds = odds - self._objections.tolerances - self._objections.credit(number, meaning)
        candidate = self._candidate(number, spans, words)
        belief = 1 / (1 + sum(math.exp(min(x, _CERTAIN)) for x in odds.tolist()))
        objection = OBJECTIONS[int(odds[:SEPARATE].argmax())] if belief < THRESHOLD else None
        broken = objection or self._rules[number].objection(words, spans)
        reason = self._fault(candidate, number, broken)
        is_chosen = number == int(meaning.posteriors.argmax())
        if self.wording.is_free_form or not self._is_english:
            confidence = belief * meaning.confidence * is_chosen
            doubt = None if is_chosen else self._rules[number].explanation(words, strict)
        else:
            confidence = belief * self._prior(number, spans, meaning)
            doubt = None if confidence >= _LEAST_CONFIDENCE else Reason.UNSURE
            if not reason and self.wording.is_nearer_out_of_scope(words, spans, number):
                doubt = Reason.UNRELATED
        reason = reason or swallowed or doubt
        confidence = min(confidence, THRESHOLD) if reason else confidence
        return Verdict(candidate, reason, confidence, number, spans)

    def _free_text(
        self, words: Words, number: int, spans: tuple[Span, ...]
    ) -> tuple[tuple[Span, ...], Reason | None]:
        """Returns the spans with those of wildcards trimmed, and any fault in what they hold."""
        intent, small = self.wording.intents[number], self.understander.labels.small_words
        kept, faults = [], []
        for span in spans:
            if span.name in intent.wildcards:
                restarts = wildcards.after_corrections(words, span, small)
                is_restarted = any(self.wording.parses(words[place:]) for place in restarts)
                span, fault = wildcards.examine(words, span, intent, small)
                faults.append(Reason.UNSURE if is_restarted else fault)
            if span.name == COMMAND and not self._is_command(words[span.start : span.end]):
                faults.append(Reason.UNSUPPORTED)
            if span.start < span.end:
                kept.append(span)
        return tuple(kept), next(filter(None, faults), None)

    def _is_command(self, words: Words) -> bool:
        """Returns whether what is to be carried out later would be if it were asked for now."""
        verdict = self.match(words)
        if not verdict or verdict.reason or self.free_spans(verdict):
            return False
        small = self.understander.labels.small_words
        return not (self.is_bare(verdict, words) or " ".join(words) in small.denials)

    def _prior(self, number: int, spans: Sequence[Span], meaning: Meaning) -> float:
        """Returns what the classifier's posterior of an intent leaves of the network's belief.

        With a template or a slot to go by, its doubt counts for half. Loose examples alone fit
        too many requests on their subject.
        """
        posterior = meaning.posteriors.item(number)
        if self.wording.has_variants:
            name = self.understander.labels.intents[number] or ""
            posterior = min(float(meaning.posteriors[self._readings.variants[name]].sum()), 1.0)
        if posterior < _RULED_OUT or not (spans or self.wording.intents[number].templated):
            return posterior
        return max(math.sqrt(posterior), _AGAINST_THE_CLASSIFIER)

    def _shares_content(self, words: Words, number: int) -> bool:
        small = self.understander.labels.small_words.function_words
        return any(w in self.wording.intents[number].shares and w not in small for w in words)

    def _fault(self, candidate: Candidate, number: int, objection: Reason | None) -> Reason | None:
        """Returns the network's objection, or what the intent's declarations forbid."""
        intent = self.wording.intents[number]
        said = {(slot.name, slot.text) for slot in candidate.slots if slot.text}
        if objection is Reason.NOT_A_REQUEST:
            return objection
        if fault := self.value_fault(candidate, number):
            return fault
        twice = (name for name, count in Counter(name for name, _ in said).items() if count > 1)
        if objection or candidate.missing:
            return objection or Reason.INCOMPLETE
        is_strict = not self.wording.is_free_form
        return Reason.UNSUPPORTED if is_strict and set(twice) - set(intent.repeated) else None

    def _candidate(self, number: int, spans: Sequence[Span], words: Words) -> Candidate:
        """A fixed slot has no text, and a spoken slot of the same name overrides it."""
        labels, values = self.understander.labels, self.understander.values
        said = [(span.name, " ".join(words[span.start : span.end])) for span in spans]
        if not self.wording.is_free_form:  # a restart says a value twice
            repeated = self.wording.intents[number].repeated
            said = [p for n, p in enumerate(said) if p[0] in repeated or p not in said[:n]]
        slots = [Slot(name, text, values.value(name, text, self.today)) for name, text in said]
        slots += (Slot(n, "", v) for n, v in labels.fixed[number].items() if n not in dict(said))
        filled = {public_name(name) for name, _ in said}
        missing = [s for s in self.wording.intents[number].required if public_name(s) not in filled]
        return Candidate(labels.intents[number] or "", slots, missing)

    @cached_property
    def speller(self) -> Speller:
        return Speller(
            self.wording, self.understander.values, typos=bool(self.understander.classifier)
        )
