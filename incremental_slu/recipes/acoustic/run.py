"""The stages of `./run_recipe.sh acoustic`: from Kaldi data directories to a model and a VAD."""

import logging
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

import torch

from incremental_slu.asr.audio.talkers import NETWORK
from incremental_slu.asr.audio.vad import VadModels
from incremental_slu.errors import InputError
from incremental_slu.pipelines.files.data_dir import Utterance, read_data_dir
from incremental_slu.recipes.acoustic import alignment, training
from incremental_slu.recipes.acoustic.augment import Augmenter
from incremental_slu.recipes.acoustic.batches import Sampler
from incremental_slu.recipes.acoustic.calibration import calibrate
from incremental_slu.recipes.acoustic.corpus import Corpus
from incremental_slu.recipes.acoustic.export import export
from incremental_slu.recipes.acoustic.pauses import Sentence, train_pause_model
from incremental_slu.recipes.acoustic.prosody import train_prosody
from incremental_slu.recipes.acoustic.rooms import decays
from incremental_slu.recipes.acoustic.speech import AlignedSpeech
from incremental_slu.recipes.acoustic.talkers import Scenes, train_talkers
from incremental_slu.recipes.acoustic.vad import train_vad
from incremental_slu.recipes.stages import Recipe

_SENTENCE_WEIGHT = 3  # only they can teach the VAD how a finished voice sounds
_HELD_OUT = 6  # one speaker in so many, from the VAD and the prosody model
_log = logging.getLogger(__name__)


