"""Training streams: requests stitched together, with disfluencies and simulated ASR errors."""

import random
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from incremental_slu.constants import UNKNOWN
from incremental_slu.slu.examples import Dataset, Example, Tagged, bio_tags
from incremental_slu.slu.labels import (
    BEGIN,
    END,
    INSIDE,
    OUTSIDE,
    SINGLE,
    Labels,
)
from incremental_slu.slu.text.small_words import ENGLISH
from incremental_slu.slu.training.augmentation import Augmenter
from incremental_slu.slu.training.hard_negatives import HardNegatives
from incremental_slu.slu.verification.calibration import FEW

_LARGE = 1000  # examples, which have names enough to learn spellings from, and their own slips
_HARD_SHARE = 0.12
_NOISY_SHARE = 0.3  # of a large set's requests. Stray words blur the boundaries between them.
_KNOWN, _RARE, _RARE_SPELLED = 0.5, 4.0, 5.0  # weights of word dropout


@dataclass
class Stream:
    """A training sequence of concatenated utterances. Each list has an item for each word."""

    words: list[int] = field(default_factory=list)
    boundaries: list[int] = field(default_factory=list)
    tags: list[int] = field(default_factory=list)
    intents: list[int] = field(default_factory=list)  # of the request that the word is in

    def add(self, tagged: Tagged, intent: int, labels: Labels) -> None:
        count = len(tagged)
        self.words += labels.encode([word for word, _ in tagged])
        self.boundaries += [BEGIN, *[INSIDE] * (count - 2), END] if count > 1 else [SINGLE]
        self.tags += [labels.tag_ids[tag] for _, tag in tagged]
        self.intents += [intent] * count

    def join(self, phrase: str, labels: Labels) -> None:
        words = labels.encode(phrase.split())
        self.words += words
        self.boundaries += [OUTSIDE] * len(words)
        self.tags += [0] * len(words)
        self.intents += [0] * len(words)

    def break_off(self, earliest: int, rng: random.Random) -> None:
        """Truncates the stream at random, as if the speaker had not finished."""
        kept = rng.randint(earliest, len(self.words))
        for items in vars(self).values():
            del items[kept:]


