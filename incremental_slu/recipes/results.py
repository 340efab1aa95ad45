"""A recipe's RESULTS.md: tables with raw counts, pictures, and how they were made."""

import json
import os
import platform
import re
import textwrap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from typing import Any

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from incremental_slu.recipes.stages import Recipe

Counts = Mapping[str, Any]

_STYLE: Any = {
    "svg.fonttype": "none",
    "svg.hashsalt": "results",  # or each run would draw the same picture with other names
    "font.size": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
}
_CPU_INFO = Path("/proc/cpuinfo")


def percent(runs: Sequence[Counts], part: str, whole: str) -> float:
    """Over all the runs together, which is their mean when each has the same `whole`."""
    total = sum(run[whole] for run in runs)
    return 100 * sum(run[part] for run in runs) / total if total else float("nan")


def share(runs: Sequence[Counts], part: str, whole: str) -> str:
    """`percent`, and the counts of each run."""
    if not (wholes := {run[whole] for run in runs}) - {0}:
        return "none"
    if len(wholes) == 1:
        counts = f"{', '.join(str(run[part]) for run in runs)} of {runs[0][whole]}"
    else:
        counts = ", ".join(f"{run[part]} of {run[whole]}" for run in runs)
    return f"{percent(runs, part, whole):.2f}% ({counts})"


class Results:
    def __init__(self, recipe: Recipe, title: str, about: str) -> None:
        self._recipe, self._blocks = recipe, [f"# {title}"]
        recipe.out.mkdir(parents=True, exist_ok=True)
        if recipe.quick:
            self.text("**A quick run, with little data and training. Its figures mean nothing.**")
        self._blocks.append(f"```sh\n{recipe.command}\n```")
        self.text(about)
        seeds = ", ".join(map(str, range(recipe.seeds)))
        self.text(
            f"Seed{'s' * (recipe.seeds > 1)} {seeds}. A percentage is the mean of its runs, and the"
            " counts of each run follow it. docs/recipes.md defines the measures, and"
            " [results.json](results.json) has every count."
        )

    def heading(self, text: str, level: int = 2) -> None:
        self._blocks.append(f"{'#' * level} {text}")

    def text(self, text: str) -> None:
        self._blocks += (
            textwrap.fill(
                " ".join(part.split()), 105, break_on_hyphens=False, break_long_words=False
            )
            for part in text.strip().split("\n\n")
        )

    def table(self, header: Sequence[object], rows: Iterable[Sequence[object]]) -> None:
        lines = [header, ["---", *["---:"] * (len(header) - 1)], *rows]
        self._blocks.append("\n".join(f"| {' | '.join(map(str, line))} |" for line in lines))

    @contextmanager
    def picture(self, name: str, caption: str, panels: int = 1) -> Iterator[list[Axes]]:
        with mpl.rc_context(_STYLE):
            figure = Figure((9.5, 3.6), layout="constrained")
            yield list(figure.subplots(1, panels, sharey=True, squeeze=False)[0])
            metadata = {"Date": None, "Creator": None}
            figure.savefig(self._recipe.out / f"{name}.svg", metadata=metadata)
        self._blocks.append(f"![{caption}]({name}.svg)")

    def latency(self, profiles: Mapping[str, Counts]) -> None:
        """The figures of `profile`, for each set of recordings."""
        self.text(
            "Milliseconds from the end of the speech, computing included, for the first seed. A"
            " request that is wrong or cut off counts as infinitely late."
        )
        rows = []
        for recordings, figures in profiles.items():
            systems = {"ours": figures["incremental"], "Kaldi's endpointer": figures["endpointed"]}
            if "pipecat" in figures:
                systems["Pipecat's detector"] = figures["pipecat"]
            if best := figures.get("best_timeout"):
                systems[f"the tuned timeout ({best['timeout']} ms)"] = best
                systems["the same, with an early result"] = best["with_early_result"]
            for name, run in systems.items():
                times = (
                    " / ".join(str(run[event][p]).replace("None", "∞") for p in ("p50", "p90"))
                    for event in ("commit", "result")
                )
                counts = ("requests", "accepted", "wrong_actions", "cut_off", "with_retraction")
                rows.append([f"{recordings}: {name}", *times, *(run[k] for k in counts)])
        header = ["", "Commit, median / p90", "Result, median / p90", "Requests", "Accepted"]
        self.table([*header, "Wrong actions", "Cut off", "With a retraction"], rows)

    def write(self, counts: Counts) -> Path:
        self.heading("How it was run")
        minutes = ", ".join(f"{stage} {n:.1f}" for stage, n in self._recipe.minutes().items())
        self.text(
            f"{_processor()}, {os.cpu_count()} cores; Python {platform.python_version()}, torch"
            f" {version('torch')}, ONNX Runtime {version('onnxruntime')}. CPU minutes:"
            f" {minutes}."
        )
        # A line for each innermost object keeps the file short enough to read.
        text = re.sub(r"[\[{][^][{}]*[\]}]", _on_one_line, json.dumps(counts, indent=1))
        (self._recipe.out / "results.json").write_text(text + "\n", "utf-8")
        (page := self._recipe.out / "RESULTS.md").write_text(
            "\n\n".join(self._blocks) + "\n", "utf-8"
        )
        return page


def _on_one_line(match: re.Match[str]) -> str:
    return " ".join(match[0].split())


def _processor() -> str:
    named = _CPU_INFO.exists() and re.search(r"model name\s*: (.+)", _CPU_INFO.read_text())
    return named[1] if named else platform.processor() or platform.machine()
