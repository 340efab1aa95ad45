"""Labelled requests, whatever file they came from."""

import random
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate, pairwise
from math import inf

from incremental_slu.errors import InputError
from incremental_slu.slu.text.normaliser import spoken_tokens
from incremental_slu.slu.text.small_words import ENGLISH, SMALL_WORDS, SmallWords
from incremental_slu.slu.text.typed import slot_type
from incremental_slu.slu.variants import Variant

SlotValue = str | int | float | bool
FixedValue = SlotValue | Sequence[SlotValue]
Fixed = tuple[tuple[str, FixedValue], ...]
Tagged = list[tuple[str, str]]  # each word with its slot tag

LONGEST_REQUEST = 80  # words
_FEWEST_OF_A_TYPE = 100  # phrases
LONGEST_VALUE = 12  # that is looked for as a whole


@dataclass(frozen=True)
class Span:
    """The words `start` to `end` (exclusive) fill the slot `name`."""

    name: str
    start: int
    end: int


@dataclass(frozen=True)
class Example:
    """One labelled utterance: its words, intent and slot spans."""

    intent: str | None  # none for speech that should be rejected
    words: tuple[str, ...]
    spans: tuple[Span, ...] = ()
    language: str = ENGLISH
    fixed: Fixed = ()  # slots that its wording implies, and no words fill
    templated: bool = False

    def spoken(self, rng: random.Random | None = None) -> Example:
        """Returns the example in spoken form, with its slot spans realigned."""
        return self._with_pieces(
            range(len(self.words) + 1), spoken_tokens(self.words, rng, self.language)
        )

    def rewritten(self, rewrite: Callable[[Sequence[str]], Sequence[str]]) -> Example:
        """Returns the example with each slot, and each run of words between slots, rewritten."""
        cuts = sorted({0, len(self.words), *(n for s in self.spans for n in (s.start, s.end))})
        return self._with_pieces(cuts, [rewrite(self.words[a:b]) for a, b in pairwise(cuts)])

    def _with_pieces(self, cuts: Iterable[int], words: Sequence[Sequence[str]]) -> Example:
        edges = dict(zip(cuts, [0, *accumulate(map(len, words))], strict=True))
        spans = (Span(span.name, edges[span.start], edges[span.end]) for span in self.spans)
        return replace(
            self,
            words=tuple(word for token in words for word in token),
            spans=tuple(span for span in spans if span.start < span.end),
        )

    def tagged(self) -> Tagged:
        tags = ["O"] * len(self.words)
        for span in self.spans:
            tags[span.start : span.end] = bio_tags(span.name, self.words[span.start : span.end])
        return list(zip(self.words, tags, strict=True))

    def phrase(self, span: Span) -> str:
        return " ".join(self.words[span.start : span.end])


