"""`models get`: download a published model, check it and import it."""

import json

import requests
from rich.progress import Progress

from incremental_slu.asr.model import AcousticModel
from incremental_slu.asr.store.catalogue import CATALOGUE, VOSK_LIST, VOSK_SITE, vosk_model
from incremental_slu.asr.store.library import (
    import_model,
    library_folder,
    new_model_folder,
    staging_folder,
)
from incremental_slu.downloads import TIMEOUT, download, failure
from incremental_slu.errors import InputError


def get_model(
    name: str, site: str | None = None, progress: Progress | None = None
) -> AcousticModel:
    """`name` is in the catalogue, or is Vosk's own name for a model. `site` may be a mirror."""
    progress = progress or Progress(disable=True)
    if name not in CATALOGUE and not name.startswith("vosk-model-"):
        raise InputError(f"{name}: no such model is known; see `models list`")
    new_model_folder(name)
    published = CATALOGUE.get(name) or vosk_model(name)
    site = (site or published.site).rstrip("/") + "/"
    with staging_folder() as scratch:
        for file, checksum in published.archives.items():
            try:
                if not checksum and published.site == VOSK_SITE:
                    checksum = _listed_checksum(site, file)
                download(site + file, checksum, scratch / file, progress)
            except requests.RequestException as error:
                raise InputError(
                    f"{failure(error, site + file)};"
                    " try again, or fetch it some other way and use `models import`"
                ) from None
        try:
            return import_model([scratch / file for file in published.archives], name, progress)
        except InputError as error:
            (kept := library_folder() / ".downloads").mkdir(exist_ok=True)
            for file in published.archives:
                (scratch / file).replace(kept / file)
            message = str(error).replace(str(scratch), str(kept))
            raise InputError(f"{message}. The download is kept in {kept}") from None


def _listed_checksum(site: str, file: str) -> str | None:
    response = requests.get(site + VOSK_LIST, timeout=TIMEOUT)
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
