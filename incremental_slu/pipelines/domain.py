"""A domain folder: the networks, the language model and the pronunciations of one application."""

import hashlib
import json
from pathlib import Path

from incremental_slu.asr.lm import language
from incremental_slu.constants import DATA
from incremental_slu.errors import InputError
from incremental_slu.pipelines.endpointer import POLICY
from incremental_slu.slu import understander

MANIFEST = "domain.json"
FORMAT = 1
FILES = (*understander.FILES, *language.FILES, POLICY)


def find_domain(name: str | Path) -> Path:
    """Returns the folder of an embedded domain or at a path, after verifying its checksums.

    Write `./atis` for a folder that has the name of an embedded domain.
    """
    embedded = {folder.name: folder for folder in (DATA / "domains").iterdir()}
    folder = embedded.get(name, Path(name)) if isinstance(name, str) else name
    try:
        manifest = json.loads((folder / MANIFEST).read_text("utf-8-sig"))
        if manifest["format"] > FORMAT:
            raise InputError(f"{folder}: made by a newer incremental-slu; upgrade to open it")
        if missing := [file for file in FILES if not (folder / file).is_file()]:
            raise InputError(f"{folder}: {missing[0]} is missing; train the domain again")
        for file in FILES:
            if _checksum(folder / file) != manifest["checksums"][file]:
                raise InputError(f"{folder}: {file} is damaged; train the domain again")
    except FileNotFoundError, NotADirectoryError:
        raise InputError(
            f"{name}: not a folder made by `train`, nor an embedded domain ({', '.join(embedded)})"
        ) from None
    except json.JSONDecodeError, UnicodeDecodeError, KeyError, TypeError:
        raise InputError(f"{folder}: {MANIFEST} is damaged; train the domain again") from None
    return folder


def write_manifest(folder: Path) -> None:
    manifest = {"format": FORMAT, "checksums": {file: _checksum(folder / file) for file in FILES}}
    (folder / MANIFEST).write_text(json.dumps(manifest, indent=1) + "\n", encoding="utf-8")


def _checksum(file: Path) -> str:
    # Git may change a text file's line ends, which does it no harm.
    return hashlib.sha256(file.read_bytes().replace(b"\r\n", b"\n")).hexdigest()
