"""Unpacks a tar or zip archive as plain files, so that nothing can reach outside its folder."""

import lzma
import posixpath
import shutil
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import IO

from rich.progress import Progress

from incremental_slu.errors import InputError

_MOST_BYTES = 32 * 10**9
_MOST_FILES = 200_000
_LONGEST_CHAIN = 8  # of links to links
# gzip and bz2 raise OSError, and zipfile RuntimeError for a password or a strange compression.
_DAMAGE = (
    tarfile.TarError,
    zipfile.BadZipFile,
    lzma.LZMAError,
    zlib.error,
    EOFError,
    OSError,
    RuntimeError,
)
_Member = tuple[str, int, IO[bytes] | str]  # its name, its size, and its contents or link's target


def unpack(archive: Path, folder: Path, progress: Progress) -> None:
    """A link to a file of the archive becomes that file. Other links and devices are left out."""
    links, total = {}, 0
    too_large = InputError(f"{archive}: over {_MOST_BYTES // 10**9} GB or {_MOST_FILES:,} files")
    with progress.open(archive, "rb", description="Unpacking") as file:
        try:
            for count, (name, size, contents) in enumerate(_members(file), 1):
                if (total := total + size) > _MOST_BYTES or count > _MOST_FILES:
                    raise too_large
                if not _is_inside(name):
                    raise InputError(f"{archive}: {name!r} would be written outside its folder")
                if isinstance(contents, str):
                    links[posixpath.normpath(name)] = posixpath.normpath(contents)
                else:
                    (folder / name).parent.mkdir(parents=True, exist_ok=True)
                    with (folder / name).open("wb") as target:
                        shutil.copyfileobj(contents, target)
        except _DAMAGE as error:
            if getattr(error, "errno", None):  # the disk's fault, not the archive's
                raise
            reason = str(error).partition("\n")[0].rstrip(":")
            raise InputError(f"{archive}: not a whole tar or zip archive ({reason})") from None
    for name, target_name in links.items():
        for _ in range(_LONGEST_CHAIN):
            target_name = links.get(target_name, target_name)
        if name != target_name and _is_inside(target_name) and (folder / target_name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            if (total := total + (folder / target_name).stat().st_size) > _MOST_BYTES:
                raise too_large
            shutil.copyfile(folder / target_name, folder / name)


def _members(file: IO[bytes]) -> Iterator[_Member]:
    is_zip = file.read(2) == b"PK"
    file.seek(0)
    if is_zip:
        with zipfile.ZipFile(file) as zipped:
            for entry in zipped.infolist():
                if not entry.is_dir():
                    yield entry.filename.replace("\\", "/"), entry.file_size, zipped.open(entry)
        return
    with tarfile.open(fileobj=file) as tar:
        for member in tar:
            if member.issym():
                yield member.name, 0, str(PurePosixPath(member.name).parent / member.linkname)
            elif member.islnk():
                yield member.name, 0, member.linkname
            elif member.isfile() and (contents := tar.extractfile(member)):
                yield member.name, member.size, contents
        while tar.fileobj.read(2**20):  # the checksum of the compression comes last
            pass


def _is_inside(name: str) -> bool:
    path = PureWindowsPath(name)  # which knows both kinds of slash, and drives
    return not path.anchor and ".." not in path.parts
