"""Both networks over one table of word vectors, and the loss that trains them together."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from incremental_slu.slu.labels import OUTSIDE
from incremental_slu.slu.training.networks import Crf, OnlineNetwork, Tagger, WordVectors
from incremental_slu.slu.training.trainer import Batch

PREFIX_WEIGHT = 0.15  # of the intent loss before a request's end, which the early guess needs
_BOUNDARY_WEIGHT = 4.0  # or the slots, with their many tags, would take over the tagger


class Model(nn.Module):
    """The online network, the tagger and its CRFs, with their joint loss."""

    def __init__(self, vectors: WordVectors, tags: list[str], intents: int, dropout: float) -> None:
        super().__init__()
        self.vectors, self.dropout = vectors, nn.Dropout(dropout)
        self.online, self.tagger = OnlineNetwork(intents), Tagger(len(tags), intents, dropout)
        self.boundary_crf, self.slot_crf = Crf.of_boundaries(), Crf.of_slots(tags)

    def forward(self, batch: Batch) -> Tensor:
        """Returns the joint loss per word."""
        vectors = self.dropout(self.vectors(batch.words))
        eos, guesses, _ = self.online(vectors, self.online.start(vectors.shape[1]))
        boundaries, tags, parts = self.tagger.read(vectors)
        loss = (
            end_loss(eos, batch)
            + _BOUNDARY_WEIGHT * self.boundary_crf(boundaries, batch.boundaries)
            + self.meaning_loss(batch, guesses, tags, self.tagger.embed(batch.sums(parts)))
        )
        return torch.div(loss, batch.words.numel())

    def meaning_loss(
        self, batch: Batch, guesses: Tensor, tags: Tensor, embeddings: Tensor
    ) -> Tensor:
        logits, intents = self.tagger.logits(embeddings), batch.intents[batch.ends]
        loss = 2 * functional.cross_entropy(logits, intents, reduction="sum")
        if tags.shape[2] > 1:
            loss += self.slot_crf(tags, batch.tags)
        return loss + guess_loss(guesses, batch, PREFIX_WEIGHT)


def end_loss(eos: Tensor, batch: Batch) -> Tensor:
    return functional.binary_cross_entropy_with_logits(eos, batch.ends.float(), reduction="sum")


def guess_loss(guesses: Tensor, batch: Batch, prefix_weight: float) -> Tensor:
    wrong = functional.cross_entropy(
        guesses.flatten(0, 1), batch.intents.flatten(), reduction="none"
    )
    weights = torch.where(batch.ends, 1, prefix_weight * (batch.boundaries != OUTSIDE))
    return wrong @ weights.flatten()
