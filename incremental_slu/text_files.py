"""The text of a user's file."""

from pathlib import Path

from incremental_slu.errors import InputError

LARGEST_FILE = 50_000_000  # bytes


def read_text(path: Path) -> str:
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise InputError(f"{path}: larger than the limit of {LARGEST_FILE // 10**6} MB")
        return path.read_text("utf-8-sig")
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise InputError(f"{path}: not UTF-8 text; save it again as UTF-8") from None
