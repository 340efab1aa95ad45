"""One WebSocket: PCM and commands in, events out. docs/serving.md has the protocol."""

import asyncio
import json
from contextlib import closing, suppress
from typing import Any

from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode

from incremental_slu.errors import InputError
from incremental_slu.pipelines.serving.rounds import (
    AnyCommand,
    Command,
    Expect,
    Settings,
    SetValues,
)
from incremental_slu.pipelines.serving.stream import Stream, UnavailableError
from incremental_slu.pipelines.serving.watch import FLUSH_TIME, CloseReason, Watch
from incremental_slu.pipelines.serving.web import query
from incremental_slu.pipelines.serving.workers import Workers
from incremental_slu.slu.examples import SlotValue
from incremental_slu.slu.verification.verdicts import Candidate, Slot

_LONGEST_COMMAND = 500_000  # characters
_MOST_VALUES, _LONGEST_VALUE = 10_000, 200
_PARAMETERS = {"rate", "channels", "token"}


async def converse(connection: ServerConnection, workers: Workers, watch: Watch) -> None:
    code, message = CloseCode.POLICY_VIOLATION, None
    try:
        with closing(workers.open(_settings(connection), watch.touch)) as stream:
            await _send(connection, {"event": "ready"})
            message = await _exchange(connection, stream, watch)
        if message is CloseReason.SHUTDOWN:
            code = CloseCode.GOING_AWAY
    except InputError as error:
        message = str(error)
    except UnavailableError as error:
        code, message = CloseCode.TRY_AGAIN_LATER, str(error)
    except ConnectionClosed, TimeoutError:
        pass
    with suppress(ConnectionClosed, TimeoutError):
        async with asyncio.timeout(FLUSH_TIME):
            if message:
                await _send(connection, {"event": "error", "message": message})
                await connection.close(code)
    connection.transport.abort()  # a client that reads nothing must not hold its socket


async def _exchange(connection: ServerConnection, stream: Stream, watch: Watch) -> str | None:
    answering = asyncio.create_task(_answer(connection, stream))
    try:
        if reason := await watch.over(_listen(connection, stream, watch), answering):
            stream.end(Command.RESET)
            await asyncio.wait_for(answering, FLUSH_TIME)
        return reason
    finally:
        answering.cancel()


async def _listen(connection: ServerConnection, stream: Stream, watch: Watch) -> None:
    with suppress(ConnectionClosed):
        async for message in connection:
            watch.touch()
            await stream.send(message if isinstance(message, bytes) else _command(message))


async def _answer(connection: ServerConnection, stream: Stream) -> None:
    with suppress(ConnectionClosed):
        async for events, done in stream.replies():
            for event in events:
                await _send(connection, event.to_dict())
            if done:
                await _send(connection, {"event": "done", "type": str(done)})


async def _send(connection: ServerConnection, message: dict[str, Any]) -> None:
    await connection.send(json.dumps(message))


def _settings(connection: ServerConnection) -> Settings:
    assert connection.request
    given = query(connection.request)
    # A misspelt rate would otherwise be taken for the default, and all be misheard.
    if unknown := sorted(given.keys() - _PARAMETERS):
        raise InputError(f"{unknown[0][:40]!r} is no parameter; they are rate, channels and token")
    try:
        return Settings(int(given.get("rate", 16000)), int(given.get("channels", 1)))
    except ValueError:
        raise InputError("rate and channels must be whole numbers") from None


def _command(message: str) -> AnyCommand:
    try:
        fields = json.loads(message[:_LONGEST_COMMAND])
        if fields["type"] == "values":
            return _values(fields["slot"], fields["values"])
        if fields["type"] != "expect":
            return Command(fields["type"])
        match fields.get("candidate"), fields.get("intents"):
            case None, (None | list()) as intents:
                return Expect(None, intents and list(map(str, intents)))
            case {"intent": str(intent), "slots": list(slots), "missing": list(missing)}, None:
                own = [Slot(str(slot["name"]), str(slot["text"]), slot["value"]) for slot in slots]
                variant = str(fields["candidate"].get("variant", ""))
                values = (s.value if isinstance(s.value, list) else [s.value] for s in own)
                if all(isinstance(one, SlotValue) for value in values for one in value):
                    return Expect(Candidate(intent, own, list(map(str, missing)), variant), None)
        raise ValueError
    except InputError:
        raise
    except ValueError, TypeError, KeyError, RecursionError:
        raise InputError(
            'a text message must be {"type": "finish"}, {"type": "reset"}, {"type": "expect"} with'
            ' a "candidate" or "intents", or {"type": "values"} with a "slot" and its "values";'
            " audio is binary"
        ) from None


def _values(slot: object, values: object) -> SetValues:
    if not (isinstance(slot, str) and isinstance(values, list | dict)):
        raise TypeError
    meant = values.values() if isinstance(values, dict) else values
    if not all(isinstance(value, SlotValue) for value in meant):
        raise TypeError
    if len(values) > _MOST_VALUES or any(len(str(text)) > _LONGEST_VALUE for text in values):
        raise InputError(
            f"a slot may be sent {_MOST_VALUES} values, of up to {_LONGEST_VALUE} characters each"
        )
    return SetValues(slot, values)
