"""Intent, end-of-sentence and early detection metrics, on concatenated test sentences."""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from incremental_slu.pipelines.events import Commit, Guess
from incremental_slu.pipelines.pipeline import TextPipeline
from incremental_slu.slu.examples import Example

LENGTHS = range(1, 11)  # requests in a stream
Streams = Sequence[Sequence[Example]]


@dataclass(frozen=True)
class Reading:
    """A system's intent and end-of-sentence predictions at each word of one stream."""

    intents: list[str | None]  # at each word
    ends: list[bool]  # whether it takes each word to end a request; empty if it cannot tell
    waits: dict[int, int] = field(default_factory=dict)  # words read after an end, to say so


def stitch(examples: Sequence[Example], length: int) -> Streams:
    """Shuffles the examples into streams of `length`, using each once.

    The order is the same for every system, and for any text of the examples.
    """
    order = random.Random(length).sample(examples, len(examples))
    return [order[first : first + length] for first in range(0, len(order), length)]


def read_by_pipeline(pipeline: TextPipeline, streams: Streams) -> dict[str, list[Reading]]:
    """What the pipeline commits for each word, and what it guesses as that word arrives."""
    readings = defaultdict(list)
    for stream in streams:
        words = [word for example in stream for word in example.words]
        commits, guesses = (Reading([None] * len(words), [False] * len(words)) for _ in range(2))
        for event in pipeline.decode_words(words):
            if isinstance(event, Guess):
                place = int(event.at) - 1
                guesses.intents[place], guesses.ends[place] = event.intent, event.complete > 0.5
            elif isinstance(event, Commit):
                start, end = int(event.start), int(event.end)
                commits.intents[start:end] = [event.intent] * (end - start)
                commits.ends[end - 1], commits.waits[end - 1] = True, int(event.at) - end
        readings["ours"].append(commits)
        readings["guesses"].append(guesses)
    return readings


def score(
    examples: Sequence[Example], read: Callable[[Streams], dict[str, list[Reading]]]
) -> dict[str, Any]:
    """For each system that `read` answers for: the counts at each length, and early detection."""
    scores: dict[str, Any] = defaultdict(lambda: {"lengths": []})
    for length in LENGTHS:
        for name, readings in read(streams := stitch(examples, length)).items():
            scores[name]["lengths"].append(count(streams, readings))
            if length == 1:
                pairs = zip(streams, readings, strict=True)
                scores[name]["early"] = [(s[0].intent, _detection(s[0], r)) for s, r in pairs]
    return dict(scores)


def count(streams: Streams, readings: Sequence[Reading]) -> dict[str, Any]:
    """Counts correct intents at oracle and predicted ends, and true and false ends.

    A predicted end is right if its intent is that of the request that the word is in.

    The `inner` counts leave out each stream's last word, after which the input itself ends.
    """
    kinds = ("oracle", "predicted", "true", "false")
    counts = Counter({f"{kind}{part}": 0 for kind in kinds for part in ("", "_right", "_inner")})
    waits: Counter[int] = Counter()
    for stream, reading in zip(streams, readings, strict=True):
        truth = [(e.intent, n == len(e.words)) for e in stream for n in range(1, len(e.words) + 1)]
        counts["words"] += len(truth)
        for place, (intent, is_end) in enumerate(truth):
            said, inner = bool(reading.ends) and reading.ends[place], place < len(truth) - 1
            holding = is_end, said, said and is_end, said and not is_end
            for kind in (kind for kind, holds in zip(kinds, holding, strict=True) if holds):
                counts[kind] += 1
                counts[f"{kind}_right"] += reading.intents[place] == intent
                counts[f"{kind}_inner"] += inner
            if said and is_end and inner:
                waits[reading.waits.get(place, 0)] += 1
    return {**counts, "waits": [waits[words] for words in range(max(waits, default=-1) + 1)]}


def _detection(example: Example, reading: Reading) -> float:
    """The share of the words heard when the intent becomes right for good; 1 if it never does."""
    wrong = [n for n, intent in enumerate(reading.intents, 1) if intent != example.intent]
    return min(max(wrong, default=0) + 1, len(example.words)) / len(example.words)
