"""The real `serve`, on free ports, and a client of it."""

import json
import re
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager
from dataclasses import dataclass

from websockets.sync.client import connect

SERVE = [sys.executable, "-m", "incremental_slu", "serve"]
WAIT = 60  # seconds, before a test gives up


@dataclass
class Server:
    process: subprocess.Popen
    port: int
    wyoming_port: int

    @property
    def url(self):
        return f"ws://127.0.0.1:{self.port}/stream"

    def get(self, path):
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        return opener.open(f"http://127.0.0.1:{self.port}{path}", timeout=WAIT)

    def health(self):
        return json.load(self.get("/health"))

    def wait_until(self, **expected):
        deadline = time.monotonic() + WAIT
        while not expected.items() <= (health := self.health()).items():
            assert time.monotonic() < deadline, health
            time.sleep(0.02)

    def connect(self, query="", **options):
        return connect(self.url + query, proxy=None, max_queue=None, **options)

    @contextmanager
    def stream(self, query="", **options):
        with self.connect(query, **options) as socket:
            assert receive(socket) == {"event": "ready"}
            yield socket


def receive(socket):
    return json.loads(socket.recv(WAIT))


def until(socket, *last):
    """The events up to and with the first of these kinds."""
    events = [receive(socket)]
    while events[-1]["event"] not in last:
        events.append(receive(socket))
    return events


@contextmanager
def serving(*options):
    command = [*SERVE, "--port=0", "--wyoming-port=0", *options]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            said = process.stderr.readline() + process.stderr.readline()
            wyoming_port, port = re.findall(r"(?:tcp|ws)://\S+:(\d+)", said) or [said]
            yield Server(process, int(port), int(wyoming_port))
        finally:
            process.terminate()
            said = process.communicate(timeout=WAIT)[1]
    assert (process.returncode, "Traceback" in said) == (0, False), said
