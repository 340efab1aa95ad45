"""Compiles an nnet3 network to an ONNX graph that takes three new frames and gives one output.

With an output every third frame, a node is needed at one, two or all three *phases* of the frame
clock. Each (node, phase) is computed once a step, for the latest frame that anything needs of it:
its *lead* over the output. Older frames come from delay registers, which all travel in one state
vector. So nothing is computed twice, and nothing sooner than it is needed.
"""

from collections import defaultdict
from functools import reduce
from graphlib import CycleError, TopologicalSorter

import numpy as np

from incremental_slu.asr.nnet3.components import time_offsets
from incremental_slu.asr.nnet3.descriptors import Descriptor, Source, shifted, sources
from incremental_slu.asr.nnet3.onnx_builder import OnnxBuilder, Value
from incremental_slu.asr.nnet3.reader import Nnet3
from incremental_slu.asr.units import SUBSAMPLING
from incremental_slu.errors import UnsupportedError

_INPUTS = ("input", "ivector")
_LONGEST_CONTEXT = 3000


def compile_network(nnet: Nnet3, *, int8: bool = True) -> bytes:
    """Returns an ONNX model from (frames, i-vector, state) to (log-likelihoods, next state)."""
    inputs = _spliced_inputs(nnet)
    needed: dict[str, set[int]] = defaultdict(set, output={0})  # frames, from the output's
    for name in reversed(inputs):
        for source in sources(inputs[name]):
            needed[source.node].update(frame + source.offset for frame in needed[name])
    left, right = -min(needed["input"]), max(needed["input"])
    if left + right > _LONGEST_CONTEXT:
        raise ValueError(f"it has a context of {left + right} frames")

    onnx = OnnxBuilder(int8=int8)
    ivector = Value("ivector", nnet.input_dims.get("ivector", 0))
    delays = _DelayLines(onnx, ivector)
    frames = [onnx.value(nnet.input_dims["input"]) for _ in range(SUBSAMPLING)]
    for lead, frame in enumerate(frames, right - SUBSAMPLING + 1):
        delays.add("input", lead, frame)
    for name, descriptor in inputs.items():
        for lead in {frame % SUBSAMPLING: frame for frame in sorted(needed[name])}.values():
            x = delays.gather(shifted(descriptor, lead))
            component = nnet.nodes[name].component
            delays.add(name, lead, component.propagate(onnx, x) if component else x)

    block = Value("frames", sum(frame.dim for frame in frames))
    onnx.split(block, frames)
    state, next_state = delays.state()
    output = delays.gather(((Source("output"),),))
    if nnet.priors.size:
        output = onnx.apply("Sub", output, np.log(nnet.priors))
    given = [block, state, ivector] if ivector.dim else [block, state]
    return onnx.model(given, [output, next_state], left_context=left, right_context=right)


def _spliced_inputs(nnet: Nnet3) -> dict[str, Descriptor]:
    """The input of each node that the output depends on, each node after those it uses."""
    inputs: dict[str, Descriptor] = {}
    pending = ["output"]
    while pending:
        if (name := pending.pop()) in inputs or name in _INPUTS:
            continue
        if name in nnet.input_dims:
            raise UnsupportedError(f"the network input {name!r} is not supported")
        node = nnet.nodes[name]
        inputs[name] = sum((shifted(node.input, n) for n in time_offsets(node.component)), ())
        pending += [source.node for source in sources(node.input)]
    uses = {name: [s.node for s in sources(descriptor)] for name, descriptor in inputs.items()}
    try:
        return {n: inputs[n] for n in TopologicalSorter(uses).static_order() if n in inputs}
    except CycleError:
        raise UnsupportedError("a recurrent network is not supported") from None


class _DelayLines:
    """Delay registers for each (node, phase): its lead, newest value and earlier values."""

    def __init__(self, onnx: OnnxBuilder, ivector: Value) -> None:
        self._onnx, self._ivector = onnx, ivector
        self._lines: dict[tuple[str, int], tuple[int, list[Value]]] = {}

    def add(self, node: str, lead: int, value: Value) -> None:
        self._lines[node, lead % SUBSAMPLING] = lead, [value]

    def gather(self, descriptor: Descriptor) -> Value:
        def add(a: Value, b: Value) -> Value:
            return self._onnx.apply("Add", a, b)

        return self._onnx.concatenate([reduce(add, map(self._read, terms)) for terms in descriptor])

    def state(self) -> tuple[Value, Value]:
        """All registers as one input, and as one output in which each has moved along."""
        registers = [value for _, line in self._lines.values() for value in line[1:]]
        moved = [value for _, line in self._lines.values() for value in line[:-1]]
        state = Value("state", sum(register.dim for register in registers))
        self._onnx.split(state, registers)
        return state, self._onnx.concatenate(moved)

    def _read(self, source: Source) -> Value:
        value = self._ivector if source.node == "ivector" else self._delayed(source)
        if source.scale == 1:
            return value
        return self._onnx.apply("Mul", value, np.array(source.scale, np.float32))

    def _delayed(self, source: Source) -> Value:
        lead, line = self._lines[source.node, source.offset % SUBSAMPLING]
        delay = (lead - source.offset) // SUBSAMPLING
        while len(line) <= delay:
            line.append(self._onnx.value(line[0].dim))
        return line[delay]