class StreamMaker:
    """Generates augmented training streams from a dataset, and defines their labels."""

    def __init__(
        self,
        dataset: Dataset,
        general_words: Sequence[str],
        common_words: Mapping[str, float],
        sound_alikes: Mapping[str, Sequence[str]],
        seed: int,
    ) -> None:
        """`general_words` have pretrained vectors, and a recognizer may hear `common_words`."""
        self._rng, small = random.Random(seed), dataset.small_words
        self._joining = small.joining
        free_form = sum(not example.templated for example in dataset.examples)
        self.is_large = free_form >= _LARGE
        self.examples = [example.spoken(self._rng) for example in dataset.examples * 3]
        self._requests = {example.words for example in self.examples}
        self._phrases = {slot: list(phrases) for slot, phrases in dataset.slot_phrases().items()}
        self._augmenter = Augmenter(common_words, sound_alikes, self._requests, small, self._rng)
        self._counts = Counter(word for example in self.examples for word in example.words)
        self._hard_negatives = (
            HardNegatives(self.examples, small, self._rng)
            if free_form > FEW and dataset.language == ENGLISH
            else None
        )
        self._general = set(general_words)
        phrases = [*small.words, *(p for phrases in self._phrases.values() for p in phrases)]
        own = [UNKNOWN, *sorted({*self._counts, *" ".join(phrases).split()})]
        meanings = {(e.intent, frozenset(e.fixed)): e.fixed for e in self.examples if e.intent}
        classes = [
            (None, ()),
            *sorted(
                ((i, fixed) for (i, _), fixed in meanings.items()),
                key=lambda pair: (pair[0], repr(pair[1])),
            ),
        ]
        self.labels = Labels(
            words=list(dict.fromkeys([*own, *general_words])),
            intents=[intent for intent, _ in classes],
            tags=["O", *(f"{prefix}-{slot}" for slot in self._phrases for prefix in "BI")],
            own=len(own),
            language=dataset.language,
            fixed=[dict(fixed) for _, fixed in classes],
            typical=self._typical_words(),
        )

    def streams(self, negatives: Sequence[Sequence[str]]) -> Iterator[Stream]:
        """Yields random training streams forever. `negatives` are out-of-domain sentences."""
        rng = self._rng
        while True:
            stream, count = Stream(), rng.choices((1, 2, 3, 4), (2, 4, 3, 1))[0]
            related = [rng.random() > 0.08 for _ in range(count)]
            if rng.random() < 0.08:  # a television goes on talking
                related = [False] * (rng.random() < 0.3) + [True, False]
            is_negative = bool(negatives) and rng.random() < 0.5
            if is_negative and not any(related):
                related *= 2
            for number, is_request in enumerate(related):
                # Joining words may come first: the request before them has been committed.
                if rng.random() < (0.3 if number and (is_request or is_negative) else 0.06):
                    stream.join(rng.choice(self._joining), self.labels)
                last_start = len(stream.words)
                if is_request:
                    stream.add(*self._request(rng.choice(self.examples)), self.labels)
                elif is_negative:
                    stream.add([(word, "O") for word in rng.choice(negatives)], 0, self.labels)
                else:
                    stream.add(self._misheard_negative(), 0, self.labels)
            if rng.random() < 0.25:
                stream.break_off(last_start + 1, rng)
            yield stream

    def augmented(self, example: Example) -> Tagged:
        """Returns the example augmented with other slot values, disfluencies and ASR errors."""
        return self._with_noise(self._with_other_values(example, _RARE))

    def correction_dropout(self) -> list[float]:
        """Returns how often each word of `labels` is to be read by its spelling alone."""
        return [0.0, *(self._dropout(word, _RARE_SPELLED) for word in self.labels.words[1:])]

    def _request(self, example: Example) -> tuple[Tagged, int]:
        """Returns an example as it might be heard, or a hard negative of it, and its intent."""
        if self._hard_negatives and not example.templated and self._rng.random() < _HARD_SHARE:
            said = self._with_other_values(example, _KNOWN)
            if undone := self._hard_negatives.of(example.intent, said):
                return undone, 0
        return self._said(example), self.labels.number_of(example)

    def _said(self, example: Example) -> Tagged:
        if not self.is_large:
            return self.augmented(example)
        tagged = self._with_other_values(example, _KNOWN)
        return self._with_noise(tagged) if self._rng.random() < _NOISY_SHARE else tagged

    def _with_noise(self, tagged: Tagged) -> Tagged:
        return self._augmenter.add_asr_errors(self._augmenter.add_disfluencies(tagged))

    def _typical_words(self) -> dict[str, str]:
        """For each slot, the word that begins its values most often and is seldom elsewhere."""
        firsts = Counter((s.name, e.words[s.start]) for e in self.examples for s in e.spans)
        ranked = sorted(firsts, key=lambda pair: firsts[pair] ** 2 / self._counts[pair[1]])
        return dict(ranked)

    def _with_other_values(self, example: Example, rare: float) -> Tagged:
        """Returns the tagged words after slot value substitution and word dropout.

        `rare` weighs the dropout of a word with no pretrained vector: others as rare will come in
        its place.
        """
        tagged = [(word, "O") for word in example.words]
        for span in reversed(example.spans):
            words: Sequence[str] = example.words[span.start : span.end]
            if self._rng.random() < 0.3:
                words = self._rng.choice(self._phrases[span.name]).split()
            tagged[span.start : span.end] = zip(words, bio_tags(span.name, words), strict=True)
        for place, (word, tag) in enumerate(tagged):
            if self._rng.random() < self._dropout(word, _KNOWN if word in self._general else rare):
                tagged[place] = UNKNOWN, tag
        return tagged

    def _dropout(self, word: str, weight: float) -> float:
        return weight / (6 + self._counts[word])

    def _misheard_negative(self) -> Tagged:
        """Simulates ASR output for out-of-domain speech, with some of the domain's words in it."""
        rng = self._rng
        tagged = [
            (self.labels.words[rng.randrange(self.labels.own)], "O") if rng.random() < 0.15 else p
            for p in self._augmenter.insertions(
                rng.choice((1, 2, 3, rng.randint(4, 9), rng.randint(4, 25)))
            )
        ]
        if len(tagged) > 4 and rng.random() < 0.5:  # "give me", "what does": anyone says those
            words, place = (
                rng.choice(self.examples).words,
                rng.choice((0, rng.randrange(len(tagged)))),
            )
            first = rng.choice((0, rng.randrange(len(words))))
            if (borrowed := words[first : first + rng.randint(2, 3)]) not in self._requests:
                tagged[place:place] = ((word, "O") for word in borrowed)
        return [(UNKNOWN, "O")] if tuple(word for word, _ in tagged) in self._requests else tagged
