"""Kaldi data directories: `wav.scp`, and optionally `text`, `utt2spk` and `segments`."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import soundfile
import soxr

from incremental_slu.asr.features import Floats
from incremental_slu.errors import InputError


@dataclass(frozen=True)
class Utterance:
    name: str
    speaker: str
    text: str
    audio: Path
    start: float = 0.0
    end: float | None = None

    def samples(self, rate: int) -> Floats:
        """The utterance as mono samples in [-1, 1] at `rate`."""
        try:
            with soundfile.SoundFile(self.audio) as file:
                file.seek(round(self.start * file.samplerate))
                frames = round((self.end - self.start) * file.samplerate) if self.end else -1
                samples = file.read(frames, dtype="float32", always_2d=True).mean(axis=1)
                return np.asarray(soxr.resample(samples, file.samplerate, rate), np.float32)
        except soundfile.LibsndfileError as error:
            raise InputError(f"{self.audio}: {error.error_string}") from None


def read_data_dir(folder: Path) -> list[Utterance]:
    """The folder's utterances, each speaker's together. Audio paths are used as they stand."""
    recordings = _read_table(folder / "wav.scp")
    if piped := [name for name, source in recordings.items() if source.endswith("|")]:
        raise InputError(f"{folder / 'wav.scp'}: {piped[0]} is a command; give the file's path")
    texts, speakers, segments = (
        _read_table(folder / name) if (folder / name).exists() else {}
        for name in ("text", "utt2spk", "segments")
    )
    utterances = []
    for name, segment in (segments or {name: f"{name} 0 0" for name in recordings}).items():
        try:
            recording, start, end = segment.split()
            span = Path(recordings[recording]), float(start), max(float(end), 0) or None
        except (ValueError, KeyError):
            raise InputError(
                f"{folder / 'segments'}: {name} needs a recording of wav.scp, a start and an end"
            ) from None
        utterances.append(Utterance(name, speakers.get(name, name), texts.get(name, ""), *span))
    return sorted(utterances, key=lambda utterance: (utterance.speaker, utterance.name))


def _read_table(path: Path) -> dict[str, str]:
    rows = (line.strip().split(maxsplit=1) for line in path.read_text("utf-8-sig").splitlines())
    return {row[0]: "".join(row[1:]) for row in rows if row}
