"""Objections to a paraphrase that the network forgives, since they turn on one small word."""

from collections.abc import Sequence
from itertools import pairwise, product

from incremental_slu.constants import class_token
from incremental_slu.slu.examples import Span
from incremental_slu.slu.text.small_words import SmallWords
from incremental_slu.slu.verification.features import Aligner
from incremental_slu.slu.verification.patterns import EDGE, Words, delexicalise
from incremental_slu.slu.verification.thesaurus import senses
from incremental_slu.slu.verification.verdicts import Reason
from incremental_slu.slu.verification.wording import Wording


class Rules:
    """Holds a sentence against the patterns of the aligner's intent."""

    def __init__(self, aligner: Aligner, wording: Wording, small: SmallWords) -> None:
        self._aligner, self._intent = aligner, aligner.intent
        self._wording, self._small = wording, small

    def objection(self, words: Words, spans: Sequence[Span]) -> Reason | None:
        small, intent, tokens = self._small, self._intent, delexicalise(words, spans)
        unusual = set(pairwise((*tokens, EDGE))) - intent.bigrams
        left = set(tokens) - intent.shares.keys() - small.function_words
        if (intent.variant or intent.wildcards) and not self._has_own_words(words, spans):
            return Reason.UNSURE
        # "The cellar door" is not whatever doors the room has.
        if intent.variant and any(
            first in small.determiners and word in left and token in intent.slot_of_token
            for first, word, token in zip(tokens, tokens[1:], tokens[2:], strict=False)
        ):
            return Reason.UNKNOWN_VALUE
        # In "remind me call Mom" a word was missed, and nobody is to be called.
        if left & self._wording.clause_cues:
            return Reason.UNSUPPORTED
        # The "evening" of "at seven tomorrow evening" changes the value.
        if spans and any(s.type and left & s.type.content_words for s in intent.slots.values()):
            return Reason.UNSUPPORTED
        # A last article is a request broken off.
        if not unusual.isdisjoint(product((*small.determiners, small.joining[0]), [EDGE])):
            return Reason.INCOMPLETE
        # "By twelve" is not "to twelve".
        numbers = [class_token(s) for s, own in intent.slots.items() if own.numeric or own.type]
        is_relative = not unusual.isdisjoint(product(small.relatives, numbers))
        is_relative = is_relative or self.is_difference(words, spans)
        return Reason.UNSUPPORTED if is_relative and not self._wording.is_free_form else None

    def explanation(self, words: Words, objection: Reason) -> Reason:
        """Returns why a loosely verified domain found no intent, given the network's objection."""
        cues = {
            Reason.NOT_A_REQUEST: any(map(self._small.negates, words)),
            Reason.UNSUPPORTED: not set(words).isdisjoint(self._small.clause_openers),
        }
        return objection if cues.get(objection) else Reason.UNRELATED

    def is_difference(self, words: Words, spans: Sequence[Span]) -> bool:
        """Returns whether "raise it ten degrees" was said to an intent that only sets a value."""
        small, intent = self._small, self._intent
        if set(words).isdisjoint(small.directions) or intent.shares.keys() & small.relatives:
            return False
        return any(
            intent.slots[span.name].numeric
            and (small.targets[0], class_token(span.name)) in intent.bigrams
            and set(words[max(span.start - 2, 0) : span.start]).isdisjoint(small.targets)
            for span in spans
        )

    def _has_own_words(self, words: Words, spans: Sequence[Span]) -> bool:
        """Returns whether the nearest pattern says something, and all of that was said.

        Home Assistant's templates are so terse that any remark on a lamp is near to one, and a
        wildcard can swallow whatever differs.
        """
        intent, small, said = self._intent, self._small, set(words)
        tokens, pattern = self._aligner.nearest(words, spans)
        own = set(pattern).difference(intent.slot_of_token, small.function_words)
        contrary = set(small.particles).difference(intent.shares)  # the "off" of "turn off"
        if not own or not contrary.isdisjoint(tokens):
            return False
        if intent.variant and intent.variant.is_guarded:
            # "I'm going to open the gate" tells what the speaker will do.
            is_told = said.intersection(small.speakers) and said.isdisjoint(small.appeals)
            return own <= said and not is_told
        meant = frozenset[int]().union(*senses(words))
        return all(word in tokens or meant & senses((word,))[0] for word in own - said)
