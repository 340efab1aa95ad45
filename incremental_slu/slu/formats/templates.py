"""Home Assistant's sentence templates (hassil), sampled into examples with their slot spans."""

import random
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import cycle, groupby, islice
from pathlib import Path
from typing import Any, NoReturn

import hassil
from hassil import expression as syntax
from hassil.expression import Expression
from hassil.intents import RangeFractionType, RangeSlotList
from hassil.parse_expression import ParseExpressionError
from hassil.parser import ParseError
from hassil.util import merge_dict

from incremental_slu.errors import InputError
from incremental_slu.slu.examples import LONGEST_REQUEST, Dataset, Example, Fixed, SlotValue, Span
from incremental_slu.slu.formats.problems import Problems
from incremental_slu.slu.text.general import any_phrases
from incremental_slu.slu.text.normaliser import acronyms, spoken_words
from incremental_slu.slu.text.small_words import ENGLISH
from incremental_slu.slu.text.typed import MOST_DIGITS, NAMES, slot_type
from incremental_slu.slu.values import MOST_PHRASES, spoken_list

_SAMPLES = 4000  # shared among the intents
_FEWEST_SAMPLES_AN_INTENT = 200
_FEWEST_SAMPLES_A_TEMPLATE = 20
_ENUMERATED = 20_000  # wordings of an intent; of more, the rest are known only if sampled
_DEEPEST_RULES = 30
_MOST_PIECES = 5000
_TYPE_SAMPLES = 600
_WILDCARD, _WILDCARD_SAMPLES = "*", 2000
_BUILT_IN = {"lists": {name: {"type": name} for name in NAMES}}
_UNUSED_KEYS = ("requires_context", "excludes_context")