@dataclass(frozen=True, kw_only=True)
class AcousticRecipe(Recipe):
    """Corpora are named by their folders, which are Kaldi data directories."""

    STAGES: ClassVar = {
        "features": ("corpora", "corpus_names"),
        "aligner": (),
        "alignments": (),
        "network": ("train", "training_steps", "windows", "learning_rate", "start"),
        "export": (),
        "confidence": ("calibration",),
        "vad": ("sentences", "vad_steps"),
        "prosody": ("prosody_steps",),
        "talkers": ("talker_steps",),
    }

    train: dict[str, float]  # how often each hour of a corpus is drawn, against the others
    valid: str
    noise: str
    rooms: str  # impulse responses
    calibration: str  # sentences of held-out speakers
    training_steps: int
    windows: int  # a step
    learning_rate: float  # at its peak
    sentences: list[str]  # the corpora of `train` that have one whole sentence an utterance
    vad_steps: int
    prosody_steps: int
    talker_steps: int
    start: Path | None = None  # a model folder to go on from

    def run(self, first_stage: int = 1) -> None:
        torch.set_num_threads(self.jobs)
        super().run(first_stage)

    def features(self) -> None:
        """compute features"""
        listed = {name: self._utterances(name) for name in (*self.corpus_names, self.calibration)}
        for name in self.progress.track(self.corpus_names, description="Features"):
            if not (path := self._features(name)).exists():
                Corpus.compute(listed[name], self.jobs).save(path)

    def aligner(self) -> None:
        """train a GMM system to align with"""
        if not (done := self.work / "aligner" / "done").exists():
            corpora = [self._corpus(name) for name in self.train]
            alignment.train_aligner(corpora, done.parent, self.jobs, self.progress)
            done.touch()

    def alignments(self) -> None:
        """align the corpora"""
        for name in self.progress.track([*self.train, self.valid], description="Alignment"):
            if not (path := self._alignments(name)).exists():
                alignment.align(self._corpus(name), self.work / "aligner", self.jobs, path)

    def network(self) -> None:
        """train the chain network"""
        speech, valid = self._sampler(self.train), Sampler(self._speech([self.valid]), [1.0])
        schedule = training.Schedule(self.training_steps, self.windows, self.learning_rate)
        training.train(speech, valid, schedule, self._checkpoint, self.progress, self.start)

    def export(self) -> None:
        """write the model folder"""
        network, units = training.load_checkpoint(self._checkpoint)
        if self.start:
            training.average_with(self.start, network, units, self._sampler(self.train))
        export(network, units, self.work / "model")
        _log.info("The model is in %s", self.work / "model")

    def confidence(self) -> None:
        """calibrate the model's word confidence"""
        speech, noise = (self._utterances(name) for name in (self.calibration, self.noise))
        calibrate(self.work / "model", speech, noise, self.progress)

    def vad(self) -> None:
        """train the VAD"""
        if not (output := self.work / "vad" / "vad.onnx").exists():
            weights = {
                name: weight * (_SENTENCE_WEIGHT if name in self.sentences else 1)
                for name, weight in self.train.items()
            }
            numbers = [number for number, name in enumerate(self.train) if name in self.sentences]
            speech = self._less_held_out(weights)
            sampler = Sampler(speech, list(weights.values()), self._augmenter(speech))
            train_vad(sampler, numbers, self.vad_steps, output, self.progress)

    def prosody(self) -> None:
        """train the prosody model, and fit the pause model on speakers that it has not heard"""
        models = VadModels(self.work / "vad" / "vad.onnx", self.work / "prosody" / "prosody.onnx")
        speech = self._less_held_out(self.sentences)
        augmenter = self._augmenter(speech)
        if not models.prosody.exists():
            train_prosody(speech, augmenter, self.prosody_steps, models.prosody, self.progress)
        sentences = (
            Sentence(corpus.texts[n].split(), own[n], corpus.frames[corpus.span(n)].astype("f4"))
            for corpus, own in map(self._aligned, self.sentences)
            for n in sorted(_held_out(corpus) & own.keys())
        )
        train_pause_model(sentences, models, augmenter, models.prosody.with_name("pauses.json"))

    def talkers(self) -> None:
        """train the network that tells the speaker from a background talker"""
        if not (output := self.work / "talkers" / NETWORK.name).exists():
            speech = self._speech(self.train)
            scenes = Scenes(speech, self._augmenter(speech))
            train_talkers(scenes, self.talker_steps, output, self.progress)

    @property
    def corpus_names(self) -> list[str]:
        return [*self.train, self.valid, self.noise, self.rooms]

    @property
    def _checkpoint(self) -> Path:
        return self.work / "network" / "chain.pt"

    def _utterances(self, name: str) -> list[Utterance]:
        if not ((folder := self.corpus_folder / name) / "wav.scp").exists():
            raise InputError(
                f"{folder} is not a Kaldi data directory:"
                " docs/acoustic-model.md says which corpora --corpora must hold"
            )
        return read_data_dir(folder)

    def _features(self, name: str) -> Path:
        return self.work / "features" / f"{name}.npz"

    def _alignments(self, name: str) -> Path:
        return self.work / "alignments" / f"{name}.txt"

    def _corpus(self, name: str) -> Corpus:
        return Corpus.load(self._features(name))

    def _aligned(self, name: str) -> tuple[Corpus, dict[int, alignment.Alignment]]:
        return self._corpus(name), alignment.read_alignments(self._alignments(name))

    def _speech(self, names: Iterable[str]) -> AlignedSpeech:
        return AlignedSpeech.join(list(map(self._aligned, names)))

    def _less_held_out(self, names: Iterable[str]) -> AlignedSpeech:
        kept = []
        for corpus, alignments in map(self._aligned, names):
            held_out = _held_out(corpus)
            kept.append((corpus, {n: a for n, a in alignments.items() if n not in held_out}))
        return AlignedSpeech.join(kept)

    def _sampler(self, weights: dict[str, float]) -> Sampler:
        speech = self._speech(weights)
        return Sampler(speech, list(weights.values()), self._augmenter(speech))

    def _augmenter(self, speech: AlignedSpeech) -> Augmenter:
        noise, rooms = self._corpus(self.noise).frames, decays(self._corpus(self.rooms))
        return Augmenter(noise, speech.frames, rooms)


def _held_out(corpus: Corpus) -> set[int]:
    """Returns the utterances of the speakers who are kept for the pause model."""
    if len(set(corpus.speakers)) < _HELD_OUT:
        return set()
    return {n for n, s in enumerate(corpus.speakers) if zlib.crc32(s.encode()) % _HELD_OUT == 0}
