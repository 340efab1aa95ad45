"""Wyoming's speech to text, from one `audio-start` to its transcript.

Home Assistant closes the microphone at the transcript. So it comes when the speaker's turn is over,
which may be several requests. In a domain of Home Assistant's own sentences, a turn is over with
the first commit of a request that no words follow, and the transcript is a verified sentence.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import closing, suppress

from wyoming import asr, audio
from wyoming.error import Error
from wyoming.event import Eventable

from incremental_slu.asr.audio.pcm import WIDTH
from incremental_slu.constants import UNKNOWN
from incremental_slu.errors import InputError
from incremental_slu.pipelines.events import Add, Commit, Event, Revoke, TurnEnd
from incremental_slu.pipelines.serving.assist import Assist
from incremental_slu.pipelines.serving.rounds import Command, Settings
from incremental_slu.pipelines.serving.stream import UnavailableError

# By `vad_sensitivity`, which a client may send.
_TURN_PAUSES = {"aggressive": 0.1, "default": 0.5, "relaxed": 1.1}
# Having left the end to us, Home Assistant would listen for ever. In seconds.
_LONGEST_SILENCE, _LONGEST_TURN = 15.0, 120.0


def error_event(error: Exception) -> Error:
    return Error(
        str(error), "unavailable" if isinstance(error, UnavailableError) else "bad-request"
    )


class Transcription:
    """One speech-to-text exchange: audio chunks in, partial and final transcripts out."""

    def __init__(
        self,
        assist: Assist,
        on_progress: Callable[[], None],
        start: audio.AudioStart,
        asked: asr.Transcribe,
        write: Callable[[Eventable], Awaitable[None]],
    ) -> None:
        self._format = start.rate, start.width, start.channels
        if start.width != WIDTH or not all(type(number) is int for number in self._format):
            raise InputError(f"the audio must have a width of {WIDTH} bytes, and a whole rate")
        self._assist, workers = assist, assist.workers
        self._language, self._context, self._write = workers.about.language, asked.context, write
        self._commits: list[Commit] = []
        pause = _TURN_PAUSES.get(asked.vad_sensitivity or "", _TURN_PAUSES["default"])
        self._words: list[Add] = []
        self._seconds, self._begun = 0.0, time.monotonic()
        self._stream = workers.open(Settings(start.rate, start.channels, pause), on_progress)
        self._answering = asyncio.create_task(self._answer())

    async def hear(self, chunk: audio.AudioChunk) -> None:
        if self._stream.closed:  # it has been answered
            return
        if (chunk.rate, chunk.width, chunk.channels) != self._format:
            raise InputError("an audio-chunk's format differs from that of its audio-start")
        await self._stream.send(chunk.audio)
        self._seconds += chunk.seconds
        listened = min(self._seconds, time.monotonic() - self._begun)
        longest = _LONGEST_TURN if self._has_words() else _LONGEST_SILENCE
        if listened > longest and self._stream.is_caught_up:
            self._stream.end(Command.RESET)

    async def end(self, interruption: str | None = None) -> None:
        """Sends the transcript. After an interruption, an error: half a request may ask amiss."""
        if interruption:
            self._stream.interrupt(interruption)
        self._stream.end(Command.FINISH)
        await asyncio.shield(self._answering)  # at shutdown it is waited for again

    def close(self) -> None:
        self._answering.cancel()
        self._stream.close()

    async def _answer(self) -> None:
        with closing(self._stream), suppress(OSError):
            try:
                await self._write(asr.TranscriptStart(self._context, self._language))
                text = await self._follow_turn()
            except (InputError, UnavailableError, UnicodeError) as error:
                await self._write(error_event(error))
            else:
                await self._write(asr.Transcript(text, self._context, self._language))
                await self._write(asr.TranscriptStop())

    async def _follow_turn(self) -> str:
        """Sends partial transcripts until the turn ends, and returns the final one.

        A client that is ahead of the decoder is sending a file. All of that is transcribed, with no
        chunks, since each repeats the whole text.
        """
        shown = ""
        async for events, _ in self._stream.replies():
            for event in events:
                if isinstance(event, Add):
                    self._words.append(event)
                elif isinstance(event, Revoke):
                    self._words.pop()
                elif isinstance(event, Commit):
                    self._commits.append(event)
            if self._stream.is_caught_up and self._text() != shown:
                await self._write(asr.TranscriptChunk(shown := self._text()))
            turn_ended = events and isinstance(events[-1], TurnEnd) and self._has_words()
            if (
                turn_ended or self._ends_in_request(events)
            ) and await self._stream.has_nothing_more():
                break
        if self._assist.workers.about.is_assist and self._has_words():
            return await self._assist.transcript(self._commits)
        return self._text()

    def _ends_in_request(self, events: list[Event]) -> bool:
        """Returns whether these events commit a request, and no word has been heard after it."""
        last = events[-1] if events and self._assist.workers.about.is_assist else None
        return isinstance(last, Commit) and bool(last.intent) and self._words[-1].start < last.end

    def _text(self) -> str:
        """Returns the transcript so far.

        <unk> stays: without it, what is left of a sentence could pass for a command.
        """
        return " ".join(add.word for add in self._words) if self._has_words() else ""

    def _has_words(self) -> bool:
        return any(add.word != UNKNOWN for add in self._words)
