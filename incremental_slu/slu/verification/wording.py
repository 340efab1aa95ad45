"""What a domain's templates and examples say: each intent's sentence patterns and slot values.

A *pattern* is a delexicalised sentence: each slot's words are replaced by the token `{slot}`.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, islice, pairwise
from pathlib import Path
from typing import Any

from rapidfuzz import process
from rapidfuzz.distance import Indel

from incremental_slu.constants import UNKNOWN, class_token
from incremental_slu.errors import InputError
from incremental_slu.slu.crf import Scores
from incremental_slu.slu.examples import LONGEST_VALUE, Dataset, Example, Span, kind_of
from incremental_slu.slu.labels import Labels
from incremental_slu.slu.text.numbers import bare_number, code_in
from incremental_slu.slu.text.small_words import ENGLISH, SMALL_WORDS
from incremental_slu.slu.text.typed import LONGEST_PHRASE, SlotType, slot_type
from incremental_slu.slu.variants import VARIANT, Contexts, Variant, public_name
from incremental_slu.slu.verification.vectors import vectors

Words = tuple[str, ...]
Parse = tuple[int, tuple[Span, ...]]  # an intent's number, and its slots

WORDING = "wording.json"
EDGE = ""  # before the first token and after the last
_LARGE_SET = 1000  # examples
_NEARLY_ALL, _ENOUGH = 0.998, 50  # in a large set: the share with a required slot, and of how many
_FREE_FORM = 4.0  # nats of tolerance
_MOST_PARSES, _MOST_WALKS = 32, 500
_SMALLEST = 45  # rows of the word vectors, which begin with the function words
_MOST_COMPARED = 200  # phrases, that stand for all of a list
_SHOWN = 40  # phrases of a type
_MATCHED = None  # the key in a trie node of the intents whose pattern ends there


def delexicalise(words: Sequence[str], spans: Iterable[Span]) -> Words:
    tokens = list(words)
    for span in sorted(spans, key=lambda span: -span.start):
        tokens[span.start : span.end] = [class_token(span.name)]
    return tuple(tokens)


@dataclass(frozen=True)
class ValueList:
    """The spoken phrases that a slot is known to take."""

    phrases: frozenset[str]
    closed: bool  # it was declared, so no other phrase is allowed
    numeric: bool
    language: str
    type_name: str | None = None  # of a typed slot, whose `phrases` are only a sample
    wildcard: bool = False  # it takes any words, and has no `phrases`

    @property
    def type(self) -> SlotType | None:
        return slot_type(self.type_name) if self.type_name else None

    def __contains__(self, phrase: str) -> bool:
        if self.wildcard:
            return True
        if self.type:
            return self.type.accepts(phrase)
        if phrase in self.phrases or phrase.removesuffix("'s") in self.phrases:
            return True
        number = bare_number(phrase, self.language) if self.numeric else None
        return number is not None and (not self.closed or number in self._numbers)

    def forbids(self, phrase: str) -> bool:
        """Returns whether the list binds without it, or it is numerals that make no number."""
        if self.closed or not self.numeric or phrase in self:
            return self.closed and phrase not in self
        are_numerals = all(bare_number(word, self.language) is not None for word in phrase.split())
        return are_numerals and None not in self._numbers and not code_in(phrase, self.language)

    def likeness(self, vector: Scores) -> float:
        """Returns the cosine of a word's vector with the nearest word of the phrases."""
        return float((self._vectors @ vector).max())

    @cached_property
    def longest(self) -> int:
        """The number of words in the longest phrase."""
        if self.type:
            return LONGEST_PHRASE
        return max((phrase.count(" ") + 1 for phrase in self.phrases), default=0)

    @cached_property
    def _vectors(self) -> Scores:
        words = " ".join(sorted(self.phrases)[:: len(self.phrases) // _MOST_COMPARED + 1]).split()
        return vectors().of([UNKNOWN, *dict.fromkeys(words)])

    @cached_property
    def _numbers(self) -> set[float | None]:
        return {bare_number(phrase, self.language) for phrase in self.phrases}


@dataclass(frozen=True)
class IntentWording:
    """The patterns and slots of one intent, with one set of fixed slots."""

    patterns: list[Words]
    slots: dict[str, ValueList]
    required: list[str]
    repeated: list[str]  # slots that one request may fill more than once
    templated: bool
    variant: Variant | None = None

    @cached_property
    def shares(self) -> dict[str, float]:
        """The share of the patterns that has each token."""
        counts = Counter(token for pattern in self.patterns for token in dict.fromkeys(pattern))
        return {token: count / len(self.patterns) for token, count in counts.items()}

    @cached_property
    def slot_of_token(self) -> dict[str, str]:
        return {class_token(slot): slot for slot in self.slots}

    @cached_property
    def wildcards(self) -> list[str]:
        return [slot for slot, values in self.slots.items() if values.wildcard]

    @cached_property
    def clauses(self) -> set[str]:
        """The wildcards that hold a sentence: "remind me to ...", but not "listen to ..."."""
        openers = SMALL_WORDS[ENGLISH].complementisers
        return {
            slot
            for slot in self.wildcards
            for pattern in self.patterns
            for n, (before, token) in enumerate(pairwise(pattern))
            if token == class_token(slot) and before in openers and (before, n) != (openers[0], 1)
        }

    @cached_property
    def bigrams(self) -> set[tuple[str, str]]:
        return {pair for pattern in self.patterns for pair in pairwise((EDGE, *pattern, EDGE))}

    @cached_property
    def novelty(self) -> float:
        """The Good-Turing chance that the next token of a request is in no pattern."""
        counts = Counter(token for pattern in self.patterns for token in pattern)
        return 0.0 if self.templated else sum(n == 1 for n in counts.values()) / counts.total()

    def nearest(self, tokens: Words) -> Words:
        """Returns the pattern that the fewest insertions and deletions turn into `tokens`.

        A word that any talk has counts for half as much as another.
        """
        letters, spelled = self._spelled
        query = "".join(letters.get(token, "\0") for token in tokens)
        found = process.extractOne(query, spelled, scorer=Indel.distance)
        return self.patterns[found[2]] if found else ()

    @cached_property
    def _spelled(self) -> tuple[dict[str, str], list[str]]:
        """The patterns as strings of a letter or two a token, which rapidfuzz searches fastest."""
        rows = vectors().rows(list(self.shares)).tolist()
        letters = {
            token: chr(number) * (1 if 0 < row < _SMALLEST else 2)
            for number, (token, row) in enumerate(zip(self.shares, rows, strict=True), 1)
        }
        return letters, ["".join(map(letters.__getitem__, pattern)) for pattern in self.patterns]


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


def intent_wording(
    examples: Sequence[Example], slots: dict[str, ValueList], *, is_large: bool = False
) -> IntentWording:
    """Gathers the wording of one intent's spoken examples."""
    patterns = list(dict.fromkeys(delexicalise(e.words, e.spans) for e in examples))
    filled = Counter(slot for e in examples for slot in {public_name(s.name) for s in e.spans})
    enough = max(_NEARLY_ALL * len(examples), _ENOUGH) if is_large else len(examples)
    firsts = [s for s in slots if s == next(o for o in slots if public_name(o) == public_name(s))]
    return IntentWording(
        patterns,
        slots,
        required=[slot for slot in firsts if filled[public_name(slot)] >= enough],
        repeated=[s for s in slots if any(p.count(class_token(s)) > 1 for p in patterns)],
        templated=all(example.templated for example in examples),
    )
