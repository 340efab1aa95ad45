"""The folder that `train` writes: nothing in it is replaced but a domain's own files."""

import json
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

from incremental_slu.errors import InputError
from incremental_slu.pipelines.domain import FILES, MANIFEST

_STAGING = ".incremental-slu-"
_OF_THE_SYSTEM = {".DS_Store", "lost+found", "Thumbs.db", "desktop.ini"}  # left as they are


def check_destination(out: Path) -> None:
    """Refuses a folder that cannot be written, or that holds anything but a domain."""
    if out.exists() and not out.is_dir():
        raise InputError(f"{out}: it is a file; name a new folder")
    names = {path.name for path in out.glob("*") if not path.name.startswith(_STAGING)}
    if foreign := names - _OF_THE_SYSTEM - _written_before(out):
        raise InputError(
            f"{out}: it holds {min(foreign)}, which is no part of a domain; name a new folder"
        )
    try:
        tempfile.TemporaryFile(
            dir=next(filter(Path.exists, (out, *out.absolute().parents)))
        ).close()
    except OSError as error:
        raise InputError(f"{out}: it cannot be written ({error.strerror})") from None


def install(domain: Path, out: Path) -> None:
    """Moves a domain into `out` file by file, since a mount point cannot be renamed.

    The manifest goes first: if this is killed, the folder is a damaged domain and may be replaced.
    """
    check_destination(out)
    out.mkdir(parents=True, exist_ok=True)
    for left in out.glob(f"{_STAGING}*"):
        shutil.rmtree(left)
    with tempfile.TemporaryDirectory(dir=out, prefix=_STAGING) as staging:
        copies = [shutil.copyfile(domain / f, Path(staging, f)) for f in (MANIFEST, *FILES)]
        for copy in copies:
            copy.replace(out / copy.name)


def _written_before(out: Path) -> set[str]:
    """Returns the names of the files that `train` wrote there, by its manifest."""
    if all((out / name).is_file() for name in FILES):  # even if that is damaged
        return {MANIFEST, *FILES}
    with suppress(OSError, ValueError, TypeError, KeyError):
        manifest = json.loads((out / MANIFEST).read_text("utf-8-sig"))
        if isinstance(manifest["format"], int) and (listed := {*manifest["checksums"]} & {*FILES}):
            return {MANIFEST, *listed}
    return set()
