"""Finds the files to train on, in the folders that the user names."""

import re
from collections.abc import Iterator
from pathlib import Path

from incremental_slu.errors import InputError
from incremental_slu.slu.formats.home_assistant import repository_files
from incremental_slu.slu.formats.problems import Problems

KINDS = "hassil, Rasa, Rhasspy, Rhino, Alexa, CSV, TSV, JSON Lines or a folder with a seq.in"
YAML = ".yaml", ".yml"
_SUFFIXES = *YAML, ".csv", ".tsv", ".jsonl", ".ndjson", ".json", ".md", ".ini"
_TRAINING = re.compile(r"(?<![a-z])train(ing)?(?![a-z])", re.IGNORECASE)
_HELD_OUT = re.compile(r"(?<![a-z])(tests?|val|valid|validation|dev)(?![a-z])", re.IGNORECASE)


def find_sources(path: Path, notes: list[str], problems: Problems) -> Iterator[Path]:
    """Yields files that may hold examples, and folders that have a seq.in."""
    with problems.caught(str(path)):
        if not path.exists():
            raise InputError("no such file or folder")
        if path.name == "seq.in" or (path / "seq.in").is_file():
            yield path if path.is_dir() else path.parent
        elif path.is_dir():
            for found in _inside(path, notes):
                yield from find_sources(found, notes, problems)
        elif path.suffix.lower() in _SUFFIXES:
            yield path
        else:
            raise InputError(f"by its name it is none of {KINDS}")


def _inside(folder: Path, notes: list[str]) -> list[Path]:
    if (folder / "config.yml").is_file() and (folder / "data").is_dir() and _is_rasa(folder):
        notes.append(f"{folder}: a Rasa project, so only its data folder is read")
        return [folder / "config.yml", folder / "data"]
    if own := repository_files(folder):
        return own
    if (folder / "sentences.ini").is_file():  # Rhasspy's profile, whose slots that file finds
        return [folder / "sentences.ini", *sorted(folder.glob("intents/*.ini"))]
    inside = sorted(p for p in folder.iterdir() if not p.name.startswith((".", "~$")))
    usable = [p for p in inside if (p.is_dir() and not p.is_symlink()) or _is_sought(p)]
    kept = [p for p in usable if not _HELD_OUT.search(p.stem)] or usable
    if kept != usable and (training := [p for p in kept if _TRAINING.search(p.stem)]):
        raise InputError(f"it holds several splits; name one, such as {training[0]}")
    for found in (found for found in inside if found not in kept):
        why = "its name says it is for testing" if found in usable else "no such file is read"
        notes.append(f"{found}: ignored, since {why}")
    return kept


def _is_rasa(folder: Path) -> bool:
    return (folder / "domain.yml").is_file() or (folder / "domain").is_dir()


def _is_sought(path: Path) -> bool:
    """Any settings would parse as Rhasspy's sentences, so those are read only when named."""
    return path.suffix.lower() in _SUFFIXES and path.suffix.lower() != ".ini"
