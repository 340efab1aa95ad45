"""Kaldi's text files: options, and tables of symbols."""

from collections.abc import Iterator, Mapping
from dataclasses import fields
from pathlib import Path
from typing import Any

from incremental_slu.errors import InputError, UnsupportedError

_BOOLEANS = dict.fromkeys(("true", "t", "1", ""), True) | dict.fromkeys(("false", "f", "0"), False)


def read_rows(path: Path) -> Iterator[list[str]]:
    """The fields of each line that has any. Only ASCII spaces separate them, as in Kaldi."""
    try:
        for line in path.read_bytes().removeprefix(b"\xef\xbb\xbf").splitlines():
            if row := line.split():
                yield [field.decode() for field in row]
    except UnicodeDecodeError:
        raise InputError(f"{path}: not UTF-8 text") from None


def read_symbols(path: Path) -> dict[str, int]:
    try:
        return {symbol: int(number) for symbol, number in read_rows(path)}
    except InputError:
        raise
    except ValueError:
        raise InputError(f"{path}: each line must be a symbol and its number") from None


def read_config(path: Path | None) -> dict[str, str]:
    """Reads a Kaldi option file: `--name=value`, with `#` comments. Empty if `path` is None."""
    lines = (" ".join(row).partition("#")[0] for row in read_rows(path)) if path else ()
    options = (part.partition("=") for line in lines for part in f" {line}".split(" --") if part)
    return {
        name.strip().replace("_", "-"): text.strip() for name, _, text in options if name.strip()
    }


def write_config(path: Path, options: Mapping[str, object]) -> None:
    path.write_text(
        "".join(f"--{name}={value}".rstrip("=") + "\n" for name, value in options.items()), "utf-8"
    )


def read_options[Options](
    path: Path | None, record: type[Options], *, strict: bool = True
) -> Options:
    """An option file as the dataclass `record`. With `strict`, other options are refused."""
    kinds = {field.name.replace("_", "-"): field for field in fields(record)}  # type: ignore[arg-type]
    values: dict[str, Any] = {}
    for option, text in read_config(path).items():
        if field := kinds.get(option):
            try:
                values[field.name] = _convert(text, type(field.default))
            except ValueError, KeyError, OverflowError:
                raise InputError(f"{path}: --{option} cannot be {text!r}") from None
        elif strict:
            raise UnsupportedError(f"{path}: the option --{option} is not supported")
    return record(**values)


def _convert(text: str, kind: type) -> object:
    if kind is bool:
        return _BOOLEANS[text.lower()]
    return text if kind is str else kind(float(text))
