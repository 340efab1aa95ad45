"""Starts the workers and the listeners, and shuts them down gracefully."""

import asyncio
import logging
import signal
from collections.abc import AsyncIterator, Coroutine, Iterable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from socket import gethostbyname, gethostname, socket
from typing import Any

from websockets.asyncio.server import ServerConnection, serve

from incremental_slu.errors import InputError
from incremental_slu.pipelines.home_assistant.agent import Agent
from incremental_slu.pipelines.home_assistant.client import Client
from incremental_slu.pipelines.home_assistant.home import HomeFollower
from incremental_slu.pipelines.pipeline import PipelineConfig
from incremental_slu.pipelines.serving import websocket
from incremental_slu.pipelines.serving.access import WebAccess, WyomingAccess, is_loopback
from incremental_slu.pipelines.serving.assist import Assist
from incremental_slu.pipelines.serving.watch import LONGEST_MESSAGE, Watch
from incremental_slu.pipelines.serving.web import STREAM_PATH, Web
from incremental_slu.pipelines.serving.workers import Workers, running_workers
from incremental_slu.pipelines.serving.wyoming_service import WyomingConnection, describe

_CLOSE_TIME = 2.0
_SIGNALS = signal.SIGINT, signal.SIGTERM
_log = logging.getLogger(__name__)
_library_log = logging.getLogger(f"{__name__}.websockets")
_library_log.setLevel(logging.WARNING)
_library_log.addFilter(lambda record: "handshake" not in record.msg)  # a client's own mistake


@dataclass(frozen=True)
class Server:
    """The WebSocket and Wyoming server, with its settings."""

    config: PipelineConfig  # the arguments of `load`
    workers: int
    max_streams: int
    idle_timeout: float
    web: WebAccess | None
    port: int
    wyoming: WyomingAccess
    wyoming_port: int | None
    home_assistant: Client | None = None  # whose home is followed, and whose agent acts

    async def run(self) -> None:
        """Serves until SIGINT or SIGTERM, then takes back open requests and sends the events."""
        loop = asyncio.get_running_loop()
        stopping: asyncio.Future[None] = loop.create_future()

        def stop() -> None:
            if not stopping.done():
                stopping.set_result(None)
                for number in _SIGNALS:  # what is left takes a bounded time
                    signal.signal(number, signal.SIG_IGN)

        async with AsyncExitStack() as stack:
            workers = await stack.enter_async_context(
                running_workers(self.workers, self.max_streams, self.config)
            )
            for number in _SIGNALS:
                signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop))
            try:
                if client := self.home_assistant:
                    await stack.enter_async_context(_following(client, workers, stopping))
                if self.wyoming_port is not None and not stopping.done():
                    await stack.enter_async_context(self._serve_wyoming(workers, stopping))
                if self.web:
                    await stack.enter_async_context(self._serve_web(self.web, workers, stopping))
                await asyncio.shield(stopping)
            except OSError as error:
                raise InputError(f"cannot listen: {error.strerror or error}") from None
            finally:
                stop()

    @property
    def _domain(self) -> str:
        return Path(self.config["domain"]).resolve().name

    @asynccontextmanager
    async def _serve_web(
        self, web: WebAccess, workers: Workers, stopping: asyncio.Future[None]
    ) -> AsyncIterator[None]:
        conversations = _Conversations()

        async def converse(connection: ServerConnection) -> None:
            watch = Watch(self.idle_timeout, stopping)
            await conversations.start(websocket.converse(connection, workers, watch))

        listener = await serve(
            converse,
            web.host,
            self.port,
            process_request=Web(workers, web, self._domain).respond,
            compression=None,  # PCM hardly shrinks
            max_size=LONGEST_MESSAGE,
            ping_interval=None,  # the answer would wait behind the audio of a client that is ahead
            close_timeout=_CLOSE_TIME,
            server_header=None,
            logger=_library_log,
        )
        address = _address(listener.sockets)
        _log.info("Serving http://%s/ and ws://%s%s; Ctrl-C ends", address, address, STREAM_PATH)
        try:
            yield
        finally:
            listener.close(close_connections=False)  # each ends itself, after its last events
            await conversations.wait()

    @asynccontextmanager
    async def _serve_wyoming(
        self, workers: Workers, stopping: asyncio.Future[None]
    ) -> AsyncIterator[None]:
        description = describe(self._domain, workers.about.language)
        assist = Assist(workers, Agent(self.home_assistant) if self.home_assistant else None)
        conversations = _Conversations()

        def connect(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
            client = writer.get_extra_info("peername")
            if not (client and self.wyoming.accepts(client[0])):
                _log.warning(
                    "Refused %s, which is not among the allowed addresses", client and client[0]
                )
                writer.close()
                return
            watch = Watch(self.idle_timeout, stopping)
            connection = WyomingConnection(reader, writer, assist, description, watch)
            conversations.start(connection.converse())

        listener = await asyncio.start_server(connect, self.wyoming.host, self.wyoming_port)
        _log.info("Serving Wyoming at tcp://%s", _address(listener.sockets))
        try:
            if self.home_assistant and not is_loopback(self.wyoming.host):
                await _announce(self.wyoming.host, listener.sockets[0].getsockname()[1])
            yield
        finally:
            listener.close()
            await conversations.wait()


@asynccontextmanager
async def _following(
    client: Client, workers: Workers, stopping: asyncio.Future[None]
) -> AsyncIterator[None]:
    """Gives the workers Home Assistant's names, before the block and as they change."""
    is_ready: asyncio.Future[None] = asyncio.get_running_loop().create_future()

    async def use(home: dict[str, Any]) -> None:
        await workers.set_home(home)
        _log.info(
            "Listening for %d names in %d areas", *(len(home[k]) for k in ("entities", "areas"))
        )
        if not is_ready.done():
            is_ready.set_result(None)

    def stop(_: object) -> None:
        if not stopping.done():
            stopping.set_result(None)

    (following := asyncio.create_task(HomeFollower(client, use).run())).add_done_callback(stop)
    try:
        await asyncio.wait([is_ready, stopping], return_when=asyncio.FIRST_COMPLETED)
        yield
    finally:
        following.cancel()
        with suppress(asyncio.CancelledError):
            await following  # which raises its error, if that is what stopped the server


async def _announce(host: str, port: int) -> None:
    """Makes the service known by zeroconf, so that Home Assistant offers to add it."""
    from wyoming.zeroconf import HomeAssistantZeroconf

    try:
        address = None if host in ("", "0.0.0.0", "::") else gethostbyname(host)
        await HomeAssistantZeroconf(
            port, f"incremental-slu-{gethostname()}"[:60], address
        ).register_server()
    except Exception as error:  # it can still be added by hand
        _log.warning("It could not be announced by zeroconf: %r", error)


class _Conversations:
    """The connection tasks that shutdown waits for; not those that have asked for nothing."""

    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[None]] = set()

    def start(self, conversation: Coroutine[None, None, None]) -> asyncio.Task[None]:
        self._tasks.add(task := asyncio.create_task(conversation))
        task.add_done_callback(self._tasks.discard)
        return task

    async def wait(self) -> None:
        if self._tasks:
            await asyncio.wait(self._tasks)


def _address(sockets: Iterable[socket]) -> str:
    host, port, *_ = next(iter(sockets)).getsockname()
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
