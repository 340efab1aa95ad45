"""Training streams: requests stitched together, with the slips of speakers and recognizers."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate

from incremental_slu.slu.examples import Dataset, Example, bio_tags
from incremental_slu.slu.labels import (
    BEGIN,
    END,
    INSIDE,
    JOINING_PHRASES,
    OUTSIDE,
    SINGLE,
    Labels,
)

_UNKNOWN = "<unk>"
_WORDS_A_BATCH = 512


@dataclass
class Stream:
    """Each list has an item for each word."""

    words: list[int] = field(default_factory=list)
    boundaries: list[int] = field(default_factory=list)
    tags: list[int] = field(default_factory=list)
    intents: list[int] = field(default_factory=list)  # of the request that the word is in


class StreamMaker:
    def __init__(self, dataset: Dataset, common_words: Mapping[str, float], seed: int) -> None:
        self._rng = random.Random(seed)
        self._examples = [example.spoken(self._rng) for example in dataset.examples * 3]
        self._requests = {example.words for example in self._examples}
        self._phrases = {slot: list(phrases) for slot, phrases in dataset.slot_phrases().items()}
        self._common_words = list(common_words)
        self._common_weights = list(accumulate(common_words.values()))
        self._counts = Counter(word for example in self._examples for word in example.words)
        phrases = [*JOINING_PHRASES, *(p for phrases in self._phrases.values() for p in phrases)]
        self.labels = Labels(
            words=[_UNKNOWN, *sorted({*self._counts, *" ".join(phrases).split()})],
            intents=[None, *sorted({example.intent for example in self._examples})],
            tags=["O", *(f"{prefix}-{slot}" for slot in self._phrases for prefix in "BI")],
        )
        self._intent_ids = {intent: n for n, intent in enumerate(self.labels.intents)}
        self._tag_ids = {tag: n for n, tag in enumerate(self.labels.tags)}

    def batches(self) -> Iterator[list[Stream]]:
        """Endless batches, each of streams of one length, so that nothing needs padding."""
        by_length: dict[int, list[Stream]] = defaultdict(list)
        while True:
            stream = self._stream()
            by_length[length := len(stream.words)].append(stream)
            if length * len(by_length[length]) >= _WORDS_A_BATCH:
                yield by_length.pop(length)

    def _stream(self) -> Stream:
        rng, stream = self._rng, Stream()
        for number in range(rng.choices((1, 2, 3), (6, 3, 1))[0]):
            # A stream may begin with joining words too: the request before them has been committed.
            if rng.random() < (0.5 if number else 0.06):
                joining = rng.choice(JOINING_PHRASES).split()
                self._append(stream, [(word, "O") for word in joining], None, joins=True)
            last_start = len(stream.words)
            if rng.random() < 0.07:
                self._append(stream, self._unrelated(), None)
            else:
                example = rng.choice(self._examples)
                tagged = self._with_other_values(example)
                self._append(
                    stream, self._slips(tagged) if rng.random() < 0.4 else tagged, example.intent
                )
        if rng.random() < 0.25:  # the speaker has not finished
            kept = rng.randint(last_start + 1, len(stream.words))
            for items in vars(stream).values():
                del items[kept:]
        return stream

    def _append(
        self,
        stream: Stream,
        tagged: Sequence[tuple[str, str]],
        intent: str | None,
        joins: bool = False,
    ) -> None:
        count = len(tagged)
        places = [BEGIN, *[INSIDE] * (count - 2), END] if count > 1 else [SINGLE]
        stream.words += self.labels.encode(word for word, _ in tagged)
        stream.boundaries += [OUTSIDE] * count if joins else places
        stream.tags += [self._tag_ids[tag] for _, tag in tagged]
        stream.intents += [self._intent_ids[intent]] * count

    def _with_other_values(self, example: Example) -> list[tuple[str, str]]:
        """(word, tag) pairs. Some slots get another value, and rare words are sometimes unknown."""
        tagged = [(word, "O") for word in example.words]
        for span in reversed(example.spans):
            words: Sequence[str] = example.words[span.start : span.end]
            if self._rng.random() < 0.3:
                words = self._rng.choice(self._phrases[span.name]).split()
            tagged[span.start : span.end] = zip(words, bio_tags(span.name, words), strict=True)
        return [
            (_UNKNOWN if self._rng.random() < 2 / (6 + self._counts[word]) else word, tag)
            for word, tag in tagged
        ]

    def _slips(self, tagged: list[tuple[str, str]]) -> list[tuple[str, str]]:
        """Words misheard, missed and added, and a greeting or a thanks that no example has."""
        rng = self._rng
        heard = self._stray_words(rng.randint(1, 3) if rng.random() < 0.2 else 0)
        for word, tag in tagged:
            if rng.random() < 0.03 and not tag.startswith("I"):
                heard += self._stray_words(1)
            chance = rng.random()
            if chance > 0.1 or len(tagged) < 3:  # nothing would be left of a shorter request
                heard.append((word, tag))
            elif tag != "O":
                heard.append((_UNKNOWN if chance < 0.04 else word, tag))
            elif chance < 0.06:
                heard += self._stray_words(1)
        return heard + self._stray_words(rng.randint(1, 2) if rng.random() < 0.15 else 0) or tagged

    def _stray_words(self, count: int) -> list[tuple[str, str]]:
        words = self._rng.choices(self._common_words, cum_weights=self._common_weights, k=count)
        return [(word, "O") for word in words]

    def _unrelated(self) -> list[tuple[str, str]]:
        """Speech about something else. A recognizer hears some of the domain's words in it."""
        rng = self._rng
        tagged = [
            (rng.choice(self.labels.words), "O") if rng.random() < 0.15 else pair
            for pair in self._stray_words(
                rng.choice((1, 2, 3, rng.randint(4, 9), rng.randint(4, 25)))
            )
        ]
        return [(_UNKNOWN, "O")] if tuple(word for word, _ in tagged) in self._requests else tagged
