"""The networks, in torch. Inference runs their exports, so this is their only definition.

Words are [length, streams] throughout, and their vectors [length, streams, width].
"""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

from incremental_slu.slu.labels import (
    BEGIN,
    END,
    INSIDE,
    MOST_SUBWORDS,
    OUTSIDE,
    SINGLE,
    SUBWORDS,
    subwords,
)

WIDTH = 192  # of a word's vector
EMBEDDING = 384  # the width of a sentence embedding


class WordVectors(nn.Module):
    """A fixed table, and a learnt correction for each of its first `own` words.

    The words that training never meets stay where they were, beside their synonyms.
    """

    table: Tensor

    def __init__(self, table: Tensor, own: int) -> None:
        super().__init__()
        self.register_buffer("table", table)
        self.corrections = nn.Embedding(own + 1, table.shape[1], padding_idx=own)
        nn.init.zeros_(self.corrections.weight)

    def forward(self, words: Tensor) -> Tensor:
        return self.table[words] + self.correction(words)

    def correction(self, words: Tensor) -> Tensor:
        own: Tensor = self.corrections(words.clamp(max=self.corrections.padding_idx))
        return own

    def everything(self) -> Tensor:
        return self.forward(torch.arange(len(self.table))).detach()


class SubwordVectors(WordVectors):
    """Adds learnt vectors of each word's character n-grams, so that an unseen name means something.

    In training a rare word often loses its own correction, and is then read as an unseen one is.
    """

    SCALE = 0.3  # they are many to a word, and would learn too fast
    buckets: Tensor
    dropout: Tensor

    def __init__(self, table: Tensor, own: int, words: Sequence[str], dropout: Tensor) -> None:
        super().__init__(table, own)
        padded = [row + [0] * (MOST_SUBWORDS - len(row)) for row in map(subwords, words)]
        self.register_buffer("buckets", torch.tensor(padded))
        self.register_buffer("dropout", dropout)
        self.subwords = nn.Parameter(torch.zeros(1 + SUBWORDS, table.shape[1]))

    def correction(self, words: Tensor) -> Tensor:
        own = super().correction(words)
        if self.training:
            own = own * (torch.rand(words.shape) >= self.dropout[words])[..., None]
        distinct, places = torch.unique(words, return_inverse=True)
        sums = functional.embedding_bag(
            buckets := self.buckets[distinct], self.subwords, mode="sum", padding_idx=0
        )
        counts = (buckets > 0).sum(dim=1, keepdim=True).clamp(min=1)
        return own + (self.SCALE * sums / counts.sqrt())[places]


class OnlineNetwork(nn.Module):
    """Shivakumar et al.'s two LSTMs: one for the end of a request, and one for its intent."""

    STATES = 4  # the hidden and the cell state of each LSTM

    def __init__(
        self, outputs: int, width: int = WIDTH, hidden: int = 96, *, feedback: bool = True
    ) -> None:
        """With `feedback` the intent LSTM also reads the probability of an end."""
        super().__init__()
        self.feedback = feedback
        self.eos_lstm = nn.LSTM(width, hidden)
        self.eos = nn.Linear(hidden, 1)
        self.intent_lstm = nn.LSTM(width + feedback, hidden)
        self.intent = nn.Linear(hidden, outputs)

    def start(self, streams: int) -> Tensor:
        return torch.zeros(self.STATES, streams, self.eos.in_features)

    def forward(
        self, vectors: Tensor, state: Tensor, eos_vectors: Tensor | None = None
    ) -> tuple[Tensor, Tensor, Tensor]:
        """Each word's logits of ending a request and of the intents, and the last state."""
        hidden, eos_state = self.eos_lstm(
            vectors if eos_vectors is None else eos_vectors, (state[0:1], state[1:2])
        )
        eos = self.eos(hidden)
        if self.feedback:
            vectors = torch.cat([vectors, eos.sigmoid()], dim=2)
        hidden, intent_state = self.intent_lstm(vectors, (state[2:3], state[3:4]))
        return eos[:, :, 0], self.intent(hidden), torch.cat([*eos_state, *intent_state])


class Tagger(nn.Module):
    """A BiGRU that scores each word for two CRFs, of request boundaries and of slots.

    It also sums a request's words, each as much as it matters, into a unit sentence embedding, from
    which the intent is read. So words far from every intent's examples get no intent.
    """

    HIDDEN = 128
    SHARPNESS = 20.0  # logits for each unit of cosine

    def __init__(self, tags: int, intents: int, dropout: float) -> None:
        super().__init__()
        self.gru = nn.GRU(WIDTH, self.HIDDEN, bidirectional=True)
        self.dropout = nn.Dropout(dropout)
        self.boundaries = nn.Linear(2 * self.HIDDEN, SINGLE + 1)
        self.tags = nn.Linear(2 * self.HIDDEN, tags)
        self.weight = nn.Linear(2 * self.HIDDEN, 1)
        self.embedding = nn.Linear(WIDTH + 2 * self.HIDDEN, EMBEDDING, bias=False)
        self.intent = nn.Linear(EMBEDDING, intents)

    def forward(self, vectors: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Each word's scores, and the intent logits of each stream, taken as one request."""
        boundaries, tags, parts = self.read(vectors)
        return boundaries, tags, self.logits(self.embed(parts.sum(dim=0)))

    def read(self, vectors: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Returns each word's boundary and slot scores, and its term of the sentence embedding."""
        hidden = self.dropout(self.gru(vectors)[0])
        parts = torch.cat([vectors, hidden], dim=2) * self.weight(hidden).sigmoid()
        return self.boundaries(hidden), self.tags(hidden), parts

    def embed(self, summed_parts: Tensor) -> Tensor:
        return functional.normalize(self.embedding(summed_parts), dim=1)

    def logits(self, embeddings: Tensor) -> Tensor:
        return torch.mul(self.intent(embeddings), self.SHARPNESS)


class Crf(nn.Module):
    """A linear-chain CRF. Transitions are `[from, to]`, with a last row from the start."""

    forbidden: Tensor

    def __init__(self, allowed: list[list[bool]]) -> None:
        super().__init__()
        self.register_buffer("forbidden", ~torch.tensor(allowed))
        self.weights = nn.Parameter(torch.zeros(self.forbidden.shape))

    @classmethod
    def of_boundaries(cls) -> Crf:
        places = range(SINGLE + 1)
        return cls(
            [
                [(a in (BEGIN, INSIDE)) == (b in (INSIDE, END)) for b in places]
                for a in (*places, OUTSIDE)
            ]
        )

    @classmethod
    def of_slots(cls, tags: list[str]) -> Crf:
        return cls([[b[0] != "I" or a[2:] == b[2:] for b in tags] for a in (*tags, "O")])

    def transitions(self) -> Tensor:
        return self.weights.masked_fill(self.forbidden, -30.0)

    def forward(self, scores: Tensor, tags: Tensor) -> Tensor:
        """-log p(`tags`), summed over the streams."""
        transitions = self.transitions()
        previous = torch.cat([torch.full_like(tags[:1], -1), tags[:-1]])
        path = scores.gather(2, tags[:, :, None]).sum() + transitions[previous, tags].sum()
        peaks = scores.detach().amax(dim=2, keepdim=True)
        steps = transitions.exp()
        alpha, within, totals = steps[-1], steps[:-1], []
        for emitted in (scores - peaks).exp():
            alpha = alpha * emitted
            totals.append(alpha.sum(dim=1, keepdim=True))
            alpha = (alpha / totals[-1]) @ within
        return torch.cat(totals).log().sum() + peaks.sum() - path
