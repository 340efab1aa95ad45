"""Sentences with their slots marked as Rasa marks them, and the values that those stand for."""

import json
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain

from incremental_slu.errors import InputError
from incremental_slu.slu.examples import LONGEST_REQUEST, Dataset, Example, SlotValue, Span
from incremental_slu.slu.numbers import number_in
from incremental_slu.slu.spoken import APOSTROPHES, readings, spoken_words
from incremental_slu.slu.values import is_numeric, spoken_list

REJECTED = ("out_of_scope", "oos", "nlu_fallback")  # the usual names for no intent
_MARK = re.compile(
    r"\[(?P<text>[^][]*)\]"
    r"(?:\((?P<slot>[^():]*)(?::(?P<value>[^()]*))?\)|(?P<json>\{[^{}]*\}|\[\s*\{[^][]*\}\s*\]))"
)
_BROKEN_MARK = re.compile(r"\][({]|\]\s+\([\w.-]+\)|\]\s+\{")
_LONGEST_TEXT = 5000  # characters
_USUAL_NUMBERS = (
    *range(101),
    *range(110, 200, 10),
    *range(200, 1001, 50),
    *range(1500, 10001, 500),
)
_ODD_NUMBERS = ("0.5", "1.5", "2.5", "7.25", "19.9", "-4", "127", "365", "842", "1,216", "25,000")


@dataclass
class MarkedText:
    """Gathers what any number of files say. They may depend on each other for synonyms."""

    language: str
    notes: list[str] = field(default_factory=list)
    synonyms: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    lookups: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    _examples: list[Example] = field(default_factory=list)
    _written: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))

    def add(self, text: str, intent: str | None, where: str) -> None:
        if len(text) > _LONGEST_TEXT:
            raise InputError(f"{where}: {len(text)} characters; a request has far fewer")
        tokens: list[str] = []
        spans, text, done = [], _tidy(text), 0
        for mark in _MARK.finditer(text):
            slot, value = _slot_and_value(mark, where)
            tokens += text[done : mark.start()].split()
            spans.append(Span(slot, len(tokens), len(tokens) + len(mark["text"].split())))
            tokens += mark["text"].split()
            done, written = mark.end(), mark["text"].strip(" ,;:?!")
            self._written[slot][written := re.sub(r"^([^.]*)\.$", r"\1", written)] += 1
            if value:
                self.synonyms[value].append(written)
        if _BROKEN_MARK.search(_MARK.sub(" ", text)):
            raise InputError(f"{where}: a mark must be [words](slot), closed and with no space in")
        intent = None if intent is None or intent.strip().lower() in REJECTED else _tidy(intent)
        example = Example(intent, (*tokens, *text[done:].split()), tuple(spans), self.language)
        if (length := len(example.spoken().words)) > LONGEST_REQUEST:
            raise InputError(f"{where}: {length} spoken words; the limit is {LONGEST_REQUEST}")
        if length:
            self._examples.append(example)
        else:
            self.notes.append(f"{where}: ignored, since it has no words")

    def dataset(self) -> Dataset:
        kinds = {slot.rpartition(".")[2] for slot in self._written}
        unused = (name for name in self.lookups if name not in {*kinds, *self._written})
        notes = [*self.notes, *(f"ignored the lookup `{n}`: no example marks it" for n in unused)]
        if rejected := sum(example.intent is None for example in self._examples):
            notes.append(f"{rejected} examples are out of scope, and give the intent null")
        dataset = Dataset(
            self._examples, {slot: self._values(slot) for slot in self._written}, notes
        )
        dataset.unify_intents()
        return dataset

    def _values(self, slot: str) -> dict[str, SlotValue]:
        """A synonym has its canonical form, a number its value, and the rest their spelling."""
        kind = slot.rpartition(".")[2]
        kin = (w for name, w in self._written.items() if name.rpartition(".")[2] == kind)
        written = [text for text, _ in sum(kin, Counter()).most_common()]
        written += map(_tidy, chain(self.lookups.get(slot, ()), self.lookups.get(kind, ())))
        said = {self._said(text) for text in written}
        pairs = [
            (text, _tidy(value))
            for value, texts in self.synonyms.items()
            if not said.isdisjoint(map(self._said, (value, *texts)))
            for text in (*texts, value)
        ]
        pairs += zip(written, written, strict=True)
        try:
            values = spoken_list(pairs, self.language)
        except InputError as error:
            raise InputError(f"slot {slot}: {error}") from None
        if not is_numeric(said, self.language):
            return values
        numbers = {phrase: self._number(str(value)) for phrase, value in values.items()}
        return dict(self._other_numbers(written)) | numbers

    def _number(self, written: str) -> SlotValue:
        number = number_in(self._said(written), self.language)
        return written if number is None or re.match(r"0\d|\d+[:/-]", written) else number

    def _other_numbers(self, written: list[str]) -> Iterator[tuple[str, SlotValue]]:
        """Where some numbers can be said, so can others, and with the same unit."""
        shapes = {
            re.sub(r"-?\d[\d,.]*", "{}", text)
            for text in written
            if re.fullmatch(r"[$€£]?-?\d[\d,.]*(%|°| ?[a-z]+)?", text)
            and not isinstance(self._number(text), str)
        }
        for shape in sorted({"{}", *(re.sub(r"(?<=})(st|nd|rd)$", "th", s) for s in shapes)}):
            for number in (*_USUAL_NUMBERS, *_ODD_NUMBERS):
                if not isinstance(value := self._number(text := shape.format(number)), str):
                    yield from ((phrase, value) for phrase in readings(text, self.language))

    def _said(self, text: str) -> str:
        return " ".join(spoken_words(text, self.language))


def _slot_and_value(mark: re.Match[str], where: str) -> tuple[str, str | None]:
    """An entity with a role is the slot `role.entity`."""
    slot, value = mark["slot"], mark["value"]
    if mark["json"]:
        try:
            fields = json.loads(re.sub("[“”]", '"', mark["json"]))
            fields = fields[0] if isinstance(fields, list) else fields
            slot, value = (
                ".".join(filter(None, (fields.get("role"), fields["entity"]))),
                fields.get("value"),
            )
        except (ValueError, KeyError, TypeError):
            raise InputError(f'{where}: {mark["json"]} is not JSON with an "entity"') from None
    if not slot.strip() or not mark["text"].strip():
        raise InputError(f"{where}: the mark {mark[0]} lacks its words or its slot")
    return slot.strip(), None if value is None else str(value).strip()


def _tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).translate(APOSTROPHES).split())
