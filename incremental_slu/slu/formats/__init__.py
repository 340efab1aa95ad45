"""Readers of the files that a domain is trained from."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

from incremental_slu.errors import InputError
from incremental_slu.slu.examples import Dataset
from incremental_slu.slu.formats.alexa import alexa_templates
from incremental_slu.slu.formats.home_assistant import combination_templates, home_lists
from incremental_slu.slu.formats.marks import MarkedText
from incremental_slu.slu.formats.problems import Problems
from incremental_slu.slu.formats.rasa import read_rasa, read_rasa_json, read_rasa_markdown
from incremental_slu.slu.formats.rhasspy import rhasspy_templates
from incremental_slu.slu.formats.rhino import rhino_templates
from incremental_slu.slu.formats.seq_in import read_seq_in
from incremental_slu.slu.formats.sources import KINDS, YAML, find_sources
from incremental_slu.slu.formats.tables import read_json_rows, read_table
from incremental_slu.slu.formats.yaml_files import compose_yaml, construct, entries
from incremental_slu.slu.text.small_words import ENGLISH, language_code
from incremental_slu.text_files import read_json, read_text

_TEMPLATE_SECTIONS = ("intents", "lists", "expansion_rules", "skip_words")
# A file in a folder that cannot be parsed is a fault only if it seems to be meant for us.
_SEEMS_OURS = re.compile(
    rb"^\W*(nlu|intents|lists|expansion_rules|context)\s*:|rasa_nlu_data|languageModel",
    re.MULTILINE | re.IGNORECASE,
)
_HEAD = 100_000  # bytes


def read_dataset(paths: Iterable[Path], seed: int = 0, language: str | None = None) -> Dataset:
    """Reads the examples in files and folders. `language` defaults to the files', or English."""
    named, notes, problems = list(paths), list[str](), Problems()
    sources = list(dict.fromkeys(s for path in named for s in find_sources(path, notes, problems)))
    parsed = {}
    for path in sources:
        with problems.caught():
            parsed[path] = _parse(path, is_named=path in named)
    stated = filter(None, map(_stated_language, parsed.values()))
    language = language_code(language or str(next(stated, ENGLISH)))
    reader = _Reader(Dataset(notes=notes), MarkedText(language, problems))
    for path, content in parsed.items():
        with problems.caught():
            is_wanted = path in named or len(sources) == 1
            if not reader.read(path, content, is_wanted=is_wanted):
                if path in named:
                    raise InputError(f"{path}: by its contents it is none of {KINDS}")
                notes.append(f"{path}: ignored, since it has no examples")
    dataset = reader.finish(seed)
    problems.raise_any()
    if not dataset.examples:
        raise InputError(f"{', '.join(map(str, named))}: no examples were found in {KINDS}")
    dataset.unify_intents()
    dataset.note_contradictions()
    return dataset


def _stated_language(content: Any) -> object:
    if isinstance(content, dict) and isinstance(content.get("intents"), dict):
        return content.get("language")
    return own.value if (own := entries(content).get("language")) else None


def _parse(path: Path, *, is_named: bool) -> Any:
    """Returns a YAML file's tree or a JSON file's value, and None for anything else."""
    try:
        if path.is_file() and path.suffix.lower() in YAML:
            return compose_yaml(path)
        return read_json(path) if path.is_file() and path.suffix.lower() == ".json" else None
    except InputError:
        with path.open("rb") as file:
            if is_named or _SEEMS_OURS.search(file.read(_HEAD).replace(b"\0", b"")):
                raise
        return None


@dataclass(frozen=True)
class _Reader:
    """Gives each file to the reader of its format. Template formats become hassil's."""

    dataset: Dataset
    marked: MarkedText
    templates: dict[Path, dict[str, Any]] = field(default_factory=dict)

    def read(self, path: Path, content: Any, *, is_wanted: bool) -> bool:
        """Returns whether the file is of a known format."""
        marked, notes, sections = self.marked, self.dataset.notes, entries(content)
        match "" if path.is_dir() else path.suffix.lower(), content:
            case "", _:
                self.dataset.extend(read_seq_in(path, marked.language, marked.problems))
            case ".csv" | ".tsv", _:
                return read_table(path, marked, is_wanted=is_wanted)
            case ".jsonl" | ".ndjson", _:
                read_json_rows(path, marked)
            case ".md", _:
                return read_rasa_markdown(path, read_text(path), marked)
            case ".ini", _:
                self.templates[path] = rhasspy_templates(path, marked.problems)
            case ".json", {"rasa_nlu_data": data}:
                read_rasa_json(path, data, marked)
            case ".json", {"interactionModel": {"languageModel": model}} | {"languageModel": model}:
                self.templates[path] = alexa_templates(path, model, notes)
            case ".json", {"intents": dict()}:
                self.templates[path] = content
            case _ if _is_home(sections):
                home = {str(k).lower(): v for k, v in construct(path, content).items()}
                self.templates[path] = home_lists(path, home)
            case _ if _is_combination(sections):
                self.templates[path] = combination_templates(path, construct(path, content))
            case _ if "nlu" in sections:
                read_rasa(path, sections["nlu"], marked)
            case _ if "expressions" in entries(sections.get("context")):
                context = construct(path, sections["context"])
                self.templates[path] = rhino_templates(path, context, marked.problems)
            case _ if _is_templates(sections):
                document = construct(path, content)
                self.templates[path] = {str(k).lower(): v for k, v in document.items()}
            case _:
                return False
        return True

    def finish(self, seed: int) -> Dataset:
        self.dataset.extend(self.marked.dataset())
        if self.templates:
            from incremental_slu.slu.formats.templates import read_templates  # hassil is an extra's

            language, problems = self.marked.language, self.marked.problems
            self.dataset.extend(read_templates(self.templates, seed, language, problems))
        return self.dataset


def _is_templates(sections: dict[str, yaml.Node]) -> bool:
    """Whether a YAML file holds hassil templates. Rasa's domain.yml has `intents` as a list."""
    is_rasa = isinstance(sections.get("intents"), yaml.SequenceNode)
    has_responses = "intents" in entries(sections.get("responses"))
    return not is_rasa and (has_responses or any(name in sections for name in _TEMPLATE_SECTIONS))


def _is_home(sections: dict[str, yaml.Node]) -> bool:
    """Rasa's domain.yml has `entities` too, but none with a `name`."""
    return "intents" not in sections and _items_have(sections.get("entities"), "name")


def _is_combination(sections: dict[str, yaml.Node]) -> bool:
    return _items_have(sections.get("data"), "sentences")


def _items_have(node: yaml.Node | None, key: str) -> bool:
    return isinstance(node, yaml.SequenceNode) and any(key in entries(item) for item in node.value)
