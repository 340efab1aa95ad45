"""The reverse of `export`: a model folder of this recipe's, as a network that can train on."""

from itertools import product
from pathlib import Path

import torch
from torch import Tensor

from incremental_slu.asr.kaldi_io import open_kaldi
from incremental_slu.asr.nnet3 import Nnet3
from incremental_slu.asr.transitions import TransitionModel
from incremental_slu.asr.tree import Tree
from incremental_slu.errors import InputError
from incremental_slu.recipes.acoustic.inventory import BASE_OF_PHONE, BASE_PHONES
from incremental_slu.recipes.acoustic.speech import Integers
from incremental_slu.recipes.acoustic.tdnnf import BLOCK_OFFSETS, Tdnnf


def restore(folder: Path) -> tuple[Tdnnf, Integers]:
    """The network, and the biphone units that its outputs stand for."""
    with open_kaldi(folder / "final.mdl") as reader:
        TransitionModel.read(reader)
        nnet = Nnet3.read(reader)
    tree = Tree.read(folder / "tree")
    phones = [BASE_OF_PHONE.index(base, 1) for base in range(len(BASE_PHONES))]
    try:
        units = tree.pdfs(list(product(phones, phones)), 0).reshape(len(phones), -1) // 2
        network = Tdnnf(pdfs=2 * (int(units.max()) + 1))
        network.load_state_dict(_state(nnet))
    except LookupError, RuntimeError:
        raise InputError(
            f"{folder}: the model is not of the shape that this recipe makes"
        ) from None
    return network, units


def _state(nnet: Nnet3) -> dict[str, Tensor]:
    components = {name: node.component for name, node in nnet.nodes.items() if node.component}

    def field(component: str, name: str) -> Tensor:
        return torch.tensor(components[component].fields[name])

    whitening = field("whiten", "LinearParams")
    state = {
        "whitening": whitening.T,
        "mean": torch.linalg.solve(whitening, -field("whiten", "BiasParams")),
        "prefinal.weight": field("prefinal", "LinearParams"),
    }
    # The cross-entropy head is not in the file. The chain head is close to it.
    affines = {"input": "tdnn1", "output": "output", "cross_entropy": "output"}
    norms = {"input_norm": "tdnn1"}
    for index in range(len(BLOCK_OFFSETS)):
        block, layer = f"blocks.{index}", f"tdnnf{index + 2}"
        halves = field(f"{layer}.linear", "LinearParams").chunk(2, dim=1)
        state[f"{block}.narrow.weight"] = torch.cat(halves)
        affines[f"{block}.widen"] = norms[f"{block}.norm"] = layer
    for module, layer in affines.items():
        state[f"{module}.weight"] = field(f"{layer}.affine", "LinearParams")
        state[f"{module}.bias"] = field(f"{layer}.affine", "BiasParams")
    for module, layer in norms.items():
        state[f"{module}.running_mean"] = field(f"{layer}.batchnorm", "StatsMean")
        state[f"{module}.running_var"] = field(f"{layer}.batchnorm", "StatsVar")
    return state
