"""BERT's encoder with mean pooling, in torch: the teacher, and once pruned the student.

Word pieces are [length, sentences], all of one length, so nothing is masked.
"""

import json
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from incremental_slu.slu.encoder import MOST_PIECES
from incremental_slu.slu.training.networks import EMBEDDING

_HEAD = 32  # the width of an attention head
_EPSILON = 1e-12
_BERT_NAMES = {
    "query": "attention.self.query",
    "key": "attention.self.key",
    "value": "attention.self.value",
    "mix": "attention.output.dense",
    "mix_norm": "attention.output.LayerNorm",
    "up": "intermediate.dense",
    "down": "output.dense",
    "down_norm": "output.LayerNorm",
}


class Layer(nn.Module):
    """Self-attention and a feed-forward network, each added to its input and normalised."""

    def __init__(self) -> None:
        super().__init__()
        self.query, self.key, self.value, self.mix = (
            nn.Linear(EMBEDDING, EMBEDDING) for _ in range(4)
        )
        self.up, self.down = (
            nn.Linear(EMBEDDING, 4 * EMBEDDING),
            nn.Linear(4 * EMBEDDING, EMBEDDING),
        )
        self.mix_norm, self.down_norm = (nn.LayerNorm(EMBEDDING, _EPSILON) for _ in range(2))

    def heads(self, hidden: Tensor) -> Tensor:
        """Returns the attention heads' outputs, side by side."""
        query, key, value = (
            part(hidden).reshape(hidden.shape[0], -1, _HEAD).transpose(0, 1)
            for part in (self.query, self.key, self.value)
        )
        weights = (query @ key.transpose(1, 2) / _HEAD**0.5).softmax(dim=2)
        mixed: Tensor = weights @ value
        return mixed.transpose(0, 1).reshape(hidden.shape[0], -1, EMBEDDING)

    def neurons(self, hidden: Tensor) -> Tensor:
        return functional.gelu(self.up(hidden))

    def forward(self, hidden: Tensor) -> Tensor:
        hidden = self.mix_norm(hidden + self.mix(self.heads(hidden)))
        output: Tensor = self.down_norm(hidden + self.down(self.neurons(hidden)))
        return output


class Transformer(nn.Module):
    """Maps the vectors of word pieces to a unit embedding of each sentence."""

    def __init__(self, layers: int) -> None:
        super().__init__()
        self.positions = nn.Parameter(torch.zeros(MOST_PIECES, 1, EMBEDDING))
        self.norm = nn.LayerNorm(EMBEDDING, _EPSILON)
        self.layers = nn.Sequential(*(Layer() for _ in range(layers)))

    def placed(self, vectors: Tensor) -> Tensor:
        hidden: Tensor = self.norm(vectors + self.positions[: vectors.shape[0]])
        return hidden

    def forward(self, vectors: Tensor) -> Tensor:
        return functional.normalize(self.layers(self.placed(vectors)).mean(dim=0))


def read_bert(path: Path) -> tuple[Transformer, Tensor]:
    """Returns the network in a safetensors file, and the vectors of its word pieces."""
    data = path.read_bytes()
    start = 8 + int.from_bytes(data[:8], "little")
    stored = {
        name: torch.tensor(
            np.frombuffer(
                data[start + own["data_offsets"][0] : start + own["data_offsets"][1]], "<f4"
            )
        ).reshape(own["shape"])
        for name, own in json.loads(data[8:start]).items()
        if own.get("dtype") == "F32"
    }
    layers = sum(name.endswith("query.bias") for name in stored)
    positions = stored["embeddings.position_embeddings.weight"][:MOST_PIECES, None]
    weights = {"positions": positions + stored["embeddings.token_type_embeddings.weight"][0]}
    for kind in ("weight", "bias"):
        weights[f"norm.{kind}"] = stored[f"embeddings.LayerNorm.{kind}"]
        weights |= {
            f"layers.{n}.{ours}.{kind}": stored[f"encoder.layer.{n}.{theirs}.{kind}"]
            for n in range(layers)
            for ours, theirs in _BERT_NAMES.items()
        }
    (network := Transformer(layers)).load_state_dict(weights)
    return network.eval(), stored["embeddings.word_embeddings.weight"]
