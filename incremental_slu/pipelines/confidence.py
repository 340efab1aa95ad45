"""Word confidence: the probability that each recognized word was said, and by the speaker.

A word is wrong in one of two ways. It is *confused* with another that the domain has in its place,
or what was said is *outside* the domain. The log-odds of each are a weighted sum of terms, and the
weights belong to the acoustic model.
"""

import copy
import json
import math
from collections.abc import Sequence
from itertools import chain, islice
from typing import NamedTuple

from incremental_slu.asr.engines.recognizer import Stream
from incremental_slu.asr.engines.rescoring import Fit, Rescorer
from incremental_slu.asr.kaldi.model import AcousticModel
from incremental_slu.asr.kaldi.model_files import CALIBRATION
from incremental_slu.asr.lm.language import Language
from incremental_slu.asr.partial import Alignment, Word
from incremental_slu.constants import DATA
from incremental_slu.errors import InputError

_WIDEST_MARGIN, _WIDEST_GRAMMAR_MARGIN, _SURELY = 10.0, 40.0, 20.0
_PAUSE = 0.6  # seconds, before which a word is the last


class Terms(NamedTuple):
    """The terms of each way of being wrong, or their weights, by name."""

    confused: dict[str, float]
    outside: dict[str, float]


class WordTerms:
    """Computes the acoustic evidence on words, uncalibrated."""

    def __init__(self, language: Language, model: AcousticModel) -> None:
        self._rescorer = Rescorer(language, model)
        self._slot_words = _slot_words(language)

    def with_class(self, language: Language, token: str) -> WordTerms:
        changed = copy.copy(self)
        changed._rescorer = self._rescorer.with_class(language, token)
        changed._slot_words = _slot_words(language)
        return changed

    def prepare(self, alignment: Alignment, words: Sequence[Word]) -> None:
        list(islice(self._rescorer.fits(alignment, words), len(words) - 1))

    def of(self, alignment: Alignment, words: Sequence[Word]) -> list[Terms | None]:
        """Returns each word's terms, or None for `<unk>`, which claims to be no word."""
        fits = self._rescorer.fits(alignment, words)
        onsets = [*(word.start for word in words[1:]), math.inf]
        return [
            _terms(fit, word.text in self._slot_words, onset - word.end > _PAUSE) if fit else None
            for word, fit, onset in zip(words, fits, onsets, strict=False)
        ]


def _slot_words(language: Language) -> set[str]:
    return set(" ".join(chain(*language.classes.values())).split())


def _terms(fit: Fit, in_slot: bool, is_last: bool) -> Terms:
    return Terms(
        {"bias": 1, "slot": in_slot, "grammar": min(fit.grammar, _WIDEST_GRAMMAR_MARGIN)},
        {
            "bias": 1,
            "slot": in_slot and fit.grammar < math.inf,
            "vocabulary": min(fit.vocabulary, _WIDEST_MARGIN),
            "worst_stretch": fit.worst_stretch,
            "phone_loop": fit.phone_loop,
            "log_steps": math.log(fit.steps),
            "deletion": fit.deletion / fit.steps,
            "last": is_last,  # where speech breaks off, the search makes up the rest of a word
        },
    )


def posterior(terms: Terms | None, weights: Terms) -> float:
    """Returns the probability that a word is wrong in neither way."""
    log_odds = (
        sum(value * own[name] for name, value in way.items())
        for way, own in zip(terms or (), weights, strict=False)
    )
    return 1 / (1 + sum(math.exp(min(x, _SURELY)) for x in log_odds))


def read_weights(model: AcousticModel) -> Terms:
    """Returns the model's own weights, or the embedded model's if it has none."""
    path = model.files.get(CALIBRATION, DATA / "model" / CALIBRATION)
    try:
        weights = Terms(**json.loads(path.read_bytes()))
        posterior(_terms(Fit(0, 0, 0, 0, 0, 1), False, False), weights)
    except ValueError, TypeError, KeyError:
        raise InputError(f"{path}: not a calibration as the acoustic recipe writes it") from None
    return weights


class WordConfidence:
    """Gives the calibrated evidence on words. It is constant, and shared by all streams."""

    def __init__(self, language: Language, model: AcousticModel) -> None:
        self._terms = WordTerms(language, model) if model.phones.word_endings else None
        self._weights = read_weights(model)

    def with_class(self, language: Language, token: str) -> WordConfidence:
        """Returns the confidence for a language that differs in one class alone."""
        changed = copy.copy(self)
        changed._terms = self._terms and self._terms.with_class(language, token)
        return changed

    def prepare(self, stream: Stream, words: Sequence[Word]) -> None:
        """Rescores all but the last word while speech goes on, so that a result need not wait."""
        if self._terms and words[1:] and (alignment := stream.alignment()):
            self._terms.prepare(alignment, words)

    def of(self, stream: Stream, words: Sequence[Word]) -> list[float]:
        """Returns the posterior of each of `words`: the stream's last, before any restart."""
        if not (self._terms and (alignment := stream.alignment())):
            return [1.0] * len(words)
        return [posterior(own, self._weights) for own in self._terms.of(alignment, words)]
