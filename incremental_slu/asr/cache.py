"""Compiled networks and graphs, kept under a hash of everything that they were made from."""

import hashlib
import os
import re
import shutil
import tempfile
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

import platformdirs

_ENTRY = re.compile(r".+(-[0-9a-f]{24}){2}")
_KEPT_FOR = 30 * 24 * 3600  # seconds since its last use


def cache_folder() -> Path:
    chosen = os.environ.get("INCREMENTAL_SLU_CACHE")
    return Path(chosen) if chosen else platformdirs.user_cache_path("incremental-slu")


def digest(files: Iterable[Path]) -> str:
    whole = hashlib.sha256()
    for path in files:
        with path.open("rb") as file:
            whole.update(hashlib.file_digest(file, "sha256").digest())
    return whole.hexdigest()[:24]


def cached[Loaded](
    kind: str,
    inputs: Iterable[Path],
    build: Callable[[Path], object],
    load: Callable[[Path], Loaded],
    *,
    keep: bool = True,
) -> Loaded:
    """Loads the file that `build` writes, building it only if the cache has no intact copy.

    The compilers' own source is part of the key, and an entry's name ends in its checksum.
    """
    key = f"{kind}-{digest([*inputs, *sorted(Path(__file__).parent.rglob('*.py'))])}"
    folder = cache_folder()
    with suppress(OSError):
        for entry in folder.glob(f"{key}-*"):
            if entry.name == f"{key}-{digest([entry])}":
                with suppress(OSError):
                    entry.touch()
                return load(entry)
    with tempfile.TemporaryDirectory() as scratch:
        build(built := Path(scratch) / kind)
        # A read-only or full cache costs time on the next start, and nothing else.
        with suppress(OSError):
            if keep:
                _store(built, folder / f"{key}-{digest([built])}")
        return load(built)


def _store(built: Path, entry: Path) -> None:
    entry.parent.mkdir(parents=True, exist_ok=True)
    _forget_unused(entry.parent)
    with tempfile.TemporaryDirectory(dir=entry.parent) as staging:
        Path(shutil.copyfile(built, Path(staging) / built.name)).replace(entry)


def _forget_unused(folder: Path) -> None:
    for entry in folder.iterdir():
        if _ENTRY.fullmatch(entry.name) and time.time() - entry.stat().st_mtime > _KEPT_FOR:
            entry.unlink()
