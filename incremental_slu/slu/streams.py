"""Training streams: requests stitched together, with the slips of speakers and recognizers."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from incremental_slu.slu.examples import Dataset, Example, bio_tags
from incremental_slu.slu.labels import (
    BEGIN,
    COURTESY,
    END,
    FILLERS,
    INSIDE,
    JOINING_PHRASES,
    OUTSIDE,
    SINGLE,
    Labels,
)
from incremental_slu.slu.slips import UNKNOWN, Slips

_WORDS_A_BATCH = 512


@dataclass
class Stream:
    """Each list has an item for each word."""

    words: list[int] = field(default_factory=list)
    boundaries: list[int] = field(default_factory=list)
    tags: list[int] = field(default_factory=list)
    intents: list[int] = field(default_factory=list)  # of the request that the word is in


class StreamMaker:
    def __init__(
        self,
        dataset: Dataset,
        common_words: Mapping[str, float],
        sound_alikes: Mapping[str, Sequence[str]],
        seed: int,
    ) -> None:
        self._rng = random.Random(seed)
        self._examples = [example.spoken(self._rng) for example in dataset.examples * 3]
        self._requests = {example.words for example in self._examples}
        self._phrases = {slot: list(phrases) for slot, phrases in dataset.slot_phrases().items()}
        self._slips = Slips(common_words, sound_alikes, self._requests, self._rng)
        self._counts = Counter(word for example in self._examples for word in example.words)
        phrases = [*JOINING_PHRASES, *(p for phrases in self._phrases.values() for p in phrases)]
        self.labels = Labels(
            words=[
                UNKNOWN,
                *sorted({*self._counts, *" ".join(phrases).split(), *FILLERS, COURTESY}),
            ],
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
        count = rng.choices((1, 2, 3), (6, 3, 1))[0]
        related = [rng.random() > 0.09 for _ in range(count)]
        if rng.random() < 0.1:  # a television goes on talking
            related = [False] * (rng.random() < 0.3) + [True, False]
        for number, is_request in enumerate(related):
            # A stream may begin with joining words too: the request before them has been committed.
            if rng.random() < (0.5 if number and is_request else 0.06):
                joining = rng.choice(JOINING_PHRASES).split()
                self._append(stream, [(word, "O") for word in joining], None, joins=True)
            last_start = len(stream.words)
            if not is_request:
                self._append(stream, self._unrelated(), None)
            else:
                example = rng.choice(self._examples)
                tagged = self._slips.of_speaker(self._with_other_values(example))
                self._append(stream, self._slips.of_recognizer(tagged), example.intent)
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
            (UNKNOWN if self._rng.random() < 2 / (6 + self._counts[word]) else word, tag)
            for word, tag in tagged
        ]

    def _unrelated(self) -> list[tuple[str, str]]:
        """Speech about something else. A recognizer hears some of the domain's words in it."""
        rng = self._rng
        tagged = [
            (rng.choice(self.labels.words), "O") if rng.random() < 0.15 else pair
            for pair in self._slips.stray_words(
                rng.choice((1, 2, 3, rng.randint(4, 9), rng.randint(4, 25)))
            )
        ]
        if len(tagged) > 4 and rng.random() < 0.5:  # "give me", "what does": anyone says those
            words, place = (
                rng.choice(self._examples).words,
                rng.choice((0, rng.randrange(len(tagged)))),
            )
            first = rng.choice((0, rng.randrange(len(words))))
            if (borrowed := words[first : first + rng.randint(2, 3)]) not in self._requests:
                tagged[place:place] = ((word, "O") for word in borrowed)
        return [(UNKNOWN, "O")] if tuple(word for word, _ in tagged) in self._requests else tagged
