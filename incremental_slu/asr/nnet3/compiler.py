"""Compiles an nnet3 network to an ONNX graph that gives an output for each three new frames.

With an output every third frame, a node is needed at one, two or all three *phases* of the frame
clock. Each (node, phase) is computed once a step, for the latest frame that anything needs of it:
its *lead* over the output. Older frames come from delay lines, which travel between calls as
state. So nothing is computed twice, and nothing sooner than it is needed.
"""

from collections import defaultdict
from dataclasses import replace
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
    """Returns an ONNX model from (frames, i-vectors, states) to (log-likelihoods, next states)."""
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
    onnx.split(block, frames, axis=1)
    output = delays.gather(((Source("output"),),))
    states, next_states = delays.states()
    if nnet.priors.size:
        output = onnx.apply("Sub", output, np.log(nnet.priors))
    given = [block, *states, ivector] if ivector.dim else [block, *states]
    return onnx.model(given, [output, *next_states], left_context=left, right_context=right)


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
    """A delay line for each (node, phase): its lead, and its values by their delay in steps."""

    def __init__(self, onnx: OnnxBuilder, ivector: Value) -> None:
        self._onnx, self._ivector = onnx, ivector
        self._lines: dict[tuple[str, int], tuple[int, dict[int, Value]]] = {}

    def add(self, node: str, lead: int, value: Value) -> None:
        self._lines[node, lead % SUBSAMPLING] = lead, {0: value}

    def gather(self, descriptor: Descriptor) -> Value:
        def add(a: Value, b: Value) -> Value:
            return self._onnx.apply("Add", a, b)

        return self._onnx.concatenate([reduce(add, map(self._read, terms)) for terms in descriptor])

    def states(self) -> tuple[list[Value], list[Value]]:
        """The lines' latest steps before a call and after it. Those of one width go together."""
        onnx, by_width = self._onnx, defaultdict(list)
        for _, line in self._lines.values():
            if depth := max(line):
                before, after = (onnx.value(line[0].dim, depth) for _ in range(2))
                whole = onnx.apply("Concat", before, line[0], axis=0)
                onnx.slice(whole, after, -depth)
                for delay in filter(None, line):
                    onnx.slice(whole, line[delay], depth - delay, -delay)
                by_width[before.dim].append((before, after))
        states, next_states = [], []
        for dim, pairs in by_width.items():
            befores, afters = map(list, zip(*pairs, strict=True))
            states.append(onnx.value(dim, sum(before.rows for before in befores)))
            onnx.split(states[-1], befores, axis=0)
            next_states.append(replace(onnx.apply("Concat", *afters, axis=0), rows=states[-1].rows))
        return states, next_states

    def _read(self, source: Source) -> Value:
        value = self._ivector if source.node == "ivector" else self._delayed(source)
        if source.scale == 1:
            return value
        return self._onnx.apply("Mul", value, np.array(source.scale, np.float32))

    def _delayed(self, source: Source) -> Value:
        lead, line = self._lines[source.node, source.offset % SUBSAMPLING]
        delay = (lead - source.offset) // SUBSAMPLING
        if delay not in line:
            line[delay] = self._onnx.value(line[0].dim)
        return line[delay]
