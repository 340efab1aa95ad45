"""What all commands share: one-line errors and progress bars."""

import errno
import sys
from collections.abc import Iterable, Iterator
from typing import Any

import click
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.status import Status

from incremental_slu.errors import InputError

_EXTRAS = {  # of each module
    **dict.fromkeys(("torch", "wordfreq", "hassil"), "train"),
    **dict.fromkeys(("websockets", "wyoming", "zeroconf"), "serve"),
    **dict.fromkeys(("jinja2", "matplotlib"), "profile"),
    **dict.fromkeys(("scipy", "kaldiio", "soxr", "jiwer", "piper_tts"), "recipes"),
}


class Commands(click.Group):
    """Reports a fault in the input, the disk or the install as one message, without a traceback."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except InputError as error:
            raise click.ClickException(str(error)) from None
        except OSError as error:
            if error.errno == errno.EPIPE:  # the reader has gone, and click ends quietly
                raise
            where = f"{error.filename}: " if error.filename else ""
            raise click.ClickException(f"{where}{error.strerror or error}") from None
        except ModuleNotFoundError as error:
            if error.name not in _EXTRAS:
                raise
            raise click.ClickException(
                f"this needs {error.name}: pip install 'incremental-slu[{_EXTRAS[error.name]}]'"
            ) from None


def spinner(text: str) -> Status:
    """Returns a transient spinner, shown only on a terminal."""
    return Status(text, console=Console(stderr=True))


def progress_bars() -> Progress:
    return Progress(console=Console(stderr=True))


def counting[Item](items: Iterable[Item], total: int, title: str) -> Iterator[Item]:
    """Yields `items` with a progress bar on a terminal, hidden while an item is printed there."""
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    console = Console(stderr=True)
    if not console.is_terminal:
        yield from items
        return
    with Progress(*columns, console=console, transient=True, redirect_stdout=False) as progress:
        for item in progress.track(items, total, description=title):
            if sys.stdout.isatty():
                progress.stop()
            yield item
            progress.start()
