"""The two networks, in torch. Inference runs their exports, so this is their only definition.

Words are [length, streams] throughout.
"""

import torch
from torch import Tensor, nn

from incremental_slu.slu.labels import SINGLE, Labels

_EMBEDDING = 128
_DROPOUT = 0.3


class OnlineNetwork(nn.Module):
    """Shivakumar et al.'s multi-task LSTM: one embedding, and the EOS LSTM's output fed forward."""

    HIDDEN = 96
    STATES = 4  # the hidden and the cell state of each LSTM

    def __init__(self, labels: Labels) -> None:
        super().__init__()
        self.embedding = _embedding(labels)
        self.eos_lstm = nn.LSTM(_EMBEDDING, self.HIDDEN)
        self.eos = nn.Linear(self.HIDDEN, 1)
        self.intent_lstm = nn.LSTM(_EMBEDDING + 1, self.HIDDEN)
        self.intent = nn.Linear(self.HIDDEN, len(labels.intents))

    def forward(self, words: Tensor, state: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Each word's logits of ending a request and of the intents, and the last state."""
        x = self.embedding(words)
        hidden, eos_state = self.eos_lstm(x, (state[0:1], state[1:2]))
        eos = self.eos(hidden)
        x = torch.cat([x, eos.sigmoid()], dim=2)
        hidden, intent_state = self.intent_lstm(x, (state[2:3], state[3:4]))
        return eos[:, :, 0], self.intent(hidden), torch.cat([*eos_state, *intent_state])


class Tagger(nn.Module):
    """A BiGRU under two CRFs, for request boundaries and for slots. It also reads the intent."""

    HIDDEN = 128

    def __init__(self, labels: Labels) -> None:
        super().__init__()
        self.embedding = _embedding(labels)
        self.gru = nn.GRU(_EMBEDDING, self.HIDDEN, bidirectional=True)
        self.dropout = nn.Dropout(_DROPOUT)
        self.boundaries = nn.Linear(2 * self.HIDDEN, SINGLE + 1)
        self.tags = nn.Linear(2 * self.HIDDEN, len(labels.tags))
        self.intent = nn.Linear(2 * self.HIDDEN, len(labels.intents))

    def forward(self, words: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Each word's scores. A request's intent logits are the maxima over its words."""
        hidden = self.dropout(self.gru(self.embedding(words))[0])
        return self.boundaries(hidden), self.tags(hidden), 2 * self.intent(hidden)


class Crf(nn.Module):
    """Transition scores as `[from, to]`. The last row is from the start of the stream."""

    forbidden: Tensor

    def __init__(self, allowed: list[list[bool]]) -> None:
        super().__init__()
        self.register_buffer("forbidden", ~torch.tensor(allowed))
        self.weights = nn.Parameter(torch.zeros(self.forbidden.shape))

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


def _embedding(labels: Labels) -> nn.Module:
    table = nn.Embedding(len(labels.words), _EMBEDDING)
    nn.init.normal_(table.weight, std=0.2)
    return nn.Sequential(table, nn.Dropout(_DROPOUT))
