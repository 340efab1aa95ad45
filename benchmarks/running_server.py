"""`incremental-slu serve` on free ports, for as long as a benchmark needs it."""

import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np
import psutil

COMMAND = [sys.executable, "-m", "incremental_slu"]


class Running(NamedTuple):
    url: str
    wyoming_port: int
    process: psutil.Process

    def cpu_times(self) -> np.ndarray:
        """Of the process that has the sockets, and of the workers together."""
        own, *workers = (sum(process.cpu_times()[:2]) for process in self._family())
        return np.array([own, sum(workers)])

    def megabytes(self) -> list[int]:
        """Resident, for each of its processes."""
        return [process.memory_info().rss // 10**6 for process in self._family()]

    def _family(self) -> list[psutil.Process]:
        return [self.process, *self.process.children(recursive=True)]


@contextmanager
def running_server(*options: str) -> Iterator[Running]:
    command = [*COMMAND, "serve", "--port", "0", "--wyoming-port", "0", *options]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        assert process.stderr
        try:
            said = process.stderr.readline() + process.stderr.readline()
            if not (found := re.search(r"tcp://\S+:(\d+).*(ws://[^;]+)", said, re.DOTALL)):
                raise SystemExit(said)
            yield Running(found[2], int(found[1]), psutil.Process(process.pid))
        finally:
            process.terminate()
