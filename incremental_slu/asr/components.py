"""What each nnet3 component computes at test time. To support another, add it to `_COMPONENTS`."""

from collections.abc import Callable
from typing import Any

import numpy as np

from incremental_slu.asr.nnet3 import Component
from incremental_slu.asr.onnx_builder import OnnxBuilder, Value
from incremental_slu.errors import InputError

_Fields = dict[str, Any]


def time_offsets(component: Component | None) -> list[int]:
    """The frames of its input that a component lays side by side before it computes."""
    return list(component.fields.get("TimeOffsets", [0])) if component else [0]


def propagate(onnx: OnnxBuilder, component: Component, x: Value) -> Value:
    if component.kind not in _COMPONENTS:
        raise InputError(f"the component {component.kind} is not supported")
    return _COMPONENTS[component.kind](onnx, component.fields, x)


def _affine(onnx: OnnxBuilder, fields: _Fields, x: Value) -> Value:
    return onnx.affine(x, fields["LinearParams"], fields["BiasParams"], exact=False)


def _fixed_affine(onnx: OnnxBuilder, fields: _Fields, x: Value) -> Value:
    # These normalise raw features, whose large common offset would use up an int8's range.
    return onnx.affine(x, fields["LinearParams"], fields["BiasParams"], exact=True)


def _batch_norm(onnx: OnnxBuilder, fields: _Fields, x: Value) -> Value:
    scale = fields["TargetRms"] / np.sqrt(fields["StatsVar"].clip(0) + fields["Epsilon"])
    blocks = fields["Dim"] // fields["BlockDim"]
    scaled = onnx.apply("Mul", x, np.tile(scale, blocks))
    return onnx.apply("Add", scaled, np.tile(-fields["StatsMean"] * scale, blocks))


_COMPONENTS: dict[str, Callable[[OnnxBuilder, _Fields, Value], Value]] = {
    "BatchNormComponent": _batch_norm,
    "FixedAffineComponent": _fixed_affine,
    "NoOpComponent": lambda _onnx, _fields, x: x,
    "RectifiedLinearComponent": lambda onnx, _fields, x: onnx.apply("Relu", x),
    "TdnnComponent": _affine,
}
