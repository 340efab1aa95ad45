"""Training batches: windows of speech, and which phones each output frame may belong to."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from scipy.ndimage import minimum_filter1d

from incremental_slu.asr.units import SUBSAMPLING
from incremental_slu.recipes.acoustic.augment import Augmenter
from incremental_slu.recipes.acoustic.speech import AlignedSpeech, Integers
from incremental_slu.recipes.acoustic.tdnnf import LEFT_CONTEXT, RIGHT_CONTEXT

OUTPUT_FRAMES = 128
_INPUT_FRAMES = LEFT_CONTEXT + SUBSAMPLING * (OUTPUT_FRAMES - 1) + 1 + RIGHT_CONTEXT
_OUTPUT_ROWS = LEFT_CONTEXT + SUBSAMPLING * np.arange(OUTPUT_FRAMES)
_TOLERANCE = 4  # 10 ms frames by which a phone may be heard before or after its alignment
_FASTEST_TEMPO = 1.25


@dataclass(frozen=True)
class Batch:
    """Segments are counted from each window's first."""

    features: torch.Tensor  # [input frames, windows, bands]
    phones: torch.Tensor  # [segments, windows]
    previous_phones: torch.Tensor  # [segments, windows]
    earliest: torch.Tensor  # [output frames, windows]: the first segment that a frame may be in
    latest: torch.Tensor  # [output frames, windows]: and the last
    trusted: torch.Tensor  # [output frames, windows]: whether a frame counts in the objective


@dataclass(frozen=True)
class Sampler:
    speech: AlignedSpeech
    weights: Sequence[float]  # of an hour of each corpus
    augmenter: Augmenter | None = None

    def batch(self, windows: int, rng: np.random.Generator) -> Batch:
        speech = self.speech
        rows, features = self.windows(windows, rng)
        segments = speech.segment_of_frame[rows]
        earliest, latest = segments[_OUTPUT_ROWS - _TOLERANCE], segments[_OUTPUT_ROWS + _TOLERANCE]
        first = earliest[0]
        covered = first + np.arange((latest[-1] - first).max() + 1)[:, None]
        arrays = (
            features,
            speech.phones.take(covered, mode="clip"),
            speech.phones.take(covered - 1, mode="clip"),
            earliest - first,
            latest - first,
            speech.trusted[earliest] & speech.trusted[latest],
        )
        return Batch(*map(torch.from_numpy, arrays))

    def windows(self, count: int, rng: np.random.Generator) -> tuple[Integers, np.ndarray]:
        """The row in the recording, and the features, of each [frame, window]."""
        rows = [self._window(rng) for _ in range(count)]
        features = [self._features(window, rng) for window in rows]
        return np.stack(rows, axis=1), np.stack(features, axis=1)

    def _window(self, rng: np.random.Generator) -> Integers:
        """The frames of one window, by their rows in the recording."""
        edges = self.speech.corpus_edges
        shares = np.diff(edges) * np.array(self.weights)
        corpus = rng.choice(len(shares), p=shares / shares.sum())
        tempo = rng.uniform(0.85, _FASTEST_TEMPO) if self.augmenter else 1
        steps = (tempo * np.arange(_INPUT_FRAMES) + rng.random()).astype(np.int64)
        start = min(rng.integers(edges[corpus], edges[corpus + 1]), edges[-1] - 1 - steps[-1])
        rows: Integers = (start + steps).clip(0)
        pauses = np.flatnonzero(self._in_pause(rows))
        if not self.augmenter or not len(pauses):
            return rows
        chance, at = rng.random(), rng.choice(pauses)
        if chance < 0.15:  # the start of a stream, where Kaldi repeats the first frame
            rows = np.r_[np.full(LEFT_CONTEXT, rows[at]), (rows[at] + steps).clip(0, edges[-1] - 1)]
        elif chance < 0.3:  # read speech has no long pauses; a live microphone hears little else
            segments = self.speech.segment_of_frame[rows]
            quiet = rows[pauses[segments[pauses] == segments[at]]]
            rows = np.insert(rows, at, rng.choice(quiet, rng.integers(30, 350)))
        return rows[:_INPUT_FRAMES]

    def _in_pause(self, rows: Integers) -> np.ndarray:
        segments = self.speech.segment_of_frame[rows]
        silent = (self.speech.phones[segments] == 0) & self.speech.trusted[segments]
        return np.asarray(minimum_filter1d(silent, 4 * _TOLERANCE + 1))

    def _features(self, rows: Integers, rng: np.random.Generator) -> np.ndarray:
        log_mel = self.speech.frames[rows].astype(np.float32)
        if self.augmenter:
            log_mel = self.augmenter(log_mel, self._in_pause(rows), rng)
            if rows[0] == rows[LEFT_CONTEXT]:
                log_mel[:LEFT_CONTEXT] = log_mel[LEFT_CONTEXT]
        return log_mel
