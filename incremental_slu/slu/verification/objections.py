"""The verifier network: the log-odds of each objection to acting on a reading of some words."""

import math
from collections.abc import Sequence
from functools import cache

import numpy as np

from incremental_slu.constants import DATA
from incremental_slu.inference import Onnx, open_onnx
from incremental_slu.slu.crf import Scores
from incremental_slu.slu.examples import Span
from incremental_slu.slu.text.small_words import ENGLISH
from incremental_slu.slu.understander import Meaning, Understander
from incremental_slu.slu.verification.features import Aligned, Aligner
from incremental_slu.slu.verification.patterns import Words, delexicalise
from incremental_slu.slu.verification.thesaurus import synonym_sets
from incremental_slu.slu.verification.vectors import vectors
from incremental_slu.slu.verification.verdicts import Reason
from incremental_slu.slu.verification.wording import Wording

NETWORK = DATA / "verifier.onnx"
# The network has a log-odds against acting for each of these, and a last one for the sentence
# being the request and some separate talk.
OBJECTIONS = tuple(Reason)[:5]
SEPARATE = len(OBJECTIONS)
# Those that new words raise. A negation or a condition hardly moves a sentence embedding.
_OF_NEW_WORDS = np.array(
    [o not in (Reason.NOT_A_REQUEST, Reason.UNSUPPORTED) for o in (*OBJECTIONS, None)], np.float32
)
_EXAMPLES_A_NAT, _MOST_TRUST = 50, 2.0  # for each nat of the classifier's evidence
_MOST_EVIDENCE = 4.0


@cache
def _network() -> Onnx:
    return open_onnx(NETWORK.read_bytes())


def objections(aligned: Aligned) -> Scores:
    """Returns the network's log-odds of each objection."""
    rows, features = aligned
    inputs = {
        "rows": rows[:, None],
        "vectors": vectors().take(rows)[:, None],
        "features": features[:, None],
    }
    return np.asarray(_network().run(None, inputs)[0][0])


class Objections:
    """One domain's log-odds of each objection, and what is to be taken off them."""

    def __init__(
        self, understander: Understander, wording: Wording, aligners: Sequence[Aligner]
    ) -> None:
        self._understander, self._wording, self._aligners = understander, wording, aligners
        self.tolerances = np.array(wording.tolerances or [0] * (SEPARATE + 1), np.float32)
        self._is_english = understander.labels.language == ENGLISH
        if self._is_english:  # or the first paraphrase would wait for them
            _network(), vectors(), synonym_sets()

    def strict(self, words: Words, number: int, spans: Sequence[Span], *, spoken: bool) -> Scores:
        """Returns the log-odds for the intent `number`, with no tolerance and no credit."""
        if self._is_english:
            return objections(self._aligners[number].align(words, spans, spoken=spoken))
        # There is no network for other languages: a template's words must all be the domain's.
        intent, small = self._wording.intents[number], self._understander.labels.small_words
        allowed = {*intent.shares, *small.words}
        is_left = intent.templated and not allowed.issuperset(delexicalise(words, spans))
        odds = np.full(SEPARATE + 1, -math.inf, np.float32)
        odds[OBJECTIONS.index(Reason.UNSUPPORTED)] = math.inf if is_left else -math.inf
        return odds

    def credit(self, number: int, meaning: Meaning) -> Scores:
        """Returns the nats that the open-set classifier's evidence takes off each objection.

        It knows paraphrases that share no word with the examples, but not a slot's values.
        """
        classifier = self._understander.classifier
        is_chosen = number == int(meaning.posteriors.argmax())
        if not (classifier and is_chosen) or self._wording.intents[number].slots:
            return 0 * _OF_NEW_WORDS
        trust = min(len(classifier.numbers) / _EXAMPLES_A_NAT, _MOST_TRUST)
        return trust * min(max(meaning.evidence, 0), _MOST_EVIDENCE) * _OF_NEW_WORDS
