"""Labelled recordings, listed in a `labels.jsonl`: a line for each request."""

import json
import math
from collections import defaultdict
from dataclasses import asdict, dataclass, replace
from itertools import pairwise
from pathlib import Path

import numpy as np
import soundfile

from incremental_slu.asr.units import FRAME_SHIFT, Floats, Seconds
from incremental_slu.errors import InputError
from incremental_slu.pipelines.files.clips import Clip
from incremental_slu.slu.examples import Example, SlotValue, intent_named
from incremental_slu.text_files import read_json_lines

LABELS = "labels.jsonl"
RUN_ON = 3.5  # seconds after the speech, so that the end of a file never ends a request
_LONGEST_RECORDING = 3600
_MARGIN = 0.15  # around speech, of what is taken for the room's noise
_SHORTEST_NOISE = 0.05
RATE = 16000  # of the recordings that are written here
_SPEECH_RANGE = 35  # dB below the loudest frame, at which speech is taken to begin and end
_ABOVE_NOISE = 12  # unless that is less than this above the quietest


@dataclass(frozen=True)
class Request:
    """The reference for one request: what was asked for, and when."""

    intent: str | None  # none for speech that should be rejected
    slots: dict[str, SlotValue]
    speech_start: Seconds
    speech_end: Seconds
    text: str = ""  # what was said, if that is known

    @classmethod
    def of(cls, spoken: Example, start: Seconds, end: Seconds) -> Request:
        slots: dict[str, SlotValue] = {span.name: spoken.phrase(span) for span in spoken.spans}
        return cls(spoken.intent, slots, round(start, 2), round(end, 2), " ".join(spoken.words))


@dataclass(frozen=True, kw_only=True)
class Recording(Clip):
    """A clip with the requests that are spoken in it."""

    requests: tuple[Request, ...]  # in order

    def read(self) -> tuple[Floats, int]:
        """Returns mono samples and their rate. One that ends too soon runs on in its own noise."""
        parts, size = [], 0
        for rate, block in self.blocks():
            parts.append(block)
            if (size := size + len(block)) > _LONGEST_RECORDING * rate:
                raise InputError(
                    f"{self.audio}: it is over {_LONGEST_RECORDING // 60} minutes long"
                )
        samples, missing = (
            np.concatenate(parts),
            self.requests[-1].speech_end + RUN_ON - size / rate,
        )
        if missing > RUN_ON + _MARGIN:
            raise InputError(f"{self.audio}: its speech_end, in seconds, is past its end")
        if missing > 0:
            samples = np.concatenate([samples, self.room_noise(samples, rate, missing)])
        return samples, rate

    def room_noise(self, samples: Floats, rate: int, seconds: Seconds) -> Floats:
        """Returns noise from the longer of the stretches before and after the speech."""
        before = samples[: max(round((self.requests[0].speech_start - _MARGIN) * rate), 0)]
        after = samples[round((self.requests[-1].speech_end + _MARGIN) * rate) :]
        quiet, size = max(after, before, key=len), round(seconds * rate)
        if len(quiet) < _SHORTEST_NOISE * rate:
            return np.zeros(size, np.float32)
        middle = quiet[max(len(quiet) - size, 0) // 2 :][:size]
        return np.pad(middle, (0, size - len(middle)), "reflect")


def holds_recordings(data: Path) -> bool:
    path = data / LABELS if data.is_dir() else data
    is_rows = path.is_file() and path.suffix.lower() == ".jsonl"
    return is_rows and "audio" in next(read_json_lines(path), ("", {}))[1]


def read_recordings(data: Path, *, timed: bool = True) -> list[Recording]:
    """Reads a file of labels, or the one in a folder. An audio file may have several lines.

    Unless `timed`, a line need not say when its speech ends.
    """
    path = data / LABELS if data.is_dir() else data
    requests = defaultdict(list)
    for where, row in read_json_lines(path):
        try:
            request = _request(row if timed else {"speech_end": _LONGEST_RECORDING} | row)
            requests[path.parent / row["audio"].replace("\\", "/")].append(request)
        except KeyError as error:
            raise InputError(f"{where}: it has no {error}") from None
        except (ValueError, TypeError, AttributeError) as error:
            raise InputError(f"{where}: not a labelled request ({error})") from None
    if not requests:
        raise InputError(f"{path}: it lists no recordings")
    return [Recording(audio, requests=_in_order(listed)) for audio, listed in requests.items()]


def write_recording(folder: Path, number: int, samples: Floats, request: Request) -> None:
    """Add a recording to the folder and to its labels."""
    folder.mkdir(parents=True, exist_ok=True)
    soundfile.write(folder / (name := f"{number:04}.flac"), samples, RATE)
    with (folder / LABELS).open("a", encoding="utf-8") as labels:
        print(json.dumps({"audio": name, **asdict(request)}), file=labels)


def speech_edges(samples: Floats) -> tuple[Seconds, Seconds]:
    """Where the speech of a quiet recording begins and ends, by its energy."""
    size = round(FRAME_SHIFT * RATE)
    power = (samples[: len(samples) - len(samples) % size].reshape(-1, size) ** 2).mean(axis=1)
    floor = min(np.percentile(power, 2) * 10 ** (_ABOVE_NOISE / 10), power.max() / 100)
    loud = np.flatnonzero(power >= max(power.max() * 10 ** (-_SPEECH_RANGE / 10), floor))
    return float(loud[0] * FRAME_SHIFT), float((loud[-1] + 1) * FRAME_SHIFT)


def _in_order(requests: list[Request]) -> tuple[Request, ...]:
    """Sorts requests. One with no start of its own begins where the one before it ends."""
    ordered = sorted(requests, key=lambda request: request.speech_end)
    later = (replace(b, speech_start=b.speech_start or a.speech_end) for a, b in pairwise(ordered))
    return (ordered[0], *later)


def _request(row: dict[str, object]) -> Request:
    start, end = float(str(row.get("speech_start") or 0)), float(str(row["speech_end"]))
    intent, slots = row["intent"], row.get("slots") or {}
    if not 0 <= start < end < math.inf:
        raise ValueError("speech_end must be after speech_start")
    if not isinstance(intent, str | None) or not isinstance(slots, dict):
        raise ValueError("intent must be a name or null, and slots an object")
    return Request(intent_named(intent), slots, start, end, str(row.get("text") or ""))
