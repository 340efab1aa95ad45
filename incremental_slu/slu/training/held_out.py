"""Fits a domain's open-set classifier, and finds what is weak by holding examples out."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from incremental_slu.slu.classifier import Classifier
from incremental_slu.slu.crf import Scores
from incremental_slu.slu.examples import Dataset, Example
from incremental_slu.slu.ridge import Regression
from incremental_slu.slu.text.small_words import ENGLISH
from incremental_slu.slu.understander import ARRAYS, Meaning, Understander
from incremental_slu.slu.verification.patterns import intent_wording
from incremental_slu.slu.verification.verifier import Verifier

_FEW, _MOST_EXAMPLES, _MOST_OF_AN_INTENT = 40, 15_000, 600
_MOST_JUDGED, _FOLDS = 600, 10
_MISLABELLED = 0.6  # the score by which another intent beats an example's own
_FEWEST_ALIKE = 6  # examples of an intent. Of fewer, each was written to differ.
_FEWEST_CONFUSED, _LEAST_CONFUSED = 2, 0.05  # examples, and their share of both intents'


@dataclass(frozen=True)
class Confusion:
    """Two intents, and how many of their held-out examples were taken for the other's."""

    intents: tuple[str | None, str | None]
    count: int
    examples: int


@dataclass(frozen=True)
class Suspect:
    """An example that is much more like those of another intent than like its own."""

    text: str
    intent: str | None
    likelier: str | None


@dataclass(frozen=True)
class Diagnosis:
    """What to expect of typed requests that vary as the examples do. Slots are taken as right."""

    judged: int  # examples, each by a domain that lacks it. None, without a classifier.
    right: int
    wrong: int  # given another intent. The rest were refused.
    unknown_acted_on: int  # of the same examples, when the domain lacks their whole intent
    confusions: list[Confusion]  # worst first
    suspects: list[Suspect]  # likeliest first


@dataclass(frozen=True)
class HeldOut:
    """The classifier's examples, in spoken form, with their held-out scores."""

    examples: list[Example]
    scores: Regression

    def diagnosis(self, verifier: Verifier) -> Diagnosis:
        """Verifies a sample of the examples, each without its own wording."""
        names = verifier.understander.labels.intents
        right = wrong = unknown = judged = 0
        for row, without in self._folds(verifier) if verifier.understander.classifier else ():
            example, judged = self.examples[row], judged + 1
            found = _acted_on(without, example, self.scores.without_example[row])
            right += found == example.intent
            wrong += found not in (None, example.intent)
            other = _acted_on(without, example, self.scores.without_class[row])
            unknown += other not in (None, example.intent)
        found_names = [names[n] for n in self.scores.without_example.argmax(axis=1)]
        suspects = self._suspects(verifier, found_names)
        return Diagnosis(judged, right, wrong, unknown, self._confusions(found_names), suspects)

    def _folds(self, verifier: Verifier) -> Iterator[tuple[int, Verifier]]:
        """Yields the rows to judge, each with a verifier whose wording lacks that example."""
        labels, rows = verifier.understander.labels, defaultdict(list)
        for row, example in enumerate(self.examples):
            rows[labels.number_of(example)].append(row)
        requests = [row for row, example in enumerate(self.examples) if example.intent]
        sample = set(random.Random(0).sample(requests, min(len(requests), _MOST_JUDGED)))
        for fold in range(_FOLDS):
            intents, left_out = list(verifier.wording.intents), []
            for number, own in rows.items():
                if len(own) > 1 and (out := sample.intersection(own[fold::_FOLDS])):
                    others = [self.examples[row] for row in own if row not in out]
                    patterns = intent_wording(others, intents[number].slots).patterns
                    intents[number] = replace(intents[number], patterns=patterns)
                    left_out += sorted(out)
            without = Verifier(verifier.understander, replace(verifier.wording, intents=intents))
            yield from ((row, without) for row in left_out)

    def _confusions(self, found: Sequence[str | None]) -> list[Confusion]:
        sizes = Counter(example.intent for example in self.examples)
        pairs = Counter(
            (example.intent, other) if str(example.intent) < str(other) else (other, example.intent)
            for example, other in zip(self.examples, found, strict=True)
            if other != example.intent and sizes[example.intent] > 1
        )
        every = (Confusion((a, b), n, sizes[a] + sizes[b]) for (a, b), n in pairs.items())
        often = (c for c in every if c.count >= max(_FEWEST_CONFUSED, _LEAST_CONFUSED * c.examples))
        return sorted(often, key=lambda confusion: -confusion.count / confusion.examples)

    def _suspects(self, verifier: Verifier, found: Sequence[str | None]) -> list[Suspect]:
        scores, labels = self.scores.without_example, verifier.understander.labels
        own = scores[np.arange(len(scores)), list(map(labels.number_of, self.examples))]
        sizes = Counter(example.intent for example in self.examples)
        gaps = (scores.max(axis=1) - own) * [
            sizes[e.intent] >= _FEWEST_ALIKE for e in self.examples
        ]
        return [
            Suspect(" ".join(example.words), example.intent, found[row])
            for row in np.argsort(-gaps, kind="stable").tolist()
            if gaps[row] > _MISLABELLED and (example := self.examples[row]).intent != found[row]
        ]


def add_classifier(domain: Path, dataset: Dataset, seed: int) -> HeldOut | None:
    """Adds the classifier to the arrays of a domain whose networks have been written.

    The encoder knows only English, and a template's sentences are too alike to be held out. Where
    most examples have slots, their values sway the embeddings and the networks alone do better, and
    of very few examples it lets more misheard speech pass. There it serves only for the diagnosis.
    """
    if dataset.language != ENGLISH or any(example.templated for example in dataset.examples):
        return None
    labels = Understander(domain).labels
    by_intent: dict[int, dict[tuple[str, ...], Example]] = defaultdict(dict)
    for example in random.Random(seed).sample(dataset.examples, len(dataset.examples)):
        spoken = example.spoken()
        by_intent[labels.number_of(example)].setdefault(spoken.words, spoken)
    # The intents take turns, so that each is among the first examples.
    ranked = (pair for own in by_intent.values() for pair in enumerate(own.values()))
    in_turns = sorted((p for p in ranked if p[0] < _MOST_OF_AN_INTENT), key=lambda pair: pair[0])
    examples = [example for _, example in in_turns[:_MOST_EXAMPLES]]
    numbers = np.array(list(map(labels.number_of, examples)))
    classifier, scores = Classifier.fit([e.words for e in examples], numbers, len(labels.intents))
    if len(examples) > max(_FEW, 2 * sum(bool(example.spans) for example in examples)):
        with np.load(domain / ARRAYS) as file:
            arrays = dict(file) | classifier.arrays()
        np.savez(domain / ARRAYS, allow_pickle=False, **arrays)
    return HeldOut(examples, scores)


def _acted_on(verifier: Verifier, example: Example, scores: Scores) -> str | None:
    """Returns the intent that verification lets pass, given the classifier's scores."""
    classifier, names = verifier.understander.classifier, verifier.understander.labels.intents
    assert classifier
    posteriors, evidence = classifier.opinion(scores)
    best = int(posteriors.argmax())
    meaning = Meaning(names[best], posteriors.item(best), example.spans, posteriors, evidence)
    verdict = verifier.weigh(example.words, meaning, spoken=False)
    return None if verdict.reason else names[verdict.number]
