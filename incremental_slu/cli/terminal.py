"""What all commands share: one-line errors and progress bars."""

import errno
from typing import Any

import click
from rich.console import Console
from rich.progress import Progress
from rich.status import Status

from incremental_slu.errors import InputError

_EXTRAS = {  # of each module
    **dict.fromkeys(("torch", "wordfreq", "hassil"), "train"),
    **dict.fromkeys(("jinja2", "matplotlib"), "profile"),
    **dict.fromkeys(("scipy", "kaldiio", "soxr", "jiwer", "rapidfuzz", "piper"), "recipes"),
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
    """Shown only on a terminal, and only while it lasts."""
    return Status(text, console=Console(stderr=True))


def progress_bars() -> Progress:
    return Progress(console=Console(stderr=True))
