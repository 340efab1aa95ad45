"""Home Assistant's sentence templates (hassil), sampled into examples with their slot spans."""

import random
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import cycle, groupby, islice
from pathlib import Path
from typing import Any

from hassil.expression import ListReference
from hassil.util import merge_dict

from incremental_slu.constants import class_token
from incremental_slu.errors import InputError
from incremental_slu.slu.examples import LONGEST_REQUEST, Dataset, Example, Fixed, SlotValue, Span
from incremental_slu.slu.formats.problems import Problems
from incremental_slu.slu.formats.templates.automaton import TemplateAutomaton
from incremental_slu.slu.formats.templates.slots import Filling, Slots
from incremental_slu.slu.formats.templates.syntax import (
    Odometer,
    as_list,
    expand,
    parse_template,
    references,
)
from incremental_slu.slu.text.normaliser import acronyms, spoken_words
from incremental_slu.slu.variants import COMMAND, VARIANT, Variant

_SAMPLES = 4000  # shared among the intents
_FEWEST_SAMPLES_AN_INTENT = 200
_FEWEST_SAMPLES_A_TEMPLATE = 20
_ENUMERATED = 40_000  # wordings, shared among the templates; those with more go into an automaton
_MOST_PIECES = 5000
_CONTEXTS = "requires_context", "excludes_context"


