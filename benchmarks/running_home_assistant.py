"""The real Home Assistant on a free loopback port, and a client that acts as its satellites.

INCREMENTAL_SLU_HOME_ASSISTANT names the interpreter of an environment that has
tests/home_assistant/requirements.txt. Everything goes through Home Assistant's public API.
"""

import itertools
import json
import os
import re
import socket
import socketserver
import subprocess
import sys
import threading
import time
import urllib.request
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from websockets.sync.client import ClientConnection, connect
from wyoming.asr import Transcript
from wyoming.audio import AudioStop
from wyoming.event import read_event, write_event
from wyoming.info import AsrModel, AsrProgram, Attribution, Describe, Info

INTERPRETER_VARIABLE = "INCREMENTAL_SLU_HOME_ASSISTANT"
INSTANCE = Path(__file__).resolve().parents[1] / "tests/home_assistant/instance.py"
DEFAULT_AGENT = "conversation.home_assistant"
HOST = "127.0.0.1"
RATE = 16000
CHUNK = RATE // 50  # samples: 20 ms
WAIT = 120  # seconds, before giving up

type Json = dict[str, Any]


class HomeAssistantError(Exception):
    """Home Assistant did not start, or refused a command."""


class WyomingIds(NamedTuple):
    stt: str | None
    agent: str | None


@dataclass(frozen=True)
class Outcome:
    """What one request led to."""

    transcript: str | None
    answer: str
    error: str | None  # the pipeline's error code, or else the agent's
    changed: dict[str, str]  # new states by name, also where only attributes changed
    changed_at: float | None  # seconds from the first sample, or the text, to the first change


class Connection:
    """An authenticated WebSocket, which keeps the events that it gets, with their times."""

    def __init__(self, websocket: ClientConnection, token: str) -> None:
        self.websocket = websocket
        self.events: list[tuple[float, Json]] = []
        self._ids = itertools.count(1)
        self.receive()
        websocket.send(json.dumps({"type": "auth", "access_token": token}))
        if (reply := self.receive())["type"] != "auth_ok":
            raise HomeAssistantError(reply)

    def receive(self) -> Json:
        message: Json = json.loads(self.websocket.recv(WAIT))
        if message["type"] == "event":
            self.events.append((time.monotonic(), message["event"]))
        return message

    def call(self, type: str, /, **fields: Any) -> Any:
        number = next(self._ids)
        self.websocket.send(json.dumps({"id": number, "type": type, **fields}))
        while (reply := self.receive())["type"] == "event" or reply["id"] != number:
            pass
        if "error" in reply:
            raise HomeAssistantError(f"{type}: {reply['error']}")
        return reply.get("result")

    def wait_for(self, *types: str) -> None:
        """Receives until a pipeline event of one of these types has come."""
        while not any(event.get("type") in types for _, event in self.events):
            self.receive()

    def data_of(self, type: str) -> Json:
        """Returns the data of the pipeline event of this type, empty if none came."""
        return next((e["data"] for _, e in self.events if e.get("type") == type), {})


