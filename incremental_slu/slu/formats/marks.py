"""Parses sentences with Rasa-style entity annotations, and resolves their slot values."""

import json
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, product

from incremental_slu.errors import InputError
from incremental_slu.slu.examples import LONGEST_REQUEST, Dataset, Example, SlotValue, Span, kind_of
from incremental_slu.slu.formats.problems import Problems
from incremental_slu.slu.text.normaliser import APOSTROPHES, readings, spoken_words
from incremental_slu.slu.text.numbers import number_in
from incremental_slu.slu.text.small_words import ENGLISH
from incremental_slu.slu.text.typed import MOST_DIGITS, NAMES, slot_type
from incremental_slu.slu.values import CLOCK, is_numeric, spoken_list

_MARK = re.compile(
    r"\[(?P<text>[^][]*)\]"
    r"(?:\((?P<slot>[^():]*)(?::(?P<value>[^()]*))?\)|(?P<json>\{[^{}]*\}|\[\s*\{[^][]*\}\s*\]))"
)
_BROKEN_MARK = re.compile(r"\][({]|\]\s+\([\w.-]+\)|\]\s+\{")
_SHORTEST_CODE = 3  # digits
_LONGEST_TEXT = 5000  # characters
_ROUND = (*range(101), *range(110, 200, 10), *range(200, 1001, 50), *range(1500, 10001, 500))
_ODD = ("0.5", "1.5", "2.5", "7.25", "19.9", "-4", "127", "365", "842", "1,216", "25,000")
_WITH_UNIT = re.compile(r"([$€£]?)-?\d[\d,.]*(%|°| ?[a-z]+)?")
_ORDINAL = re.compile(r".*(\dst|\dnd|\drd|first|second|third|th)", re.IGNORECASE)


@dataclass
class MarkedText:
    """Collects annotated examples, synonyms and lookup tables, which files may share."""

    language: str
    problems: Problems
    notes: list[str] = field(default_factory=list)
    synonyms: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    lookups: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    _examples: list[Example] = field(default_factory=list)
    _written: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    _meant: dict[str, list[tuple[str, SlotValue]]] = field(
        default_factory=lambda: defaultdict(list)
    )

    def add(self, text: str, intent: str | None, where: str) -> None:
        with self.problems.caught():
            self._add(text, intent, where)

    def _add(self, text: str, intent: str | None, where: str) -> None:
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
            if value is not None:
                self._meant[kind_of(slot)].append((written, value))
        if _BROKEN_MARK.search(_MARK.sub(" ", text)):
            raise InputError(f"{where}: a mark must be [words](slot), closed and with no space in")
        example = Example(
            intent and _tidy(intent), (*tokens, *text[done:].split()), tuple(spans), self.language
        )
        if (length := len(example.spoken().words)) > LONGEST_REQUEST:
            raise InputError(f"{where}: {length} spoken words; the limit is {LONGEST_REQUEST}")
        if length:
            self._examples.append(example)
        else:
            self.notes.append(f"{where}: ignored, since it has no words")

    def dataset(self) -> Dataset:
        used = {*self._written, *map(kind_of, self._written)}
        unused = (
            f"ignored the lookup `{n}`: no example marks it" for n in self.lookups if n not in used
        )
        values, types = {}, {slot: name for slot in self._written if (name := self._type_of(slot))}
        notes = [
            f"the slot {slot} has the type {name}{' digits' * name.isdecimal()}"
            for slot, name in types.items()
        ]
        for slot in (slot for slot in self._written if slot not in types):
            with self.problems.caught(f"slot {slot}"):
                values[slot] = self._values(slot)
        codes = {text for s in types if types[s].isdecimal() for text in self._written[s]}

        def in_digits(words: Sequence[str]) -> Sequence[str]:
            return list(code) if (code := " ".join(words).strip(".,;:?!")) in codes else words

        examples = [e.rewritten(in_digits) for e in self._examples] if codes else self._examples
        return Dataset(examples, values, [*self.notes, *notes, *unused], types=types)

    def _type_of(self, slot: str) -> str | None:
        """Returns the type that a slot is named for, as in Duckling, if all its phrases fit that.

        Digits of one length are a digit string if any has a leading zero, as no number has.
        """
        if self.language != ENGLISH or self._meant[name := kind_of(slot)]:
            return None
        kin = (texts for other, texts in self._written.items() if kind_of(other) == name)
        texts = [*chain(*kin), *self.lookups.get(slot, ()), *self.lookups.get(name, ())]
        length = len(texts[0])
        are_digits = all(text.isdecimal() and len(text) == length for text in texts)
        if are_digits and _SHORTEST_CODE <= length <= MOST_DIGITS and min(texts)[0] == "0":
            return str(length)
        return (
            name
            if name in NAMES and all(slot_type(name).accepts(self._said(t)) for t in texts)
            else None
        )

    def _values(self, slot: str) -> dict[str, SlotValue]:
        """Maps a slot's spoken phrases to their values.

        A synonym has its canonical form, a number its value, and the rest their spelling.
        """
        kin = (texts for name, texts in self._written.items() if kind_of(name) == kind_of(slot))
        written = [text for text, _ in sum(kin, Counter[str]()).most_common()]
        written += (_tidy(text) for n in (slot, kind_of(slot)) for text in self.lookups.get(n, ()))
        meant = self._meant[kind_of(slot)]
        canonical = [(value, value) for _, value in meant if isinstance(value, str)]
        said = {self._said(text) for text in written}
        reachable = said | {self._said(text) for text, _ in canonical}
        synonyms = [
            (text, _tidy(value))
            for value, texts in self.synonyms.items()
            if not reachable.isdisjoint(map(self._said, (value, *texts)))
            for text in (*texts, value)
        ]
        times = list(other_times(written))
        plain = ((text, text) for text in (*written, *times))
        values = spoken_list(chain(meant, synonyms, canonical, plain), self.language)
        if times or not is_numeric(said, self.language):
            return values
        numbers = {
            p: as_number(v, self.language) if isinstance(v, str) else v for p, v in values.items()
        }
        return dict(other_numbers(written, self.language)) | numbers

    def _said(self, text: str) -> str:
        return " ".join(spoken_words(text, self.language))


