"""Runs the trained networks: a guess after each word, request boundaries, and meanings."""

import json
import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from incremental_slu.inference import open_onnx
from incremental_slu.slu.crf import Scores, best_tags, total_score
from incremental_slu.slu.examples import SlotValue, Span, spans_of
from incremental_slu.slu.labels import BEGIN, END, OUTSIDE, SINGLE, Labels

FILES = ONLINE, TAGGER, TRANSITIONS, LABELS = "online.onnx", "tagger.onnx", "crf.npz", "labels.json"


@dataclass(frozen=True)
class Prediction:
    """The online network's view after one word, and the state to go on from."""

    intent: str | None
    confidence: float
    complete: float  # P(this word ends a request)
    state: Scores


@dataclass(frozen=True)
class Meaning:
    intent: str | None
    confidence: float  # P(the intent and every slot are right, if the words are)
    spans: tuple[Span, ...]


class Understander:
    """Constant once loaded, so any number of sessions share it."""

    def __init__(self, folder: Path) -> None:
        names = json.loads((folder / LABELS).read_text("utf-8"))
        self._values: dict[str, dict[str, SlotValue]] = names.pop("values")
        self.labels = Labels(**names)
        self._online = open_onnx((folder / ONLINE).read_bytes())
        self._tagger = open_onnx((folder / TAGGER).read_bytes())
        self._start = np.zeros(self._online.get_inputs()[1].shape, np.float32)
        with np.load(folder / TRANSITIONS) as transitions:
            self._boundary_crf, self._slot_crf = transitions["boundaries"], transitions["slots"]

    def predict(self, word: str, before: Prediction | None) -> Prediction:
        """One step of the online network."""
        eos, intents, state = self._step(word, before.state if before else self._start)
        complete = (1 + math.tanh(eos.item() / 2)) / 2
        return Prediction(*self._best_intent(intents[0, 0]), complete, state)

    def segment(self, words: Sequence[str], reluctance: float) -> list[range]:
        """The requests in `words`, without the words that join them. The last may be unfinished.

        `reluctance` is what a further request must gain, in nats, to be split off.
        """
        scores = self._tag(words)[0]
        scores[:-1, [END, SINGLE]] -= reluctance
        requests: list[range] = []
        for position, place in enumerate(best_tags(scores, self._boundary_crf)[0]):
            if place != OUTSIDE:
                begins = place in (BEGIN, SINGLE) or not requests
                requests.append(range(position if begins else requests.pop().start, position + 1))
        return requests

    def interpret(self, words: Sequence[str]) -> Meaning:
        """The meaning of one request, read from its own words alone."""
        _, tag_scores, intent_scores = self._tag(words)
        state = self._start
        for word in words:
            _, online_scores, state = self._step(word, state)
        # The two networks err on different sentences, so their mean is better than either.
        intent, confidence = self._best_intent(
            (intent_scores.max(axis=0) + online_scores[0, 0]) / 2
        )
        if intent is None:
            return Meaning(None, confidence, ())
        tags, score = best_tags(tag_scores, self._slot_crf)
        confidence *= min(math.exp(score - total_score(tag_scores, self._slot_crf)), 1.0)
        return Meaning(intent, confidence, spans_of(self.labels.tags[tag] for tag in tags))

    def value(self, slot: str, phrase: str) -> SlotValue:
        """What the slot's list says that the phrase stands for, or else the phrase."""
        return self._values.get(slot, {}).get(phrase, phrase)

    def _encode(self, words: Sequence[str]) -> np.ndarray:
        return np.array(self.labels.encode(words), np.int64)[:, None]

    def _step(self, word: str, state: Scores) -> list[Scores]:
        return list(self._online.run(None, {"words": self._encode([word]), "state": state}))

    def _tag(self, words: Sequence[str]) -> list[Scores]:
        return [scores[:, 0] for scores in self._tagger.run(None, {"words": self._encode(words)})]

    def _best_intent(self, logits: Scores) -> tuple[str | None, float]:
        best = int(logits.argmax())
        return self.labels.intents[best], 1 / float(np.exp(logits - logits[best]).sum())
