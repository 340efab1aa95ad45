"""The stages of `./run_recipe.sh acoustic`. Each skips what an earlier run finished."""

import logging
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import torch
from rich.progress import Progress

from incremental_slu.errors import InputError
from incremental_slu.pipelines.files.data_dir import read_data_dir
from incremental_slu.recipes.acoustic import alignment, training
from incremental_slu.recipes.acoustic.augment import Augmenter
from incremental_slu.recipes.acoustic.batches import Sampler
from incremental_slu.recipes.acoustic.corpus import Corpus
from incremental_slu.recipes.acoustic.export import export
from incremental_slu.recipes.acoustic.speech import AlignedSpeech
from incremental_slu.recipes.acoustic.vad import train_vad
from incremental_slu.recipes.stages import numbered

_SENTENCE_WEIGHT = 3  # only they can teach the VAD how a finished voice sounds
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Config:
    """Corpora are named by their folders, which are Kaldi data directories."""

    train: dict[str, float]  # how often each hour of a corpus is drawn, against the others
    valid: str
    noise: str
    steps: int
    sentences: list[str]  # the corpora of `train` that have one whole sentence an utterance
    vad_steps: int

    @classmethod
    def read(cls, path: Path) -> Config:
        try:
            return cls(**tomllib.loads(path.read_text("utf-8-sig")))
        except (tomllib.TOMLDecodeError, TypeError) as error:
            raise InputError(f"{path}: {error}") from None


@dataclass(frozen=True)
class AcousticRecipe:
    config: Config
    corpora: Path
    work: Path
    jobs: int
    progress: Progress
    start: Path | None = None  # a model folder to go on from

    def run(self, first_stage: int = 1) -> None:
        torch.set_num_threads(self.jobs)
        stages = [
            self.features,
            self.aligner,
            self.alignments,
            self.network,
            self.model,
            self.vad,
        ]
        for stage in numbered(stages, first_stage):
            stage()

    def features(self) -> None:
        """compute features"""
        for name in (*self.config.train, self.config.valid, self.config.noise):
            if not (path := self._file("features", f"{name}.npz")).exists():
                if not (self.corpora / name / "wav.scp").exists():
                    raise InputError(
                        f"{self.corpora / name} is not a Kaldi data directory:"
                        " docs/acoustic-model.md says which corpora --corpora must hold"
                    )
                Corpus.compute(read_data_dir(self.corpora / name), self.jobs).save(path)

    def aligner(self) -> None:
        """train a GMM system to align with"""
        if not (done := self._file("aligner", "done")).exists():
            corpora = [self._corpus(name) for name in self.config.train]
            alignment.train_aligner(corpora, done.parent, self.jobs, self.progress)
            done.touch()

    def alignments(self) -> None:
        """align the corpora"""
        names = [*self.config.train, self.config.valid]
        for name in self.progress.track(names, description="Alignment"):
            if not (path := self._file("alignments", f"{name}.txt")).exists():
                alignment.align(self._corpus(name), self.work / "aligner", self.jobs, path)

    def network(self) -> None:
        """train the chain network"""
        sampler = self._sampler(self.config.train)
        valid = Sampler(self._speech([self.config.valid]), [1.0])
        checkpoint = self.work / "chain.pt"
        training.train(sampler, valid, self.config.steps, checkpoint, self.progress, self.start)

    def model(self) -> None:
        """write the model folder"""
        export(*training.load_checkpoint(self.work / "chain.pt"), self.work / "model")
        _log.info("The model is in %s", self.work / "model")

    def vad(self) -> None:
        """train the VAD"""
        if not (output := self.work / "vad.onnx").exists():
            train, sentences = self.config.train, self.config.sentences
            weights = {
                name: w * (_SENTENCE_WEIGHT if name in sentences else 1)
                for name, w in train.items()
            }
            numbers = [number for number, name in enumerate(train) if name in sentences]
            steps = self.config.vad_steps
            train_vad(self._sampler(weights), numbers, steps, output, self.progress)

    def _sampler(self, weights: dict[str, float]) -> Sampler:
        speech = self._speech(weights)
        augmenter = Augmenter(self._corpus(self.config.noise).frames, speech.frames)
        return Sampler(speech, list(weights.values()), augmenter)

    def _file(self, folder: str, name: str) -> Path:
        (self.work / folder).mkdir(parents=True, exist_ok=True)
        return self.work / folder / name

    def _corpus(self, name: str) -> Corpus:
        return Corpus.load(self._file("features", f"{name}.npz"))

    def _speech(self, names: Iterable[str]) -> AlignedSpeech:
        return AlignedSpeech.join(
            [
                (
                    self._corpus(name),
                    alignment.read_alignments(self._file("alignments", f"{name}.txt")),
                )
                for name in names
            ]
        )
