"""Readers of the files that a domain is trained from."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import yaml

from incremental_slu.errors import InputError
from incremental_slu.slu.examples import Dataset
from incremental_slu.slu.formats.marks import MarkedText
from incremental_slu.slu.formats.rasa import read_rasa
from incremental_slu.slu.formats.seq_in import read_seq_in
from incremental_slu.slu.formats.tables import read_json_rows, read_table
from incremental_slu.slu.formats.yaml_files import compose_yaml, entries
from incremental_slu.slu.text.small_words import ENGLISH, language_code

_ROWS = {
    ".csv": read_table,
    ".tsv": read_table,
    ".jsonl": read_json_rows,
    ".ndjson": read_json_rows,
}
_YAML = (".yaml", ".yml")
_TEMPLATE_SECTIONS = ("intents", "lists", "expansion_rules", "skip_words")
_TRAINING = re.compile(r"(?<![a-z])train(ing)?(?![a-z])", re.IGNORECASE)
_HELD_OUT = re.compile(r"(?<![a-z])(tests?|val|valid|validation|dev)(?![a-z])", re.IGNORECASE)
_KINDS = "Rasa or hassil YAML, CSV, TSV, JSON Lines or a folder with a seq.in"


def read_dataset(paths: Iterable[Path], seed: int = 0, language: str | None = None) -> Dataset:
    """Reads the examples in files and folders. `language` defaults to the files', or English."""
    named, notes = list(paths), list[str]()
    sources = list(dict.fromkeys(source for path in named for source in _sources(path, notes)))
    trees = {path: compose_yaml(path) for path in sources if path.suffix.lower() in _YAML}
    stated = (
        entries(tree)["language"].value for tree in trees.values() if "language" in entries(tree)
    )
    language = language_code(language or str(next(stated, ENGLISH)))
    dataset, marked, templates = Dataset(notes=notes), MarkedText(language), {}
    for path in sources:
        sections = entries(tree := trees.get(path))
        if path.is_dir():
            dataset.extend(read_seq_in(path, language))
        elif path not in trees:
            _ROWS[path.suffix.lower()](path, marked)
        elif "nlu" in sections:
            read_rasa(path, sections["nlu"], marked)
        elif tree and _is_templates(sections):
            templates[path] = tree
        elif path in named:
            raise InputError(f"{path}: it has neither Rasa's `nlu` list nor hassil's `intents`")
        else:
            notes.append(f"{path}: ignored, since it has no examples")
    dataset.extend(marked.dataset())
    if templates:
        from incremental_slu.slu.formats.templates import read_templates  # hassil is an extra's

        dataset.extend(read_templates(templates, seed, language))
    if not dataset.examples:
        raise InputError(f"{', '.join(map(str, named))}: no examples were found in {_KINDS}")
    dataset.unify_intents()
    return dataset


def _sources(path: Path, notes: list[str]) -> Iterator[Path]:
    """Files of examples, and folders that have a seq.in."""
    if not path.exists():
        raise InputError(f"{path}: no such file or folder")
    if path.name == "seq.in" or (path / "seq.in").is_file():
        yield path if path.is_dir() else path.parent
    elif path.is_dir():
        inside = sorted(p for p in path.iterdir() if not p.name.startswith((".", "~$")))
        usable = [p for p in inside if (p.is_dir() and not p.is_symlink()) or _has_known_suffix(p)]
        kept = [p for p in usable if not _HELD_OUT.search(p.stem)] or usable
        if kept != usable and (training := [p for p in kept if _TRAINING.search(p.stem)]):
            raise InputError(f"{path}: it holds several splits; name one, such as {training[0]}")
        for found in inside:
            if found in kept:
                yield from _sources(found, notes)
            else:
                why = (
                    "its name says it is for testing" if found in usable else "no such file is read"
                )
                notes.append(f"{found}: ignored, since {why}")
    elif _has_known_suffix(path):
        yield path
    else:
        raise InputError(f"{path}: by its name it is none of {_KINDS}")


def _has_known_suffix(path: Path) -> bool:
    return path.suffix.lower() in (*_ROWS, *_YAML)


def _is_templates(sections: dict[str, yaml.Node]) -> bool:
    """Whether a YAML file holds hassil templates. Rasa's domain.yml has `intents` as a list."""
    is_rasa = isinstance(sections.get("intents"), yaml.SequenceNode)
    return not is_rasa and any(name in sections for name in _TEMPLATE_SECTIONS)
