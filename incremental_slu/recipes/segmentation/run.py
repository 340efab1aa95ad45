"""The stages of `./run_recipe.sh segmentation`."""

import logging
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import partial
from itertools import product
from typing import ClassVar

from incremental_slu.recipes.jobs import DOMAIN, train_domain
from incremental_slu.recipes.segmentation.experiments import run_experiments
from incremental_slu.recipes.segmentation.queries import FOLDS, Fold
from incremental_slu.recipes.segmentation.report import write_results
from incremental_slu.recipes.stages import Recipe

_QUICK_SENTENCES = 150
_log = logging.getLogger(__name__)


@dataclass(frozen=True, kw_only=True)
class SegmentationRecipe(Recipe):
    """The recipe that cross-validates query segmentation."""

    STAGES: ClassVar = {"data": ("corpora", "quick"), "train": (), "score": (), "report": ()}

    title: str
    about: str

    def data(self) -> None:
        """get the data"""
        self.get_corpora("snips", "atis", "mixsnips")

    def train(self) -> None:
        """train a domain for each fold"""
        wanted = {
            job: partial(train_domain, fold.train, seed, self.steps)
            for job, (seed, fold) in self._runs.items()
        }
        self.do("train", wanted)

    def score(self) -> None:
        """run the experiments"""
        wanted = {
            job: partial(
                run_experiments, self.folder("train", job) / DOMAIN, fold, self.corpus_folder
            )
            for job, (_, fold) in self._runs.items()
        }
        self.do("score", wanted)

    def report(self) -> None:
        """write the results"""
        experiments: dict[str, list[Counter[str]]] = defaultdict(
            lambda: [Counter() for _ in range(self.seeds)]
        )
        for job, (seed, _) in self._runs.items():
            for name, counts in self.result("score", job).items():
                experiments[name][seed].update(counts)
        _log.info("Wrote %s", write_results(self, self.title, self.about, experiments))

    @property
    def _runs(self) -> dict[str, tuple[int, Fold]]:
        most = _QUICK_SENTENCES if self.quick else None
        return {
            f"seed{seed}-fold{n}": (seed, Fold(self.corpus_folder / "snips", n, most))
            for seed, n in product(range(self.seeds), range(1 if self.quick else FOLDS))
        }
