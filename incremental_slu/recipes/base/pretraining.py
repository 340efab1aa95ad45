"""Pretrains the networks on sentence boundaries and a teacher's sentence embeddings."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate

import torch
import wordfreq
from rich.progress import Progress
from torch import Tensor
from torch.nn import functional

from incremental_slu.asr.units import Floats
from incremental_slu.constants import UNKNOWN
from incremental_slu.slu.labels import OUTSIDE, Labels
from incremental_slu.slu.text.normaliser import spoken_words
from incremental_slu.slu.text.small_words import ENGLISH, SMALL_WORDS
from incremental_slu.slu.training.base import Base
from incremental_slu.slu.training.model import PREFIX_WEIGHT, Model
from incremental_slu.slu.training.networks import EMBEDDING, WordVectors
from incremental_slu.slu.training.streams import Stream
from incremental_slu.slu.training.trainer import Batch, Schedule, batches, fit, reproducibly

Sentence = tuple[str, ...]

_WORDS = 18_000
_SYNTAX_WORDS = 400  # the commonest words of the sentences, which variants keep
_VECTOR_LENGTH = 4.0
_EMBEDDING_WEIGHT = 8.0
_NEGATIVES = 8000
_WORDS_A_BATCH = 2048
# Boundaries are hardest between requests on one subject, and a corpus keeps those together.
_ONE_SUBJECT, _NEIGHBOURS = 0.6, 100


def choose_words(sentences: Sequence[Sentence]) -> list[str]:
    """Returns the vocabulary: the sentences' frequent words, then the commonest English ones."""
    counts = Counter(word for sentence in sentences for word in sentence)
    own = (word for word, count in counts.most_common() if count >= 4)
    english = (w for w in wordfreq.top_n_list("en", 2 * _WORDS) if spoken_words(w) == [w])
    return list(dict.fromkeys([UNKNOWN, *own, *english]))[:_WORDS]


def with_variants(sentences: Sequence[Sentence], words: Sequence[str]) -> list[Sentence]:
    """Returns the sentences, and copies with random content words to cover the vocabulary."""
    rng, syntax, rest = random.Random(0), set(words[:_SYNTAX_WORDS]), words[_SYNTAX_WORDS:]
    weights = list(accumulate(wordfreq.word_frequency(word, "en") ** 0.5 for word in rest))
    variants = (
        tuple(
            word if word in syntax else rng.choices(rest, cum_weights=weights)[0]
            for word in sentence
        )
        for sentence in sentences
    )
    return list(dict.fromkeys([*sentences, *variants]))


def make_negatives(sentences: Sequence[Sentence]) -> list[Sentence]:
    """Samples out-of-domain negatives from the sentences' trigrams, omitting real sentences."""
    rng, following = random.Random(0), defaultdict(list)
    for sentence in sentences:
        for position, word in enumerate((*sentence, "")):
            following[sentence[max(position - 2, 0) : position]].append(word)
    walks = []
    for _ in range(2 * _NEGATIVES):
        walk: Sentence = ()
        while word := rng.choice(following[walk[-2:]]):
            walk += (word,)
        walks.append(walk)
    real = set(sentences)
    return [walk for walk in dict.fromkeys(walks) if walk not in real and len(walk) < 18][
        :_NEGATIVES
    ]


def pretrain(
    sentences: Sequence[Sentence],
    embeddings: Floats,
    vectors: Floats,
    steps: int,
    progress: Progress,
) -> Base:
    """Returns the base networks, distilled from the teacher.

    `embeddings` are the teacher's for `with_variants`, and `vectors` for `choose_words`.
    """
    words = choose_words(sentences)
    streams = _streams(with_variants(sentences, words), Labels(words, [], ["O"], len(words)))
    table = _VECTOR_LENGTH * torch.from_numpy(vectors)
    table[0] = 0
    schedule = Schedule(steps, shares={"vectors": 0.3})
    with reproducibly(0):
        model = _Student(WordVectors(table, len(words)), torch.from_numpy(embeddings))
        fit(model, batches(streams, _WORDS_A_BATCH), schedule, progress)
    unused = ("vectors", "slot_crf", "tagger.tags", "tagger.intent")
    weights = {n: w.detach() for n, w in model.named_parameters() if not n.startswith(unused)}
    return Base(words, model.vectors.everything(), weights, make_negatives(sentences))


class _Student(Model):
    """The distillation student. A stream's `intents` index the teacher's sentence embeddings."""

    def __init__(self, vectors: WordVectors, embeddings: Tensor) -> None:
        super().__init__(vectors, ["O"], EMBEDDING, dropout=0.1)
        self._embeddings = embeddings

    def meaning_loss(
        self, batch: Batch, guesses: Tensor, tags: Tensor, embeddings: Tensor
    ) -> Tensor:
        wanted = self._embeddings[batch.intents]
        weights = torch.where(batch.ends, 1, PREFIX_WEIGHT * (batch.boundaries != OUTSIDE))
        online = (functional.mse_loss(guesses, wanted, reduction="none").sum(dim=2) * weights).sum()
        tagger = functional.mse_loss(embeddings, wanted[batch.ends], reduction="sum")
        return _EMBEDDING_WEIGHT * (tagger + online / 2)


def _streams(sentences: Sequence[Sentence], labels: Labels) -> Iterator[Stream]:
    rng = random.Random(0)
    while True:
        stream, near = Stream(), rng.randrange(len(sentences))
        reach = _NEIGHBOURS if rng.random() < _ONE_SUBJECT else len(sentences)
        for place in range(rng.choices((1, 2, 3, 4), (3, 4, 2, 1))[0]):
            if rng.random() < (0.3 if place else 0.04):
                stream.join(rng.choice(SMALL_WORDS[ENGLISH].joining), labels)
            number, start = (near + rng.randrange(reach)) % len(sentences), len(stream.words)
            said = (UNKNOWN if rng.random() < 0.02 else word for word in sentences[number])
            stream.add([(word, "O") for word in said], number, labels)
        if rng.random() < 0.2:
            stream.break_off(start + 1, rng)
        yield stream
