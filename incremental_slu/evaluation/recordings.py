"""Labelled recordings, listed in a `labels.jsonl`: a line for each request."""

import json
import math
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from itertools import pairwise
from pathlib import Path

import numpy as np
import soundfile

from incremental_slu.asr.audio.samples import AudioBlocks
from incremental_slu.asr.units import FRAME_SHIFT, Floats, Seconds
from incremental_slu.errors import InputError
from incremental_slu.pipelines.events import Understood
from incremental_slu.pipelines.files.clips import open_audio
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
    intent: str | None  # none for speech that should be rejected
    slots: dict[str, SlotValue]
    speech_start: Seconds
    speech_end: Seconds
    text: str = ""  # what was said, if that is known

    @classmethod
    def of(cls, spoken: Example, start: Seconds, end: Seconds) -> Request:
        slots: dict[str, SlotValue] = {span.name: spoken.phrase(span) for span in spoken.spans}
        return cls(spoken.intent, slots, round(start, 2), round(end, 2), " ".join(spoken.words))

    def is_among(self, intents: Sequence[str | None]) -> bool:
        return bool(self.intent) and plain(self.intent) in map(plain, intents)

    def accepts(self, heard: Sequence[Understood], *, extra_slots: bool = True) -> bool:
        """Whether exactly one intent was heard, the right one, with every labelled value.

        Picovoice's benchmark overlooks slots beyond the labelled ones; `extra_slots` does too.
        """
        requests = [request for request in heard if request.intent]
        if [plain(request.intent) for request in requests] != [plain(self.intent)] * bool(
            self.intent
        ):
            return False
        slots = [slot for request in requests for slot in request.slots]
        found = {plain(slot.name): (plain(slot.value), plain(slot.text)) for slot in slots}
        right = (plain(value) in found.get(plain(name), ()) for name, value in self.slots.items())
        return all(right) and (extra_slots or len(slots) == len(self.slots))


@dataclass(frozen=True)
class Recording:
    audio: Path
    requests: tuple[Request, ...]  # in order

    def read(self) -> tuple[Floats, int]:
        """Mono samples and their rate. A recording that ends too soon runs on in its own noise."""
        with open_audio(self.audio) as audio:
            if audio.frames > _LONGEST_RECORDING * (rate := audio.samplerate):
                raise InputError(f"it is over {_LONGEST_RECORDING // 60} minutes long")
            samples = audio.read(audio.frames, dtype="float32", always_2d=True).mean(axis=1)
            next(AudioBlocks(rate, rate).accept(samples), None)  # refuses what a session would
            missing = self.requests[-1].speech_end + RUN_ON - len(samples) / rate
            if missing > RUN_ON + _MARGIN:
                raise InputError("its speech_end, in seconds, is past its end")
        if missing > 0:
            samples = np.concatenate([samples, self.room_noise(samples, rate, missing)])
        return samples, rate

    def room_noise(self, samples: Floats, rate: int, seconds: Seconds) -> Floats:
        """From the longer of the stretches before and after the speech."""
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
    """`data` is the file of labels, or its folder. An audio file may have several lines.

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
    return [Recording(audio, _in_order(listed)) for audio, listed in requests.items()]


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
    """One with no start of its own begins where the one before it ends."""
    ordered = sorted(requests, key=lambda request: request.speech_end)
    later = (replace(b, speech_start=b.speech_start or a.speech_end) for a, b in pairwise(ordered))
    return (ordered[0], *later)


def plain(label: object) -> str:
    """Letter case and the way that a label was typed do not make it another."""
    if label is None:
        return ""
    text = f"{label:.15g}" if isinstance(label, float) else str(label)
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split()).rstrip(".")


def _request(row: dict[str, object]) -> Request:
    start, end = float(str(row.get("speech_start") or 0)), float(str(row["speech_end"]))
    intent, slots = row["intent"], row.get("slots") or {}
    if not 0 <= start < end < math.inf:
        raise ValueError("speech_end must be after speech_start")
    if not isinstance(intent, str | None) or not isinstance(slots, dict):
        raise ValueError("intent must be a name or null, and slots an object")
    return Request(intent_named(intent), slots, start, end, str(row.get("text") or ""))
