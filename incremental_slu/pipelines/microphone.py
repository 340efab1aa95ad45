"""A microphone, streamed through a session."""

import logging
import queue
from collections.abc import Callable, Iterator
from types import ModuleType

from incremental_slu.asr.units import STEP, Floats
from incremental_slu.errors import InputError
from incremental_slu.pipelines.events import Event
from incremental_slu.pipelines.pipeline import Pipeline

_LONGEST_GAP = 10.0  # seconds that are waited for, or caught up on at the end
_log = logging.getLogger(__name__)


def list_devices() -> list[str]:
    """The number and name of each device that can record."""
    devices = _sounddevice().query_devices()
    return [f"{d['index']:3}  {d['name']}" for d in devices if d["max_input_channels"]]


def decode_microphone(
    pipeline: Pipeline, device: int | str | None = None, stopped: Callable[[], bool] = bool
) -> Iterator[Event]:
    """Events as they happen, until `stopped()`; then the open request is ended where it stands.

    `device` is a number or part of a name. It records at its own rate, which every device can.
    """
    sounddevice, blocks = _sounddevice(), queue.SimpleQueue[Floats]()
    name = "the default microphone" if device is None else f"microphone {device}"

    def record(samples: Floats, *_: object) -> None:  # so that a slow step loses no audio
        blocks.put(samples.copy())

    try:
        rate = round(sounddevice.query_devices(device, "input")["default_samplerate"])
        session, size = pipeline.session(rate), round(STEP * rate)
        with sounddevice.InputStream(rate, size, device, 1, "float32", "low", callback=record):
            _log.info("Listening; Ctrl-C ends")
            while not stopped():
                yield from session.feed(blocks.get(timeout=_LONGEST_GAP))
        for _ in range(min(blocks.qsize(), round(_LONGEST_GAP / STEP))):
            yield from session.feed(blocks.get())
    except queue.Empty:
        raise InputError(f"{name} has stopped giving audio; was it unplugged?") from None
    except (sounddevice.PortAudioError, ValueError) as error:
        reason = " ".join(str(error).split())
        raise InputError(f"{name} cannot be used ({reason}); see --list-devices") from None
    yield from session.finish()


def _sounddevice() -> ModuleType:
    try:
        import sounddevice  # which starts PortAudio, so only when it is needed
    except OSError:
        raise InputError(
            "recording needs the PortAudio library; on Debian, `apt install libportaudio2`"
        ) from None
    return sounddevice  # type: ignore[no-any-return]
