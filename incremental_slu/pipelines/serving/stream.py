"""A client's stream as the server holds it: audio that waits for a worker, and its replies.

A stream earns the worker's time at the pace of speech. One that sends faster gets only what is
spare, and one that sends or reads too slowly is made to wait. Neither delays another.
"""

import asyncio
import itertools
from collections import deque
from collections.abc import AsyncIterator, Callable
from typing import NamedTuple

from incremental_slu.asr.audio.pcm import WIDTH
from incremental_slu.asr.units import Seconds
from incremental_slu.errors import InputError
from incremental_slu.pipelines.events import Event
from incremental_slu.pipelines.serving.rounds import (
    Answer,
    AnyCommand,
    Command,
    Job,
    Settings,
    SetValues,
)

# Each other rate would have the worker design a resampler, which can take a second.
RATES = (8000, 11025, 12000, 16000, 22050, 24000, 32000, 44100, 48000, 88200, 96000, 176400, 192000)
MOST_CHANNELS = 8
_MOST_CREDIT = 0.5  # seconds of audio
_COMMAND_COST = 0.3  # it fills the network's context afresh
_EXPECT_COST, _VALUE_COST = 0.03, 0.001
_CAUGHT_UP = 0.25
_MOST_BYTES, _MOST_COMMANDS, _MOST_REPLIES = 2**20, 32, 256  # that may wait
_numbers = itertools.count()


class UnavailableError(Exception):
    """The server cannot take, or go on with, a stream. The client is not at fault."""


class Reply(NamedTuple):
    """The events of one round for one stream."""

    events: list[Event]
    done: AnyCommand | None  # the command whose last events these are


class Stream:
    """One client's queued audio, commands and replies, with rate limiting and backpressure."""

    def __init__(
        self, settings: Settings, wake_worker: Callable[[], None], on_progress: Callable[[], None]
    ) -> None:
        if settings.rate not in RATES:
            raise InputError(f"the rate must be one of {', '.join(map(str, RATES))} Hz")
        if not 1 <= settings.channels <= MOST_CHANNELS:
            raise InputError(f"there must be 1 to {MOST_CHANNELS} channels")
        self.number, self.closed = next(_numbers), False
        self._settings, self._wake_worker = settings, wake_worker
        self._on_progress = on_progress
        self._bytes_a_second = WIDTH * settings.channels * settings.rate
        self._audio = bytearray()
        self._commands: deque[tuple[int, AnyCommand]] = deque()  # each after so many bytes sent
        self._sent = self._taken = self._decoded = 0  # bytes
        self._unanswered = 0  # commands
        self._credit, self._ending = _MOST_CREDIT, False
        self._is_busy = False  # its session waits for a thread, and is asked again each round
        self._replies: asyncio.Queue[Reply | Exception | None] = asyncio.Queue()
        self._moved = asyncio.Event()

    # The client's side.

    async def send(self, item: bytes | AnyCommand) -> None:
        self._queue(item)
        await self._until(self._has_room)

    def end(self, command: Command) -> None:
        """Finish or discard the open request. The replies stop after that.

        Only the client knows that a request is over, so only its own end may finish one.
        """
        self._queue(command)
        self._ending = True

    def interrupt(self, reason: str) -> None:
        """Close with an error, unless the stream was ended and only its last replies are due."""
        if not self._ending:
            self.close(UnavailableError(reason))

    async def replies(self) -> AsyncIterator[Reply]:
        while reply := await self._replies.get():
            if isinstance(reply, Exception):
                raise reply
            self._move()
            yield reply

    @property
    def is_caught_up(self) -> bool:
        behind = self._sent - self._decoded
        return behind <= _CAUGHT_UP * self._bytes_a_second and not self._is_busy

    async def has_nothing_more(self) -> bool:
        """Whether the worker catches up with the client with no further reply."""
        await self._until(lambda: self.is_caught_up or not self._replies.empty())
        return self._replies.empty() and not self._ending

    def close(self, error: Exception | None = None) -> None:
        if not self.closed:
            self.closed = True
            self._replies.put_nowait(error)
            self._move()

    # The worker's side.

    @property
    def has_work(self) -> bool:
        return bool(self._audio or self._commands or self._is_busy)

    def earn(self, seconds: Seconds) -> None:
        self._credit = min(self._credit + seconds, _MOST_CREDIT)

    def take(self) -> Job:
        """Dequeues the next job: as much audio as the stream's rate-limit credit allows."""
        until, command = self._commands[0] if self._commands else (self._sent, None)
        allowed = 0 if self._is_busy else max(round(self._credit * self._bytes_a_second), 0)
        size = min(until - self._taken, allowed)
        audio = bytes(self._audio[:size])
        del self._audio[:size]
        self._taken += size
        self._credit -= size / self._bytes_a_second
        if not command or self._taken < until or self._credit < 0:
            return Job(self.number, self._settings, audio, None)
        self._commands.popleft()
        self._credit -= _COMMAND_COST if isinstance(command, Command) else _EXPECT_COST
        return Job(self.number, self._settings, audio, command)

    def answer(self, job: Job, answer: Answer | InputError) -> None:
        if isinstance(answer, InputError):
            return self.close(answer)
        self._on_progress()
        self._decoded += len(job.audio)
        done, self._is_busy = job.command if answer.is_done else None, not answer.is_done
        if job.command and not done:
            self._commands.appendleft((self._taken, job.command))
        if isinstance(done, SetValues):
            self._credit -= _COMMAND_COST + _VALUE_COST * len(done.values)
        self._unanswered -= bool(done)
        last = self._ending and not self._unanswered
        if answer.events or done:
            self._replies.put_nowait(Reply(answer.events, None if last else done))
        return self.close() if last else self._move()

    def _queue(self, item: bytes | AnyCommand) -> None:
        if self.closed or self._ending:
            return
        if isinstance(item, AnyCommand):
            self._commands.append((self._sent, item))
            self._unanswered += 1
        else:
            self._audio += item
            self._sent += len(item)
        self._wake_worker()

    def _has_room(self) -> bool:
        return (
            len(self._audio) < _MOST_BYTES
            and len(self._commands) < _MOST_COMMANDS
            and self._replies.qsize() < _MOST_REPLIES
        )

    async def _until(self, condition: Callable[[], bool]) -> None:
        while not (self.closed or condition()):
            await self._moved.wait()

    def _move(self) -> None:
        self._moved.set()
        self._moved.clear()
