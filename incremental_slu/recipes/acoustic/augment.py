"""Other voices, rooms, noises and microphones, simulated on stored mel energies.

Working on 40 numbers a frame instead of the waveform makes this almost free, so no window is ever
heard twice in the same conditions.
"""

import numpy as np
from numpy.typing import NDArray
from scipy.signal import lfilter

from incremental_slu.asr.features import FRAME_SHIFT, Floats

_NEPERS_PER_DB = np.log(10) / 10


class Augmenter:
    def __init__(self, noise: NDArray[np.float16], speech: NDArray[np.float16]) -> None:
        self._noise, self._speech = noise, speech
        self._bins = np.linspace(0, 1, speech.shape[1], dtype=np.float32)
        # Low bands average few FFT bins, so the energy of steady noise flutters more in them.
        freedom = 1.2 + 7 * self._bins**2
        flutter = np.random.default_rng(0).gamma(freedom, 1 / freedom, (20_000, len(freedom)))
        self._flutter = flutter.astype(np.float32)

    def __call__(
        self, log_mel: Floats, pause: NDArray[np.bool_], rng: np.random.Generator
    ) -> Floats:
        """`log_mel` in new conditions. `pause` marks the frames that are well clear of speech."""
        power = np.exp(self._warp(log_mel, rng.uniform(-1.3, 1.3)))
        if rng.random() < 0.4:
            power = self._reverberate(power, rng)
        # A window of silence alone still needs noise as loud as that behind speech.
        level = max(float(power.mean()), 1e6 if pause.mean() > 0.9 else 1.0)
        for chance, lowest_snr, source in (
            (0.35, 0, self._recorded_noise),
            (0.35, 5, self._steady_noise),
            (0.12, 10, self._babble),
            (0.08, 8, self._music),
        ):
            if rng.random() < chance:
                noise = source(len(power), rng) * np.exp(self._colour(4, rng))
                gain = level / noise.mean() * 10 ** (-rng.uniform(lowest_snr, 30) / 10)
                power = power + noise * np.float32(gain)
        if rng.random() < 0.35:  # a bark or a tune, as loud as speech, while nobody speaks
            noise = (self._recorded_noise if rng.random() < 0.7 else self._music)(len(power), rng)
            gain = level / noise.mean() * 10 ** (rng.uniform(-15, 8) / 10)
            power = power + noise * np.float32(gain) * pause[:, None]
        log_mel = np.log(power) + self._microphone(rng)
        if rng.random() < 0.05:  # a noise gate, or an editor's digital silence
            log_mel[pause] -= rng.uniform(3, 20)
        return self._mask(log_mel.clip(0), rng)

    def _warp(self, log_mel: Floats, shift: float) -> Floats:
        """A longer or shorter vocal tract: the middle of the spectrum moves by `shift` bands."""
        last = len(self._bins) - 1
        source = (self._bins * last + shift * np.sin(np.pi * self._bins).clip(0) ** 0.5).clip(0)
        weights = (1 - np.abs(np.arange(last + 1)[:, None] - source.clip(0, last))).clip(0)
        return np.asarray(log_mel.clip(0) @ weights.astype(np.float32))

    def _reverberate(self, power: Floats, rng: np.random.Generator) -> Floats:
        decay = 10 ** (-6 * FRAME_SHIFT / rng.uniform(0.15, 0.8))
        tail = lfilter([0, 1 - decay], [1, -decay], power, axis=0).astype(np.float32)
        gain = np.exp(self._colour(2, rng) + rng.uniform(-15, 2) * _NEPERS_PER_DB)
        return np.asarray(power + tail * gain * self._steady_noise(len(power), rng), np.float32)

    def _recorded_noise(self, frames: int, rng: np.random.Generator) -> Floats:
        return np.exp(self._warp(_excerpt(self._noise, frames, rng), rng.uniform(-5, 5)))

    def _steady_noise(self, frames: int, rng: np.random.Generator) -> Floats:
        return _excerpt(self._flutter, frames, rng)

    def _babble(self, frames: int, rng: np.random.Generator) -> Floats:
        voices = [np.exp(_excerpt(self._speech, frames, rng)) for _ in range(rng.integers(3, 7))]
        return np.asarray(sum(voice / voice.mean() for voice in voices), np.float32)

    def _music(self, frames: int, rng: np.random.Generator) -> Floats:
        """Notes: the harmonics of a pitch, struck and then dying away or held."""
        power = np.full((frames, len(self._bins)), 1e-4, np.float32)
        harmonics = np.arange(1, 25)
        strengths = rng.random(len(harmonics)) * harmonics ** -rng.uniform(0, 3)
        for start in rng.integers(frames, size=rng.integers(4, 40)):
            hertz = 110 * 2 ** (rng.integers(48) / 12) * harmonics
            places = np.log1p(hertz / 700) / np.log1p(7600 / 700)
            distances = (places[:, None] - self._bins) * len(self._bins)
            held = np.arange(min(rng.integers(10, 120), frames - start))
            envelope = rng.random() * np.exp(-held * rng.uniform(0, 0.1))
            power[start + held] += np.outer(envelope, strengths @ np.exp(-2 * distances**2))
        return power

    def _colour(self, decibels: float, rng: np.random.Generator) -> Floats:
        """A smooth random frequency response, as a log gain for each band."""
        orders = np.arange(1, 7)
        amplitudes = rng.normal(0, decibels * _NEPERS_PER_DB / orders**0.5)
        return np.asarray(amplitudes @ np.cos(np.pi * np.outer(orders, self._bins)), np.float32)

    def _microphone(self, rng: np.random.Generator) -> Floats:
        decibels = np.full_like(self._bins, rng.triangular(-28, 0, 14))
        if rng.random() < 0.15:  # down to telephone bandwidth
            decibels -= (600 * (self._bins - rng.uniform(0.7, 0.95))).clip(0, rng.uniform(30, 80))
        if rng.random() < 0.2:
            decibels -= (300 * (rng.uniform(0, 0.13) - self._bins)).clip(0)
        return np.asarray(decibels * _NEPERS_PER_DB + self._colour(2.5, rng), np.float32)

    def _mask(self, log_mel: Floats, rng: np.random.Generator) -> Floats:
        if rng.random() < 0.5:
            first = rng.integers(len(self._bins))
            bands = slice(first, first + rng.integers(1, 7))
            log_mel[:, bands] = log_mel[:, bands].mean()
        for first in rng.integers(len(log_mel), size=rng.integers(3)):
            log_mel[first : first + rng.integers(2, 7)] = log_mel.mean(axis=0)
        return log_mel


def _excerpt(frames: NDArray[np.floating], length: int, rng: np.random.Generator) -> Floats:
    rows = np.arange(length) + rng.integers(len(frames))
    return frames.take(rows, axis=0, mode="wrap").astype(np.float32)
