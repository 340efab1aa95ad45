"""The parent's end of `worker.py`. Whatever kills the child is an exception here."""

import importlib.util
import pickle
import subprocess
import sys
import threading
import weakref
from collections import deque
from contextlib import suppress
from pathlib import Path
from typing import Any

from incremental_slu.errors import InputError

_WORKER = Path(__file__).with_name("worker.py")
_LOG_LINES = 50


def require_vosk() -> None:
    if not importlib.util.find_spec("vosk"):
        raise InputError("the vosk engine is an extra: pip install 'incremental-slu[vosk]'")


class VoskProcess:
    """A child process with one model loaded in libvosk. Calls from threads are serialised."""

    def __init__(self, folder: Path, rate: int, name: str) -> None:
        self._name = name
        # -P keeps the script's folder, whose module names are common ones, off the path.
        command = [sys.executable, "-P", str(_WORKER), str(folder), str(rate)]
        pipe = subprocess.PIPE
        self._child = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe)
        self._log: deque[bytes] = deque(maxlen=_LOG_LINES)
        self._logger = threading.Thread(
            target=self._log.extend, args=(self._child.stderr,), daemon=True
        )
        self._logger.start()
        self._lock = threading.Lock()
        self._closed: deque[int] = deque()
        self._stop = weakref.finalize(self, _stop, self._child, self._logger)

    @property
    def alive(self) -> bool:
        return self._child.poll() is None

    def close(self, stream: int) -> None:
        """Free a stream at the next call. The garbage collector may do this during one."""
        self._closed.append(stream)

    def call(self, method: str, *arguments: object) -> Any:
        assert self._child.stdin
        assert self._child.stdout
        with self._lock:
            closed = [self._closed.popleft() for _ in range(len(self._closed))]
            try:
                pickle.dump((closed, method, arguments), self._child.stdin)
                self._child.stdin.flush()
                return pickle.load(self._child.stdout)
            except OSError, EOFError, ValueError, pickle.UnpicklingError:
                self._stop()
                raise InputError(f"{self._name}: libvosk stopped: {self._cause()}") from None
            except BaseException:  # interrupted: the next caller would get this one's answer
                self._stop()
                raise

    def _cause(self) -> str:
        lines = [line.decode(errors="replace").strip() for line in self._log]
        errors = [line for line in lines if line.startswith(("ERROR", "ASSERT", "FATAL"))]
        return (errors or lines[-1:] or [f"status {self._child.returncode}"])[0]


def _stop(child: subprocess.Popen[bytes], logger: threading.Thread) -> None:
    child.kill()
    child.wait()
    logger.join()
    for pipe in (child.stdin, child.stdout, child.stderr):
        with suppress(OSError):
            assert pipe
            pipe.close()
