"""The local library of named acoustic models, into which each is imported atomically."""

import json
import lzma
import os
import posixpath
import re
import shutil
import tarfile
import tempfile
import time
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import IO

import platformdirs
from rich.progress import Progress

from incremental_slu.asr.kaldi.model import AcousticModel
from incremental_slu.asr.store.catalogue import CATALOGUE
from incremental_slu.constants import DATA
from incremental_slu.errors import InputError

EMBEDDED = "embedded"
_MANIFEST = "model.json"
_FORMAT = 1
_STAGING = ".partial-"
_ABANDONED_AFTER = 2 * 24 * 3600
_ARCHIVE_SUFFIX = re.compile(r"\.(zip|tgz|tar(\.\w+)?)$", re.IGNORECASE)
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


def library_folder() -> Path:
    chosen = os.environ.get("INCREMENTAL_SLU_MODELS")
    return Path(chosen) if chosen else platformdirs.user_data_path("incremental-slu") / "models"


def installed_models() -> dict[str, Path]:
    manifests = sorted(library_folder().glob(f"[!.]*/{_MANIFEST}"))
    return {EMBEDDED: DATA / "model"} | {path.parent.name: path.parent for path in manifests}


def find_model(name: str | Path) -> Path:
    """The folder of a named model or at a path. Write `./aspire` for a folder of such a name."""
    folder = installed_models().get(name, Path(name)) if isinstance(name, str) else name
    if not folder.exists():
        advice = f"`models get {name}` downloads it" if name in CATALOGUE else "see `models list`"
        raise InputError(f"{name}: not a folder, nor an installed model; {advice}")
    if (manifest := folder / _MANIFEST).is_file():
        try:
            newer = json.loads(manifest.read_text("utf-8-sig"))["format"] > _FORMAT
        except ValueError, KeyError, TypeError:
            raise InputError(f"{manifest}: damaged; import the model again") from None
        if newer:
            raise InputError(f"{folder}: imported by a newer incremental-slu; upgrade to open it")
    return folder


def import_model(
    sources: Sequence[Path], name: str | None = None, progress: Progress | None = None
) -> AcousticModel:
    """Copy in the model of one folder, or of archives that are meant to be unpacked together."""
    progress = progress or Progress(disable=True)
    target = new_model_folder(name or _default_name(sources[0]))
    with staging_folder() as scratch:
        folder = sources[0]
        if len(sources) > 1 or not folder.is_dir():
            (folder := scratch / "unpacked").mkdir()
            for archive in sources:
                unpack(archive, folder, progress)
        try:
            _lay_out(found := AcousticModel.read(folder), staged := scratch / "model")
        except InputError as error:
            message = str(error).replace(str(scratch / "unpacked"), str(sources[0]))
            raise InputError(message) from None
        root = folder.absolute()
        parts = {
            name: os.path.relpath(path, root)
            if not path.is_relative_to(DATA / "features")
            else f"built in: {path.name}"
            for name, path in found.files.items()
        }
        manifest = {"format": _FORMAT, "sources": [path.name for path in sources], "parts": parts}
        (staged / _MANIFEST).write_text(json.dumps(manifest, indent=1) + "\n", encoding="utf-8")
        staged.rename(target)
    return AcousticModel.read(target)


def origins(model: AcousticModel) -> dict[str, str]:
    """Where each part of an imported model was found."""
    return dict(json.loads((model.folder / _MANIFEST).read_text("utf-8"))["parts"])


def new_model_folder(name: str) -> Path:
    if not re.fullmatch(r"\w[\w.-]*", name):
        raise InputError(f"{name!r} cannot name a model; give --name letters, digits and dashes")
    if name == EMBEDDED or (library_folder() / name).exists():
        raise InputError(
            f"{name}: there is such a model already; delete its folder, or use another name"
        )
    return library_folder() / name


@contextmanager
def staging_folder() -> Iterator[Path]:
    """Yields a temporary folder on the library's disk, which has room and renames atomically."""
    library_folder().mkdir(parents=True, exist_ok=True)
    for left in library_folder().glob(f"{_STAGING}*"):  # by a process that was killed
        with suppress(OSError):
            if time.time() - left.stat().st_mtime > _ABANDONED_AFTER:
                shutil.rmtree(left)
    with tempfile.TemporaryDirectory(dir=library_folder(), prefix=_STAGING) as scratch:
        yield Path(scratch).resolve()


def _default_name(source: Path) -> str:
    known = (name for name, published in CATALOGUE.items() if source.name in published.archives)
    return next(known, re.sub(r"[^\w.-]+", "-", _ARCHIVE_SUFFIX.sub("", source.resolve().name)))


def _lay_out(model: AcousticModel, folder: Path) -> None:
    # What every engine needs is read now, so that a folder with no usable model is not kept.
    _ = model.transitions, model.sample_rate, model.phones
    for name, path in model.files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, folder / name)


def unpack(archive: Path, folder: Path, progress: Progress) -> None:
    """Extracts a tar or zip archive into `folder`.

    A link to a file of the archive becomes that file. Other links and devices are left out.
    """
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
