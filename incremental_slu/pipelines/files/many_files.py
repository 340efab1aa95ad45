"""Batch decoding of many files, on any `concurrent.futures` executor.

A task is a few files. It carries their names and the arguments of `load`, so a worker needs nothing
else but the same files.
"""

import math
import tempfile
import uuid
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Executor, Future
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import groupby
from os import PathLike, fspath
from pathlib import Path
from typing import Any, Unpack

from incremental_slu.errors import InputError
from incremental_slu.pipelines.events import Event
from incremental_slu.pipelines.files.clips import run_command
from incremental_slu.pipelines.files.data_dir import Utterance, read_data_dir
from incremental_slu.pipelines.pipeline import Pipeline, PipelineConfig, load

_LARGEST_TASK = 16  # files
_TASKS_AHEAD = 4  # for each job, so that one slow task leaves no other job idle


@dataclass(frozen=True)
class Decoded:
    """One file's or utterance's events, and its error if it failed.

    After an `error`, the events are those up to the fault, with the open request retracted.
    """

    source: str  # the file as given, or the utterance's name
    events: list[Event] = field(default_factory=list)
    error: str | None = None


def decode_files(
    files: Iterable[str | PathLike[str]],
    executor: Executor | None = None,
    *,
    jobs: int = 4,
    **config: Unpack[PipelineConfig],
) -> Iterator[Decoded]:
    """Decode each file, in this process or on `executor`, and give them in their order.

    `jobs` is how many tasks the executor runs at once. `config` has the arguments of `load`.
    """
    return decode_utterances(utterances_of(files), executor, jobs, config)


def decode_data_dir(
    folder: str | PathLike[str],
    executor: Executor | None = None,
    *,
    jobs: int = 4,
    run_commands: bool = False,
    **config: Unpack[PipelineConfig],
) -> Iterator[Decoded]:
    """`decode_files` for a Kaldi data directory. `run_commands` allows those of its `wav.scp`."""
    utterances = read_data_dir(Path(folder), run_commands=run_commands, labelled=False)
    return decode_utterances(utterances, executor, jobs, config)


def utterances_of(files: Iterable[str | PathLike[str]]) -> list[Utterance]:
    listed = [files] if isinstance(files, str | PathLike) else files
    return [Utterance(Path(file), name=fspath(file)) for file in listed]


def decode_utterances(
    utterances: Sequence[Utterance], executor: Executor | None, jobs: int, config: PipelineConfig
) -> Iterator[Decoded]:
    if jobs < 1:
        raise InputError(f"jobs must be at least 1, not {jobs}")
    # A worker may outlive this call, and the domain be trained again before the next.
    key = uuid.uuid4().hex, *config.items()
    if not executor:
        pipeline = load(**config)
        for task in _tasks(utterances, 1):
            yield from _decode(pipeline, task)
        return
    executor.submit(_run, key, []).result()  # one worker compiles the graph, not each
    running: deque[Future[list[Decoded]]] = deque()
    try:
        for task in _tasks(utterances, jobs):
            running.append(executor.submit(_run, key, task))
            if len(running) > _TASKS_AHEAD * jobs:
                yield from running.popleft().result()
        while running:
            yield from running.popleft().result()
    finally:
        for future in running:
            future.cancel()


def _tasks(utterances: Sequence[Utterance], jobs: int) -> Iterator[list[Utterance]]:
    """Splits the utterances into tasks, which shrink towards the end so jobs finish together.

    A command's segments stay in one task, so that it is run once.
    """
    task: list[Utterance] = []
    left = len(utterances)
    for _, same in groupby(utterances, lambda utterance: utterance.command or object()):
        task += same
        if len(task) >= min(_LARGEST_TASK, math.ceil(left / jobs)):
            yield task
            task, left = [], left - len(task)


@lru_cache(maxsize=1)
def _loaded(key: tuple[Any, ...]) -> Pipeline:
    return load(**dict(key[1:]))


def _run(key: tuple[Any, ...], task: list[Utterance]) -> list[Decoded]:
    return _decode(_loaded(key), task)


def _decode(pipeline: Pipeline, task: list[Utterance]) -> list[Decoded]:
    with tempfile.TemporaryDirectory() as scratch:
        outputs = _Outputs(Path(scratch))
        return [_decode_one(pipeline, utterance, outputs) for utterance in task]


class _Outputs:
    """The files into which a task's commands have printed their audio."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._files: dict[str, Path | InputError] = {}

    def file_of(self, command: str) -> Path:
        if command not in self._files:
            self._files[command] = file = self._folder / f"{len(self._files)}.wav"
            try:
                run_command(command, file)
            except InputError as error:
                self._files[command] = error
        if isinstance(found := self._files[command], InputError):
            raise found
        return found


def _decode_one(pipeline: Pipeline, utterance: Utterance, outputs: _Outputs) -> Decoded:
    session, clip, message = None, utterance, None
    events: list[Event] = []
    try:
        if utterance.command:
            clip = replace(utterance, audio=outputs.file_of(utterance.command), offset=0)
        for rate, block in clip.blocks():
            session = session or pipeline.session(rate)
            events += session.feed(block)
    except InputError as error:
        message = str(error).replace(str(clip.audio), str(utterance.audio), 1)
        if Path(utterance.name) != utterance.audio:
            message = f"{utterance.name}: {message}"
    if session:
        events += session.reset() if message else session.finish()
    return Decoded(utterance.name, events, message)
