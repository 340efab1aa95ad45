"""The trained network as a Kaldi model folder, assembled by Kaldi's own programs, and back."""

import io
import shutil
import tempfile
from itertools import product
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from incremental_slu.asr.kaldi.front_end import write_feature_options
from incremental_slu.asr.kaldi.io import open_kaldi
from incremental_slu.asr.kaldi.transitions import TransitionModel
from incremental_slu.asr.kaldi.tree import Tree
from incremental_slu.asr.nnet3.reader import Nnet3
from incremental_slu.asr.units import SUBSAMPLING
from incremental_slu.errors import InputError
from incremental_slu.recipes.acoustic.biphones import tree_text
from incremental_slu.recipes.acoustic.inventory import BASE_OF_PHONE, BASE_PHONES, FEATURES, PHONES
from incremental_slu.recipes.acoustic.speech import Integers
from incremental_slu.recipes.acoustic.tdnnf import (
    BLOCK_OFFSETS,
    BYPASS_SCALE,
    INPUT_OFFSETS,
    Block,
    Tdnnf,
)
from incremental_slu.recipes.kaldi import run_kaldi

_TOPOLOGY = """<Topology> <TopologyEntry> <ForPhones> {phones} </ForPhones>
<State> 0 <ForwardPdfClass> 0 <SelfLoopPdfClass> 1 <Transition> 0 0.5 <Transition> 1 0.5 </State>
<State> 1 </State> </TopologyEntry> </Topology>
"""
_ONLINE_CONF = f"""--feature-type=fbank
--fbank-config=conf/fbank.conf
--frame-subsampling-factor={SUBSAMPLING}
--acoustic-scale=1.0
--endpoint.silence-phones={PHONES.silence}
"""


def export(network: Tdnnf, units: Integers, folder: Path) -> None:
    (folder / "conf").mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as temporary:
        work = Path(temporary)
        (work / "topo").write_text(_TOPOLOGY.format(phones=" ".join(map(str, PHONES.ids.values()))))
        (work / "tree.txt").write_text(tree_text(units))
        (work / "raw.txt").write_text(_network_text(network))
        run_kaldi("copy-tree tree.txt tree && nnet3-am-init tree topo raw.txt final.mdl", work)
        for name in ("tree", "final.mdl"):
            shutil.copyfile(work / name, folder / name)
    PHONES.write(folder / "phones.txt")
    write_feature_options(folder / "conf" / "fbank.conf", FEATURES)
    (folder / "conf" / "online.conf").write_text(_ONLINE_CONF)


class _Nnet3:
    """Kaldi's text form of a network: a line for each node, then each node's component."""

    def __init__(self) -> None:
        self.nodes = [f"input-node name=input dim={FEATURES.num_mel_bins}"]
        self.components: list[str] = []

    def add(self, name: str, source: str, kind: str, fields: str) -> str:
        self.nodes.append(f"component-node name={name} component={name} input={source}")
        self.components.append(f"<ComponentName> {name} <{kind}> {fields} </{kind}>")
        return name

    def relu(self, name: str, source: str, dim: int) -> str:
        fields = f"<Dim> {dim} <ValueAvg> [ ] <DerivAvg> [ ] <Count> 0"
        return self.add(name, source, "RectifiedLinearComponent", fields)

    def tdnn(
        self, name: str, source: str, offsets: tuple[int, ...], weight: Tensor, bias: Tensor | None
    ) -> str:
        # Training multiplies by weights rounded to bfloat16, and such a file compresses by half.
        fields = (
            f"<LearningRate> 0.001 <TimeOffsets> [ {' '.join(map(str, offsets))} ]"
            f" <LinearParams> {_array(weight.bfloat16().float())}"
            f" <BiasParams> {'[ ]' if bias is None else _array(bias)} <OrthonormalConstraint> 0"
            " <UseNaturalGradient> T <NumSamplesHistory> 2000 <AlphaInOut> 4 4 <RankInOut> 20 80"
        )
        return self.add(name, source, "TdnnComponent", fields)

    def activate(self, layer: str, source: str, norm: nn.BatchNorm1d) -> str:
        assert norm.running_mean is not None
        assert norm.running_var is not None
        dim = norm.num_features
        fields = (
            f"<Dim> {dim} <BlockDim> {dim} <Epsilon> {norm.eps} <TargetRms> 1 <TestMode> T"
            f" <Count> 1 <StatsMean> {_array(norm.running_mean)}"
            f" <StatsVar> {_array(norm.running_var)}"
        )
        rectified = self.relu(f"{layer}.relu", source, dim)
        return self.add(f"{layer}.batchnorm", rectified, "BatchNormComponent", fields)

    def block(self, layer: str, source: str, block: Block) -> str:
        narrow = torch.cat(block.narrow.weight.chunk(2), dim=1)
        x = self.tdnn(f"{layer}.linear", source, block.offsets[0], narrow, None)
        x = self.tdnn(f"{layer}.affine", x, block.offsets[1], block.widen.weight, block.widen.bias)
        total = f"Sum(Scale({BYPASS_SCALE}, {source}), {self.activate(layer, x, block.norm)})"
        fields = f"<Dim> {block.norm.num_features} <BackpropScale> 1"
        return self.add(f"{layer}.noop", total, "NoOpComponent", fields)


def _network_text(network: Tdnnf) -> str:
    nnet = _Nnet3()
    x = nnet.relu("floor", "input", FEATURES.num_mel_bins)
    shift = -network.mean @ network.whitening
    fields = f"<LinearParams> {_array(network.whitening.T)} <BiasParams> {_array(shift)}"
    x = nnet.add("whiten", x, "FixedAffineComponent", fields)
    x = nnet.tdnn("tdnn1.affine", x, INPUT_OFFSETS, network.input.weight, network.input.bias)
    x = nnet.activate("tdnn1", x, network.input_norm)
    for number, block in enumerate(network.blocks, 2):
        assert isinstance(block, Block)
        x = nnet.block(f"tdnnf{number}", x, block)
    x = nnet.tdnn("prefinal", x, (0,), network.prefinal.weight, None)
    x = nnet.tdnn("output.affine", x, (0,), network.output.weight, network.output.bias)
    nodes = [*nnet.nodes, f"output-node name=output input={x} objective=linear"]
    count = f"<NumComponents> {len(nnet.components)}"
    return "\n".join(["<Nnet3> ", *nodes, "", count, *nnet.components, "</Nnet3>\n"])


def _array(values: Tensor) -> str:
    text = io.StringIO()
    np.savetxt(text, np.atleast_2d(values.detach().numpy()), fmt="%.9g")
    return f"[ {text.getvalue().rstrip()} ]\n"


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
