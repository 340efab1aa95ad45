"""The second recognizers: Whisper on ONNX Runtime, or a Wyoming speech-to-text service."""

import asyncio
from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import urlsplit

from incremental_slu.asr.audio.pcm import WIDTH, to_pcm
from incremental_slu.asr.units import Floats
from incremental_slu.errors import InputError
from incremental_slu.inference import CPU, session_options

Transcribe = Callable[[Floats], str]

RATE = 16000
WHISPERS = ("whisper-tiny", "whisper-base", "whisper-small")
_PUBLISHER = "onnx-community"
_LONGEST_WAIT = 10.0  # seconds, for a service


def load_transcriber(name: str, language: str) -> Transcribe:
    """Returns the recognizer that `--second-pass` names. It takes samples at `RATE`."""
    if name.startswith("tcp://"):
        _require("wyoming", "serve")
        return partial(_ask_service, *_address(name), language)
    if name not in WHISPERS and not Path(name).is_dir():
        raise InputError(
            f"the second pass is one of {', '.join(WHISPERS)}, a folder with Whisper in ONNX,"
            f" or tcp://HOST:PORT, not {name!r}"
        )
    _require("onnx_asr", "whisper")
    return _load_whisper(name, language)


def _require(module: str, extra: str) -> None:
    if not find_spec(module):
        raise InputError(f"this second pass needs: pip install 'incremental-slu[{extra}]'")


def _load_whisper(name: str, language: str) -> Transcribe:
    import onnx_asr

    source = (f"{_PUBLISHER}/{name}", None) if name in WHISPERS else ("whisper", name)
    options = session_options(threads=0)
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    try:
        model = onnx_asr.load_model(
            *source, quantization="quantized", sess_options=options, providers=CPU
        )
    except Exception as error:  # the hub's client and the runtime each have errors of their own
        raise InputError(f"{name}: it cannot be downloaded or loaded ({error})") from error
    return partial(model.recognize, language=language)


def _address(uri: str) -> tuple[str, int]:
    try:
        if (parts := urlsplit(uri)).hostname and parts.port:
            return parts.hostname, parts.port
    except ValueError:
        pass
    raise InputError(f"a Wyoming service is named as tcp://HOST:PORT, not {uri!r}")


def _ask_service(host: str, port: int, language: str, samples: Floats) -> str:
    from wyoming import asr, audio, client, error

    pcm = to_pcm(samples)
    step = RATE * WIDTH  # bytes, of a second
    chunks = (audio.AudioChunk(RATE, WIDTH, 1, pcm[n : n + step]) for n in range(0, len(pcm), step))
    sent = asr.Transcribe(language=language), audio.AudioStart(RATE, WIDTH, 1), *chunks

    async def exchange() -> str:
        async with asyncio.timeout(_LONGEST_WAIT), client.AsyncTcpClient(host, port) as service:
            for message in (*sent, audio.AudioStop()):
                await service.write_event(message.event())
            while event := await service.read_event():
                if asr.Transcript.is_type(event.type):
                    return str(asr.Transcript.from_event(event).text)
                if error.Error.is_type(event.type):
                    raise ConnectionError(error.Error.from_event(event).text)
        raise ConnectionError("the service closed the connection without a transcript")

    return asyncio.run(exchange())
