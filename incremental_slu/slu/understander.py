"""NLU inference: incremental intent prediction, request segmentation and slot filling."""

import copy
import json
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from incremental_slu.errors import InputError
from incremental_slu.inference import open_onnx
from incremental_slu.slu.classifier import Classifier
from incremental_slu.slu.crf import Scores, best_tags, plausible, total_score
from incremental_slu.slu.examples import SlotValue, Span, spans_of
from incremental_slu.slu.labels import BEGIN, END, INSIDE, OUTSIDE, SINGLE, Labels, subwords
from incremental_slu.slu.values import Values

NETWORKS = ONLINE, SEGMENTER, TAGGER = "online.onnx", "segmenter.onnx", "tagger.onnx"
ARRAYS, LABELS = "arrays.npz", "labels.json"
FILES = (*NETWORKS, ARRAYS, LABELS)
# In nats. One request cut in two does more harm than two left whole, so splitting is never free.
SPLIT_PENALTY = 1.0
_ENDING = np.isin(range(SINGLE + 1), (END, SINGLE)).astype(np.float32)
_CERTAIN = 100.0
_ONLINE_SHARE = 0.25  # of a request's intent: it is the weaker network, but errs elsewhere


class Prediction(NamedTuple):
    """The online network's outputs after one word, and its recurrent state."""

    intent: str | None
    confidence: float
    complete: float  # P(this word ends a request)
    logits: Scores
    state: Scores
    read: int | str  # the row of the word's vector, or the word itself if it has none


@dataclass(frozen=True)
class Meaning:
    """The intent and slot spans of one request, with their confidence."""

    intent: str | None
    confidence: float  # P(the intent and every slot are right, if the words are)
    spans: tuple[Span, ...]  # even with no intent, for verification to try others
    posteriors: Scores  # of each intent in `Labels`
    evidence: float = 0.0  # see `Opinion`; none without a classifier


class Understander:
    """A domain's NLU networks. Constant once loaded, so any number of sessions share it."""

    def __init__(self, folder: Path) -> None:
        names = json.loads((folder / LABELS).read_text("utf-8"))
        self.values = Values(**names.pop("values"))
        self.labels = Labels(**names)
        self._online, self._segmenter, self._tagger = (
            open_onnx((folder / name).read_bytes()) for name in NETWORKS
        )
        self._start = np.zeros(self._online.get_inputs()[1].shape, np.float32)
        with np.load(folder / ARRAYS) as arrays:
            self._boundary_crf, self._slot_crf = arrays["boundaries"], arrays["slots"]
            self._codes, self._scales = arrays["codes"][:, None], arrays["scales"][:, None]
            self._subwords = (
                unpack(arrays["subword_codes"], arrays["subword_scales"])
                if "subword_codes" in arrays
                else None
            )
            self.classifier = Classifier.read(arrays)

    def with_values(self, slot: str, phrases: dict[str, SlotValue]) -> Understander:
        if slot not in self.labels.typical:
            slots = ", ".join(sorted(self.labels.typical)) or "none"
            raise InputError(f"the domain has no slot {slot!r}; its slots are {slots}")
        changed = copy.copy(self)
        changed.labels = self.labels.with_slot_phrases(slot, phrases)
        types = {other: name for other, name in self.values.types.items() if other != slot}
        changed.values = replace(
            self.values, listed=self.values.listed | {slot: phrases}, types=types
        )
        return changed

    def predict(self, words: Sequence[str], before: Sequence[Prediction] = ()) -> list[Prediction]:
        """Returns the online network's outputs after each word.

        Those of `before` are reused as far as they read the same. A word that completes a run-time
        value changes how its earlier words are read.
        """
        keys, kept = self._keys(words), 0
        while kept < min(len(keys), len(before)) and before[kept].read == keys[kept]:
            kept += 1
        predictions = list(before[:kept])
        for key in keys[kept:]:
            state = predictions[-1].state if predictions else self._start
            inputs = {"vectors": self._vectors([key]), "state": state}
            eos, logits, state = self._online.run(None, inputs)
            best = int((posteriors := _softmax(logits := logits[0, 0])).argmax())
            complete = (1 + math.tanh(eos.item() / 2)) / 2
            intent, confidence = self.labels.intents[best], posteriors.item(best)
            predictions.append(Prediction(intent, confidence, complete, logits, state, key))
        return predictions

    def segment(self, words: Sequence[str], split_penalty: float = SPLIT_PENALTY) -> list[range]:
        """The requests in `words`, without the words that join them. The last may be unfinished.

        `split_penalty` is what a further request must gain, in nats, to be split off.
        """
        scores = self._segmenter.run(None, {"vectors": self._encode(words)})[0][:, 0]
        scores[:-1] -= split_penalty * _ENDING
        for place in self.values.inside_numbers(words):
            scores[place, INSIDE] += _CERTAIN
        requests: list[range] = []
        for position, place in enumerate(best_tags(scores, self._boundary_crf)[0]):
            if place != OUTSIDE:
                begins = place in (BEGIN, SINGLE) or not requests
                requests.append(range(position if begins else requests.pop().start, position + 1))
        return requests

    def interpret(self, words: Sequence[str]) -> Meaning:
        """Returns the nearest intent and the slots of one request, from its own words alone."""
        _, tag_scores, logits = self._tagger.run(None, {"vectors": self._encode(words)})
        online = self.predict(words)[-1].logits
        posteriors = _softmax((1 - _ONLINE_SHARE) * logits[0] + _ONLINE_SHARE * online)
        evidence = 0.0
        if self.classifier:
            scores = self.classifier.scores(self.labels.unaliased(words))
            posteriors, evidence = self.classifier.opinion(scores, posteriors)
        numbers, *crf = plausible(tag_scores[:, 0], self._slot_crf)
        tags, score = best_tags(*crf)
        spans = spans_of(self.labels.tags[numbers[tag]] for tag in tags)
        confidence = posteriors.item(best := int(posteriors.argmax()))
        confidence *= min(math.exp(score - total_score(*crf)), 1.0)
        spans = self.values.widened(spans, words)
        return Meaning(self.labels.intents[best], confidence, spans, posteriors, evidence)

    def _encode(self, words: Sequence[str]) -> Scores:
        return self._vectors(self._keys(words))

    def _keys(self, words: Sequence[str]) -> list[int | str]:
        return [row or word for row, word in zip(self.labels.encode(words), words, strict=True)]

    def _vectors(self, keys: Sequence[int | str]) -> Scores:
        rows = [key if isinstance(key, int) else 0 for key in keys]
        vectors = unpack(self._codes.take(rows, axis=0), self._scales.take(rows, axis=0))
        for place, key in enumerate(keys):
            if self._subwords is not None and isinstance(key, str) and (own := subwords(key)):
                vectors[place] = self._subwords[own].sum(axis=0) / math.sqrt(len(own))
        return vectors


def _softmax(logits: Scores) -> Scores:
    odds = np.exp(logits - logits.max())
    return np.asarray(odds / odds.sum())


def pack(table: Scores) -> dict[str, np.ndarray]:
    """Quantizes word vectors for storage: a byte a number, and a scale a word."""
    scales = abs(table).max(axis=1, keepdims=True) / 127 + np.float32(1e-9)
    return {"codes": (table / scales).round().astype(np.int8), "scales": scales}


def unpack(codes: np.ndarray, scales: Scores) -> Scores:
    return np.asarray(codes * scales)
