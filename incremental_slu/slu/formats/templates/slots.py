"""Resolves a template's references to lists into a domain's slots and their phrases."""

import random
from collections.abc import Mapping
from itertools import islice
from typing import Any, NamedTuple

from hassil.expression import ListReference

from incremental_slu.errors import InputError
from incremental_slu.slu.examples import Dataset
from incremental_slu.slu.formats.home_assistant import HOME_SLOTS, TOPICS
from incremental_slu.slu.formats.templates.lists import Phrases, read_list, type_name
from incremental_slu.slu.formats.templates.syntax import as_list
from incremental_slu.slu.text.general import any_phrases
from incremental_slu.slu.text.normaliser import spoken_words
from incremental_slu.slu.text.small_words import ENGLISH
from incremental_slu.slu.text.typed import NAMES, slot_type
from incremental_slu.slu.variants import COMMAND, PRIVATE

_TYPE_SAMPLES, _WILDCARD_SAMPLES = 600, 2000
_BUILT_IN = {"lists": {name: {"type": name} for name in NAMES}}


class Filling(NamedTuple):
    """What a reference to a list can be filled with."""

    slot: str
    phrases: list[str]  # all that are listed, or a sample of a type or a wildcard
    listed: Phrases | None = None


class Slots:
    """Gathers the slots of a document into a dataset. A block's own rules and lists come first."""

    def __init__(
        self, document: Mapping[str, Any], language: str, rng: random.Random, dataset: Dataset
    ) -> None:
        self.block: Mapping[str, Any] = {}
        self._document, self._language, self._rng, self._dataset = document, language, rng, dataset
        self._fillings: dict[tuple[str, bool, int], Filling] = {}
        self._samples: dict[str, list[str]] = {}

    def rule(self, name: str) -> Any:
        if (found := self._look_up("expansion_rules", name)) is None:
            raise InputError(f"<{name}> is not defined in `expansion_rules`")
        return found

    def filling(self, reference: ListReference) -> Filling:
        name = reference.list_name
        if bounds := reference.get_inline_range():
            definition = {"range": dict(zip(("from", "to", "step"), bounds, strict=True))}
        elif (definition := self._look_up("lists", name)) is None:
            advice = "; for Home Assistant's, name a home file too" * (name in HOME_SLOTS)
            raise InputError(f"{{{name}}} is not defined in `lists`{advice}")
        key = reference.slot_name, reference.is_capture, hash(bounds) if bounds else id(definition)
        if key not in self._fillings:
            slot = PRIVATE * reference.is_capture + reference.slot_name
            self._fillings[key] = self._fill(slot, name, definition)
        return self._fillings[key]

    def _fill(self, slot: str, name: str, definition: Any) -> Filling:
        """A list that its slot's other lists contradict gets a slot of its own, `slot@list`."""
        dataset, own_slot = self._dataset, f"{slot}{PRIVATE}{name}"
        keys = definition if isinstance(definition, dict) else {}
        if keys.get("wildcard") or {"type", "digits"} & keys.keys():
            if self._language != ENGLISH:
                raise InputError(f"the slot {slot} needs a list: types and wildcards are English")
            usual = self._look_up("lists", slot) or keys
            is_listed = slot in dataset.values or "values" in usual or "range" in usual
            if keys.get("wildcard"):
                slot = own_slot if is_listed or slot in dataset.types else slot
                like = map(str, as_list(keys.get("like") or TOPICS.get(name)))
                if words := [word for text in like for word in spoken_words(text)]:
                    dataset.topics[slot] = [*dataset.topics.get(slot, ()), *words]
                return self._wildcard(slot)
            return self._typed(own_slot if is_listed else slot, type_name(name, keys))
        listed = read_list(name, definition, self._language, self.rule, dataset)
        known = dataset.values.get(slot, {})
        # Where Home Assistant is to match a sentence again, "half" must stand where it may.
        is_apart = dataset.variants and known and known.keys() != listed.values.keys()
        if (
            is_apart
            or slot in {*dataset.wildcards, *dataset.types}
            or any(known.get(phrase, value) != value for phrase, value in listed.values.items())
        ):
            slot = f"{own_slot}{len(self._fillings)}" if own_slot in dataset.values else own_slot
        if listed.values:
            dataset.values.setdefault(slot, {}).update(listed.values)
        return Filling(slot, list(listed.values), listed)

    def _typed(self, slot: str, name: str) -> Filling:
        self._dataset.set_type(slot, name)
        if name not in self._samples:
            self._samples[name] = [slot_type(name).sample(self._rng) for _ in range(_TYPE_SAMPLES)]
        return Filling(slot, self._samples[name])

    def _wildcard(self, slot: str) -> Filling:
        self._dataset.wildcards.add(slot)
        earlier = (e for e in self._dataset.examples if slot == COMMAND and len(e.spans) < 2)
        if commands := [" ".join(example.words) for example in earlier]:
            return Filling(slot, self._rng.choices(commands, k=_WILDCARD_SAMPLES))
        if "*" not in self._samples:
            self._samples["*"] = list(islice(any_phrases(self._rng), _WILDCARD_SAMPLES))
        return Filling(slot, self._samples["*"])

    def _look_up(self, section: str, name: str) -> Any:
        for scope in (self.block, self._document, _BUILT_IN):
            if name in (scope.get(section) or {}):
                return scope[section][name]
        return None