@dataclass
class Dataset:
    """A domain's training examples and slot value lists."""

    examples: list[Example] = field(default_factory=list)
    # For a slot with a list of values: each value's spoken phrase, and what it stands for.
    values: dict[str, dict[str, SlotValue]] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)  # what a reader changed or left out
    skip_words: list[str] = field(default_factory=list)  # phrases that any request may have
    enumerated: list[Example] = field(default_factory=list)  # each wording of the templates
    # For an intent with its fixed slots: the phrases that its templates allow in each slot.
    declared: dict[tuple[str | None, Fixed], dict[str, set[str]]] = field(default_factory=dict)
    acronyms: set[str] = field(default_factory=set)  # words that the files have in capitals
    types: dict[str, str] = field(default_factory=dict)  # of the typed slots: see `slot_type`
    wildcards: set[str] = field(default_factory=set)  # slots that take any words
    topics: dict[str, list[str]] = field(default_factory=dict)  # words like a wildcard's usual ones
    variants: dict[str, Variant] = field(default_factory=dict)  # by the fixed slot `VARIANT`
    # The templates that are not enumerated: see `TemplateAutomaton`. Its meanings have no words.
    automaton: list[tuple[dict[str, int], tuple[Example, ...]]] = field(default_factory=list)

    @property
    def language(self) -> str:
        return self.examples[0].language

    @property
    def small_words(self) -> SmallWords:
        usual = SMALL_WORDS.get(self.language, SmallWords())
        return replace(usual, courtesies=(*usual.courtesies, *self.skip_words))

    def extend(self, other: Dataset) -> None:
        self.examples += other.examples
        self.notes += other.notes
        self.skip_words += other.skip_words
        self.enumerated += other.enumerated
        self.declared |= other.declared
        self.acronyms |= other.acronyms
        self.wildcards |= other.wildcards
        self.topics |= other.topics
        self.variants |= other.variants
        self.automaton = self.automaton or other.automaton  # all templates are read together
        for slot, values in other.values.items():
            self.values.setdefault(slot, {}).update(values)
        for slot, name in other.types.items():
            self.set_type(slot, name)
        if both := self.types.keys() & self.values.keys():
            raise InputError(f"the slot {min(both)} has both a type and a list; rename one")
        if both := self.wildcards & {*self.types, *self.values}:
            raise InputError(f"the slot {min(both)} is a wildcard, and also is not; rename one")

    def set_type(self, slot: str, name: str) -> None:
        if self.types.setdefault(slot, name) != name:
            raise InputError(f"the slot {slot} has two types; rename one")

    def unify_intents(self) -> None:
        """Merges intents that differ only in case, width or a last stop, under the commonest."""
        counts = Counter(e.intent for e in self.examples if intent_named(_folded(e.intent)))
        usual = {_folded(name): name for name, _ in reversed(counts.most_common()) if name}
        if rejected := len(self.examples) - counts.total():
            self.notes.append(f"{rejected} examples are out of scope, and give the intent null")
        self.notes += (
            f"took the intent {name} for {usual[_folded(name)]}"
            for name in counts
            if name and name not in usual.values()
        )

        def unified(example: Example) -> Example:
            if (name := usual.get(_folded(example.intent))) is None:
                return replace(example, intent=None, spans=(), fixed=())  # no request has no slots
            return example if name == example.intent else replace(example, intent=name)

        self.examples = list(map(unified, self.examples))
        self.enumerated = list(map(unified, self.enumerated))
        self.automaton = [(arcs, tuple(map(unified, own))) for arcs, own in self.automaton]
        declared = self.declared.items()
        self.declared = {(usual.get(_folded(i)), f): own for (i, f), own in declared}

    def note_contradictions(self) -> None:
        """Notes each sentence that has two intents. Of those between the same two, one is named."""
        intents: dict[tuple[str, ...], dict[str, None]] = defaultdict(dict)
        for example in dict.fromkeys((*self.examples, *self.enumerated)):
            if any(span.name in self.wildcards for span in example.spans):
                continue
            words = example.words if example.templated else example.spoken().words
            intents[words][example.intent or "out_of_scope"] = None
        shared = defaultdict(list)
        for words, own in intents.items():
            if len(own) > 1:
                shared[" and ".join(sorted(own))].append(" ".join(words))
        for names, (first, *rest) in shared.items():
            more = f", as are {len(rest)} more sentences" if rest else ""
            self.notes.append(f"{first!r} is under both {names}{more}")

    def slot_phrases(self) -> dict[str, dict[str, float]]:
        """The phrases that each slot can hold, each with a weight for how often it does.

        Slots named `role.kind` lend each other theirs: any `toloc.city` may be a `fromloc.city`.
        """
        counts: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        for example in map(Example.spoken, self.examples):
            for span in example.spans:
                counts[span.name][example.phrase(span)] += 1
        for slot in self.types.keys() & counts.keys():
            # A few marked examples show little of a type.
            rng, own = random.Random(0), slot_type(self.types[slot])
            while len(counts[slot]) < min(_FEWEST_OF_A_TYPE, 10**own.length if own.length else inf):
                counts[slot][own.sample(rng)] += 1
        of_kind: dict[str, set[str]] = defaultdict(set)
        for slot, phrases in counts.items():
            of_kind[kind_of(slot)].update(phrases)
        return {
            slot: dict.fromkeys([*self.values[slot], *own], 1.0)
            if slot in self.values
            else {p: own.get(p, 0) + 0.5 for p in sorted(of_kind[kind_of(slot)])}
            for slot, own in sorted(counts.items())
        }


def _folded(intent: str | None) -> str:
    return unicodedata.normalize("NFKC", intent or "").casefold().rstrip(".。") or intent or ""


def kind_of(slot: str) -> str:
    """Returns the entity type `kind` of a slot named `role.kind`, or just `kind`."""
    return slot.rpartition(".")[2]


def intent_named(name: str | None) -> str | None:
    """Returns the intent name, or None if it is a usual out-of-scope label."""
    return None if not name or name.lower() in ("out_of_scope", "oos", "nlu_fallback") else name


def spans_of(tags: Iterable[str]) -> tuple[Span, ...]:
    """Spans from BIO tags. An `I-` that continues nothing begins a span, as in `conlleval`."""
    spans: list[Span] = []
    for position, tag in enumerate(tags):
        prefix, _, name = tag.partition("-")
        if prefix == "I" and spans and (spans[-1].name, spans[-1].end) == (name, position):
            spans[-1] = replace(spans[-1], end=position + 1)
        elif name:
            spans.append(Span(name, position, position + 1))
    return tuple(spans)


def bio_tags(name: str | None, words: Sequence[str]) -> list[str]:
    """The tags of words that fill the slot `name`, or no slot."""
    return [f"{'I' if n else 'B'}-{name}" if name else "O" for n in range(len(words))]


def longest_matches(
    length: int, matches: Callable[[int, int], bool], longest: int = LONGEST_VALUE
) -> Iterator[tuple[int, int]]:
    """Yields the start and end of each match from the left, taking the longest at each place."""
    start = 0
    while start < length:
        ends = range(min(start + longest, length), start, -1)
        if end := next((end for end in ends if matches(start, end)), None):
            yield start, end
        start = end or start + 1