class HomeAssistant:
    """One Home Assistant process. Entities and areas go by their names in the home file."""

    token: str
    devices: dict[str, str]  # the satellites' device ids, by area
    _process: subprocess.Popen[str]

    def __init__(self, home: Path, config_dir: Path) -> None:
        if not (interpreter := os.environ.get(INTERPRETER_VARIABLE)):
            raise HomeAssistantError(f"{INTERPRETER_VARIABLE} names no interpreter")
        with socket.create_server((HOST, 0)) as probe:
            port = probe.getsockname()[1]
        self.url = f"http://{HOST}:{port}"
        self.log = config_dir / "instance.log"
        self._command = [interpreter, "-I", *map(str, (INSTANCE, config_dir, home, port))]
        self._entity_ids: dict[str, str] = {}

    def start(self) -> None:
        self.log.parent.mkdir(parents=True, exist_ok=True)
        with self.log.open("a") as log:
            self._process = subprocess.Popen(
                self._command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=log, text=True
            )
        assert self._process.stdout
        watchdog = threading.Timer(WAIT, self._process.kill)
        watchdog.start()
        try:
            line = self._process.stdout.readline()
        finally:
            watchdog.cancel()
        if not line:
            self.stop()
            raise HomeAssistantError(f"Home Assistant did not start:\n{self.log.read_text()}")
        ready = json.loads(line)
        self.token, self.devices = ready["token"], ready["devices"]
        self._entity_ids = self._entity_ids or ready["entities"]

    def stop(self) -> None:
        with self._process as process:
            process.terminate()
            try:
                process.wait(WAIT)
            finally:
                process.kill()

    def restart(self) -> None:
        """Keeps the port, the token and the registries; states start afresh."""
        self.stop()
        self.start()

    @contextmanager
    def connect(self) -> Iterator[Connection]:
        url = self.url.replace("http", "ws", 1) + "/api/websocket"
        with connect(url, proxy=None, max_size=None, max_queue=None) as websocket:
            yield Connection(websocket, self.token)

    def call(self, type: str, /, **fields: Any) -> Any:
        """Returns the result of any WebSocket command."""
        with self.connect() as connection:
            return connection.call(type, **fields)

    def states(self) -> dict[str, tuple[str, Json]]:
        return {s["entity_id"]: (s["state"], s["attributes"]) for s in self.call("get_states")}

    def entity_id(self, name: str) -> str:
        return self._entity_ids[name]

    def rename(self, name: str, new_name: str) -> None:
        self.call("config/entity_registry/update", entity_id=self.entity_id(name), name=new_name)
        self._entity_ids[new_name] = self._entity_ids.pop(name)

    def add_wyoming(self, port: int) -> WyomingIds:
        """Adds a Wyoming service through the config flow, and returns its entities' ids."""
        flows = "/api/config/config_entries/flow"
        flow = self._post(flows, handler="wyoming")
        done = self._post(f"{flows}/{flow['flow_id']}", host=HOST, port=port)
        if done["type"] != "create_entry":
            raise HomeAssistantError(done.get("errors") or done.get("reason"))
        ids = {
            entry["entity_id"].partition(".")[0]: entry["entity_id"]
            for entry in self.call("config/entity_registry/list")
            if entry["config_entry_id"] == done["result"]["entry_id"]
        }
        return WyomingIds(ids.get("stt"), ids.get("conversation"))

    def pipeline(self, stt: str | None, agent: str | None = DEFAULT_AGENT, **settings: Any) -> str:
        """Returns the id of a new English pipeline that has no text-to-speech."""
        unused = ("tts_engine", "tts_language", "tts_voice", "wake_word_entity", "wake_word_id")
        fields = {
            "name": f"{stt} and {agent}",
            "stt_engine": stt,
            "conversation_engine": agent,
            **dict.fromkeys(("language", "stt_language", "conversation_language"), "en"),
            **dict.fromkeys(unused),
        }
        return str(self.call("assist_pipeline/pipeline/create", **fields | settings)["id"])

    def ask(self, text: str, area: str | None = None, agent: str = DEFAULT_AGENT) -> Outcome:
        """Gives a sentence to a conversation agent, as from the satellite in this area."""
        with self.connect() as connection:
            connection.call("subscribe_events", event_type="state_changed")
            start = time.monotonic()
            result = connection.call(
                "conversation/process", text=text, agent_id=agent, **self._satellite(area)
            )
            return self._outcome(connection, start, text, result["response"])

    def hear(
        self,
        pipeline: str,
        samples: NDArray[np.int16],
        area: str | None = None,
        real_time: bool = True,
    ) -> Outcome:
        """Runs a pipeline from speech to intent on 16 kHz audio from the satellite in this area.

        The stream is ended when the samples run out, so to time an endpointer, pad them.
        """
        if samples.dtype != np.int16:
            raise TypeError(f"the samples must be int16, not {samples.dtype}")
        with self.connect() as connection, ThreadPoolExecutor(1) as sender:
            connection.call("subscribe_events", event_type="state_changed")
            connection.call(
                "assist_pipeline/run",
                pipeline=pipeline,
                start_stage="stt",
                end_stage="intent",
                input={"sample_rate": RATE},
                **self._satellite(area),
            )
            connection.wait_for("stt-start", "run-end")
            start, ended = time.monotonic(), threading.Event()
            sent = sender.submit(_stream, connection, samples, start if real_time else None, ended)
            try:
                connection.wait_for("stt-end", "error", "run-end")
            finally:
                ended.set()
            connection.wait_for("run-end")
            sent.result()
            transcript = connection.data_of("stt-end").get("stt_output", {}).get("text")
            response = connection.data_of("intent-end").get("intent_output", {}).get("response", {})
            return self._outcome(connection, start, transcript, response)

    def _satellite(self, area: str | None) -> Json:
        return {"device_id": self.devices[area]} if area else {}

    def _outcome(
        self, connection: Connection, start: float, transcript: str | None, response: Json
    ) -> Outcome:
        connection.call("ping")  # Every event fired so far comes before the reply.
        names = {entity_id: name for name, entity_id in self._entity_ids.items()}
        changes = [
            (at - start, names[event["data"]["entity_id"]], event["data"]["new_state"]["state"])
            for at, event in connection.events
            if "event_type" in event and event["data"]["entity_id"] in names
        ]
        return Outcome(
            transcript,
            answer=response.get("speech", {}).get("plain", {}).get("speech", ""),
            error=connection.data_of("error").get("code") or response.get("data", {}).get("code"),
            changed={name: state for _, name, state in changes},
            changed_at=changes[0][0] if changes else None,
        )

    def _post(self, path: str, **fields: Any) -> Any:
        headers = {"Authorization": f"Bearer {self.token}", "Content-Type": "application/json"}
        request = urllib.request.Request(self.url + path, json.dumps(fields).encode(), headers)
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with opener.open(request, timeout=WAIT) as reply:
            return json.load(reply)


