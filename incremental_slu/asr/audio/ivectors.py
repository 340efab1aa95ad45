"""Online i-vector extraction (`online2/online-ivector-feature.h`), for speaker and channel.

Spliced frames pass through an LDA. A diagonal UBM gives each normalised frame pruned posteriors,
which accumulate into linear and quadratic statistics, and every tenth frame the i-vector is solved
from them. The settings are those of Kaldi's `prepare_online_decoding.sh`, and of Vosk.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from incremental_slu.asr.audio.cmvn import Cmvn, CmvnStream
from incremental_slu.asr.units import Floats

_Doubles = NDArray[np.float64]

_PERIOD = 10
_GAUSSIANS_A_FRAME = 5
_MIN_POSTERIOR = 0.025
_POSTERIOR_SCALE = 0.1
_MAX_COUNT = 100  # of scaled frames, beyond which the prior grows with the statistics
_REMEMBERED_FRAMES = 1000
_ITERATIONS = 15
REWEIGHED_FRAMES = 300  # the latest, whose weights may still change


@dataclass(frozen=True)
class SpliceOptions:
    """The options of `splice.conf`: the frames of context before the LDA."""

    left_context: int = 4
    right_context: int = 4


@dataclass(frozen=True)
class IvectorExtractor:
    """The constant parameters of an i-vector extractor: CMVN, LDA, UBM and projections."""

    cmvn: Cmvn
    splice: SpliceOptions
    lda: Floats  # [spliced features + 1, dim], the offset last
    gmm: Floats  # from a frame, its square and 1 to each Gaussian's log-likelihood
    linear: Floats  # [Gaussians, dim, i-vector]
    quadratic: Floats  # [Gaussians, the lower triangle of an i-vector's square]
    places: NDArray[np.intp]  # where each element of that square is in the triangle
    prior_offset: float
    normalises_statistics: bool

    @property
    def dim(self) -> int:
        return int(self.linear.shape[2])


class _Statistics(NamedTuple):
    """I-vector statistics without the prior. Never changed in place, so old ones can be kept."""

    count: float  # type: ignore[assignment]
    linear: _Doubles
    quadratic: _Doubles


class IvectorStream:
    """One stream's online i-vector estimate."""

    def __init__(self, extractor: IvectorExtractor, first_weight: float = 1.0) -> None:
        """Frames have `first_weight` until `reweigh` says otherwise."""
        self.latest = np.zeros(extractor.dim, np.float32)
        self._extractor = extractor
        self._cmvn = CmvnStream(extractor.cmvn)
        self._waiting: list[Floats] = []  # [frames, as they came and normalised, features]
        self._due = 1  # frames that make the next period
        self._places = extractor.places
        self._prior = np.eye(extractor.dim)[0] * extractor.prior_offset
        self._estimate = self._prior
        self._frames = 0  # that have been gathered
        self._recent = np.empty((0, 2, extractor.lda.shape[1]), np.float32)  # after the LDA
        self._recent_weights = np.empty(0)
        self._wanted = 0, np.array([first_weight])  # from a frame on; the last weight goes on
        self._statistics = self._before_utterance = _Statistics(
            0.0, np.zeros(extractor.dim), np.zeros(extractor.quadratic.shape[1])
        )

    def accept(self, frames: Floats) -> list[Floats]:
        """Takes frames, and returns the new i-vectors: those of frames 0, 10, 20 and so on."""
        if not len(frames):
            return []
        splice = self._extractor.splice
        both = np.stack([frames, self._cmvn.accept(frames)], axis=1)
        self._waiting = self._waiting or [both[:1].repeat(splice.left_context, axis=0)]
        self._waiting.append(both)
        context, ivectors = splice.left_context + splice.right_context, []
        while sum(map(len, self._waiting)) >= self._due + context:
            waiting = np.concatenate(self._waiting)
            self._gather(
                np.concatenate([waiting[n : n + self._due] for n in range(context + 1)], 2)
            )
            self._waiting, self._due = [waiting[self._due :]], _PERIOD
            self._estimate = self._solve()
            self.latest = (self._estimate - self._prior).astype(np.float32)
            ivectors.append(self.latest)
        return ivectors

    def reweigh(self, first: int, weights: _Doubles) -> None:
        """Gives the frames from `first` on these weights, and later ones the last of them."""
        self._wanted = first, weights

    def end_utterance(self, *, had_speech: bool) -> None:
        """Scales down the statistics, as Kaldi does between utterances, so speakers can change.

        A stretch without speech is forgotten, or an idle hour would leave only the room's sound.
        """
        if had_speech:
            count, linear, quadratic = self._statistics
            scale = min(_REMEMBERED_FRAMES * _POSTERIOR_SCALE / max(count, 1), 1)
            self._before_utterance = _Statistics(scale * count, scale * linear, scale * quadratic)
        self._statistics = self._before_utterance
        self._recent, self._recent_weights = self._recent[:0], self._recent_weights[:0]

    def _gather(self, spliced: Floats) -> None:
        """Adds new frames to the statistics, and the change of any recent frame's weight."""
        lda, (first, wanted) = self._extractor.lda, self._wanted
        self._frames += len(spliced)
        frames = np.concatenate([self._recent, spliced @ lda[:-1] + lda[-1]])
        before = np.pad(self._recent_weights, (0, len(spliced)))
        places = np.arange(self._frames - len(frames), self._frames) - first
        is_kept = (places < 0) & (np.arange(len(frames)) < len(self._recent))
        weights = np.where(is_kept, before, wanted.take(places, mode="clip"))
        if (changed := weights != before).any():
            self._accumulate(frames[changed], (weights - before)[changed, None].astype(np.float32))
        self._recent, self._recent_weights = frames[-REWEIGHED_FRAMES:], weights[-REWEIGHED_FRAMES:]

    def _accumulate(self, frames: Floats, weights: Floats) -> None:
        extractor, (count, linear, quadratic) = self._extractor, self._statistics
        plain, normalised = frames.swapaxes(0, 1)
        least = np.minimum(_MIN_POSTERIOR / abs(weights), 0.99)  # light frames are pruned harder
        scores = np.hstack([normalised, normalised**2]) @ extractor.gmm[:-1] + extractor.gmm[-1]
        posteriors = np.exp(scores - scores.max(axis=1, keepdims=True))
        last = -min(_GAUSSIANS_A_FRAME, posteriors.shape[1])
        posteriors *= (posteriors >= np.partition(posteriors, last)[:, last, None]) & (
            posteriors > least
        )
        used = np.flatnonzero(posteriors.any(axis=0))
        posteriors = posteriors[:, used]
        posteriors *= posteriors >= np.minimum(least * posteriors.sum(axis=1, keepdims=True), 1)
        posteriors *= _POSTERIOR_SCALE * weights / posteriors.sum(axis=1, keepdims=True)
        sums = posteriors.T @ (normalised if extractor.normalises_statistics else plain)
        self._statistics = _Statistics(
            count + _POSTERIOR_SCALE * float(weights.sum()),
            linear + sums.ravel() @ extractor.linear[used].reshape(-1, extractor.dim),
            quadratic + posteriors.sum(axis=0) @ extractor.quadratic[used],
        )

    def _solve(self) -> _Doubles:
        """Estimates the i-vector by conjugate gradients.

        Kaldi stops conjugate gradients early, and its networks were trained on that answer.
        """
        count, linear, quadratic = self._statistics
        prior_scale = max(count / _MAX_COUNT, 1)
        matrix = quadratic.take(self._places)
        matrix.flat[:: len(matrix) + 1] += prior_scale
        x = self._estimate
        direction = residual = linear + prior_scale * self._prior - matrix @ x
        size = residual @ residual
        for _ in range(_ITERATIONS):
            if size < 1e-20:
                break
            moved = matrix @ direction
            step = size / (direction @ moved)
            x, residual = x + step * direction, residual - step * moved
            size, size_before = residual @ residual, size
            direction = residual + size / size_before * direction
        return np.asarray(x)
