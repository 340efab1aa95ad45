"""Weighted grammar rules with semantic actions. One rule is parsed, sampled and compiled.

A choice of weight 0 is only ever typed ("1h30"): it is parsed, but neither sampled nor heard.
"""

import random
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from incremental_slu.acceptor import Acceptor

type Rule = Phrase | Choice | Series


@dataclass(frozen=True, eq=False)
class Phrase:
    """Some words, or none, and their value."""

    words: tuple[str, ...]
    value: Any


@dataclass(frozen=True, eq=False)
class Choice:
    """Alternatives, with their weights. Of two parses, that of the earlier one comes first."""

    weights: dict[Rule, float]


@dataclass(frozen=True, eq=False)
class Series:
    """Rules in a row. `action` makes a value of theirs, or gives None if they make none."""

    parts: tuple[Rule, ...]
    action: Callable[..., Any]


def say(phrases: str, value: Any = None) -> Rule:
    """Returns the rule of phrases parted by `|`. With no value, actions are not told of it."""
    return Choice({Phrase(tuple(phrase.split()), value): 1 for phrase in phrases.split("|")})


def table(values: Mapping[str, Any]) -> Rule:
    return Choice({say(phrases, value): 1 for phrases, value in values.items()})


def series(*parts: Rule | str, to: Callable[..., Any] = lambda value: value) -> Rule:
    return Series(tuple(say(part) if isinstance(part, str) else part for part in parts), to)


def maybe(rule: Rule | str, chance: float, otherwise: Any = None) -> Rule:
    own = say(rule) if isinstance(rule, str) else rule
    return Choice({own: chance, Phrase((), otherwise): 1 - chance})


def parse(rule: Rule, words: tuple[str, ...]) -> list[Any]:
    """Returns the values that the rule gives to all of the words."""

    @cache
    def matches(rule: Rule, start: int) -> list[tuple[int, Any]]:
        match rule:
            case Phrase(own, value):
                end = start + len(own)
                return [(end, value)] if words[start:end] == own else []
            case Choice(weights):
                return [found for option in weights for found in matches(option, start)]
            case Series(parts, action):
                partial: list[tuple[int, list[Any]]] = [(start, [])]
                for part in parts:
                    partial = [
                        (end, values if value is None else [*values, value])
                        for place, values in partial
                        for end, value in matches(part, place)
                    ]
                made = dict.fromkeys((end, action(*values)) for end, values in partial)
                return [(end, value) for end, value in made if value is not None]

    return [value for end, value in matches(rule, 0) if end == len(words)]


def sample(rule: Rule, rng: random.Random) -> Iterator[str]:
    match rule:
        case Phrase(words, _):
            yield from words
        case Choice(weights):
            yield from sample(rng.choices(list(weights), list(weights.values()))[0], rng)
        case Series(parts, _):
            for part in parts:
                yield from sample(part, rng)


def compile_rule(rule: Rule, *, spoken: bool) -> Acceptor:
    """Returns the acceptor of the rule's phrases, those that make no value among them.

    A state is the words of a phrase that are still to come, and the rules after that phrase. The
    acceptor's are sets of those, each with the weights that it first had: exact weights would make
    a search graph many times larger.
    """
    type State = tuple[str | Rule, ...]

    @cache
    def onward(state: State) -> dict[tuple[str, State], float]:
        """Returns the weight of each next word and state. The empty word is the end."""
        match state:
            case ():
                return {("", ()): 1.0}
            case (str(word), *rest):
                return {(word, tuple(rest)): 1.0}
            case (Phrase(words, _), *rest):
                return onward((*words, *rest))
            case (Series(parts, _), *rest):
                return onward((*parts, *rest))
        first, *rest = state
        assert isinstance(first, Choice)
        weights = {own: w if spoken else 1 for own, w in first.weights.items() if w or not spoken}
        found: dict[tuple[str, State], float] = defaultdict(float)
        for option, weight in weights.items():
            for step, chance in onward((option, *rest)).items():
                found[step] += chance * weight / sum(weights.values())
        return found

    subsets: list[dict[State, float]] = [{(rule,): 1.0}]
    numbers, acceptor = {frozenset(subsets[0]): 0}, Acceptor([], [])
    for subset in subsets:
        reached: dict[str, dict[State, float]] = defaultdict(lambda: defaultdict(float))
        for state, share in subset.items():
            for (word, target), chance in onward(state).items():
                reached[word][target] += share * chance
        acceptor.finals.append(sum(reached.pop("", {}).values()))
        acceptor.arcs.append(arcs := {})
        for word, targets in reached.items():
            total = sum(targets.values())
            if (number := numbers.setdefault(frozenset(targets), len(subsets))) == len(subsets):
                subsets.append({state: weight / total for state, weight in targets.items()})
            arcs[word] = number, total
    return acceptor


def repeated(rule: Rule, chances: Sequence[float]) -> Rule:
    """Returns the rule's strings joined. `chances` are those of a second, a third and so on."""
    rest = maybe(repeated(rule, chances[1:]), chances[0], "") if chances else say("", "")
    return series(rule, rest, to=str.__add__)