def read_templates(
    documents: Mapping[Path, dict[str, Any]], seed: int, language: str, problems: Problems
) -> Dataset:
    """Samples examples from hassil template files.

    The files are merged, as hassil merges them, so one may use the lists of another.
    """
    document: dict[str, Any] = {}
    for own in documents.values():
        merge_dict(document, own)
    source = ", ".join(map(str, documents))
    if not isinstance(intents := document.get("intents"), dict) or not intents:
        problems.add(f"{source}: there is no section `intents`, or none of them can be used")
        return Dataset()
    sampler = _Sampler(document, language, random.Random(seed), problems)
    for name, intent in intents.items():
        where = getattr(name, "where", source)
        with problems.caught(f"{where}, intent {name}"):
            try:
                sampler.add_intent(str(name), intent["data"], _SAMPLES // len(intents), where)
            except KeyError, TypeError, AttributeError:
                raise InputError("expected `data`, a list whose items have `sentences`") from None
    skipped = (spoken_words(str(text), language) for text in _as_list(document.get("skip_words")))
    sampler.dataset.skip_words = list(map(" ".join, skipped))
    return sampler.dataset


def expand(
    node: syntax.Expression,
    rng: random.Random | _Odometer,
    rule: Callable[[str], Any],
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
            if depth > _DEEPEST_RULES:
                raise InputError(f"the rule <{node.rule_name}> refers to itself")
            yield from expand(parse_template(rule(node.rule_name)), rng, rule, depth + 1)
        case syntax.ListReference():
            yield node


class _Odometer:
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


class _Sampler:
    def __init__(
        self, document: Mapping[str, Any], language: str, rng: random.Random, problems: Problems
    ) -> None:
        self.dataset, self._problems = Dataset(), problems
        self._document, self._language, self._rng = document, language, rng
        self._block: Mapping[str, Any] = {}  # its own rules and lists hide the document's
        self._phrases: dict[tuple[str, int], list[str]] = {}
        self._samples: dict[str, list[str]] = {}
        self._used: set[object] = set()

    def add_intent(self, name: str, blocks: list[dict[str, Any]], samples: int, where: str) -> None:
        templates = [(b, text) for b in blocks for text in _as_list(b["sentences"])]
        if not templates:
            raise InputError("it has no sentences")
        fewest = max(_FEWEST_SAMPLES_AN_INTENT, _FEWEST_SAMPLES_A_TEMPLATE * len(templates))
        sound = []
        for self._block, text in templates:
            with self._problems.caught(f"{getattr(text, 'where', where)}, intent {name}"):
                wordings = self._enumerate(name, text, max(_ENUMERATED // len(templates), fewest))
                self.dataset.enumerated += (example for example in wordings if example.words)
                sound.append((self._block, text))
        if len(sound) < len(templates):
            return
        drawn = []
        for self._block, text in islice(cycle(templates), max(samples, fewest)):
            drawn.append(self._example(name, text))
        if not (examples := [example for example in drawn if example.words]):
            raise InputError("its sentences have no words")
        self.dataset.examples += examples
        for key in _UNUSED_KEYS:
            if any(key in block for block in blocks):
                self.dataset.notes.append(f"intent {name}: ignored `{key}`")

    def _enumerate(self, intent: str, template: object, most: int) -> Iterator[Example]:
        """Yields each wording of a template once, with any one value in each slot."""
        odometer = _Odometer()
        for _ in range(most):
            yield self._example(intent, template, odometer)
            if not odometer.advance():
                return

    def _example(self, intent: str, template: object, odometer: _Odometer | None = None) -> Example:
        self._intent, self._odometer = intent, odometer
        words: list[str] = []
        spans = []
        pieces = list(islice(self._expand(template), _MOST_PIECES))
        # Neighbouring text is joined before it is split, since "light[s]" is one word.
        for is_text, run in groupby(pieces, key=lambda piece: isinstance(piece, str)):
            for piece in ["".join(map(str, run))] if is_text else run:
                slot, text = ("", piece) if isinstance(piece, str) else piece
                if words and text.startswith(("'s ", "\u2019s ")):
                    words[-1], text = words[-1] + "'s", text[2:]
                start = len(words)
                self.dataset.acronyms |= acronyms([text])
                words += spoken_words(text, self._language)
                if slot:
                    spans.append(Span(slot, start, len(words)))
        if len(words) > LONGEST_REQUEST or len(pieces) == _MOST_PIECES:
            raise InputError(
                f"{str(template)[:60]!r} gives requests of over {LONGEST_REQUEST} words"
            )
        free = sum(s.end - s.start for s in spans if s.name in self.dataset.wildcards)
        if free and free == len(words):
            raise InputError(f"{str(template)[:60]!r} can be a wildcard alone, as all speech is")
        return Example(intent, tuple(words), tuple(spans), self._language, self._fixed(), True)

    def _fixed(self) -> Fixed:
        slots = self._block.get("slots") or {}
        if not isinstance(slots, dict) or not all(isinstance(v, SlotValue) for v in slots.values()):
            raise InputError("`slots` must give each slot one value: text, a number, true or false")
        return tuple((str(name), value) for name, value in slots.items())

    def _expand(self, template: object) -> Iterator[str | tuple[str, str]]:
        """Yields one reading of a template: pieces of text, and (slot, phrase) pairs."""

        def rule(name: str) -> Any:
            return self._look_up("expansion_rules", name, f"<{name}>")

        for piece in expand(parse_template(template), self._odometer or self._rng, rule):
            if isinstance(piece, str):
                yield piece
            else:
                phrases = self._list(piece)
                yield piece.prefix or ""
                yield piece.slot_name, phrases[0] if self._odometer else self._rng.choice(phrases)
                yield piece.suffix or ""

    def _list(self, reference: syntax.ListReference) -> list[str]:
        name = reference.list_name
        if bounds := reference.get_inline_range():
            definition = {"range": dict(zip(("from", "to", "step"), bounds, strict=True))}
            key = reference.slot_name, hash(bounds)
        else:
            definition = self._look_up("lists", name, f"{{{name}}}")
            key = reference.slot_name, id(definition)
            if isinstance(definition, dict) and definition.get("wildcard"):
                return self._wildcard(reference.slot_name)
            if isinstance(definition, dict) and {"type", "digits"} & definition.keys():
                return self._typed(reference.slot_name, _type_name(name, definition))
        if key not in self._phrases:
            values = _list_phrases(name, definition, self._language, self.dataset)
            known = self.dataset.values.setdefault(slot := reference.slot_name, {})
            if odd := [
                phrase for phrase in values if known.get(phrase, values[phrase]) != values[phrase]
            ]:
                raise InputError(f"two lists give {odd[0]!r} different values in the slot {slot}")
            known.update(values)
            self._phrases[key] = list(values)
        if (use := (self._intent, self._fixed(), key)) not in self._used:
            self._used.add(use)
            declared = self.dataset.declared.setdefault(use[:2], {})
            declared.setdefault(reference.slot_name, set()).update(self._phrases[key])
        return self._phrases[key]

    def _typed(self, slot: str, name: str) -> list[str]:
        """Returns a sample of a type's phrases."""
        if self._language != ENGLISH:
            raise InputError(f"the slot {slot} is typed, and types are English; give it a list")
        self.dataset.set_type(slot, name)
        if name not in self._samples:
            self._samples[name] = [slot_type(name).sample(self._rng) for _ in range(_TYPE_SAMPLES)]
        return self._samples[name]

    def _wildcard(self, slot: str) -> list[str]:
        if self._language != ENGLISH:
            raise InputError(f"the slot {slot} is a wildcard, and free text is English")
        self.dataset.wildcards.add(slot)
        if _WILDCARD not in self._samples:
            self._samples[_WILDCARD] = list(islice(any_phrases(self._rng), _WILDCARD_SAMPLES))
        return self._samples[_WILDCARD]

    def _look_up(self, section: str, name: str, as_written: str) -> Any:
        for scope in (self._block, self._document, _BUILT_IN):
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


def _type_name(name: str, definition: dict[str, Any]) -> str:
    if "digits" not in definition:
        if definition["type"] not in NAMES:
            raise InputError(f"list {name}: `type` is one of {', '.join(NAMES)}")
        return str(definition["type"])
    if (length := str(definition["digits"])) not in map(str, range(1, MOST_DIGITS + 1)):
        raise InputError(f"list {name}: `digits` is a whole number from 1 to {MOST_DIGITS}")
    return length


def _list_phrases(
    name: str, definition: Any, language: str, dataset: Dataset
) -> dict[str, SlotValue]:
    try:
        if "range" in definition:
            readings = _range_readings(definition["range"])
        elif "values" in definition:
            readings = _value_readings(definition["values"])
        else:
            raise InputError("it needs `values`, a `range`, `digits` or `wildcard: true`")
        given = list(islice(readings, MOST_PHRASES + 1))
        phrases = spoken_list(given, language)
    except KeyError as error:
        raise InputError(f"list {name}: `{error.args[0]}` is missing") from None
    except (ValueError, TypeError, AssertionError, hassil.errors.HassilError) as error:
        raise InputError(f"list {name}: {error}") from None
    if not phrases:
        raise InputError(f"list {name}: it has no values")
    if "values" in definition:
        dataset.acronyms |= acronyms(text for text, _ in given)
        for text, value in given:
            if (heard := phrases.get(" ".join(spoken_words(text, language)), value)) != value:
                dataset.notes.append(f"list {name}: {text!r} reads as {heard!r} does, which wins")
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
            for text in _wordings(said):
                yield text, " ".join(text.split()) if meant is None else meant
        elif said is not None:
            yield str(said), said if meant is None else meant


def _wordings(value: str) -> Iterator[str]:
    """Yields each wording of a list value, one at a time: there may be too many to hold."""

    def refuse(_: object) -> NoReturn:
        raise InputError(f"the value {value[:60]!r} may not refer to a rule or a list")

    odometer, more = _Odometer(), True
    while more:
        pieces = expand(parse_template(value), odometer, refuse)
        yield "".join(piece if isinstance(piece, str) else refuse(piece) for piece in pieces)
        more = odometer.advance()


def _range_readings(options: Any) -> Iterator[tuple[str, SlotValue]]:
    fractions = RangeFractionType(options["fractions"]) if "fractions" in options else None
    given = options["from"], options["to"], options.get("step", 1)
    if any(float(bound) % 1 for bound in given):
        raise InputError("`from`, `to` and `step` are whole numbers; `fractions` gives the rest")
    first, last, step = map(int, given)
    for number in RangeSlotList(None, first, last, step, fraction_type=fractions).get_numbers():
        yield f"{number:.15g}", (value := round(number * options.get("multiplier", 1), 9))
        if first < 0 < number:  # or "plus three" would be heard as "minus three"
            yield f"+{number:.15g}", value


def _count(bracket: str, text: str) -> int:
    return len(re.findall(rf"(?<!\\){re.escape(bracket)}", text))
