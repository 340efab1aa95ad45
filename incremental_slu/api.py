"""Training and evaluation from Python. What they need is imported only when they are called."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from incremental_slu.pipelines.pipeline import PipelineConfig

if TYPE_CHECKING:
    from rich.progress import Progress

    from incremental_slu.evaluation.accuracy import Evaluation
    from incremental_slu.pipelines.training.train import TrainingReport

Place = str | PathLike[str]


def train(
    data: Place | Iterable[Place],
    out: Place,
    *,
    seed: int = 0,
    language: str | None = None,
    pronunciations: Place | None = None,
    progress: Progress | None = None,
) -> TrainingReport:
    """Train a domain on files or folders of examples. It replaces an earlier one at `out`."""
    try:
        from incremental_slu.pipelines.training import train as training
    except ModuleNotFoundError as error:
        advice = f"training needs {error.name}: pip install 'incremental-slu[train]'"
        raise ModuleNotFoundError(advice, name=error.name) from None
    lexicon = Path(pronunciations) if pronunciations else None
    return training.train(_paths(data), Path(out), seed, progress, language, lexicon)


def evaluate(data: Place | Iterable[Place], domain: str | Path, **config: Any) -> Evaluation:
    """Score a domain on labelled text or recordings. `config` has the arguments of `load`."""
    from incremental_slu.evaluation import accuracy

    return accuracy.evaluate(_paths(data), cast(PipelineConfig, {"domain": domain, **config}))


def _paths(data: Place | Iterable[Place]) -> list[Path]:
    return [Path(data)] if isinstance(data, str | PathLike) else [Path(path) for path in data]