def _stream(
    connection: Connection, samples: NDArray[np.int16], start: float | None, ended: threading.Event
) -> None:
    """Sends each chunk once a microphone opened at `start` would have it, or else at once."""
    handler = bytes([connection.data_of("run-start")["runner_data"]["stt_binary_handler_id"]])
    for first in range(0, len(samples), CHUNK):
        chunk = samples[first : first + CHUNK]
        delay = 0 if start is None else start + (first + len(chunk)) / RATE - time.monotonic()
        if ended.wait(max(delay, 0)):
            return
        connection.websocket.send(handler + chunk.tobytes())
    connection.websocket.send(handler)


@contextmanager
def running_home_assistant(home: Path, config_dir: Path) -> Iterator[HomeAssistant]:
    home_assistant = HomeAssistant(home, config_dir)
    home_assistant.start()
    try:
        yield home_assistant
    finally:
        home_assistant.stop()


@contextmanager
def instant_recognizer(answer: Callable[[], str]) -> Iterator[int]:
    """Yields the port of a Wyoming speech-to-text service that answers as soon as audio stops.

    It leaves endpointing to Home Assistant, so it is the best case for that silence detector.
    """
    artifact: Json = {
        "name": "instant",
        "attribution": Attribution(name="", url=""),
        "installed": True,
        "description": None,
        "version": None,
    }
    model = AsrModel(**artifact, languages=["en"])
    info = Info(asr=[AsrProgram(**artifact, models=[model], requires_external_vad=True)])

    class Handler(socketserver.BaseRequestHandler):
        def handle(self) -> None:
            self.request.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
            with self.request.makefile("rb") as reader, self.request.makefile("wb") as writer:
                while event := read_event(reader):
                    if Describe.is_type(event.type):
                        write_event(info.event(), writer)
                    elif AudioStop.is_type(event.type):
                        write_event(Transcript(text=answer()).event(), writer)

    with socketserver.ThreadingTCPServer((HOST, 0), Handler) as server:
        server.daemon_threads = True
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server.server_address[1]
        finally:
            server.shutdown()


@contextmanager
def running_voice(home_assistant: HomeAssistant, *options: str) -> Iterator[tuple[int, int]]:
    """Yields the port and the process id of `incremental-slu home-assistant`, once it is ready."""
    command = [sys.executable, "-m", "incremental_slu", "home-assistant", home_assistant.url]
    environment = os.environ | {"HOME_ASSISTANT_TOKEN": home_assistant.token}
    with subprocess.Popen(
        [*command, "--port=0", *options], stderr=subprocess.PIPE, text=True, env=environment
    ) as process:
        assert process.stderr
        said = ""
        try:
            while not (found := re.search(r"tcp://\S+:(\d+)", said)):
                if not (line := process.stderr.readline()):
                    raise HomeAssistantError(said)
                said += line
            yield int(found[1]), process.pid
        finally:
            process.terminate()
            said += process.communicate(timeout=WAIT)[1]
    if process.returncode or "Traceback" in said or home_assistant.token in said:
        raise HomeAssistantError(said)
