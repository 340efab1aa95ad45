"""A client of Home Assistant's WebSocket API, which connects again whenever it is cut off."""

import asyncio
import itertools
import json
import logging
import math
import time
from collections.abc import Awaitable, Callable
from typing import Any
from urllib.parse import urlsplit

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from incremental_slu.errors import InputError

_RETRY_WAIT, _ANSWER_WAIT = 1.0, 20.0  # seconds
_LARGEST_MESSAGE = 2**27  # bytes: the states of a very large home
_log = logging.getLogger(__name__)
# At the level of debugging the library logs each message, and so the token.
_library_log = logging.getLogger(f"{__name__}.websockets")
_library_log.setLevel(logging.WARNING)


class ApiError(Exception):
    """Home Assistant cannot be reached, or has refused a command."""


class Client:
    """One connection at a time. `on_event` is given the events that it has subscribed to."""

    def __init__(self, url: str, token: str) -> None:
        try:
            parts = urlsplit(url if "://" in url else f"http://{url}")
            scheme = {"http": "ws", "https": "wss"}[parts.scheme]
            port = parts.port or (None if "://" in url else 8123)
            if not parts.hostname or parts.username:
                raise ValueError
        except ValueError, KeyError:
            raise InputError(
                "Home Assistant's address is as in a browser, such as http://homeassistant.local:8123"
            ) from None
        self.host = parts.hostname
        address = parts.netloc if parts.port or not port else f"{parts.netloc}:{port}"
        self._uri, self._token = f"{scheme}://{address}/api/websocket", token
        self._connection: ClientConnection | None = None
        self._numbers = itertools.count(1)
        self._answers: dict[int, asyncio.Future[dict[str, Any]]] = {}

    async def run(
        self, session: Callable[[], Awaitable[None]], on_event: Callable[[dict[str, Any]], None]
    ) -> None:
        """Runs `session` on each connection, for ever. Only a token that is refused ends it."""
        last_fault = ""
        while True:
            begun = math.inf
            try:
                async with connect(
                    self._uri, proxy=None, max_size=_LARGEST_MESSAGE, logger=_library_log
                ) as connection:
                    await self._log_in(connection)
                    async with asyncio.TaskGroup() as tasks:
                        tasks.create_task(self._read(connection, on_event))
                        self._connection, begun = connection, time.monotonic()
                        await session()
            except* (OSError, WebSocketException, ApiError, json.JSONDecodeError) as faults:
                fault = str(faults.exceptions[0]) or "no answer"
                if fault != last_fault or time.monotonic() - begun > _ANSWER_WAIT:  # it had worked
                    _log.warning("Waiting for Home Assistant at %s: %s", self.host, fault)
                last_fault = fault
            finally:
                self._connection = None
                for answer in self._answers.values():
                    if not answer.done():
                        answer.set_result({"error": {"message": "the connection was lost"}})
            await asyncio.sleep(_RETRY_WAIT)

    async def call(self, command: str, /, **fields: Any) -> Any:
        """Returns a command's result."""
        if not self._connection:
            raise ApiError("it is not connected")
        number = next(self._numbers)
        answer = self._answers[number] = asyncio.get_running_loop().create_future()
        try:
            await self._connection.send(json.dumps({"id": number, "type": command, **fields}))
            reply = await asyncio.wait_for(answer, _ANSWER_WAIT)
        except (WebSocketException, TimeoutError) as error:
            raise ApiError(f"{command}: {str(error) or 'no answer'}") from None
        finally:
            del self._answers[number]
        if refused := reply.get("error"):
            advice = "; the token must be an administrator's" * (
                refused.get("code") == "unauthorized"
            )
            raise ApiError(f"{command}: {refused.get('message')}{advice}")
        return reply.get("result")

    async def _log_in(self, connection: ClientConnection) -> None:
        async with asyncio.timeout(_ANSWER_WAIT):
            await connection.recv()
            await connection.send(json.dumps({"type": "auth", "access_token": self._token}))
            if json.loads(await connection.recv())["type"] != "auth_ok":
                raise InputError(f"Home Assistant at {self.host} refused the token")

    async def _read(
        self, connection: ClientConnection, on_event: Callable[[dict[str, Any]], None]
    ) -> None:
        async for text in connection:
            if (message := json.loads(text))["type"] == "event":
                on_event(message["event"])
            elif (answer := self._answers.get(message["id"])) and not answer.done():
                answer.set_result(message)
        raise ApiError("it closed the connection")
