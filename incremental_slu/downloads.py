"""A published file, fetched and checked."""

import hashlib
from pathlib import Path

import requests
from rich.progress import Progress

from incremental_slu.errors import InputError

TIMEOUT = 60
_CHUNK = 2**18


def download(url: str, checksum: str | None, path: Path, progress: Progress) -> None:
    """`checksum` is a SHA-256, or `algorithm:digest`."""
    algorithm, _, expected = (checksum or "").rpartition(":")
    digest = hashlib.new(algorithm or "sha256")
    with requests.get(url, stream=True, timeout=TIMEOUT) as response, path.open("wb") as file:
        response.raise_for_status()
        size = response.headers.get("Content-Length")
        task = progress.add_task(path.name, total=int(size) if size else None)
        for chunk in response.iter_content(_CHUNK):
            progress.advance(task, file.write(chunk))
            digest.update(chunk)
    if expected and digest.hexdigest() != expected:
        raise InputError(f"{url}: the file is not the published one (its checksum differs)")


def failure(error: requests.RequestException, url: str) -> str:
    status = error.response is not None and f"status {error.response.status_code}"
    asked = error.request.url if error.request else url
    return f"{asked}: the download failed ({status or type(error).__name__})"