def _slot_and_value(mark: re.Match[str], where: str) -> tuple[str, SlotValue | None]:
    """Returns an annotation's slot and value. An entity with a role is the slot `role.entity`."""
    slot, value = mark["slot"], mark["value"]
    if mark["json"]:
        try:
            fields = json.loads(re.sub("[“”]", '"', mark["json"]))
            fields = fields[0] if isinstance(fields, list) else fields
            slot = ".".join(filter(None, (fields.get("role"), fields["entity"])))
            value = fields.get("value")
            if not isinstance(value, SlotValue | None):
                raise TypeError
        except ValueError, KeyError, TypeError:
            raise InputError(f'{where}: {mark["json"]} is not JSON with an "entity"') from None
    if not slot.strip() or not mark["text"].strip():
        raise InputError(f"{where}: the mark {mark[0]} lacks its words or its slot")
    return slot.strip(), (_tidy(value) or None) if isinstance(value, str) else value


def _tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).translate(APOSTROPHES).split())


def as_number(written: str, language: str) -> SlotValue:
    """Returns the text's numeric value, or the text itself if it is not a number.

    Codes with a leading zero, times and dates are not numbers.
    """
    number = number_in(" ".join(spoken_words(written, language)), language)
    return written if number is None or re.match(r"0\d|\d+[:/-]", written) else number


def other_numbers(written: list[str], language: str) -> Iterator[tuple[str, SlotValue]]:
    """Yields more spoken numbers with their values: bare, and with each unit in the examples."""
    shapes = {"{}"}
    for text in (text for text in written if not isinstance(as_number(text, language), str)):
        if _ORDINAL.fullmatch(text):
            shapes.add("{}th")
        elif unit := _WITH_UNIT.fullmatch(text):
            shapes.add(f"{unit[1]}{{}}{unit[2] or ''}")
    for text in (shape.format(number) for shape in sorted(shapes) for number in (*_ROUND, *_ODD)):
        if not isinstance(value := as_number(text, language), str):
            yield from ((phrase, value) for phrase in readings(text, language))


def other_times(written: list[str]) -> Iterator[str]:
    """Yields clock times five minutes apart, in each format that the examples use."""
    for example in {CLOCK.sub(":", text): text for text in written if CLOCK.search(text)}.values():
        for hour, minute in product(range(1, 24), range(0, 60, 5)):
            yield CLOCK.sub(f"{hour}:{minute:02}", example)
