"""Ends connections on idle timeout or shutdown, under either protocol."""

import asyncio
import time
from collections.abc import Coroutine
from enum import StrEnum

LONGEST_MESSAGE = 2**20  # bytes
FLUSH_TIME = 5.0  # seconds that a client has to read its last events


class CloseReason(StrEnum):
    """Why the server closed a connection, as told to the client."""

    IDLE = "nothing was received for too long"
    SHUTDOWN = "the server is shutting down"


class Watch:
    """Watches one connection for idle timeout and server shutdown."""

    def __init__(self, idle_timeout: float, stopping: asyncio.Future[None]) -> None:
        self._idle_timeout, self._stopping = idle_timeout, stopping
        self.touch()

    def touch(self) -> None:
        """Resets the idle timer: the client has sent something, or some of it was decoded."""
        self._deadline = time.monotonic() + self._idle_timeout

    async def over(
        self, listening: Coroutine[None, None, None], *others: asyncio.Task[None]
    ) -> CloseReason | None:
        """Let `listening` run until it or one of the `others` ends, or cancel it and say why."""
        tasks = asyncio.create_task(listening), *others
        try:
            while (left := self._deadline - time.monotonic()) > 0:
                waited = *tasks, self._stopping
                await asyncio.wait(waited, timeout=left, return_when=asyncio.FIRST_COMPLETED)
                if [task.result() for task in tasks if task.done()]:
                    return None
                if self._stopping.done():
                    return CloseReason.SHUTDOWN
            return CloseReason.IDLE
        finally:
            tasks[0].cancel()
