"""Parses hassil's templates, and expands them: at random, or into each wording in turn."""

import random
import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Any

import hassil
from hassil import expression as syntax
from hassil.expression import Expression
from hassil.parse_expression import ParseExpressionError
from hassil.parser import ParseError

from incremental_slu.errors import InputError

Rule = Callable[[str], Any]  # looks up an expansion rule's template

_DEEPEST_RULES = 30


def expand(
    node: syntax.Expression,
    rng: random.Random | Odometer,
    rule: Rule,
    depth: int = 0,
) -> Iterator[str | syntax.ListReference]:
    """Yields one random wording of a template, as pieces of text and references to lists."""
    match node:
        case syntax.TextChunk():
            yield node.original_text
        case syntax.Alternative():
            yield from expand(rng.choice(node.items), rng, rule, depth)
        case syntax.Permutation():
            for item in rng.sample(node.items, len(node.items)):
                yield from expand(item, rng, rule, depth)
        case syntax.Group():
            for item in node.items:
                yield from expand(item, rng, rule, depth)
        case syntax.RuleReference():
            yield from expand(_rule_of(node, rule, depth), rng, rule, depth + 1)
        case syntax.ListReference():
            yield node


def references(node: Expression, rule: Rule, depth: int = 0) -> Iterator[syntax.ListReference]:
    """Yields the references to lists in any wording of a template."""
    match node:
        case syntax.Group():
            for item in node.items:
                yield from references(item, rule, depth)
        case syntax.RuleReference():
            yield from references(_rule_of(node, rule, depth), rule, depth + 1)
        case syntax.ListReference():
            yield node


def _rule_of(node: syntax.RuleReference, rule: Rule, depth: int) -> Expression:
    if depth > _DEEPEST_RULES:
        raise InputError(f"the rule <{node.rule_name}> refers to itself")
    return parse_template(rule(node.rule_name))


class Odometer:
    """Stands in for a random generator, and makes every sequence of choices in turn."""

    def __init__(self) -> None:
        self._wheels: list[list[int]] = []  # for each choice so far: the one made, and of how many
        self._used = 0

    def choice[Item](self, items: Sequence[Item]) -> Item:
        if self._used == len(self._wheels):
            self._wheels.append([0, len(items)])
        self._used += 1
        return items[self._wheels[self._used - 1][0]]

    def sample[Item](self, items: Sequence[Item], count: int) -> list[Item]:
        left = list(items)
        return [left.pop(self.choice(range(len(left)))) for _ in range(count)]

    def advance(self) -> bool:
        """Goes on to the next sequence, and returns whether there is one."""
        while self._wheels and self._wheels[-1][0] + 1 == self._wheels[-1][1]:
            self._wheels.pop()
        if self._wheels:
            self._wheels[-1][0] += 1
        self._used = 0
        return bool(self._wheels)


def as_list(sentences: Any) -> list[Any]:
    return sentences if isinstance(sentences, list) else [sentences] if sentences else []


def parse_template(template: object) -> Expression:
    if isinstance(template, list | dict | None):
        raise InputError(f"YAML read a template as {template}; put it in quotes")
    return _parse(str(template))


@lru_cache(maxsize=4096)
def _parse(text: str) -> Expression:
    if unclosed := [
        a + b for a, b in ("()", "[]", "{}", "<>") if _count(a, text) != _count(b, text)
    ]:
        raise InputError(f"unbalanced {unclosed[0]} in {text!r}")
    try:
        return hassil.parse_sentence(text).expression
    except ParseError, ParseExpressionError, AssertionError, RecursionError:
        raise InputError(f"cannot parse {text[:200]!r}") from None


def _count(bracket: str, text: str) -> int:
    return len(re.findall(rf"(?<!\\){re.escape(bracket)}", text))
