"""What each nnet3 component computes at test time. To support another, add it to `KINDS`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from incremental_slu.asr.nnet3.onnx_builder import OnnxBuilder, Value
from incremental_slu.errors import UnsupportedError

_Fields = dict[str, Any]
_SMALLEST_SCALE = 1e-4  # of a ScaleAndOffsetComponent


@dataclass(frozen=True)
class Component:
    """An nnet3 component: its type and parameters."""

    kind: str
    fields: _Fields  # under Kaldi's names, without the angle brackets

    def propagate(self, onnx: OnnxBuilder, x: Value) -> Value:
        return KINDS[self.kind](onnx, self.fields, x)


def time_offsets(component: Component | None) -> list[int]:
    """Returns the time offsets of the input frames that a component splices."""
    return list(component.fields.get("TimeOffsets", [0])) if component else [0]


def _affine(onnx: OnnxBuilder, fields: _Fields, x: Value) -> Value:
    return onnx.affine(x, fields["LinearParams"], fields["BiasParams"], exact=False)


def _fixed_affine(onnx: OnnxBuilder, fields: _Fields, x: Value) -> Value:
    # These normalise raw features, whose large common offset would use up an int8's range.
    return onnx.affine(x, fields["LinearParams"], fields["BiasParams"], exact=True)


def _batch_norm(onnx: OnnxBuilder, fields: _Fields, x: Value) -> Value:
    scale = fields["TargetRms"] / np.sqrt(fields["StatsVar"].clip(0) + fields["Epsilon"])
    return _scale_and_add(onnx, x, scale, -fields["StatsMean"] * scale)


def _scale_and_offset(onnx: OnnxBuilder, fields: _Fields, x: Value) -> Value:
    scale = np.copysign(abs(fields["Scales"]).clip(_SMALLEST_SCALE), fields["Scales"])
    return _scale_and_add(onnx, x, scale, fields["Offsets"])


def _scale_and_add(onnx: OnnxBuilder, x: Value, scale: Any, offset: Any) -> Value:
    blocks = x.dim // len(scale)
    return onnx.apply("Add", onnx.apply("Mul", x, np.tile(scale, blocks)), np.tile(offset, blocks))


def _normalize(onnx: OnnxBuilder, fields: _Fields, x: Value) -> Value:
    if fields.get("AddLogStddev") or fields.get("BlockDim", x.dim) != x.dim:
        raise UnsupportedError(
            "a NormalizeComponent's block-dim or add-log-stddev is not supported"
        )
    length = np.array(fields.get("TargetRms", 1) * x.dim**0.5, np.float32)
    return onnx.apply("Mul", onnx.apply("LpNormalization", x), length)


def _dropout(onnx: OnnxBuilder, fields: _Fields, x: Value) -> Value:
    return onnx.apply("Mul", x, np.array(1 - fields["DropoutProportion"], np.float32))


def _permute(onnx: OnnxBuilder, fields: _Fields, x: Value) -> Value:
    columns = np.arange(x.dim)[fields["ColumnMap"]]
    return onnx.apply("Gather", x, columns, dim=len(columns), axis=1)


def _unchanged(_onnx: OnnxBuilder, _fields: _Fields, x: Value) -> Value:
    return x


KINDS: dict[str, Callable[[OnnxBuilder, _Fields, Value], Value]] = {
    "AffineComponent": _affine,
    "BatchNormComponent": _batch_norm,
    "DropoutComponent": _dropout,
    "FixedAffineComponent": _fixed_affine,
    "FixedBiasComponent": lambda onnx, fields, x: onnx.apply("Add", x, fields["Bias"]),
    "FixedScaleComponent": lambda onnx, fields, x: onnx.apply("Mul", x, fields["Scales"]),
    "GeneralDropoutComponent": _unchanged,
    "LinearComponent": lambda onnx, fields, x: onnx.affine(x, fields["Params"], None, exact=False),
    "LogSoftmaxComponent": lambda onnx, _fields, x: onnx.apply("LogSoftmax", x),
    "NaturalGradientAffineComponent": _affine,
    "NoOpComponent": _unchanged,
    "NormalizeComponent": _normalize,
    "PermuteComponent": _permute,
    "RectifiedLinearComponent": lambda onnx, _fields, x: onnx.apply("Relu", x),
    "ScaleAndOffsetComponent": _scale_and_offset,
    "SpecAugmentTimeMaskComponent": _unchanged,
    "TdnnComponent": _affine,
}
