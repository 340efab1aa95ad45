"""Chooses the readings that verification judges: the intents to try, each with its slots."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

import numpy as np
from rapidfuzz.distance import Indel

from incremental_slu.slu.examples import Span
from incremental_slu.slu.labels import Labels
from incremental_slu.slu.text.small_words import ENGLISH
from incremental_slu.slu.understander import Meaning
from incremental_slu.slu.verification.features import Aligner
from incremental_slu.slu.verification.patterns import Words
from incremental_slu.slu.verification.slot_filling import fill_slots
from incremental_slu.slu.verification.wording import Parse, Wording

CountFaults = Callable[[Words, int, Sequence[Span]], int]  # of a reading's slots

_MOST_INTENTS = 12
_OTHER_INTENTS = 2  # that are tried when the classifier's own does not hold


class Readings:
    """Ranks a domain's intents for words that match no template."""

    def __init__(self, labels: Labels, wording: Wording, aligners: Sequence[Aligner]) -> None:
        self._labels, self._wording, self._aligners = labels, wording, aligners

    def of(self, words: Words, meaning: Meaning, count_faults: CountFaults) -> Iterator[Parse]:
        """Yields the classifier's intent with its slots, then others that cover no fewer words.

        Trained on a few templates, the classifier can be misled by a paraphrase.
        """
        intents = self._wording.intents
        ranked = (1 + np.argsort(-meaning.posteriors[1:], kind="stable")).tolist()
        is_alone = self._wording.is_free_form or self._labels.language != ENGLISH
        if self._wording.has_variants and not is_alone:
            yield from self._of_variants(words, meaning, count_faults)
            return
        if meaning.intent or is_alone:
            yield ranked[0], fill_slots(words, meaning.spans, intents[ranked[0]])
        if not is_alone:
            spans = {
                n: fill_slots(words, meaning.spans, intents[n]) for n in ranked[:_MOST_INTENTS]
            }
            covered = {n: self._aligners[n].coverage(words, spans[n]) for n in spans}
            least = covered.pop(ranked[0]) if meaning.intent else 0
            others = sorted((n for n in covered if covered[n] >= least), key=lambda n: -covered[n])
            yield from ((number, spans[number]) for number in others[:_OTHER_INTENTS])

    def _of_variants(
        self, words: Words, meaning: Meaning, count_faults: CountFaults
    ) -> list[Parse]:
        """Returns the variants of the likeliest intents that the fewest edits lead to.

        The classifier tells intents apart, but hardly their hundreds of variants.
        """
        likeliest = sorted(self.variants, key=lambda n: -meaning.posteriors[self.variants[n]].sum())
        found = []
        for rank, name in enumerate(likeliest[:_OTHER_INTENTS]):
            for number in self.variants[name]:
                spans = fill_slots(words, meaning.spans, self._wording.intents[number])
                tokens, pattern = self._aligners[number].nearest(words, spans)
                edits = Indel.distance(tokens, pattern) + count_faults(words, number, spans)
                named = self._wording.rank((number, spans))[0]
                found.append((edits, named, rank, -meaning.posteriors.item(number), number, spans))
        return [(number, spans) for *_, number, spans in sorted(found)[: 1 + _OTHER_INTENTS]]

    @cached_property
    def variants(self) -> dict[str, list[int]]:
        """The numbers of each intent's classes."""
        numbers = defaultdict(list)
        for number, name in enumerate(self._labels.intents):
            numbers[name or ""].append(number)
        return {name: own for name, own in numbers.items() if name}
