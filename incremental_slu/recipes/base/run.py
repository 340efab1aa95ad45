"""The stages of `./run_recipe.sh base`."""

import logging
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import ClassVar

import numpy as np
from rich.progress import Progress

from incremental_slu.recipes.base import pretraining, teacher
from incremental_slu.recipes.base.sentences import read_sentences
from incremental_slu.recipes.stages import Recipe
from incremental_slu.slu.base import EMBEDDED

_CORPUS = "general"
_TARGETS = "targets.npz"
_log = logging.getLogger(__name__)


@dataclass(frozen=True, kw_only=True)
class BaseRecipe(Recipe):
    STAGES: ClassVar = {"data": ("corpora",), "teach": (), "train": ("pretraining_steps",)}

    pretraining_steps: int

    def data(self) -> None:
        """get the sentences"""
        self.get_corpora(_CORPUS)

    def teach(self) -> None:
        """ask the teacher about every sentence and word"""
        self.do("teach", {"targets": partial(_teach, self.corpus_folder / _CORPUS)})

    def train(self) -> None:
        """train the networks"""
        targets, steps = self.folder("teach", "targets") / _TARGETS, self.pretraining_steps
        self.do("train", {"base": partial(_train, self.corpus_folder / _CORPUS, targets, steps)})
        _log.info("Wrote %s", self.folder("train", "base") / EMBEDDED.name)


def _teach(corpus: Path, folder: Path) -> None:
    words = pretraining.choose_words(sentences := read_sentences(corpus))
    texts = [" ".join(sentence) for sentence in pretraining.with_variants(sentences, words)]
    np.savez(folder / _TARGETS, gists=teacher.gists(texts), vectors=teacher.word_vectors(words))


def _train(corpus: Path, targets: Path, steps: int, folder: Path) -> None:
    with np.load(targets) as taught:
        base = pretraining.pretrain(
            read_sentences(corpus),
            taught["gists"],
            taught["vectors"],
            steps,
            Progress(disable=True),
        )
    base.write(folder / EMBEDDED.name)
