"""Parses nnet3 descriptors (`nnet3/nnet-descriptor.h`): a node's inputs and time offsets."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from incremental_slu.errors import UnsupportedError


@dataclass(frozen=True)
class Source:
    """`scale` times the output of `node`, `offset` frames later."""

    node: str
    offset: int = 0
    scale: float = 1.0


# The descriptors of feed-forward networks all flatten to this: sums of sources, side by side.
Descriptor = tuple[tuple[Source, ...], ...]


def parse_descriptor(text: str) -> Descriptor:
    return _parse(re.findall(r"[(),]|[^(),\s]+", text)[::-1])


def shifted(descriptor: Descriptor, offset: int, scale: float = 1.0) -> Descriptor:
    return tuple(
        tuple(replace(s, offset=s.offset + offset, scale=s.scale * scale) for s in terms)
        for terms in descriptor
    )


def sources(descriptor: Descriptor) -> Iterator[Source]:
    return (source for terms in descriptor for source in terms)


def _parse(tokens: list[str]) -> Descriptor:
    """Consume one expression from the end of `tokens`. A number is read as a node's name."""
    name = tokens.pop()
    if not tokens or tokens[-1] != "(":
        return ((Source(name),),)
    arguments = []
    while tokens.pop() != ")":
        arguments.append(_parse(tokens))
    match name, arguments:
        case "Append", _:
            return tuple(terms for argument in arguments for terms in argument)
        case "Sum", _:
            return tuple(sum(terms, ()) for terms in zip(*arguments, strict=True))
        case "Offset", [inner, ((number,),)]:
            return shifted(inner, int(number.node))
        case "Scale", [((number,),), inner]:
            return shifted(inner, 0, float(number.node))
        case "ReplaceIndex" | "Round", [((Source(node="ivector"),),) as ivector, *_]:
            return ivector  # a stream has only its latest, whatever the time asked for
    raise UnsupportedError(f"the descriptor {name} is not supported")
