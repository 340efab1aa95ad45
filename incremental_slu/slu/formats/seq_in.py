"""Folders of three parallel files: `seq.in` (words), `label` (intents) and `seq.out` (BIO tags)."""

import re
from collections import Counter
from contextlib import nullcontext
from pathlib import Path

from incremental_slu.errors import InputError
from incremental_slu.slu.examples import LONGEST_REQUEST, Dataset, Example, spans_of
from incremental_slu.slu.formats.problems import Problems
from incremental_slu.slu.text.small_words import ENGLISH
from incremental_slu.text_files import read_text


def read_seq_in(folder: Path, language: str = ENGLISH, problems: Problems | None = None) -> Dataset:
    """Reads a folder of `seq.in`, `label` and `seq.out`.

    `seq.out` may be absent. Of intents joined by `#`, as in ATIS, the commonest is kept. With
    `problems`, a faulty line is noted there and not raised.
    """
    sentences = _lines(folder / "seq.in")
    labels = _lines(folder / "label", len(sentences))
    if (folder / "seq.out").exists():
        tag_lines = _lines(folder / "seq.out", len(sentences))
    else:
        tag_lines = [(number, "O " * len(text.split())) for number, text in sentences]
    frequency = Counter(intent for _, label in labels for intent in label.split("#"))
    dataset = Dataset()
    for (number, text), (_, label), (tag_number, tag_line) in zip(
        sentences, labels, tag_lines, strict=True
    ):
        with problems.caught() if problems else nullcontext():
            words, tags = text.split(), tag_line.split()
            where = f"{folder / 'seq.out'}, line {tag_number}"
            if len(tags) != len(words):
                raise InputError(f"{where}: {len(tags)} tags for the {len(words)} words of seq.in")
            if odd := [tag for tag in tags if not re.fullmatch(r"O|[BI]-.+", tag)]:
                raise InputError(f"{where}: {odd[0]!r} is not O, B-slot or I-slot")
            intent = max(label.split("#"), key=frequency.__getitem__)
            example = Example(intent, tuple(words), spans_of(tags), language)
            if not 0 < (length := len(example.spoken().words)) <= LONGEST_REQUEST:
                raise InputError(
                    f"{folder / 'seq.in'}, line {number}: {length} spoken words;"
                    f" a request has 1 to {LONGEST_REQUEST}"
                )
            dataset.examples.append(example)
    if joined := sum("#" in label for _, label in labels):
        dataset.notes.append(f"{folder}: kept the commonest intent of {joined} joined by #")
    return dataset


def _lines(path: Path, expected: int | None = None) -> list[tuple[int, str]]:
    """The lines that are not blank, with their numbers."""
    numbered = enumerate(map(str.strip, read_text(path).split("\n")), 1)
    lines = [(number, line) for number, line in numbered if line]
    if not lines:
        raise InputError(f"{path}: it is empty")
    if expected and len(lines) != expected:
        raise InputError(f"{path}: {len(lines)} lines, but seq.in has {expected}")
    return lines
