"""Numbered stages, each a set of jobs that run side by side and are kept once they are done.

A stage's folder is stamped with the code and the settings that made it. A run takes up what has
the same stamp and discards what has not, so a report never mixes two versions.
"""

import json
import logging
import os
import shutil
from collections.abc import Callable, Mapping
from concurrent.futures import ProcessPoolExecutor, as_completed
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar

from rich.progress import Progress

from incremental_slu.asr.cache import digest
from incremental_slu.errors import InputError
from incremental_slu.processes import process_pool
from incremental_slu.recipes.corpora import check_corpus, download_corpus

Job = Callable[[Path], Any]  # it may write into that folder, and returns something that JSON holds

_PACKAGE = Path(__file__).parents[1]
_RESULT, _STAMP = "result.json", "stamp.json"
_log = logging.getLogger(__name__)


@dataclass(frozen=True, kw_only=True)
class Recipe:
    """A subclass names its stages, which are its methods, and has a field for each setting."""

    # For each stage: the fields that its results depend on, beyond those of earlier stages.
    STAGES: ClassVar[dict[str, tuple[str, ...]]]
    QUICK_STEPS: ClassVar = 60
    QUICK_PROFILED: ClassVar = 2  # recordings: the fewest on which a timeout can be tuned

    name: str
    command: str  # as the report gives it
    corpora: Path | None = None  # none to download them
    work: Path
    out: Path
    seeds: int
    quick: bool = False
    full: bool = False
    jobs: int
    progress: Progress

    def run(self, first_stage: int = 1) -> None:
        """Run the stages from number `first_stage`, announcing each by its docstring."""
        files = (f for f in _PACKAGE.rglob("*") if f.is_file() and f.parent.name != "__pycache__")
        code, stamp, stamps = digest(sorted(files)), {"code": ""}, {}
        for number, (name, settings) in enumerate(self.STAGES.items(), 1):
            stamp = stamp | {field: repr(getattr(self, field)) for field in settings}
            if number < first_stage:
                stamp = self._trusted(name, number, stamp)
            elif not stamp["code"].endswith(code):  # what is built on older work says so
                stamp["code"] += code
            stamps[name] = stamp
        if first_stage > len(self.STAGES):
            raise InputError(f"--stage {first_stage}: this recipe has {len(self.STAGES)} stages")
        with self._resources:
            for number, name in list(enumerate(self.STAGES, 1))[first_stage - 1 :]:
                stage = getattr(self, name)
                _log.info("Stage %d of %d: %s", number, len(self.STAGES), stage.__doc__)
                self._prepare(name, json.dumps(stamps[name]))
                stage()

    @property
    def steps(self) -> int | None:
        return self.QUICK_STEPS if self.quick else None

    @property
    def corpus_folder(self) -> Path:
        return self.corpora or self.work / "corpora"

    def get_corpora(self, *names: str) -> None:
        for name in names:
            if self.corpora:
                check_corpus(name, self.corpora)
            else:
                download_corpus(name, self.corpus_folder, self.progress)

    def do(self, stage: str, jobs: Mapping[str, Job]) -> None:
        """Run those that are not done yet, in the order given."""
        task = self.progress.add_task(stage.capitalize(), total=len(jobs))
        folders = {name: self.work / stage / name for name in jobs}
        waiting = {
            self._pool.submit(_run_job, job, folders[name]): name
            for name, job in jobs.items()
            if not (folders[name] / _RESULT).exists()
        }
        self.progress.advance(task, len(jobs) - len(waiting))
        for done in as_completed(waiting):
            _log.info("  %s took %.0f s of CPU", waiting[done], done.result())
            self.progress.advance(task)

    def folder(self, stage: str, job: str) -> Path:
        """Where a finished job wrote its files."""
        if not (self.work / stage / job / _RESULT).exists():
            number = list(self.STAGES).index(stage) + 1
            raise InputError(f"stage {number} has not done {job} yet; start from --stage {number}")
        return self.work / stage / job

    def result(self, stage: str, job: str) -> Any:
        return json.loads((self.folder(stage, job) / _RESULT).read_bytes())["value"]

    def minutes(self) -> dict[str, float]:
        """For each stage, the CPU time that the jobs in its folder took, added up."""
        return {
            stage: sum(json.loads(file.read_bytes())["seconds"] for file in files) / 60
            for stage in self.STAGES
            if (files := list((self.work / stage).glob(f"*/{_RESULT}")))
        }

    @cached_property
    def _resources(self) -> ExitStack:
        return ExitStack()

    @cached_property
    def _pool(self) -> ProcessPoolExecutor:
        """The workers, which start with the first job and end with the run."""
        return self._resources.enter_context(process_pool(self.jobs))

    def _trusted(self, stage: str, number: int, wanted: dict[str, str]) -> dict[str, str]:
        """The stamp of a stage that is skipped. Its code may be older, but not its settings."""
        file = self.work / stage / _STAMP
        found: dict[str, str] = json.loads(file.read_bytes()) if file.exists() else {}
        if found | {"code": ""} != wanted | {"code": ""} or not found:
            raise InputError(
                f"stage {number} has not been run with these settings; start from --stage {number}"
            )
        return found

    def _prepare(self, stage: str, stamp: str) -> None:
        folder = self.work / stage
        if (file := folder / _STAMP).exists():
            if file.read_text("utf-8") == stamp:
                return
            shutil.rmtree(folder)
        elif folder.exists() and any(folder.iterdir()):
            raise InputError(f"{folder}: no recipe made this folder; give --work another")
        folder.mkdir(parents=True, exist_ok=True)
        file.write_text(stamp, "utf-8")


def _cpu_seconds() -> float:
    return sum(os.times()[:4])  # libvosk runs in a child


def _run_job(job: Job, folder: Path) -> float:
    begun = _cpu_seconds()
    shutil.rmtree(folder, ignore_errors=True)  # what an interrupted run left
    folder.mkdir()
    result = {"value": job(folder), "seconds": _cpu_seconds() - begun}
    (partial := folder / "partial.json").write_text(json.dumps(result), "utf-8")
    partial.replace(folder / _RESULT)
    return float(result["seconds"])
