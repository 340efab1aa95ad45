"""The jobs that several recipes have in common. Each takes its folder last."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import incremental_slu
from incremental_slu.pipelines.training import train_on
from incremental_slu.recipes.latency.figures import Figures
from incremental_slu.recipes.latency.profile import profile
from incremental_slu.recipes.latency.report import write_report
from incremental_slu.recipes.recordings import Recording
from incremental_slu.slu.examples import Dataset

DOMAIN = "domain"


def train_domain(read: Callable[[], Dataset], seed: int, steps: int | None, folder: Path) -> None:
    """Exactly what `incremental-slu train` does."""
    train_on(read(), folder / DOMAIN, seed, steps=steps)


def profile_latency(choices: dict[str, Any], recordings: list[Recording], folder: Path) -> Figures:
    """And what `incremental-slu profile` does. `choices` are arguments of `load`."""
    endpointed = incremental_slu.load(**choices, engine="vosk", endpointed=True)
    measured = profile(recordings, incremental_slu.load(**choices), endpointed)
    write_report(measured, {key: str(v) for key, v in choices.items()}, folder / "report.html")
    return {key: figures for key, figures in measured.figures.items() if key != "sweep"}
