"""Word confidence: the probability that each recognized word was said, and by the speaker."""

import math
from collections.abc import Sequence

from incremental_slu.asr.engines.recognizer import Stream
from incremental_slu.asr.engines.rescoring import Fit, Rescorer
from incremental_slu.asr.kaldi.model import AcousticModel
from incremental_slu.asr.lm.language import Language
from incremental_slu.asr.partial import Word
from incremental_slu.constants import Heard

# The calibration, fitted to the embedded model. A word is wrong in one of two ways, and these are
# the biases and weights of each one's log-odds. It is confused with another word of the domain:
_CONFUSED, _CONFUSED_IN_SLOT, _GRAMMAR = -2.5, 0.5, 0.36
# Or something else was said, which the domain does not have in that place:
_OUTSIDE, _OUTSIDE_IN_SLOT = -0.73, 1.32
_VOCABULARY, _WORST_STRETCH, _PHONE_LOOP, _LOG_STEPS = 0.16, 0.55, 0.22, 2.03
_WIDEST_MARGIN, _SURELY = 10.0, 20.0


class WordConfidence:
    """Computes the acoustic evidence for words. It is constant, and shared by all streams."""

    def __init__(self, language: Language, model: AcousticModel) -> None:
        self._rescorer = Rescorer(language, model) if model.phones.word_endings else None
        phrases = (phrase for phrases in language.classes.values() for phrase in phrases)
        self._slot_words = {word for phrase in phrases for word in phrase.split()}

    def of(self, stream: Stream, words: Sequence[Word]) -> list[Heard]:
        """Returns the evidence for each of `words`: the stream's last, before any restart.

        `<unk>` claims to be no particular word, so its posterior is 1.
        """
        if not (self._rescorer and (alignment := stream.alignment())):
            return [Heard()] * len(words)
        fits = self._rescorer.fits(alignment, words)
        return [
            Heard(self._posterior(word.text, fit), background)
            for word, fit, background in zip(words, fits, stream.background(words), strict=True)
        ]

    def _posterior(self, word: str, fit: Fit | None) -> float:
        if not fit:
            return 1.0
        in_slot = word in self._slot_words
        confused = _CONFUSED + _CONFUSED_IN_SLOT * in_slot - _GRAMMAR * fit.grammar
        outside = (
            _OUTSIDE
            + _OUTSIDE_IN_SLOT * (in_slot and fit.grammar < math.inf)
            - _VOCABULARY * min(fit.vocabulary, _WIDEST_MARGIN)
            - _WORST_STRETCH * fit.worst_stretch
            - _PHONE_LOOP * fit.phone_loop
            - _LOG_STEPS * math.log(fit.steps)
        )
        return 1 / (1 + sum(math.exp(min(x, _SURELY)) for x in (confused, outside)))
