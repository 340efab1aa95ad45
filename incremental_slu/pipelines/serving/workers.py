"""The server's side of the worker processes: load balancing and scheduling.

What arrives during one round goes together in the next, so rounds grow with the load.
"""

import asyncio
import logging
import math
import time
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import asynccontextmanager, suppress
from typing import Any

from incremental_slu.pipelines.events import Commit
from incremental_slu.pipelines.pipeline import PipelineConfig
from incremental_slu.pipelines.serving import rounds
from incremental_slu.pipelines.serving.stream import Stream, UnavailableError
from incremental_slu.processes import start_pool

_SPARE = 0.25  # seconds of audio a round, shared out beyond the pace of speech
_SLOWEST_ROUND = 0.06  # on average; beyond it a worker takes no more streams
_AVERAGED_OVER = 2.0
_HEARTBEAT = 1.0  # a worker that dies while idle is found by the next empty round
_RESTART_WAIT = 5.0
_log = logging.getLogger(__name__)


class Worker:
    """One worker process and the streams assigned to it."""

    def __init__(self, config: PipelineConfig) -> None:
        self.streams: list[Stream] = []
        self.running = False
        self.home: Mapping[str, Any] | None = None  # which a new process must be given too
        self._config, self._pool = config, start_pool(1)
        self._woken = asyncio.Event()
        self._mean_round = 0.0

    @property
    def load(self) -> int:
        return sum(not stream.closed for stream in self.streams)

    @property
    def keeps_up(self) -> bool:
        """One slow request does not turn the next speaker away, if there is nobody to delay."""
        return self.running and (self._mean_round < _SLOWEST_ROUND or not self.load)

    async def call[Result](self, function: Callable[..., Result], *arguments: object) -> Result:
        return await asyncio.get_running_loop().run_in_executor(self._pool, function, *arguments)

    def open(self, settings: rounds.Settings, on_progress: Callable[[], None]) -> Stream:
        self.streams.append(Stream(settings, self._woken.set, on_progress))
        return self.streams[-1]

    async def start(self) -> rounds.About:
        about, home = await self.call(rounds.start, self._config), None
        while home is not self.home:
            await self.call(rounds.set_home, home := self.home)
        self.running, self._mean_round = True, 0.0
        return about

    def stop(self) -> None:
        self.running = False
        self._pool.shutdown(wait=False, cancel_futures=True)

    async def run(self) -> None:
        """Runs rounds forever. If the process fails, closes its streams and starts another."""
        while True:
            try:
                if not self.running:
                    await self.start()
                await self._run_rounds()
            except Exception as error:
                _log.error("A worker failed, and is being replaced: %s", error)
                for stream in self.streams:
                    stream.close(UnavailableError("the stream's worker failed; connect again"))
                had_started = self.running
                self.stop()
                await asyncio.sleep(0 if had_started else _RESTART_WAIT)
                self._pool = start_pool(1)

    async def _run_rounds(self) -> None:
        last = time.monotonic()
        while True:
            if not any(stream.has_work for stream in self.streams):
                self._woken.clear()
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._woken.wait(), _HEARTBEAT)
            elapsed, last = time.monotonic() - last, time.monotonic()
            await self._run_round(elapsed)
            self.note_round(time.monotonic() - last, elapsed)

    def note_round(self, took: float, elapsed: float) -> None:
        """Updates the moving average of round times. `elapsed` is since the last round began."""
        weight = -math.expm1(-max(elapsed, took) / _AVERAGED_OVER)
        self._mean_round += weight * (took - self._mean_round)

    async def _run_round(self, elapsed: float) -> None:
        closed = [stream.number for stream in self.streams if stream.closed]
        self.streams = [stream for stream in self.streams if not stream.closed]
        ready = [stream for stream in self.streams if stream.has_work]
        for stream in self.streams:
            stream.earn(elapsed + _SPARE / max(len(ready), 1))
        jobs = [stream.take() for stream in ready]
        answers = await self.call(rounds.run, jobs, closed)
        for stream, job, answer in zip(ready, jobs, answers, strict=True):
            stream.answer(job, answer)


class Workers:
    """The pool of workers, which admits new streams and balances them."""

    def __init__(
        self,
        workers: list[Worker],
        most_streams: int,
        about: rounds.About,
        examples: Sequence[str] = (),
    ) -> None:
        self.about, self.examples = about, examples
        self._workers, self._most_streams = workers, most_streams
        self._one_text, self._next_text = asyncio.Lock(), 0.0

    def health(self) -> dict[str, Any]:
        return {
            "status": self._status(),
            "workers": sum(worker.running for worker in self._workers),
            "streams": sum(worker.load for worker in self._workers),
            "max_streams": self._most_streams,
        }

    def open(self, settings: rounds.Settings, on_progress: Callable[[], None]) -> Stream:
        """Opens a stream on the least loaded worker. The caller must close it."""
        if not (workers := self._with_room()):
            cause = "the server is full" if self._status() == "full" else "a worker is restarting"
            raise UnavailableError(f"{cause}; try again later")
        return min(workers, key=lambda worker: worker.load).open(settings, on_progress)

    async def set_home(self, home: Mapping[str, Any]) -> None:
        """Has each worker in turn take a home's names."""
        for worker in self._workers:
            worker.home = home
            if worker.running:
                with suppress(BrokenExecutor):
                    await worker.call(rounds.set_home, home)

    async def call[Result](self, function: Callable[..., Result], *arguments: object) -> Result:
        """Runs a function of `rounds` on the least loaded worker."""
        worker = min(self._workers, key=lambda worker: (not worker.running, worker.load))
        if worker.running:
            with suppress(BrokenExecutor):
                return await worker.call(function, *arguments)
        raise UnavailableError("the worker failed; try again")

    async def understand(self, text: str) -> list[Commit]:
        """Returns the commits of a text, decoded on a worker.

        A worker's streams wait while it reads a text, so texts get half its time at most.
        """
        async with self._one_text:
            await asyncio.sleep(self._next_text - time.monotonic())
            begun, commits = time.monotonic(), await self.call(rounds.understand, text)
            is_shared = all(worker.load for worker in self._workers)
            self._next_text = 2 * time.monotonic() - begun if is_shared else 0.0
            return commits

    def _status(self) -> str:
        if self._with_room():
            return "ok"
        return "full" if self._is_at_limit() or all(w.running for w in self._workers) else "down"

    def _is_at_limit(self) -> bool:
        return sum(worker.load for worker in self._workers) >= self._most_streams

    def _with_room(self) -> list[Worker]:
        return [] if self._is_at_limit() else [w for w in self._workers if w.keeps_up]


@asynccontextmanager
async def running_workers(
    count: int, most_streams: int, config: PipelineConfig
) -> AsyncIterator[Workers]:
    workers, tasks = [Worker(config) for _ in range(count)], []
    try:
        about = await workers[0].start()  # it compiles the graph for the rest
        await asyncio.gather(*(worker.start() for worker in workers[1:]))
        tasks = [asyncio.create_task(worker.run()) for worker in workers]
        yield Workers(workers, most_streams, about, await workers[0].call(rounds.examples))
    finally:
        for task in tasks:
            task.cancel()
        for worker in workers:
            worker.stop()
