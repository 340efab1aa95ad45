"""Requests and questions on every subject but those of the project's own tests.

Dialogues about flights and fast food are left out, as are all the corpora that are scored.
"""

import json
import re
from collections.abc import Callable, Iterator
from pathlib import Path

from incremental_slu.slu.spoken import spoken_words
from incremental_slu.text_files import read_text

_LENGTHS = range(2, 25)
_ABSENT = {"flight", "flights", "airline", "airlines", "airfare", "latte", "espresso", "cappuccino"}
_WELL_FORMED = 0.6  # the share of raters who found it so
_SMALL_TALK = ("contentonly", "confirmation", "rejection", "thankyou", "greeting")
_SENTENCE_END = re.compile(r"(?<=[a-z]{3}[.?!])\s+|(?<=[?!])\s+|(?<=\b[Nn]o\.)\s+")


def read_sentences(folder: Path) -> list[tuple[str, ...]]:
    """Each once, in spoken words. `folder` has a folder for each corpus."""
    texts = (
        text
        for corpus, read in _READERS.items()
        for file in sorted((folder / corpus).iterdir())
        for text in read(read_text(file))
    )
    sentences = dict.fromkeys(tuple(spoken_words(text)) for text in dict.fromkeys(texts))
    return [words for words in sentences if len(words) in _LENGTHS and _ABSENT.isdisjoint(words)]


def _multidogo(table: str) -> Iterator[str]:
    for row in (line.split("\t") for line in table.splitlines()[1:]):
        if len(row) == 7 and not any(kind in row[6] for kind in _SMALL_TALK):
            yield row[4]


def _wellformed(table: str) -> Iterator[str]:
    rows = (line.split("\t") for line in table.splitlines())
    return (text for text, rating in rows if float(rating) >= _WELL_FORMED)


def _sgd(dialogues: str) -> Iterator[str]:
    for dialogue in json.loads(dialogues):
        for turn in dialogue["turns"]:
            if turn["speaker"] == "USER":
                yield from _SENTENCE_END.split(turn["utterance"])


_READERS: dict[str, Callable[[str], Iterator[str]]] = {
    "slurp": lambda text: iter(text.splitlines()),
    "multidogo": _multidogo,
    "wellformed": _wellformed,
    "disfl-qa": lambda text: (pair["original"] for pair in json.loads(text).values()),
    "nq-open": lambda text: (json.loads(line)["question"] for line in text.splitlines()),
    "sgd": _sgd,
}
