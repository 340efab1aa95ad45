"""Collects ONNX nodes. Every tensor that flows between them is [steps, dim]."""

from dataclasses import dataclass
from itertools import count
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import helper, numpy_helper

from incremental_slu.asr.units import Floats

# Signed weights are the fastest on AVX2, which adds two products in 16 bits: so they have seven.
_LARGEST_WEIGHT = 63
_END = 2**62


@dataclass(frozen=True)
class Value:
    """A named tensor of shape [steps, dim] in the ONNX graph."""

    name: str
    dim: int
    rows: int | None = None  # if it has always as many


class OnnxBuilder:
    """An ONNX graph under construction, with optional int8 weight quantization."""

    def __init__(self, *, int8: bool) -> None:
        self._int8 = int8
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[onnx.TensorProto] = []
        self._numbers = count()

    def value(self, dim: int, rows: int | None = None) -> Value:
        return Value(f"v{next(self._numbers)}", dim, rows)

    def apply(
        self, operator: str, *inputs: Value | NDArray[Any], dim: int = 0, **attributes: Any
    ) -> Value:
        """One node, whose output is as wide as its first input unless `dim` says otherwise."""
        assert isinstance(inputs[0], Value)
        output = self.value(dim or inputs[0].dim)
        names = [x.name if isinstance(x, Value) else self._constant(x) for x in inputs]
        self._nodes.append(helper.make_node(operator, names, [output.name], **attributes))
        return output

    def concatenate(self, values: list[Value]) -> Value:
        if len(values) == 1:
            return values[0]
        return self.apply("Concat", *values, dim=sum(value.dim for value in values), axis=1)

    def split(self, whole: Value, parts: list[Value], *, axis: int) -> None:
        """Define `parts`, which earlier nodes may already use, as the pieces of a value."""
        sizes = np.array([part.dim if axis else part.rows for part in parts], np.int64)
        inputs, outputs = [whole.name, self._constant(sizes)], [part.name for part in parts]
        self._nodes.append(helper.make_node("Split", inputs, outputs, axis=axis))

    def slice(self, whole: Value, part: Value, start: int, stop: int = _END) -> None:
        """Define `part`, which earlier nodes may already use, as some rows of a value."""
        edges = (self._constant(np.array([edge], np.int64)) for edge in (start, stop, 0))
        self._nodes.append(helper.make_node("Slice", [whole.name, *edges], [part.name]))

    def affine(self, x: Value, weights: Floats, bias: Floats | None, *, exact: bool) -> Value:
        """Adds an affine layer.

        `weights` is [outputs, inputs]. `exact` keeps them in floating point in any case.
        """
        outputs, inputs = weights.shape
        if inputs != x.dim:
            raise ValueError(f"a layer of {inputs} inputs is given {x.dim}")
        biases = [bias] if bias is not None and bias.size else []
        if exact or not self._int8:
            y = self.apply("MatMul", x, weights.T, dim=outputs)
            return self.apply("Add", y, *biases) if biases else y
        # This operator has integer kernels for every processor. It scales all rows of x alike, so
        # an output depends a little on which steps were computed with it.
        scales = np.abs(weights).max(axis=1).clip(1e-12) / _LARGEST_WEIGHT
        levels = np.ascontiguousarray(np.rint(weights.T / scales), np.int8)
        operands: list[NDArray[Any]] = [levels, scales, np.zeros(outputs, np.int8), *biases]
        return self.apply(
            "DynamicQuantizeMatMul", x, *operands, dim=outputs, domain="com.microsoft"
        )

    def model(self, inputs: list[Value], outputs: list[Value], **metadata: int) -> bytes:
        def declare(value: Value) -> onnx.ValueInfoProto:
            shape = value.rows or "steps", value.dim
            return helper.make_tensor_value_info(value.name, onnx.TensorProto.FLOAT, shape)

        ends = [list(map(declare, values)) for values in (inputs, outputs)]
        graph = helper.make_graph(self._nodes, "nnet3", ends[0], ends[1], self._constants)
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        model = helper.make_model(graph, opset_imports=opsets, ir_version=8)
        helper.set_model_props(model, {key: str(value) for key, value in metadata.items()})
        return bytes(model.SerializeToString())

    def _constant(self, array: NDArray[Any]) -> str:
        self._constants.append(numpy_helper.from_array(array, f"c{next(self._numbers)}"))
        return str(self._constants[-1].name)
