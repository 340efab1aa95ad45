"""The features of a data directory, computed once and stored end to end."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from incremental_slu.asr.audio.features import FeatureStream
from incremental_slu.pipelines.files.data_dir import Utterance
from incremental_slu.processes import process_pool
from incremental_slu.recipes.acoustic.inventory import FEATURES
from incremental_slu.slu.text.normaliser import spoken_words


@dataclass(frozen=True)
class Corpus:
    """Utterance `i` has the rows `frames[offsets[i] : offsets[i + 1]]`."""

    names: NDArray[np.str_]
    speakers: NDArray[np.str_]
    texts: NDArray[np.str_]
    offsets: NDArray[np.int64]
    frames: NDArray[np.float16]

    @classmethod
    def compute(cls, utterances: Sequence[Utterance], jobs: int) -> Corpus:
        utterances = sorted(utterances, key=lambda utterance: (utterance.speaker, utterance.name))
        with process_pool(jobs) as pool:
            features = list(pool.map(_log_mel, utterances, chunksize=32))
        return cls(
            names=np.array([utterance.name for utterance in utterances]),
            speakers=np.array([utterance.speaker for utterance in utterances]),
            texts=np.array([" ".join(spoken_words(utterance.text)) for utterance in utterances]),
            offsets=np.cumsum([0, *map(len, features)]),
            frames=np.concatenate(features),
        )

    @classmethod
    def load(cls, path: Path) -> Corpus:
        return cls(**np.load(path))

    def save(self, path: Path) -> None:
        partial = path.with_suffix(".partial.npz")
        np.savez(partial, **vars(self))
        partial.replace(path)

    def __len__(self) -> int:
        return len(self.names)

    def span(self, utterance: int) -> slice:
        return slice(self.offsets[utterance], self.offsets[utterance + 1])


def _log_mel(utterance: Utterance) -> NDArray[np.float16]:
    samples = utterance.samples(FEATURES.sample_frequency)
    return FeatureStream(FEATURES).accept(samples).astype(np.float16)
