"""CSV, TSV and JSON Lines, with a sentence and its intent in each row."""

import csv
import io
import re
from collections import Counter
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
_MOST_LABELS = 0.67  # for each sentence, in a file with no header


def read_table(path: Path, marked: MarkedText, *, is_wanted: bool) -> bool:
    """Reads the examples of a CSV or TSV file into `marked`, and returns whether it has any.

    The header is the first row that names both columns. A title may stand above it. With no
    header, a file is read only if it `is_wanted`: a folder may hold tables of anything.
    """
    content = re.sub(r"\Asep=.$", "", read_text(path), flags=re.MULTILINE)  # Excel's hint
    for delimiter in _DELIMITERS:
        rows = _rows(path, content, delimiter)
        header = next(
            (cells for _, cells in islice(rows, _ROWS_ABOVE_HEADER) if _columns(cells)), []
        )
        if columns := _columns(header):
            _read_rows(path, rows, header, columns, delimiter, marked)
            return True
    if not is_wanted:
        return False
    for delimiter in _DELIMITERS:
        if columns := _evident_columns([cells for _, cells in _rows(path, content, delimiter)]):
            marked.notes.append(
                f"{path}: no header, so took column {columns[1] + 1} for the intent"
            )
            _read_rows(path, _rows(path, content, delimiter), ["", ""], columns, delimiter, marked)
            return True
    raise InputError(f"{path}: it needs a header row that names the columns text and intent")


def _read_rows(
    path: Path,
    rows: Iterable[tuple[str, list[str]]],
    header: list[str],
    columns: tuple[int, int],
    delimiter: str,
    marked: MarkedText,
) -> None:
    if others := [name for n, name in enumerate(header) if name and n not in columns]:
        marked.notes.append(f"{path}: ignored the columns {', '.join(others)}")
    for where, cells in ((w, cells) for w, cells in rows if any(cells) and cells != header):
        text, intent = ([*cells, *[""] * len(header)][column] for column in columns)
        if any(cells[len(header) :]):
            marked.problems.add(
                f"{where}: more cells than the header; quote text with {delimiter!r}"
            )
        elif not (text and intent):
            marked.problems.add(f"{where}: it has no {'intent' if text else 'text'}")
        else:
            marked.add(text, intent, where)


def _evident_columns(rows: list[list[str]]) -> tuple[int, int] | None:
    """Returns the text's column and the intent's, of two, if one alone repeats as labels do.

    A first row whose label never comes again may be a header in other words, so it is not evident.
    """
    filled = [cells for cells in rows if any(cells)]
    pairs = [cells[:2] for cells in filled if all(cells[:2]) and len([*filter(None, cells)]) == 2]
    if len(pairs) <= len(filled) / 2:
        return None
    counts = [Counter(column) for column in zip(*pairs, strict=True)]
    intent = int(len(counts[1]) < len(counts[0]))
    is_label = len(counts[intent]) <= _MOST_LABELS * len(counts[1 - intent])
    return (1 - intent, intent) if is_label and counts[intent][pairs[0][intent]] > 1 else None


def read_json_rows(path: Path, marked: MarkedText) -> None:
    others: set[str] = set()
    for where, row in read_json_lines(path):
        with marked.problems.caught(where):
            if not (columns := _columns(row)):
                raise InputError('it needs "text" and "intent"')
            text, intent = (list(row.values())[column] for column in columns)
            if not isinstance(text, str) or isinstance(intent, list | dict | bool) or intent == "":
                raise InputError("the text must be a string, and the intent a name or null")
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
