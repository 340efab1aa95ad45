"""Kaldi's nnet3 network, the second half of `final.mdl`, as plain data."""

import re
from dataclasses import dataclass
from typing import Any

from incremental_slu.asr.kaldi.io import KaldiReader
from incremental_slu.asr.nnet3.components import KINDS, Component
from incremental_slu.asr.nnet3.descriptors import Descriptor, parse_descriptor
from incremental_slu.asr.units import Floats
from incremental_slu.errors import UnsupportedError

# The stream does not say whether four bytes are an integer, a float or the length of a list.
# Fields that no component needs at test time can be read as anything of the right size.
_INTEGER_LISTS = {"TimeOffsets", "ColumnMap"}
_INTEGERS = {"Dim", "BlockDim"}


@dataclass(frozen=True)
class Node:
    """An nnet3 node: its input descriptor and component."""

    input: Descriptor
    component: Component | None = None  # an output node has none


@dataclass(frozen=True)
class Nnet3:
    """A parsed nnet3 network: its input dimensions, nodes and pdf priors."""

    input_dims: dict[str, int]
    nodes: dict[str, Node]
    priors: Floats  # of the pdfs, by which the outputs are divided; usually none

    @classmethod
    def read(cls, reader: KaldiReader) -> Nnet3:
        reader.expect("<Nnet3>")
        lines = reader.text_until("\n\n").strip().splitlines()
        reader.expect("<NumComponents>")
        components = dict(_read_component(reader) for _ in range(reader.integer()))
        reader.expect("</Nnet3>", "<LeftContext>")
        reader.integer()
        reader.expect("<RightContext>")
        reader.integer()
        reader.expect("<Priors>")
        input_dims, nodes = {}, {}
        for line in lines:
            kind, *pieces = re.split(r" ([\w-]+)=", line)
            options = dict(zip(pieces[::2], pieces[1::2], strict=True))
            if kind == "input-node":
                input_dims[options["name"]] = int(options["dim"])
            elif kind in ("component-node", "output-node"):
                component = components[options["component"]] if "component" in options else None
                nodes[options["name"]] = Node(parse_descriptor(options["input"]), component)
            elif kind == "dim-range-node":
                first = int(options["dim-offset"])
                columns = {"ColumnMap": slice(first, first + int(options["dim"]))}
                source = parse_descriptor(options["input-node"])
                nodes[options["name"]] = Node(source, Component("PermuteComponent", columns))
            else:
                raise ValueError(f"{kind[:40]!r} is no kind of node")
        return cls(input_dims, nodes, reader.array())


def _read_component(reader: KaldiReader) -> tuple[str, Component]:
    reader.expect("<ComponentName>")
    name, kind = reader.token(), reader.token().strip("<>")
    if kind not in KINDS:
        raise UnsupportedError(f"the component {kind[:60]} is not supported")
    fields = {}
    while (field := reader.token().strip("</>")) != kind:  # files of 2016 may lack the slash
        values = []
        while reader.peek() != b"<":
            values.append(_read_value(reader, field))
        fields[field] = values[0] if len(values) == 1 else values
    return name, Component(kind, fields)


def _read_value(reader: KaldiReader, field: str) -> Any:
    if field in _INTEGER_LISTS:
        return reader.integers()
    if field in _INTEGERS:
        return reader.integer()
    if reader.peek(3) in (b"FV ", b"FM ", b"DV ", b"DM "):
        return reader.array()
    if reader.peek() in (b"T", b"F"):
        return reader.boolean()
    if reader.peek() in (b"\x04", b"\x08"):
        return reader.real()
    raise ValueError(f"cannot read its {field[:40]!r}")
