"""One Wyoming connection, as Home Assistant makes them: for speech to text, or for intents."""

import asyncio
from contextlib import suppress
from importlib.metadata import version
from typing import Any, cast

from wyoming import asr, audio, info, intent, ping
from wyoming.event import Event, Eventable, async_read_event, async_write_event

from incremental_slu.errors import InputError
from incremental_slu.pipelines.serving.assist import Assist
from incremental_slu.pipelines.serving.stream import UnavailableError
from incremental_slu.pipelines.serving.watch import FLUSH_TIME, LONGEST_MESSAGE, Watch
from incremental_slu.pipelines.serving.wyoming_speech import Transcription, error_event

_NAME = "incremental-slu"
_LONGEST_TEXT = 1000  # characters
# What the wyoming package raises for events whose fields are missing or of the wrong type.
_MALFORMED = KeyError, TypeError, AttributeError, RecursionError, UnicodeError


def describe(domain: str, language: str) -> info.Info:
    common: dict[str, Any] = {
        "attribution": info.Attribution(_NAME, ""),
        "installed": True,
        "description": "Understands speech while it is still being spoken",
        "version": version(_NAME),
    }
    speech = info.AsrProgram(
        _NAME,
        models=[info.AsrModel(domain, languages=[language], **common)],
        supports_transcript_streaming=True,
        requires_external_vad=False,
        prefers_noise_reduction_enabled=False,  # the model learnt from noise, not from its removal
        **common,
    )
    models = [info.IntentModel(domain, languages=[language], **common)]
    return info.Info(asr=[speech], intent=[info.IntentProgram(_NAME, models=models, **common)])


class WyomingConnection:
    """Handles the events of one Wyoming client."""

    def __init__(
        self,
        reader: asyncio.StreamReader,
        writer: asyncio.StreamWriter,
        assist: Assist,
        description: info.Info,
        watch: Watch,
    ) -> None:
        self._reader, self._writer = reader, writer
        self._assist, self._description, self._watch = assist, description, watch
        self._asked = asr.Transcribe()
        self._transcription: Transcription | None = None
        self._has_failed = False  # then the rest of the audio needs no further error

    async def converse(self) -> None:
        try:
            with suppress(OSError, EOFError):  # a timeout is an OSError
                try:
                    if reason := await self._watch.over(self._listen()):
                        await asyncio.wait_for(self._end_audio(reason), FLUSH_TIME)
                except _UnreadableError as error:
                    await asyncio.wait_for(self._fail(error), FLUSH_TIME)
                self._writer.close()
                await asyncio.wait_for(self._writer.wait_closed(), FLUSH_TIME)
        finally:
            if self._transcription:
                self._transcription.close()
            self._writer.transport.abort()

    async def _listen(self) -> None:
        """Reads and handles events until the client disconnects.

        After an error the connection stays: a client may read only when it has sent all.
        """
        while event := await self._read():
            self._watch.touch()
            try:
                await self._handle(event)
            except _MALFORMED:
                await self._fail(InputError(f"a malformed {str(event.type)[:40]} event"))
            except (InputError, UnavailableError) as error:
                await self._fail(error)
            await asyncio.sleep(0)  # buffered events are read with no pause for other clients

    async def _read(self) -> Event | None:
        with suppress(*_MALFORMED):
            event = await async_read_event(cast(asyncio.StreamReader, _LimitedReader(self._reader)))
            if event or self._reader.at_eof():
                return event
        raise _UnreadableError("an event must begin with a line of JSON, of at most 64 KiB")

    async def _handle(self, event: Event) -> None:
        if audio.AudioChunk.is_type(event.type):
            if self._transcription:
                await self._transcription.hear(audio.AudioChunk.from_event(event))
            elif not self._has_failed:
                raise InputError("an audio-start must come before the audio")
        elif audio.AudioStart.is_type(event.type):
            await self._end_audio("another audio-start came before the audio-stop")
            start, asked = audio.AudioStart.from_event(event), self._asked
            self._asked, self._has_failed = asr.Transcribe(), False
            self._transcription = Transcription(
                self._assist, self._watch.touch, start, asked, self._write
            )
        elif audio.AudioStop.is_type(event.type):
            await self._end_audio()
        elif asr.Transcribe.is_type(event.type):
            self._asked = asr.Transcribe.from_event(event)
        # Home Assistant sends an intent service a transcript, where the protocol has `recognize`.
        elif intent.Recognize.is_type(event.type) or asr.Transcript.is_type(event.type):
            await self._recognize(intent.Recognize.from_event(event))
        elif info.Describe.is_type(event.type):
            await self._write(self._description)
        elif ping.Ping.is_type(event.type):
            await self._write(ping.Pong(ping.Ping.from_event(event).text))

    async def _end_audio(self, interruption: str | None = None) -> None:
        if self._transcription:
            await self._transcription.end(interruption)
            self._transcription = None

    async def _recognize(self, asked: intent.Recognize) -> None:
        if not isinstance(asked.text, str) or len(asked.text) > _LONGEST_TEXT:
            raise InputError(f"the text must be a string of at most {_LONGEST_TEXT} characters")
        for answer in await self._assist.answers(asked.text, asked.context):
            await self._write(answer)

    async def _fail(self, error: Exception) -> None:
        if self._transcription:
            self._transcription.close()
            self._transcription = None
        self._has_failed = True
        await self._write(error_event(error))

    async def _write(self, message: Eventable) -> None:
        await async_write_event(message.event(), self._writer)


class _UnreadableError(Exception):
    """A framing error, after which nothing more can be read from the connection."""


class _LimitedReader:
    """A reader that caps message size: the wyoming package reads whatever a header announces."""

    def __init__(self, reader: asyncio.StreamReader) -> None:
        self._reader, self.readline = reader, reader.readline

    async def readexactly(self, size: int) -> bytes:
        if size > LONGEST_MESSAGE:
            raise _UnreadableError(f"a message may have {LONGEST_MESSAGE} bytes at most")
        return await self._reader.readexactly(size)
