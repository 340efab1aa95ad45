"""A user's own values for a slot, put into a domain that is already trained."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from incremental_slu.asr.language import Language, class_token
from incremental_slu.asr.pronunciations import pronounce
from incremental_slu.errors import InputError
from incremental_slu.slu.examples import SlotValue
from incremental_slu.slu.values import spoken_list

Given = Iterable[str] | Mapping[str, SlotValue]


def phrases_of(values: Given, language: str) -> dict[str, SlotValue]:
    """Each of a list stands for itself as written; each key of a mapping, for its value."""
    if isinstance(values, str):
        raise InputError(f"the values must be a list or a mapping, not the string {values!r}")
    pairs = values.items() if isinstance(values, Mapping) else ((v, v) for v in values)
    return spoken_list(((str(text), value) for text, value in pairs), language)


def with_phrases(language: Language, slot: str, phrases: Iterable[str]) -> Language:
    classes = language.classes | {class_token(slot): dict.fromkeys(phrases, 1.0)}
    changed = replace(language, classes=classes)
    if not (known := language.pronunciations):  # it is not English
        return changed
    return replace(changed, pronunciations=pronounce(changed.words, known))
