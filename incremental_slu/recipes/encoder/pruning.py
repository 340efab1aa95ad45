"""Structured pruning of a transformer, with layer-wise distillation by least squares.

Each feed-forward network loses the neurons that the others can best stand in for. Each sublayer's
output matrix is fitted to the teacher's hidden states, which also undoes some of the earlier error.
"""

import copy
from collections.abc import Callable, Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

from incremental_slu.recipes.encoder.transformer import Layer, Transformer

_RIDGE = 1e-3  # of the mean variance
_ROUNDS = 16  # in which units are removed


@torch.no_grad()
def prune(teacher: Transformer, batches: Sequence[Tensor], neurons: int) -> Transformer:
    """Returns a student with so many neurons a layer. `batches` are its inputs."""
    student = copy.deepcopy(teacher)
    ours = theirs = [teacher.placed(vectors) for vectors in batches]
    for own, other in zip(student.layers, teacher.layers, strict=True):
        assert isinstance(own, Layer)
        assert isinstance(other, Layer)
        wanted = [hidden + other.mix(other.heads(hidden)) for hidden in theirs]
        _, own.mix = _refit(own.heads, ours, wanted, own.mix.in_features)
        ours = [own.mix_norm(hidden + own.mix(own.heads(hidden))) for hidden in ours]

        theirs = list(map(other.mix_norm, wanted))
        wanted = [hidden + other.down(other.neurons(hidden)) for hidden in theirs]
        kept, own.down = _refit(own.neurons, ours, wanted, neurons)
        own.up = _linear(own.up.weight[kept], own.up.bias[kept])
        ours = [own.down_norm(hidden + own.down(own.neurons(hidden))) for hidden in ours]
        theirs = list(map(other.down_norm, wanted))
    return student


def _refit(
    units: Callable[[Tensor], Tensor],
    inputs: Sequence[Tensor],
    wanted: Sequence[Tensor],
    count: int,
) -> tuple[Tensor, nn.Linear]:
    """Chooses `count` of the units, from which to predict `wanted` less `inputs`.

    Returns their numbers, and the linear layer that does so.
    """
    gram = cross = torch.zeros(())
    for hidden, target in zip(inputs, wanted, strict=True):
        active = functional.pad(units(hidden).flatten(0, 1), (0, 1), value=1.0)  # for the bias
        gram, cross = gram + active.T @ active, cross + active.T @ (target - hidden).flatten(0, 1)
    gram, cross = gram.double(), cross.double()
    gram += _RIDGE * gram.diagonal().mean() * torch.eye(len(gram))
    chosen, bias = torch.arange(len(gram) - 1), torch.tensor([len(gram) - 1])
    step = max((len(chosen) - count) // _ROUNDS, 1)
    while True:
        kept = torch.cat([chosen, bias])
        inverse = torch.linalg.inv(gram[kept][:, kept])
        weights = inverse @ cross[kept]
        if len(chosen) <= count:
            return kept[:-1], _linear(weights[:-1].T.float(), weights[-1].float())
        # The Optimal Brain Surgeon's saliency: the error that a unit's removal would add.
        saliency = (weights.square().sum(dim=1) / inverse.diagonal())[:-1]
        best = saliency.topk(max(len(chosen) - step, count)).indices
        chosen = chosen[best.sort().values]


def _linear(weight: Tensor, bias: Tensor) -> nn.Linear:
    layer = nn.Linear(weight.shape[1], weight.shape[0])
    layer.load_state_dict({"weight": weight, "bias": bias})
    return layer
