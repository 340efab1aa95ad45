"""Kaldi data directories: `wav.scp`, and optionally `segments`, `text` and `utt2spk`."""

import re
from dataclasses import dataclass
from pathlib import Path

from incremental_slu.errors import InputError
from incremental_slu.pipelines.files.clips import Clip
from incremental_slu.text_files import read_text

_TO_THE_END = -1  # in `segments`
_OFFSET = re.compile(r"[0-9]{1,15}")
_LATEST = 1e9  # seconds


@dataclass(frozen=True, kw_only=True)
class Utterance(Clip):
    """An utterance of a Kaldi data directory: a clip with its id, speaker and transcript."""

    name: str
    speaker: str = ""
    text: str = ""
    command: str = ""  # one that prints the audio, for a recording that is not a file


def read_data_dir(
    folder: Path, *, run_commands: bool = False, labelled: bool = True
) -> list[Utterance]:
    """The utterances, in the order of their file. As in Kaldi, paths are used as they stand.

    Unless `labelled`, `text` and `utt2spk` are not read.
    """
    recordings = _read_table(folder / "wav.scp")
    commands = {name: row[:-1].strip() for name, row in recordings.items() if row.endswith("|")}
    if commands and not run_commands:
        raise InputError(
            f"{folder / 'wav.scp'}: {next(iter(commands))} is a shell command, not a file;"
            " only `decode dir --run-commands` runs those"
        )
    if empty := [name for name, row in recordings.items() if not row.strip("| ")]:
        raise InputError(f"{folder / 'wav.scp'}: {empty[0]} has no file")
    texts, speakers = (
        _read_table(folder / name) if labelled and (folder / name).exists() else {}
        for name in ("text", "utt2spk")
    )
    whole = {name: f"{name} 0 {_TO_THE_END}" for name in recordings}
    segments = _read_table(path) if (path := folder / "segments").exists() else whole
    utterances = []
    for name, row in segments.items():
        try:
            recording, start, end, channel = _segment(row)
            audio, offset = _place(recordings[recording])
        except ValueError, KeyError:
            raise InputError(
                f"{path}: {name} needs a recording of wav.scp, a start and an end, in seconds"
            ) from None
        labels = {"speaker": speakers.get(name, name), "text": texts.get(name, "")}
        command = commands.get(recording, "")
        utterances.append(
            Utterance(audio, start, end, channel, offset, name=name, command=command, **labels)
        )
    if not utterances:
        raise InputError(f"{folder}: it lists no utterances")
    return utterances


def _place(row: str) -> tuple[Path, int]:
    """Returns the file and the offset in it. As in Kaldi, `a.ark:17` is byte 17 of `a.ark`."""
    file, _, offset = row.rpartition(":")
    return (Path(file), int(offset)) if file and _OFFSET.fullmatch(offset) else (Path(row), 0)


def _segment(row: str) -> tuple[str, float, float | None, int | None]:
    recording, *fields = row.split(maxsplit=3)
    start, end = map(float, fields[:2])
    if not (0 <= start < _LATEST and abs(end) < _LATEST):
        raise ValueError
    channel = int(fields[2]) if fields[2:] else None
    return recording, start, None if end == _TO_THE_END else end, channel


def _read_table(path: Path) -> dict[str, str]:
    table: dict[str, str] = {}
    for line in filter(str.strip, read_text(path).split("\n")):
        name, *rest = line.strip().split(maxsplit=1)
        if "\0" in line:
            raise InputError(f"{path}: it has a NUL byte; save it again as UTF-8 text")
        if name in table:
            raise InputError(f"{path}: {name} is listed twice")
        table[name] = "".join(rest)
    return table