def read_templates(
    documents: Mapping[Path, dict[str, Any]], seed: int, language: str, problems: Problems
) -> Dataset:
    """Samples examples from hassil template files.

    The files are merged, as hassil merges them, so one may use the lists of another.
    """
    document: dict[str, Any] = {}
    for own in documents.values():
        merge_dict(document, own)
    source = ", ".join(map(str, list(documents)[:3]))
    if not isinstance(intents := document.get("intents"), dict) or not intents:
        problems.add(f"{source}: there is no section `intents`, or none of them can be used")
        return Dataset()
    sampler = _Sampler(document, language, random.Random(seed), problems)
    # A command inside a request is sampled from the other intents' examples.
    for name in sorted(intents, key=lambda name: COMMAND in str(intents[name])):
        where = getattr(name, "where", source)
        with problems.caught(f"{where}, intent {name}"):
            try:
                blocks = intents[name]["data"]
                sampler.add_intent(str(name), blocks, _SAMPLES // len(intents), where)
            except KeyError, TypeError, AttributeError:
                raise InputError("expected `data`, a list whose items have `sentences`") from None
    skipped = (spoken_words(str(text), language) for text in as_list(document.get("skip_words")))
    sampler.dataset.skip_words = list(map(" ".join, skipped))
    sampler.dataset.automaton = sampler.automaton.compile()
    return sampler.dataset


@dataclass(frozen=True)
class _Block:
    """Templates that mean the same, and the phrases that its contexts leave of each list."""

    source: Mapping[str, Any]
    meaning: Example  # with no words
    allowed: dict[int, list[str]] = field(default_factory=dict)  # by the filling's identity


class _Sampler:
    def __init__(
        self, document: Mapping[str, Any], language: str, rng: random.Random, problems: Problems
    ) -> None:
        self.dataset, self._problems = Dataset(), problems
        self.automaton = TemplateAutomaton[Example](language)
        self._language, self._rng = language, rng
        self._slots = Slots(document, language, rng, self.dataset)
        self._responses = (document.get("responses") or {}).get("intents") or {}
        intents = [own for own in document["intents"].values() if isinstance(own, dict)]
        blocks = [b for own in intents for b in as_list(own.get("data")) if isinstance(b, dict)]
        self._has_variants = bool(self._responses) or any(k in b for b in blocks for k in _CONTEXTS)
        templates = sum(len(as_list(block.get("sentences"))) for block in blocks)
        self._most_wordings = max(_ENUMERATED // max(templates, 1), _FEWEST_SAMPLES_A_TEMPLATE)

    def add_intent(self, name: str, data: list[dict[str, Any]], samples: int, where: str) -> None:
        if not any(as_list(source["sentences"]) for source in data):
            raise InputError("it has no sentences")
        usable, faults = [], len(self._problems)
        for source in data:
            block, self._slots.block = None, source
            for text in as_list(source["sentences"]):
                with self._problems.caught(f"{getattr(text, 'where', where)}, intent {name}"):
                    block = block or self._block(name, source)
                    if self._admit(block, text):
                        usable.append((block, text))
        if len(self._problems) > faults or not usable:
            return
        count = max(samples, _FEWEST_SAMPLES_AN_INTENT, _FEWEST_SAMPLES_A_TEMPLATE * len(usable))
        drawn = [self._example(block, text) for block, text in islice(cycle(usable), count)]
        if not (examples := [example for example in drawn if example.words]):
            raise InputError("its sentences have no words")
        self.dataset.examples += examples

    def _block(self, intent: str, source: Mapping[str, Any]) -> _Block:
        fixed = _fixed(source)
        if self._has_variants:
            key, responses = str(len(self.dataset.variants)), self._responses.get(intent) or {}
            response = str(responses.get(source.get("response") or "default") or "")
            requires, excludes = (source.get(name) or {} for name in _CONTEXTS)
            self.dataset.variants[key] = Variant.of(requires, excludes, dict(fixed), response)
            fixed += ((VARIANT, key),)
        return _Block(source, Example(intent, (), (), self._language, fixed, True))

    def _admit(self, block: _Block, template: object) -> bool:
        """Adds all of a template's wordings, unless one of its lists has nothing for it."""
        found = references(parse_template(template), self._slots.rule)
        fillings = [self._slots.filling(reference) for reference in found]
        if not all(self._allowed(block, filling) for filling in fillings):
            return False
        declared = self.dataset.declared.setdefault((block.meaning.intent, block.meaning.fixed), {})
        for filling in (filling for filling in fillings if filling.listed):
            declared.setdefault(filling.slot, set()).update(self._allowed(block, filling))
        odometer, wordings = Odometer(), list[Example]()
        while len(wordings) < self._most_wordings:
            wordings.append(self._example(block, template, odometer))
            if not odometer.advance():
                self.dataset.enumerated += (example for example in wordings if example.words)
                return True

        def token(reference: ListReference) -> str:
            return class_token(self._slots.filling(reference).slot)

        self.automaton.add(template, block.meaning, self._slots.rule, token)
        return True

    def _allowed(self, block: _Block, filling: Filling) -> list[str]:
        """Returns the phrases whose contexts meet the block's conditions."""
        key = str(dict(block.meaning.fixed).get(VARIANT))
        if not (filling.listed and filling.listed.contexts and key in self.dataset.variants):
            return filling.phrases
        if id(filling) not in block.allowed:
            variant = self.dataset.variants[key].bound_to(filling.slot, filling.listed.contexts)
            self.dataset.variants[key] = variant
            block.allowed[id(filling)] = variant.allowed(filling.listed.contexts)
        return block.allowed[id(filling)]

    def _example(
        self, block: _Block, template: object, odometer: Odometer | None = None
    ) -> Example:
        words: list[str] = []
        spans = []
        pieces = list(islice(self._expand(block, template, odometer), _MOST_PIECES))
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
        return replace(block.meaning, words=tuple(words), spans=tuple(spans))

    def _expand(
        self, block: _Block, template: object, odometer: Odometer | None
    ) -> Iterator[str | tuple[str, str]]:
        """Yields one reading of a template: pieces of text, and (slot, phrase) pairs."""
        self._slots.block = block.source
        for piece in expand(parse_template(template), odometer or self._rng, self._slots.rule):
            if isinstance(piece, str):
                yield piece
            else:
                phrases = self._allowed(block, filling := self._slots.filling(piece))
                yield piece.prefix or ""
                yield filling.slot, phrases[0] if odometer else self._rng.choice(phrases)
                yield piece.suffix or ""


def _fixed(block: Mapping[str, Any]) -> Fixed:
    slots = block.get("slots") or {}
    if not isinstance(slots, dict) or not all(
        isinstance(one, SlotValue)
        for v in slots.values()
        for one in (v if isinstance(v, list) else [v])
    ):
        raise InputError(
            "`slots` must give each slot text, a number, true or false, or a list of those"
        )
    return tuple((str(name), tuple(v) if isinstance(v, list) else v) for name, v in slots.items())
