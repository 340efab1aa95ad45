"""Collects ONNX nodes. Every tensor that flows between them is [streams, dim]."""

from dataclasses import dataclass
from itertools import count
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import helper, numpy_helper

from incremental_slu.asr.units import Floats

# Inputs that share one scale. With more, AVX-512 rounds a row otherwise in a batch than alone.
_INT8_BLOCK = 64
_INT8_LARGEST = 127


@dataclass(frozen=True)
class Value:
    """A named tensor of shape [streams, dim] in the ONNX graph."""

    name: str
    dim: int


class OnnxBuilder:
    """An ONNX graph under construction, with optional int8 weight quantization."""

    def __init__(self, *, int8: bool) -> None:
        self._int8 = int8
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[onnx.TensorProto] = []
        self._numbers = count()

    def value(self, dim: int) -> Value:
        return Value(f"v{next(self._numbers)}", dim)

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

    def split(self, whole: Value, parts: list[Value]) -> None:
        """Define `parts`, which earlier nodes may already use, as the pieces of an input."""
        inputs = [whole.name, self._constant(np.array([part.dim for part in parts], np.int64))]
        self._nodes.insert(0, helper.make_node("Split", inputs, [p.name for p in parts], axis=1))

    def affine(self, x: Value, weights: Floats, bias: Floats | None, *, exact: bool) -> Value:
        """Adds an affine layer.

        `weights` is [outputs, inputs]. `exact` keeps them in floating point in any case.
        """
        outputs, inputs = weights.shape
        if inputs != x.dim:
            raise ValueError(f"a layer of {inputs} inputs is given {x.dim}")
        if exact or not self._int8:
            y = self.apply("MatMul", x, weights.T, dim=outputs)
        else:
            # This operator scales each row of x by itself, so streams batched together do not
            # change each other's outputs, as they would under ONNX's usual dynamic quantization.
            blocks = np.pad(weights, ((0, 0), (0, -inputs % _INT8_BLOCK)))
            blocks = blocks.reshape(outputs, -1, _INT8_BLOCK)
            scales = np.abs(blocks).max(axis=2).clip(1e-12) / _INT8_LARGEST
            levels = (np.rint(blocks / scales[:, :, None]) + 128).astype(np.uint8)
            shape = {"K": inputs, "N": outputs, "bits": 8, "block_size": _INT8_BLOCK}
            y = self.apply(
                "MatMulNBits", x, levels, scales, dim=outputs,
                domain="com.microsoft", accuracy_level=4, **shape,
            )  # fmt: skip
        return self.apply("Add", y, bias) if bias is not None and bias.size else y

    def model(self, inputs: list[Value], outputs: list[Value], **metadata: int) -> bytes:
        def declare(value: Value) -> onnx.ValueInfoProto:
            shape = "streams", value.dim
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
