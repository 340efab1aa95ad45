"""An open-set intent classifier, for domains that are given as examples.

A softmax always finds some intent likely. Here each intent scores about 1 among its own examples
and falls to 0 away from them, so the scores also tell whether the domain has the request at all.
The threshold for that is set by leaving each example, and each whole intent, out in turn.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from incremental_slu.slu.crf import Scores
from incremental_slu.slu.encoder import encoder
from incremental_slu.slu.ridge import Kernel, Numbers, Regression, regress

_MOST_CENTRES = 2500  # examples that a request is compared with
_RIVAL_WEIGHT = 0.5
_NETWORK_WEIGHT = 0.03  # score for each nat of the networks' posterior: they err elsewhere
_SHARPNESS = 25.0  # nats for each unit of score, between intents
_SLOPE = 12.0  # nats for each unit of margin over the threshold
_UNKNOWN_REQUESTS = 0.25  # that are expected for each one that the domain has
_MOST_LOST = 0.02  # of the held-out examples that get their own intent
_THRESHOLDS = np.linspace(0, 1, 201)
_LEAST_THRESHOLD = 0.1  # the margin of unrelated talk
_TINY = 1e-12


class Opinion(NamedTuple):
    """What the classifier makes of a sentence."""

    posteriors: Scores  # of each intent. Intent 0 is any request that the domain lacks.
    evidence: float  # the log-odds that the likeliest of the others is what was asked for


@dataclass(frozen=True)
class Classifier:
    """Scores intents by a request's similarity to the examples."""

    kernel: Kernel
    numbers: Numbers  # of the intents of the kernel's sentences
    weights: Scores
    threshold: float

    @classmethod
    def fit(
        cls, sentences: Sequence[Sequence[str]], numbers: Numbers, intents: int
    ) -> tuple[Classifier, Regression]:
        """Of very many sentences, the first are those that requests will be compared with."""
        embeddings = np.array([encoder().embed(words) for words in sentences], np.float16)
        widened = embeddings.astype(np.float32)  # as they will be read
        kernel = Kernel(sentences[:_MOST_CENTRES], widened[:_MOST_CENTRES])
        similarities = np.array(list(map(kernel, sentences, widened, strict=True)))
        fitted = regress(similarities, numbers, intents)
        threshold = _threshold(fitted, numbers)
        return cls(kernel, numbers[:_MOST_CENTRES], fitted.weights, threshold), fitted

    def scores(self, words: Sequence[str]) -> Scores:
        return np.asarray(self.kernel(words, encoder().embed(words)) @ self.weights)

    def opinion(self, scores: Scores, networks: Scores | None = None) -> Opinion:
        """Returns the posteriors for a sentence's `scores`, and those of the domain's networks."""
        joint, related = scores[1:].astype(np.float64), 1.0
        if networks is not None:
            joint += _NETWORK_WEIGHT * np.log(networks[1:] + _TINY)
            related = float(networks[1:].sum()) ** 0.5  # only they have met unrelated talk
        evidence = _SLOPE * (_margin(scores, 1 + int(joint.argmax())) - self.threshold)
        known = min(related, 1.0) / (1 + np.exp(-evidence))
        odds = np.exp(_SHARPNESS * (joint - joint.max()))
        return Opinion(np.append(1 - known, known * odds / odds.sum()).astype(np.float32), evidence)

    def arrays(self) -> dict[str, np.ndarray]:
        """Returns what `read` takes."""
        text = "\n".join(" ".join(words) for words in self.kernel.sentences)
        return {
            "sentences": np.frombuffer(text.encode(), np.uint8),
            "embeddings": self.kernel.embeddings.astype(np.float16),
            "encoder": np.array(encoder().checksum),
            "numbers": self.numbers,
            "weights": self.weights,
            "threshold": np.array(self.threshold),
        }

    @classmethod
    def read(cls, arrays: Mapping[str, np.ndarray]) -> Classifier | None:
        """Returns the classifier among a domain's arrays. For another encoder it is fitted anew."""
        if "sentences" not in arrays:
            return None
        sentences = [line.split() for line in arrays["sentences"].tobytes().decode().split("\n")]
        numbers, weights = arrays["numbers"], arrays["weights"]
        if arrays["encoder"] != encoder().checksum:
            return cls.fit(sentences, numbers, weights.shape[1])[0]
        kernel = Kernel(sentences, arrays["embeddings"].astype(np.float32))
        return cls(kernel, numbers, weights, float(arrays["threshold"]))


def _margin(scores: Scores, number: int) -> float:
    """Returns an intent's score, less part of its best rival's."""
    return float(scores[number] - _RIVAL_WEIGHT * np.delete(scores, number).max(initial=0))


def _threshold(fitted: Regression, numbers: Numbers) -> float:
    """Returns the margin that makes the fewest held-out errors, if that loses few requests.

    An intent that is left out stands for the requests beside the domain's own.
    """
    held_out, unknown = (
        np.array([_margin(row, 1 + int(row[1:].argmax())) for row in scores])
        for scores in (fitted.without_example, fitted.without_class[numbers > 0])
    )
    is_right = 1 + fitted.without_example[:, 1:].argmax(axis=1) == numbers
    if not is_right.any():
        return _LEAST_THRESHOLD
    errors = [
        ((held_out >= threshold) != is_right).sum()
        + _UNKNOWN_REQUESTS * (unknown >= threshold).sum()
        for threshold in _THRESHOLDS
    ]
    best = min(_THRESHOLDS[np.argmin(errors)], np.quantile(held_out[is_right], _MOST_LOST))
    return max(float(best), _LEAST_THRESHOLD)
