"""`models get`: download a published model, check it and import it."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pooch
import requests
from rich.progress import Progress

from incremental_slu.asr.kaldi.model import AcousticModel
from incremental_slu.asr.store.catalogue import CATALOGUE, VOSK_LIST, VOSK_SITE, vosk_model
from incremental_slu.asr.store.library import (
    import_model,
    library_folder,
    new_model_folder,
    staging_folder,
)
from incremental_slu.errors import InputError

_TIMEOUT = 60
_CHUNK = 2**18
_ADVICE = "Try again, or fetch it some other way and use `models import`"


def get_model(
    name: str, site: str | None = None, progress: Progress | None = None
) -> AcousticModel:
    """Downloads a published model, verifies it and imports it.

    `name` is in the catalogue, or is Vosk's own name for a model. `site` may be a mirror.
    """
    progress = progress or Progress(disable=True)
    if name not in CATALOGUE and not name.startswith("vosk-model-"):
        raise InputError(f"{name}: no such model is known; see `models list`")
    new_model_folder(name)
    published = CATALOGUE.get(name) or vosk_model(name)
    site = (site or published.site).rstrip("/") + "/"
    with staging_folder() as scratch:
        for file, checksum in published.archives.items():
            if not checksum and published.site == VOSK_SITE:
                with _reporting_failure(site + VOSK_LIST, _ADVICE):
                    checksum = _listed_checksum(site, file)
            download(site + file, checksum, scratch / file, progress, _ADVICE)
        try:
            return import_model([scratch / file for file in published.archives], name, progress)
        except InputError as error:
            (kept := library_folder() / ".downloads").mkdir(exist_ok=True)
            for file in published.archives:
                (scratch / file).replace(kept / file)
            message = str(error).replace(str(scratch), str(kept))
            raise InputError(f"{message}. The download is kept in {kept}") from None


def download(url: str, checksum: str | None, path: Path, progress: Progress, advice: str) -> None:
    """Fetch a file whole or not at all. `checksum` is a SHA-256, or `algorithm:digest`."""
    pooch.get_logger().setLevel("WARNING")
    bar = _Bar(progress, path.name)
    downloader = pooch.HTTPDownloader(progressbar=bar, chunk_size=_CHUNK, timeout=_TIMEOUT)
    with _reporting_failure(url, advice):
        pooch.retrieve(url, checksum, path.name, path.parent, downloader=downloader)


@contextmanager
def _reporting_failure(url: str, advice: str) -> Iterator[None]:
    try:
        yield
    except requests.RequestException as error:
        status = error.response is not None and f"status {error.response.status_code}"
        cause = status or type(error).__name__
        raise InputError(f"{url}: the download failed ({cause}). {advice}") from None
    except InputError:
        raise
    except ValueError:  # pooch's
        raise InputError(f"{url}: not the published file (its checksum differs)") from None


class _Bar:
    """A rich progress bar, with the methods of tqdm's that pooch calls."""

    total = 0

    def __init__(self, progress: Progress, name: str) -> None:
        self._progress, self._task = progress, progress.add_task(name, total=None)

    def update(self, size: int) -> None:
        self._progress.update(self._task, total=self.total or None, advance=size)

    def reset(self) -> None:
        self._progress.update(self._task, completed=0)

    def close(self) -> None:
        self._progress.stop_task(self._task)


def _listed_checksum(site: str, file: str) -> str | None:
    response = requests.get(site + VOSK_LIST, timeout=_TIMEOUT)
    if site != VOSK_SITE and response.status_code in (403, 404):  # a mirror need not have the list
        return None
    response.raise_for_status()
    try:
        listed = {
            f"{model['name']}.zip": model.get("md5") for model in json.loads(response.content)
        }
    except ValueError, KeyError, TypeError:
        raise InputError(f"{site}{VOSK_LIST}: not Vosk's list of models") from None
    return f"md5:{md5}" if (md5 := listed.get(file)) else None
