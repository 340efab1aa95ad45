"""The public corpora: where each file is pinned, and how its sentences are read."""

import csv
from collections.abc import Iterator
from pathlib import Path

from rich.progress import Progress

from incremental_slu.asr.store.download import download
from incremental_slu.errors import InputError
from incremental_slu.slu.examples import Dataset, Example, spans_of
from incremental_slu.slu.formats.seq_in import read_seq_in
from incremental_slu.text_files import read_text

SOURCES = Path(__file__).with_name("corpora.tsv")
SITE = "https://raw.githubusercontent.com"
_LAYOUT = "docs/recipes.md shows how that folder is laid out"


def sources(corpus: str) -> list[dict[str, str]]:
    rows = csv.DictReader(read_text(SOURCES).splitlines(), delimiter="\t")
    return [row for row in rows if row["file"].startswith(f"{corpus}/")]


def check_corpus(corpus: str, folder: Path) -> None:
    for row in sources(corpus):
        if not (folder / row["file"]).is_file():
            raise InputError(
                f"{folder / row['file']} is missing. Leave out --corpora to download it; {_LAYOUT}"
            )


def download_corpus(corpus: str, folder: Path, progress: Progress) -> None:
    """Downloads the corpus's files that `folder` lacks."""
    advice = f"Try again, or name a folder that holds {corpus} with --corpora; {_LAYOUT}"
    for row in sources(corpus):
        if not (path := folder / row["file"]).exists():
            url = "{0}/{repository}/{commit}/{path}".format(SITE, **row)
            download(url, row["sha256"], path, progress, advice)


def read_split(path: Path) -> Dataset:
    """Reads one split: a seq.in folder, or an FMTOD file in the folder of its language."""
    return read_seq_in(path) if path.is_dir() else Dataset(list(_fmtod(path)))


def read_mixed(path: Path) -> list[tuple[tuple[str, ...], list[str]]]:
    """MixSNIPS: the spoken words of each query, and the intents in it."""
    queries = (block.split("\n") for block in read_text(path).strip().split("\n\n"))
    return [
        (Example("", tuple(row.split()[0] for row in rows)).spoken().words, intents.split("#"))
        for *rows, intents in queries
    ]


def _fmtod(path: Path) -> Iterator[Example]:
    for number, line in enumerate(read_text(path).split("\n"), 1):
        text, _, intent = line.partition("<=>")
        tokens = [token.rpartition(":") for token in text.split()]
        if tokens and not (intent.strip() and all(colon for _, colon, _ in tokens)):
            raise InputError(f"{path}, line {number}: expected `word:TAG ... <=> intent`")
        words, tags = tuple(token[0] for token in tokens), (token[2] for token in tokens)
        if (
            (example := Example(intent.strip(), words, spans_of(tags), path.parent.name))
            .spoken()
            .words
        ):
            yield example
