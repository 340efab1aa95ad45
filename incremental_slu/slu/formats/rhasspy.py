"""Rhasspy's `sentences.ini` and slot files, as hassil templates.

In Rhasspy any part of a sentence can be tagged as a slot. Each such part becomes a list of all
that it can say, with what its substitutions make of that.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any

from incremental_slu.errors import InputError
from incremental_slu.slu.examples import SlotValue
from incremental_slu.slu.formats.problems import Located, Problems
from incremental_slu.slu.values import MOST_PHRASES
from incremental_slu.text_files import read_text

_TOKEN = re.compile(r"\{[^{}]*\}|<[^<>]*>|(?<=[)\]>}])[:!][^][\s(){}|]*|[^][\s(){}<>|]+|\S")
_SECTION, _RULE = re.compile(r"\[([^][]+)\]"), re.compile(r"([\w-]+)\s*=(.*)")
_RANGE = re.compile(r"(?:\$rhasspy/number,)?(-?\d{1,9})(?:\.\.|,)(-?\d{1,9})(?:,([1-9]\d{0,8}))?")
_SLOT = re.compile(r"\$[\w-]+([./][\w-]+)*")
_CLOSING = {"(": ")", "[": "]"}
_CONVERTERS: dict[str, Callable[[Any], SlotValue]] = {
    "int": int,
    "float": float,
    "bool": lambda value: str(value).lower() not in ("0", "false", ""),
    "lower": lambda value: str(value).lower(),
    "upper": lambda value: str(value).upper(),
}
Reading = tuple[str, tuple[SlotValue, ...]]  # what is said, and what it stands for


@dataclass(frozen=True)
class _Part:
    """A word, a number range, a reference, or a choice among sequences of parts."""

    text: str = ""
    choices: tuple[tuple[_Part, ...], ...] = ()
    intent: str = ""  # whose rules a reference means
    substitution: str | None = None
    converters: tuple[str, ...] = ()
    tag: str = ""


def rhasspy_templates(path: Path, problems: Problems) -> dict[str, Any]:
    home = path.parents[1] if path.parent.name == "intents" else path.parent
    grammar, sentences, intent = _Grammar(home / "slots"), [], ""
    for line in _lines(path):
        with problems.caught(line.where):
            if section := _SECTION.fullmatch(line):
                intent = section[1].strip()
            elif not intent:
                raise InputError("a line such as [IntentName] must come first")
            elif rule := _RULE.fullmatch(line):
                grammar.defined[f"{intent}.{rule[1]}"] = _parse(rule[2], intent)
            else:
                sentences.append((intent, line.where, _parse(line.removeprefix("\\"), intent)))
    intents: dict[str, Any] = {}
    for intent, where, sentence in sentences:
        with problems.caught(where):
            text, fixed = grammar.sentence(sentence)
            block = {"sentences": [Located.at(where, text)], "slots": fixed, "lists": grammar.lists}
            intents.setdefault(intent, {"data": []})["data"].append(block)
    return {"intents": intents}


def _lines(path: Path) -> Iterator[Located]:
    for number, line in enumerate(map(str.strip, read_text(path).split("\n")), 1):
        if line and line[0] not in "#;":
            yield Located.at(f"{path}, line {number}", re.sub(r"\s+[#;]\s.*", "", line))


def _parse(text: str, intent: str) -> _Part:
    open_groups: list[tuple[str, list[list[_Part]]]] = [("", [[]])]
    for token in _TOKEN.findall(text):
        bracket, choices = open_groups[-1]
        if token in _CLOSING:
            open_groups.append((token, [[]]))
        elif token == "|":
            choices.append([])
        elif token == _CLOSING.get(bracket):
            open_groups.pop()
            optional = [()] * (bracket == "[")
            open_groups[-1][1][-1].append(_Part(choices=(*map(tuple, choices), *optional)))
        elif token in ")]{}<>":
            raise InputError(f"unbalanced {token} in {text.strip()!r}")
        elif token[0] == "{" and choices[-1]:
            tagged = _with_suffix(_Part(choices=((choices[-1].pop(),),)), token[1:-1].strip())
            choices[-1].append(replace(tagged, text="", tag=tagged.text))
        elif token[0] in ":!" and choices[-1] and re.search(rf"[)\]>}}]{re.escape(token)}", text):
            choices[-1].append(_with_suffix(_Part(choices=((choices[-1].pop(),),)), token))
        else:
            choices[-1].append(_with_suffix(_Part(intent=intent), token))
    if len(open_groups) > 1:
        raise InputError(f"unbalanced {open_groups[-1][0]} in {text.strip()!r}")
    return _Part(choices=tuple(map(tuple, open_groups[0][1])))


def _with_suffix(part: _Part, token: str) -> _Part:
    """Reads `text:substitution!converter`, of which any piece may be absent."""
    rest, *converters = token.split("!")
    if unknown := [name for name in converters if name and name not in _CONVERTERS]:
        raise InputError(f"the converter !{unknown[0]} is none of {', '.join(_CONVERTERS)}")
    text, colon, meant = rest.partition(":")
    known = tuple(filter(None, converters))
    return replace(part, text=text, substitution=meant if colon else None, converters=known)


class _Grammar:
    """The rules and slot files, and the hassil lists that have been made of tagged parts."""

    def __init__(self, slots: Path) -> None:
        self.defined: dict[str, _Part] = {}
        self.lists: dict[str, Any] = {}
        self._slots, self._tagged = slots, dict[_Part, str]()

    def sentence(self, whole: _Part) -> tuple[str, dict[str, SlotValue]]:
        """Returns its template, and the slots that are tagged on no words: `(){on:yes}`."""
        try:
            parts = whole.choices[0] if len(whole.choices) == 1 else (whole,)
            silent = [p for p in parts if p.tag and not any(said for said, _ in self._readings(p))]
            fixed = {part.tag: _value(next(self._readings(part))[1]) for part in silent}
            return " ".join(self._template(part) for part in parts if part not in silent), fixed
        except RecursionError:
            raise InputError("a rule or slot refers to itself") from None

    def _template(self, part: _Part) -> str:
        if part.tag:
            return self._list(part)
        if (part := self._resolved(part)).choices:
            texts = [" ".join(map(self._template, parts)) for parts in part.choices]
            said = "|".join(filter(str.strip, texts))
            return said and (f"({said})" if all(map(str.strip, texts)) else f"[{said}]")
        if _RANGE.fullmatch(part.text) and ".." in part.text:
            return f"({'|'.join(said for said, _ in self._limited(part))})"
        return part.text.replace(";", " ")

    def _list(self, part: _Part) -> str:
        if part not in self._tagged:
            readings = self._limited(part)
            values = [{"in": said, "out": _value(meant)} for said, meant in readings if said]
            if not values:
                raise InputError(f"the tag {{{part.tag}}} has no words, so it cannot be optional")
            self.lists[name := f"{part.tag}_{len(self.lists)}"] = {"values": values}
            reference = f"{{{name}:{part.tag}}}"
            self._tagged[part] = reference if len(values) == len(readings) else f"[{reference}]"
        return self._tagged[part]

    def _limited(self, part: _Part) -> list[Reading]:
        if len(readings := list(islice(self._readings(part), MOST_PHRASES + 1))) > MOST_PHRASES:
            raise InputError(f"a part has more than the limit of {MOST_PHRASES:,} values")
        return readings

    def _readings(self, part: _Part) -> Iterator[Reading]:
        for said, meant in self._plain_readings(self._resolved(part)):
            if part.substitution is not None:
                meant = (part.substitution,) * bool(part.substitution)
            for name in part.converters if meant else ():
                try:
                    meant = (_CONVERTERS[name](_value(meant)),)
                except ValueError:
                    raise InputError(f"!{name} cannot convert {_value(meant)!r}") from None
            yield said, meant

    def _plain_readings(self, part: _Part) -> Iterator[Reading]:
        if part.choices:
            for parts in part.choices:
                if nested := [inner.tag for inner in parts if inner.tag]:
                    raise InputError(f"the tag {{{nested[0]}}} is inside another")
                yield from self._sequences(parts)
        elif (bounds := _RANGE.fullmatch(part.text)) and ".." in part.text:
            numbers = range(int(bounds[1]), int(bounds[2]) + 1, int(bounds[3] or 1))
            yield from ((str(number), (number,)) for number in numbers)
        else:
            yield part.text, (part.text,) * bool(part.text)

    def _sequences(self, parts: tuple[_Part, ...]) -> Iterator[Reading]:
        if not parts:
            yield "", ()
            return
        for said, meant in self._readings(parts[0]):
            for more_said, more_meant in self._sequences(parts[1:]):
                yield f"{said} {more_said}".strip(), (*meant, *more_meant)

    def _resolved(self, part: _Part) -> _Part:
        """Returns the rule or slot that a part refers to, or the part itself."""
        if part.text.startswith("<"):
            name = part.text[1:-1].strip()
            if not (rule := self.defined.get(name if "." in name else f"{part.intent}.{name}")):
                raise InputError(f"the rule {part.text} is not defined")
            return rule
        if not part.text.startswith("$"):
            return part
        if bounds := _RANGE.fullmatch(part.text):
            return _Part(f"{bounds[1]}..{bounds[2]},{bounds[3] or 1}")
        if part.text not in self.defined:
            if not (_SLOT.fullmatch(part.text) and (file := self._slots / part.text[1:]).is_file()):
                raise InputError(f"{part.text} has no file in {self._slots}; programs are not run")
            self.defined[part.text] = _Part(choices=tuple((_parse(x, ""),) for x in _lines(file)))
        return self.defined[part.text]


def _value(meant: tuple[SlotValue, ...]) -> SlotValue:
    return meant[0] if len(meant) == 1 else " ".join(map(str, meant))
