"""Training batches: windows of speech, and which phones each output frame may belong to."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from scipy.ndimage import minimum_filter1d

from incremental_slu.asr.units import SUBSAMPLING, Floats
from incremental_slu.recipes.acoustic.augment import Augmenter
from incremental_slu.recipes.acoustic.speech import AlignedSpeech, Integers
from incremental_slu.recipes.acoustic.tdnnf import LEFT_CONTEXT, RIGHT_CONTEXT

Mask = NDArray[np.bool_]

OUTPUT_FRAMES = 128
_INPUT_FRAMES = LEFT_CONTEXT + SUBSAMPLING * (OUTPUT_FRAMES - 1) + 1 + RIGHT_CONTEXT
_OUTPUT_ROWS = LEFT_CONTEXT + SUBSAMPLING * np.arange(OUTPUT_FRAMES)
_TOLERANCE = 4  # 10 ms frames by which a phone may be heard before or after its alignment
_TEMPOS = 0.82, 1.25
_MEMORY = min(100, LEFT_CONTEXT - 20)  # frames of a pause in which a second talker is ignored
_STREAM_START, _LONG_PAUSE, _BROKEN_OFF, _SECOND_TALKER = 0.2, 0.3, 0.1, 0.3  # chances


class Windows(NamedTuple):
    """Each is [frames, windows, ...], or [frames, ...] for a single window."""

    rows: Integers  # in the recording
    features: Floats
    counted: Mask  # whether what the network hears is enough to tell the frame's label


class Batch(NamedTuple):
    """Segments are counted from each window's first. Every batch has the same shapes."""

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
        rows, features, counted = self.windows(windows, rng)
        segments = self.speech.segment_of_frame[rows]
        phones, trusted = self.speech.phones[segments], self.speech.trusted[segments]
        begins = (segments[1:] != segments[:-1]) & ((phones[1:] != 0) | (phones[:-1] != 0))
        places = np.pad(begins, ((1, 0), (0, 0))).cumsum(axis=0)
        sequences = np.zeros_like(phones)
        np.put_along_axis(sequences, places, phones, axis=0)
        early, late = _OUTPUT_ROWS - _TOLERANCE, _OUTPUT_ROWS + _TOLERANCE
        first = places[early[0]]
        covered = first + np.arange(OUTPUT_FRAMES)[:, None]
        arrays = (
            features,
            np.take_along_axis(sequences, covered, axis=0),
            np.take_along_axis(sequences, covered - 1, axis=0),
            places[early] - first,
            places[late] - first,
            trusted[early] & trusted[late] & counted[_OUTPUT_ROWS],
        )
        return Batch(*map(torch.from_numpy, arrays))

    def windows(self, count: int, rng: np.random.Generator) -> Windows:
        windows = [self._window(rng) for _ in range(count)]
        return Windows(*(np.stack(parts, axis=1) for parts in zip(*windows, strict=True)))

    def _window(self, rng: np.random.Generator) -> Windows:
        rows, counted = self._excerpt(rng), np.ones(_INPUT_FRAMES, np.bool_)
        if not self.augmenter:
            return Windows(rows, self._log_mel(rows), counted)
        if rng.random() < _LONG_PAUSE + _BROKEN_OFF:
            rows = self._with_long_pause(rows, rng)
        spoken = self._is_spoken(rows[: LEFT_CONTEXT + 1])
        if starts_stream := rng.random() < _STREAM_START and not spoken.all():
            rows = self._from_stream_start(rows, spoken, rng)
        pause, second_talker = self._in_pause(rows), None
        if rng.random() < _SECOND_TALKER and pause.mean() < 0.6:
            other = self._excerpt(rng)
            if self._in_pause(other).mean() < 0.5:
                second_talker, counted = self._log_mel(other), self._within_memory(rows)
        log_mel = self.augmenter(self._log_mel(rows), pause, rng, second_talker)
        if starts_stream:  # Kaldi repeats the first frame, and our engine a faint noise
            faint = self.augmenter.hiss(log_mel[LEFT_CONTEXT], rng)
            log_mel[:LEFT_CONTEXT] = log_mel[LEFT_CONTEXT] if rng.random() < 0.4 else faint
        return Windows(rows, log_mel, counted)

    def _excerpt(self, rng: np.random.Generator) -> Integers:
        """The rows of a random stretch of the recording, at a random tempo if augmenting."""
        edges = self.speech.corpus_edges
        shares = (np.diff(edges) * self.weights).cumsum()
        corpus = np.searchsorted(shares, rng.random() * shares[-1])
        tempo = rng.uniform(*_TEMPOS) if self.augmenter else 1
        steps = (tempo * np.arange(_INPUT_FRAMES) + rng.random()).astype(np.int64)
        start = min(rng.integers(edges[corpus], edges[corpus + 1]), edges[-1] - 1 - steps[-1])
        return np.asarray((start + steps).clip(0))

    def _with_long_pause(self, rows: Integers, rng: np.random.Generator) -> Integers:
        """Read speech has no long pauses, and never stops inside a word. Live speech does both."""
        if not len(pauses := np.flatnonzero(self._in_pause(rows))):
            return rows
        at, segments = rng.choice(pauses), self.speech.segment_of_frame[rows]
        quiet = rows[pauses[segments[pauses] == segments[at]]]
        broken_off = rng.random() < _BROKEN_OFF / (_LONG_PAUSE + _BROKEN_OFF)
        stop = rng.integers(LEFT_CONTEXT, len(rows)) if broken_off else at
        pieces = rows[:stop], rng.choice(quiet, rng.integers(30, 350)), rows[at:]
        return np.concatenate([*pieces, rng.choice(quiet, len(rows))])[: len(rows)]

    def _from_stream_start(
        self, rows: Integers, spoken: Mask, rng: np.random.Generator
    ) -> Integers:
        """A stream that begins in a pause of `rows`, or on the first sample of speech after one."""
        onsets = np.flatnonzero(~spoken[:-1] & spoken[1:])
        if len(onsets) and rng.random() < 0.5:
            silence = int(rng.choice(onsets))
            first = max(0, min(silence + int(rng.integers(-2, 4)), LEFT_CONTEXT))
        else:
            silence = first = int(rng.choice(np.flatnonzero(~spoken)))
        return np.asarray(np.r_[np.full(LEFT_CONTEXT, rows[silence]), rows[first:]][: len(rows)])

    def _within_memory(self, rows: Integers) -> Mask:
        """The frames at which the network can hear the speaker, now or in its left context.

        Elsewhere a second talker is just a quiet speaker, whom it must not learn to ignore.
        """
        clock = np.arange(len(rows))
        last_spoken = np.maximum.accumulate(np.where(self._is_spoken(rows), clock, -len(rows)))
        return np.asarray(clock - last_spoken <= _MEMORY)

    def _is_spoken(self, rows: Integers) -> Mask:
        segments = self.speech.segment_of_frame[rows]
        return np.asarray((self.speech.phones[segments] != 0) | ~self.speech.trusted[segments])

    def _in_pause(self, rows: Integers) -> Mask:
        return np.asarray(minimum_filter1d(~self._is_spoken(rows), 4 * _TOLERANCE + 1))

    def _log_mel(self, rows: Integers) -> Floats:
        return self.speech.frames[rows].astype(np.float32)
