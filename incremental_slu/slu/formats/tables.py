"""CSV, TSV and JSON Lines, with a sentence and its intent in each row."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from incremental_slu.errors import InputError
from incremental_slu.slu.formats.marks import MarkedText
from incremental_slu.text_files import read_json_lines, read_text

_TEXT = ("text", "sentence", "utterance", "example", "query", "phrase")
_INTENT = ("intent", "label", "category", "class")
_DELIMITERS = ",;\t"
_ROW_IN_CELL = {mark: re.compile(rf"{mark}[\w./-]+\n.") for mark in _DELIMITERS}
_ROWS_ABOVE_HEADER = 20


def read_table(path: Path, marked: MarkedText) -> None:
    """Reads the examples of a CSV or TSV file into `marked`.

    The header is the first row that names both columns. A title may stand above it.
    """
    content = read_text(path)
    for delimiter in _DELIMITERS:
        rows = _rows(path, content, delimiter)
        header = next(
            (cells for _, cells in islice(rows, _ROWS_ABOVE_HEADER) if _columns(cells)), []
        )
        if columns := _columns(header):
            break
    else:
        raise InputError(f"{path}: it needs a header row that names the columns text and intent")
    if others := [name for n, name in enumerate(header) if name and n not in columns]:
        marked.notes.append(f"{path}: ignored the columns {', '.join(others)}")
    for where, cells in rows:
        if any(cells[len(header) :]):
            raise InputError(f"{where}: more cells than the header; quote text with {delimiter!r}")
        if any(cells) and cells != header:
            text, intent = ([*cells, *[""] * len(header)][column] for column in columns)
            if not (text and intent):
                raise InputError(f"{where}: it has no {'intent' if text else 'text'}")
            marked.add(text, intent, where)


def read_json_rows(path: Path, marked: MarkedText) -> None:
    others: set[str] = set()
    for where, row in read_json_lines(path):
        if not (columns := _columns(row)):
            raise InputError(f'{where}: it needs "text" and "intent"')
        text, intent = (list(row.values())[column] for column in columns)
        if not isinstance(text, str) or isinstance(intent, list | dict | bool) or intent == "":
            raise InputError(f"{where}: the text must be a string, and the intent a name or null")
        marked.add(text, None if intent is None else str(intent), where)
        others.update(key for n, key in enumerate(row) if n not in columns)
    if others:
        marked.notes.append(f"{path}: ignored the keys {', '.join(sorted(others))}")


def _rows(path: Path, content: str, delimiter: str) -> Iterator[tuple[str, list[str]]]:
    reader, line = csv.reader(io.StringIO(content), delimiter=delimiter, skipinitialspace=True), 1
    try:
        for cells in reader:
            # A quote that is never closed takes the rows after it for its text.
            if any(_ROW_IN_CELL[delimiter].search(cell) for cell in cells):
                raise csv.Error
            yield f"{path}, line {line}", [cell.strip() for cell in cells]
            line = reader.line_num + 1
    except csv.Error:
        raise InputError(f"{path}, line {line}: a quotation mark is not closed") from None


def _columns(header: Iterable[str]) -> tuple[int, int] | None:
    names = [name.strip().lower().removesuffix("s") for name in header]
    text, intent = (
        next((names.index(w) for word in words if (w := word.removesuffix("s")) in names), None)
        for words in (_TEXT, _INTENT)
    )
    return None if text is None or intent is None else (text, intent)
