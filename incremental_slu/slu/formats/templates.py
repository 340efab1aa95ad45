"""Home Assistant's sentence templates (hassil), sampled into examples with their slot spans."""

import random
import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import cycle, groupby, islice
from pathlib import Path
from typing import Any

import hassil
import yaml
from hassil import expression as syntax
from hassil.expression import Expression
from hassil.intents import RangeFractionType, RangeSlotList
from hassil.parse_expression import ParseExpressionError
from hassil.parser import ParseError
from hassil.sample import sample_expression
from hassil.util import merge_dict

from incremental_slu.errors import InputError
from incremental_slu.slu.examples import LONGEST_REQUEST, Dataset, Example, Fixed, SlotValue, Span
from incremental_slu.slu.formats.yaml_files import construct
from incremental_slu.slu.text.normaliser import spoken_words
from incremental_slu.slu.values import spoken_list

_SAMPLES = 4000  # shared among the intents
_FEWEST_SAMPLES_AN_INTENT = 200
_FEWEST_SAMPLES_A_TEMPLATE = 20
_DEEPEST_RULES = 30
_MOST_PIECES = 5000
_UNUSED_KEYS = ("requires_context", "excludes_context")


def read_templates(trees: Mapping[Path, yaml.Node], seed: int, language: str) -> Dataset:
    """Samples examples from hassil template files.

    The files are merged, as hassil merges them, so one may use the lists of another.
    """
    document: dict[str, Any] = {}
    for path, tree in trees.items():
        merge_dict(document, {str(k).lower(): v for k, v in construct(path, tree).items()})
    source = ", ".join(map(str, trees))
    if not isinstance(intents := document.get("intents"), dict) or not intents:
        raise InputError(f"{source}: hassil templates need a section `intents`")
    sampler = _Sampler(document, language, random.Random(seed))
    for name, intent in intents.items():
        try:
            sampler.add_intent(str(name), intent["data"], _SAMPLES // len(intents))
        except InputError as error:
            raise InputError(f"{source}, intent {name}: {error}") from None
        except KeyError, TypeError, AttributeError:
            raise InputError(
                f"{source}, intent {name}: expected `data`, a list whose items have `sentences`"
            ) from None
    skipped = (spoken_words(str(text), language) for text in _as_list(document.get("skip_words")))
    sampler.dataset.skip_words = list(map(" ".join, skipped))
    return sampler.dataset


class _Sampler:
    def __init__(self, document: Mapping[str, Any], language: str, rng: random.Random) -> None:
        self.dataset = Dataset()
        self._document, self._language, self._rng = document, language, rng
        self._block: Mapping[str, Any] = {}  # its own rules and lists hide the document's
        self._phrases: dict[tuple[str, int], list[str]] = {}

    def add_intent(self, name: str, blocks: list[dict[str, Any]], samples: int) -> None:
        templates = [(b, text) for b in blocks for text in _as_list(b["sentences"])]
        if not templates:
            raise InputError("it has no sentences")
        fewest = max(_FEWEST_SAMPLES_AN_INTENT, _FEWEST_SAMPLES_A_TEMPLATE * len(templates))
        drawn = []
        for self._block, text in islice(cycle(templates), max(samples, fewest)):
            drawn.append(self._example(name, text))
        if not (examples := [example for example in drawn if example.words]):
            raise InputError("its sentences have no words")
        self.dataset.examples += examples
        for key in _UNUSED_KEYS:
            if any(key in block for block in blocks):
                self.dataset.notes.append(f"intent {name}: ignored `{key}`")

    def _example(self, intent: str, template: object) -> Example:
        words: list[str] = []
        spans = []
        pieces = list(islice(self._expand(parse_template(template), 0), _MOST_PIECES))
        # Neighbouring text is joined before it is split, since "light[s]" is one word.
        for is_text, run in groupby(pieces, key=lambda piece: isinstance(piece, str)):
            for piece in ["".join(map(str, run))] if is_text else run:
                slot, text = ("", piece) if isinstance(piece, str) else piece
                if words and text.startswith(("'s ", "\u2019s ")):
                    words[-1], text = words[-1] + "'s", text[2:]
                start = len(words)
                words += spoken_words(text, self._language)
                if slot:
                    spans.append(Span(slot, start, len(words)))
        if len(words) > LONGEST_REQUEST or len(pieces) == _MOST_PIECES:
            raise InputError(
                f"{str(template)[:60]!r} gives requests of over {LONGEST_REQUEST} words"
            )
        return Example(intent, tuple(words), tuple(spans), self._language, self._fixed())

    def _fixed(self) -> Fixed:
        slots = self._block.get("slots") or {}
        if not isinstance(slots, dict) or not all(isinstance(v, SlotValue) for v in slots.values()):
            raise InputError("`slots` must give each slot one value: text, a number, true or false")
        return tuple((str(name), value) for name, value in slots.items())

    def _expand(self, node: syntax.Expression, depth: int) -> Iterator[str | tuple[str, str]]:
        """One random reading of `node`: pieces of text, and (slot, phrase) pairs."""
        match node:
            case syntax.TextChunk():
                yield node.original_text
            case syntax.Alternative():
                yield from self._expand(self._rng.choice(node.items), depth)
            case syntax.Permutation():
                for item in self._rng.sample(node.items, len(node.items)):
                    yield from self._expand(item, depth)
            case syntax.Group():
                for item in node.items:
                    yield from self._expand(item, depth)
            case syntax.RuleReference():
                if depth > _DEEPEST_RULES:
                    raise InputError(f"the rule <{node.rule_name}> refers to itself")
                body = self._look_up("expansion_rules", node.rule_name, f"<{node.rule_name}>")
                yield from self._expand(parse_template(body), depth + 1)
            case syntax.ListReference():
                yield node.prefix or ""
                yield node.slot_name, self._rng.choice(self._list(node))
                yield node.suffix or ""

    def _list(self, reference: syntax.ListReference) -> list[str]:
        name = reference.list_name
        if bounds := reference.get_inline_range():
            definition = {"range": dict(zip(("from", "to", "step"), bounds, strict=True))}
            key = reference.slot_name, hash(bounds)
        else:
            definition = self._look_up("lists", name, f"{{{name}}}")
            key = reference.slot_name, id(definition)
        if key not in self._phrases:
            values = list_phrases(name, definition, self._language)
            known = self.dataset.values.setdefault(slot := reference.slot_name, {})
            if odd := [
                phrase for phrase in values if known.get(phrase, values[phrase]) != values[phrase]
            ]:
                raise InputError(f"two lists give {odd[0]!r} different values in the slot {slot}")
            known.update(values)
            self._phrases[key] = list(values)
        return self._phrases[key]

    def _look_up(self, section: str, name: str, as_written: str) -> Any:
        for scope in (self._block, self._document):
            if name in (scope.get(section) or {}):
                return scope[section][name]
        raise InputError(f"{as_written} is not defined in `{section}`")


def _as_list(sentences: Any) -> list[Any]:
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


def list_phrases(name: str, definition: Any, language: str) -> dict[str, SlotValue]:
    try:
        if "range" in definition:
            readings = _range_readings(definition["range"])
        elif "values" in definition:
            readings = _value_readings(definition["values"])
        else:
            raise InputError("it needs `values` or a `range` (wildcards are not supported)")
        phrases = spoken_list(readings, language)
    except KeyError as error:
        raise InputError(f"list {name}: `{error.args[0]}` is missing") from None
    except (ValueError, TypeError, AssertionError, hassil.errors.HassilError) as error:
        raise InputError(f"list {name}: {error}") from None
    if not phrases:
        raise InputError(f"list {name}: it has no values")
    return phrases


def _value_readings(values: Any) -> Iterator[tuple[str, SlotValue]]:
    if not isinstance(values, list):
        raise InputError("`values` must be a list")
    for item in values:
        said, meant = (item["in"], item.get("out")) if isinstance(item, dict) else (item, None)
        if not isinstance(meant, SlotValue | None):
            raise InputError(f"the `out` of {said!r} must be text, a number, true or false")
        if isinstance(said, list | dict):
            raise InputError(f'YAML read a value as {said}; write it as "(one|other)", in quotes')
        if isinstance(said, str) and hassil.is_template(said):
            for text in sample_expression(parse_template(said)):
                yield text, " ".join(text.split()) if meant is None else meant
        elif said is not None:
            yield str(said), said if meant is None else meant


def _range_readings(options: Any) -> Iterator[tuple[str, SlotValue]]:
    fractions = RangeFractionType(options["fractions"]) if "fractions" in options else None
    given = options["from"], options["to"], options.get("step", 1)
    if any(float(bound) % 1 for bound in given):
        raise InputError("`from`, `to` and `step` are whole numbers; `fractions` gives the rest")
    first, last, step = map(int, given)
    for number in RangeSlotList(None, first, last, step, fraction_type=fractions).get_numbers():
        yield f"{number:.15g}", round(number * options.get("multiplier", 1), 9)


def _count(bracket: str, text: str) -> int:
    return len(re.findall(rf"(?<!\\){re.escape(bracket)}", text))
