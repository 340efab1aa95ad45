"""ASpIRE's network, `tdnn_7b`: trained in torch, and written as Kaldi wrote it in mid 2016."""

import struct

import numpy as np
import torch
from torch import nn

INPUT_OFFSETS = (-1, 0, 1)
LAYER_OFFSETS = [(0,), (-1, 0, 1, 2), (-3, 0, 3), (-3, 0, 3), (-3, 0, 3), (-6, -3, 0), (0,)]
LEFT, RIGHT = 17, 12


class Tdnn(nn.Module):
    def __init__(self, inputs, width, pdfs):
        """`inputs` are [frames, spliced features and i-vector], which the first layer whitens."""
        super().__init__()
        self.scale = 1 / inputs.std(dim=0).clip(0.5)
        self.shift = -inputs.mean(dim=0) * self.scale
        dims = [inputs.shape[1], *(len(offsets) * width for offsets in LAYER_OFFSETS[1:])]
        self.layers = nn.ModuleList(nn.Linear(dim, width) for dim in dims)
        self.final = nn.Linear(width, pdfs)

    def forward(self, inputs):
        x = inputs * self.scale + self.shift
        for offsets, layer in zip(LAYER_OFFSETS, self.layers, strict=True):
            x = nn.functional.rms_norm(layer(splice(x, offsets)).relu(), [layer.out_features])
        return x


def splice(x, offsets):
    kept = len(x) - offsets[-1] + offsets[0]
    return torch.cat([x[offset - offsets[0] :][:kept] for offset in offsets], dim=1)


def network_bytes(network, ivector_dim):
    """What follows the transition model in `final.mdl`."""
    features = (len(network.scale) - ivector_dim) // len(INPUT_OFFSETS)
    lines = [f"input-node name=ivector dim={ivector_dim}", f"input-node name=input dim={features}"]
    components = []

    def add(name, source, kind, *fields, closing="/"):
        lines.append(f"component-node name={name} component={name} input={source}")
        components.append(
            _encode("<ComponentName>", name, f"<{kind}>", *fields, f"<{closing}{kind}>")
        )
        return name

    def affine(name, source, layer, closing="/"):
        fields = [
            "<LearningRate>",
            1e-4,
            "<LinearParams>",
            layer.weight,
            "<BiasParams>",
            layer.bias,
        ]
        fields += ["<RankIn>", 20, "<RankOut>", 80, "<UpdatePeriod>", 4, "<NumSamplesHistory>", 2e3]
        fields += ["<Alpha>", 4.0, "<MaxChangePerSample>", 0.075, "<IsGradient>", False]
        for field in ("<UpdateCount>", "<ActiveScalingCount>", "<MaxChangeScaleStats>"):
            fields += [field, np.float64(60)]
        return add(name, source, "NaturalGradientAffineComponent", *fields, closing=closing)

    def statistics(dim):
        zeros = torch.zeros(dim)
        return "<Dim>", dim, "<ValueAvg>", zeros, "<DerivAvg>", zeros, "<Count>", np.float64(60)

    source = f"Append({_offsets('input', INPUT_OFFSETS)}, ReplaceIndex(ivector, t, 0))"
    fields = "<LinearParams>", network.scale.diag(), "<BiasParams>", network.shift
    x = add("L0_fixaffine", source, "FixedAffineComponent", *fields)
    for n, (offsets, layer) in enumerate(zip(LAYER_OFFSETS, network.layers, strict=True)):
        # Some versions of that year closed a component with its opening tag; Kaldi takes both.
        source = f"Append({_offsets(x, offsets)})" if len(offsets) > 1 else x
        x = affine(f"Tdnn_{n}_affine", source, layer, closing="/" * (n % 2))
        fields = *statistics(layer.out_features), "<SelfRepairScale>", 1e-5
        x = add(f"Tdnn_{n}_relu", x, "RectifiedLinearComponent", *fields)
        fields = "<InputDim>", layer.out_features, "<TargetRms>", 1.0, "<AddLogStddev>", False
        x = add(f"Tdnn_{n}_renorm", x, "NormalizeComponent", *fields)
    output = affine("Final_affine", x, network.final)
    lines.append(f"output-node name=output input={output} objective=linear")
    x = affine("Final-xent_affine", x, network.final)
    x = add(
        "Final-xent_log_softmax", x, "LogSoftmaxComponent", *statistics(len(network.final.bias))
    )
    lines.append(f"output-node name=output-xent input={x} objective=linear")
    head = "\n".join(["<Nnet3> ", *lines, "\n"]).encode() + _encode(
        "<NumComponents>", len(components)
    )
    tail = "</Nnet3>", "<LeftContext>", LEFT, "<RightContext>", RIGHT, "<Priors>", torch.zeros(0)
    return head + b"".join(components) + _encode(*tail)


def _offsets(node, offsets):
    return ", ".join(f"Offset({node}, {offset})" if offset else node for offset in offsets)


def _encode(*values):
    return b"".join(map(_encode_one, values))


def _encode_one(value):
    match value:
        case str():
            return f"{value} ".encode()
        case bool():
            return b"T" if value else b"F"
        case int():
            return struct.pack("<bi", 4, value)
        case np.float64():
            return struct.pack("<bd", 8, value)
        case float():
            return struct.pack("<bf", 4, value)
    array = value.detach().numpy()
    return _encode("FM" if array.ndim == 2 else "FV", *array.shape) + array.tobytes()
