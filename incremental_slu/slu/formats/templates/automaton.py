"""Compiles templates that have too many wordings to list into one minimal acyclic automaton."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from functools import cache
from itertools import permutations

from hassil import expression as syntax

from incremental_slu.errors import InputError
from incremental_slu.slu.formats.templates.syntax import Rule, parse_template
from incremental_slu.slu.text.normaliser import spoken_words

# The token of a reference to a list.
Token = Callable[[syntax.ListReference], str]

_MOST_STATES = 2_000_000
_SPACE = " "


class TemplateAutomaton[Meaning: Hashable]:
    """Thompson's construction over pieces of text, and then the subset construction over words."""

    def __init__(self, language: str) -> None:
        self._spoken = cache(lambda text: spoken_words(text, language))
        # An arc has a piece of a word, a space, nothing, or a slot's token in a tuple.
        self._arcs: list[list[tuple[str | tuple[str], int]]] = [[]]
        self._meanings: dict[int, Meaning] = {}

    def add(self, template: object, meaning: Meaning, rule: Rule, token: Token) -> None:
        self._rule, self._token = rule, token
        end = self._step(self._follow(parse_template(template), self._step(0, "")), _SPACE)
        self._meanings[end] = meaning

    def compile(self) -> list[tuple[dict[str, int], tuple[Meaning, ...]]]:
        """Returns each state's arcs and meanings. Arcs lead to earlier states; the last begins."""
        numbers: dict[tuple[tuple[tuple[str, int], ...], tuple[Meaning, ...]], int] = {}
        next_words = cache(lambda state: list(self._next_words(state, "")))

        @cache
        def number_of(places: frozenset[tuple[tuple[str, ...], int]]) -> int:
            """A place is a state of the first automaton, after the words that are still due."""
            targets, ends = defaultdict(set), set()
            for due, state in places:
                for words, target in [(due, state)] if due else next_words(state):
                    if words:
                        targets[words[0]].add((words[1:], target))
                    else:
                        ends.add(target)
            arcs = tuple((word, number_of(frozenset(targets[word]))) for word in sorted(targets))
            meanings = tuple(dict.fromkeys(self._meanings[end] for end in sorted(ends)))
            return numbers.setdefault((arcs, meanings), len(numbers))

        if self._meanings:
            number_of(frozenset([((), 0)]))
        return [(dict(arcs), meanings) for arcs, meanings in numbers]

    def _next_words(self, state: int, begun: str) -> Iterator[tuple[tuple[str, ...], int]]:
        """Yields the words up to each next space or slot with the state there; none at an end."""
        if state in self._meanings:
            yield (), state
        for label, target in self._arcs[state]:
            if isinstance(label, tuple):
                yield (*self._spoken(begun), *label), target
            elif label != _SPACE:
                yield from self._next_words(target, begun + label)
            elif begun != "'s" and (words := self._spoken(begun)):  # that belongs to a slot's value
                yield tuple(words), target
            else:
                yield from self._next_words(target, "")

    def _follow(self, node: syntax.Expression, state: int) -> int:
        """Adds the paths of an expression from a state, and returns the state where they meet."""
        match node:
            case syntax.TextChunk():
                return self._text(node.original_text, state)
            case syntax.RuleReference():
                return self._follow(parse_template(self._rule(node.rule_name)), state)
            case syntax.ListReference():
                inside = self._step(self._text(node.prefix or "", state), (self._token(node),))
                return self._text(node.suffix or "", inside)
            case syntax.Alternative():
                return self._join([self._follow(item, state) for item in node.items])
            case syntax.Permutation():
                orders = (syntax.Sequence(list(order)) for order in permutations(node.items))
                return self._join([self._follow(order, state) for order in orders])
        assert isinstance(node, syntax.Group)
        for item in node.items:
            state = self._follow(item, state)
        return state

    def _text(self, text: str, state: int) -> int:
        for piece in re.findall(r"\s+|\S+", text):
            state = self._step(state, piece.strip() or _SPACE)
        return state

    def _join(self, ends: list[int]) -> int:
        joint = self._step(ends[0], "")
        for end in ends[1:]:
            self._arcs[end].append(("", joint))
        return joint

    def _step(self, state: int, label: str | tuple[str]) -> int:
        if len(self._arcs) == _MOST_STATES:
            raise InputError("the templates are too large; use fewer parts in (any;order)")
        self._arcs[state].append((label, len(self._arcs)))
        self._arcs.append([])
        return len(self._arcs) - 1
