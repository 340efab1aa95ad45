"""What a domain's templates and examples say, over all intents, and its exact matches."""

import json
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, islice
from pathlib import Path
from typing import Any

from rapidfuzz.distance import Indel

from incremental_slu.constants import class_token
from incremental_slu.errors import InputError
from incremental_slu.slu.examples import LONGEST_VALUE, Dataset, Span, kind_of
from incremental_slu.slu.labels import Labels
from incremental_slu.slu.text.typed import LONGEST_PHRASE
from incremental_slu.slu.variants import VARIANT, Contexts, Variant
from incremental_slu.slu.verification.patterns import (
    IntentWording,
    Words,
    delexicalise,
    intent_wording,
)
from incremental_slu.slu.verification.value_lists import ValueList

Parse = tuple[int, tuple[Span, ...]]  # an intent's number, and its slots

WORDING = "wording.json"
_LARGE_SET = 1000  # examples
_FREE_FORM = 4.0  # nats of tolerance
_MOST_PARSES, _MOST_WALKS = 32, 500
_SHOWN = 40  # phrases of a type
_MATCHED = None  # the key in a trie node of the intents whose pattern ends there


@dataclass(frozen=True)
class Wording:
    """Intents are numbered as in `Labels`. The patterns of intent 0 are out-of-scope sentences."""

    intents: list[IntentWording]
    tolerances: list[float] = field(default_factory=list)  # see `with_tolerances`
    exact: bool = True  # whether the patterns are the domain's own, and not a reconstruction
    # Templates with too many wordings for patterns: see `TemplateAutomaton`.
    automaton: list[tuple[dict[str, int], list[int]]] = field(default_factory=list)
    skip_words: list[str] = field(default_factory=list)  # phrases around an exact match

    @classmethod
    def of(cls, dataset: Dataset, labels: Labels, numeric: Sequence[str]) -> Wording:
        examples = defaultdict(list)
        for example in (*dataset.enumerated, *dataset.examples):
            examples[labels.number_of(example)].append(example.spoken())
        known = {
            slot: ValueList(frozenset(phrases), False, slot in numeric, labels.language)
            for slot, phrases in dataset.slot_phrases().items()
        }
        for slot in dataset.types.keys() & known.keys():
            some = frozenset(sorted(known[slot].phrases, key=lambda p: (len(p), p))[:_SHOWN])
            known[slot] = ValueList(some, True, False, labels.language, dataset.types[slot])
        for slot in dataset.wildcards:
            known[slot] = ValueList(frozenset(), False, False, labels.language, wildcard=True)
        is_large = sum(not example.templated for example in dataset.examples) > _LARGE_SET
        intents = []
        for number in range(len(labels.intents)):
            own = examples[number]
            declared = dataset.declared.get((own[0].intent, own[0].fixed), {}) if own else {}
            slots = {span.name: known[span.name] for example in own for span in example.spans}
            marked = {(s.name, e.phrase(s)) for e in own if not e.templated for s in e.spans}
            for slot in declared.keys() & slots.keys():
                phrases = declared[slot].union(text for name, text in marked if name == slot)
                slots[slot] = replace(known[slot], phrases=frozenset(phrases), closed=True)
            variant = dataset.variants.get(str(labels.fixed[number].get(VARIANT)))
            intents.append(replace(intent_wording(own, slots, is_large=is_large), variant=variant))
        automaton = [(arcs, list(map(labels.number_of, own))) for arcs, own in dataset.automaton]
        return cls(intents, automaton=automaton, skip_words=dataset.skip_words)

    @classmethod
    def read(cls, folder: Path, language: str) -> Wording:
        stored = json.loads((folder / WORDING).read_text("utf-8"))
        lists = [
            ValueList(
                frozenset(own["phrases"]),
                own["closed"],
                own["numeric"],
                language,
                own.get("type"),
                own.get("wildcard", False),
            )
            for own in stored["lists"]
        ]

        def intent(own: dict[str, Any]) -> IntentWording:
            slots = {slot: lists[number] for slot, number in own["slots"].items()}
            patterns = list(map(tuple, own["patterns"]))
            variant = Variant(**own["variant"]) if own.get("variant") else None
            return IntentWording(
                patterns, slots, own["required"], own["repeated"], own["templated"], variant
            )

        rest = {name: stored.get(name, []) for name in ("tolerances", "automaton", "skip_words")}
        return cls(list(map(intent, stored["intents"])), **rest)

    def write(self, folder: Path) -> None:
        numbers = {own: number for number, own in enumerate(self._lists)}
        stored = {
            "lists": [
                {"phrases": sorted(own.phrases), "closed": own.closed, "numeric": own.numeric}
                | ({"type": own.type_name} if own.type_name else {})
                | ({"wildcard": True} if own.wildcard else {})
                for own in numbers
            ],
            "intents": [
                {name: getattr(own, name) for name in own.__dataclass_fields__}
                | {"slots": {slot: numbers[values] for slot, values in own.slots.items()}}
                | {"variant": own.variant and vars(own.variant)}
                for own in self.intents
            ],
            "tolerances": self.tolerances,
            "automaton": self.automaton,
            "skip_words": self.skip_words,
        }
        (folder / WORDING).write_text(json.dumps(stored, separators=(",", ":")) + "\n", "utf-8")

    def with_values(self, slot: str, phrases: Iterable[str], contexts: Contexts | None) -> Wording:
        """Returns the wording in which `slot` allows these phrases and no others."""
        every, subsets = frozenset(phrases), dict[str, frozenset[str]]()

        def changed(intent: IntentWording) -> IntentWording:
            old, allowed = intent.slots[slot], every
            if (own := intent.variant) and slot in own.slots:
                if contexts is None:
                    raise InputError(f"the values of {slot} have contexts: use `with_home`")
                if (key := repr((own.requires, own.excludes, own.from_caller))) not in subsets:
                    subsets[key] = frozenset(own.allowed(contexts))
                allowed = subsets[key]
            values = ValueList(allowed, True, old.numeric, old.language)
            return replace(intent, slots=intent.slots | {slot: values})

        found = replace(self, intents=[changed(i) if slot in i.slots else i for i in self.intents])
        vars(found)["_roots"] = self._roots  # which no value changes, and which are slow to build
        return found

    @cached_property
    def vocabulary(self) -> Counter[str]:
        """For each token, the number of intents that have it."""
        return Counter(token for intent in self.intents[1:] for token in intent.shares)

    @cached_property
    def is_free_form(self) -> bool:
        """Whether the examples are so many and so varied that new words in a request are usual."""
        return max(self.tolerances, default=0) >= _FREE_FORM

    @cached_property
    def repeated_kinds(self) -> set[str]:
        return {kind_of(slot) for intent in self.intents for slot in intent.repeated}

    @property
    def phrases(self) -> Iterable[str]:
        """Those of all slots."""
        return self._slots_of_phrase.keys()

    @cached_property
    def closed_slots(self) -> set[str]:
        return {slot for values, slots in self._lists.items() if values.closed for slot in slots}

    @cached_property
    def wildcards(self) -> list[str]:
        return sorted({slot for intent in self.intents for slot in intent.wildcards})

    @cached_property
    def clause_cues(self) -> set[str]:
        """The words that only an intent with a clause slot has, such as "remind"."""
        own = (token for intent in self.intents if intent.clauses for token in intent.shares)
        return {token for token in own if self.vocabulary[token] == 1}

    @cached_property
    def has_variants(self) -> bool:
        return any(intent.variant for intent in self.intents)

    def rank(self, parse: Parse) -> tuple[int, int, int]:
        """The best has the longest names, as in Home Assistant, and then is most literal."""
        variant, spans = self.intents[parse[0]].variant, parse[1]

        def size(slots: Container[str] | None) -> int:
            return sum(s.end - s.start for s in spans if slots is None or s.name in slots)

        return -size(variant.slots if variant else ()), size(self.wildcards), size(None)

    def slots_taking(self, phrase: str) -> set[str]:
        """Returns the slots, of any intent, that are known to take a phrase."""
        listed = self._slots_of_phrase
        slots = listed.get(phrase) or listed.get(phrase.removesuffix("'s"), set())
        typed = [own for values, own in self._typed_lists if phrase in values]
        return slots.union(*typed) if typed else slots

    @cached_property
    def longest_value(self) -> int:
        """The most words that are looked for as one value."""
        return LONGEST_PHRASE if self._typed_lists else LONGEST_VALUE

    def without_skip_words(self, words: Words) -> tuple[int, int]:
        """Returns the start and end of the words, less one skip phrase at either of them."""
        phrases = sorted((tuple(text.split()) for text in self.skip_words if text), key=len)[::-1]
        start = next((len(own) for own in phrases if words[: len(own)] == own), 0)
        return start, len(words) - next((len(p) for p in phrases if words[-len(p) :] == p), 0)

    def parses(self, words: Words) -> list[Parse]:
        """Returns the intents and slots of the patterns that match exactly, best first."""
        found = (
            (intent, spans)
            for node, spans in self._walk(words)
            for intent in node.get(_MATCHED, ())
            if all(
                " ".join(words[s.start : s.end]) in self.intents[intent].slots.get(s.name, ())
                for s in spans
            )
        )
        return sorted(dict.fromkeys(islice(found, _MOST_PARSES)), key=self.rank)

    def nearest(self, intent: IntentWording, tokens: Words) -> Words:
        """Returns the intent's nearest pattern, or a nearer wording that is among the tokens.

        The patterns are only a sample of the automaton's wordings.
        """
        found = intent.nearest(tokens)
        if not self.automaton:
            return found
        paths: dict[int, Words] = {len(self.automaton) - 1: ()}  # the longest to each state
        for token in tokens:
            for state, path in list(paths.items()):
                target = self.automaton[state][0].get(token)
                if target is not None and len(paths.get(target, ())) <= len(path):
                    paths[target] = (*path, token)
        ends = (
            p for s, p in paths.items() for n in self.automaton[s][1] if self.intents[n] is intent
        )
        return min((*ends, found), key=lambda own: Indel.distance(own, tokens))

    def is_nearer_out_of_scope(self, words: Words, spans: Sequence[Span], number: int) -> bool:
        """Returns whether fewer edits give an out-of-scope example than a pattern of the intent."""
        tokens, outside = delexicalise(words, spans), self.intents[0].nearest(words)
        own = Indel.distance(tokens, self.intents[number].nearest(tokens))
        return bool(outside) and Indel.distance(words, outside) <= own

    def begins_pattern(self, words: Words) -> bool:
        return any(True for _ in self._walk(words))

    def _walk(self, words: Words) -> Iterator[tuple[dict[Any, Any], tuple[Span, ...]]]:
        """Yields each node of the trie that all of `words` lead to, with the slots on the way."""

        def onward(
            node: dict[Any, Any], place: int, spans: tuple[Span, ...]
        ) -> Iterator[tuple[dict[Any, Any], tuple[Span, ...]]]:
            if place == len(words):
                yield node, spans
                return
            if child := node.get(words[place]):
                yield from onward(child, place + 1, spans)
            for end in range(min(place + self.longest_value, len(words)), place, -1):
                for slot in sorted(self.slots_taking(" ".join(words[place:end]))):
                    if child := node.get(class_token(slot)):
                        yield from onward(child, end, (*spans, Span(slot, place, end)))
            for slot in self.wildcards:
                if child := node.get(class_token(slot)):
                    for end in range(place + 1, len(words) + 1):
                        yield from onward(child, end, (*spans, Span(slot, place, end)))

        walks = (islice(onward(root, 0, ()), _MOST_WALKS) for root in self._roots)
        return chain.from_iterable(walks)

    @cached_property
    def _roots(self) -> list[dict[Any, Any]]:
        nodes: list[dict[Any, Any]] = []
        for arcs, intents in self.automaton:
            nodes.append({token: nodes[target] for token, target in arcs.items()})
            nodes[-1][_MATCHED] = intents
        return [self._trie, *nodes[-1:]]

    @property
    def _trie(self) -> dict[Any, Any]:
        root: dict[Any, Any] = {}
        for number, intent in enumerate(self.intents):
            for pattern in intent.patterns:
                node = root
                for token in pattern:
                    node = node.setdefault(token, {})
                node.setdefault(_MATCHED, []).append(number)
        return root

    @cached_property
    def _lists(self) -> dict[ValueList, set[str]]:
        """Each distinct list, and the slots that take it."""
        lists = defaultdict(set)
        for intent in self.intents:
            for slot, values in intent.slots.items():
                lists[values].add(slot)
        return lists

    @cached_property
    def _typed_lists(self) -> list[tuple[ValueList, set[str]]]:
        return [(values, slots) for values, slots in self._lists.items() if values.type_name]

    @cached_property
    def _slots_of_phrase(self) -> Mapping[str, set[str]]:
        slots: dict[str, set[str]] = {}
        for values, own in self._lists.items():
            for phrase in () if values.type_name else values.phrases:
                slots[phrase] = slots[phrase] | own if phrase in slots else own
        return slots
