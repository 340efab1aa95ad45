"""Worker processes that leave Ctrl-C to their parent, and never outlive it."""

import multiprocessing
import os
import signal
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import contextmanager

from incremental_slu.errors import InputError

_MOST_BY_DEFAULT = 8  # each holds its own copy of the models


def default_count() -> int:
    return min(os.process_cpu_count() or 1, _MOST_BY_DEFAULT)


@contextmanager
def on_signal(number: int, action: Callable[[], object] | None) -> Iterator[None]:
    """Handles a signal with `action` inside the block.

    With no action the signal is ignored, also by the processes that are started.
    """
    before = signal.signal(number, (lambda *_: action()) if action else signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(number, before)


def terminated() -> None:
    """Handles SIGTERM by raising `SystemExit`, so that cleanup runs."""
    sys.exit(128 + signal.SIGTERM)


def start_pool(count: int, scratch: str | None = None) -> ProcessPoolExecutor:
    """Starts a pool of `count` workers, which put their temporary files in `scratch`."""
    pool = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _prepare, (scratch,))
    with on_signal(signal.SIGINT, None):
        for _ in range(count):  # a process starts only when it is given work
            pool.submit(int)
    return pool


@contextmanager
def process_pool(count: int) -> Iterator[ProcessPoolExecutor]:
    """A pool whose work is dropped at once if its user is interrupted."""
    with (
        on_signal(signal.SIGTERM, terminated),
        tempfile.TemporaryDirectory() as scratch,
        start_pool(count, scratch) as pool,
    ):
        try:
            yield pool
        except BrokenExecutor:
            raise InputError("a worker process died; out of memory? Try fewer --jobs") from None
        except BaseException:
            pool.kill_workers()
            raise


def _prepare(scratch: str | None) -> None:
    tempfile.tempdir = scratch
    signal.signal(signal.SIGINT, lambda *_: None)  # unlike ignoring it, this is not inherited
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
