"""The jobs that several recipes have in common. Each takes its folder last."""

from collections.abc import Callable
from pathlib import Path

import incremental_slu
from incremental_slu.evaluation.metrics import Figures
from incremental_slu.evaluation.profile import profile, with_kaldis_endpointer
from incremental_slu.evaluation.recordings import Recording
from incremental_slu.evaluation.report import write_report
from incremental_slu.pipelines.pipeline import PipelineConfig
from incremental_slu.pipelines.training.train import train_on
from incremental_slu.slu.examples import Dataset

DOMAIN = "domain"


def train_domain(read: Callable[[], Dataset], seed: int, steps: int | None, folder: Path) -> None:
    """Exactly what `incremental-slu train` does."""
    train_on(read(), folder / DOMAIN, seed, steps=steps)


def profile_latency(
    config: PipelineConfig, recordings: list[Recording], folder: Path, pipecat: Path | None = None
) -> Figures:
    """And what `incremental-slu profile` does. `config` has arguments of `load`."""
    endpointed = incremental_slu.load(**with_kaldis_endpointer(config))
    measured = profile(recordings, incremental_slu.load(**config), endpointed, pipecat=pipecat)
    write_report(measured, {key: str(v) for key, v in config.items()}, folder / "report.html")
    return measured.figures
