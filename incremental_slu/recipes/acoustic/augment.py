"""Other voices, rooms, noises and microphones, simulated on stored mel energies.

Working on 40 numbers a frame instead of the waveform makes this almost free, so no window is ever
heard twice in the same conditions.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.signal import lfilter

from incremental_slu.asr.units import FRAME_SHIFT, Floats
from incremental_slu.recipes.acoustic.rooms import reverberation

NEPERS_PER_DB = np.log(10) / 10
_TOP_MEL = np.log1p(7600 / 700)


def loudness(bands: int) -> Floats:
    """Returns weights that undo the pre-emphasis, so that levels compare as the waveforms do."""
    hertz = 700 * np.expm1(_TOP_MEL * np.linspace(0, 1, bands)).clip(0.3)
    return np.asarray(1 / hertz**2 / (1 / hertz**2).sum(), np.float32)


class Augmenter:
    def __init__(
        self, noise: NDArray[np.float16], speech: NDArray[np.float16], rooms: Sequence[Floats]
    ) -> None:
        self._noise, self._speech, self._rooms = noise, speech, rooms
        self._bins = np.linspace(0, 1, speech.shape[1], dtype=np.float32)
        # Low bands average few FFT bins, so the energy of steady noise flutters more in them.
        freedom = 1.2 + 7 * self._bins**2
        flutter = np.random.default_rng(0).gamma(freedom, 1 / freedom, (20_000, len(freedom)))
        self._flutter = flutter.astype(np.float32)
        # Two sounds add with their phases, which the wide bands average away and the narrow do not.
        agreement = np.random.default_rng(1).normal(0, (2 * freedom) ** -0.5, flutter.shape)
        self._agreement = (0.95 * np.tanh(agreement)).astype(np.float32)
        self._loudness = loudness(speech.shape[1])

    def __call__(
        self,
        log_mel: Floats,
        pause: NDArray[np.bool_],
        rng: np.random.Generator,
        second_talker: Floats | None = None,
    ) -> Floats:
        """`log_mel` in new conditions. `pause` marks the frames that are well clear of speech."""
        power = np.exp(self._warp(log_mel, rng.uniform(-1.5, 1.5)))
        if rng.random() < 0.3:  # a head that turns, a voice that drops, or automatic gain
            power *= self._swell(len(power), 3, 6, rng)[:, None]
        if rng.random() < 0.35:
            power = self._reverberate(power, rng)
        # A window of silence alone still needs noise as loud as that behind speech.
        level = max(self._level(power), 1e6 if pause.mean() > 0.9 else 1.0)
        if second_talker is not None:
            quieter = level * 10 ** (-rng.uniform(6, 22) / 10)
            power = self._mix(power, self._from_afar(second_talker, quieter, rng), rng)
        for chance, lowest_snr, source in (
            (0.35, 0, self._recorded_noise),
            (0.35, 3, self._steady_noise),
            (0.2, 0, self._knocks),
            (0.15, 7, self._babble),
            (0.08, 5, self._music),
        ):
            if rng.random() < chance:
                noise = source(len(power), rng) * np.exp(self._colour(4, rng))
                gain = level / self._level(noise) * 10 ** (-rng.uniform(lowest_snr, 27) / 10)
                power = self._mix(power, noise * np.float32(gain), rng)
        if rng.random() < 0.35:  # a bark or a tune, as loud as speech, while nobody speaks
            sources = self._recorded_noise, self._music, self._knocks
            noise = sources[rng.choice(3, p=(0.6, 0.25, 0.15))](len(power), rng)
            gain = level / self._level(noise) * 10 ** (rng.uniform(-18, 5) / 10)
            power = power + noise * np.float32(gain) * pause[:, None]
        log_mel = np.log(power) + self._microphone(rng)
        if rng.random() < 0.04:  # so faint that rounding to 16 bits can be heard
            rounding = np.log(_excerpt(self._flutter, len(power), rng)) + 10 * self._bins**0.65
            log_mel = np.logaddexp(log_mel - rng.uniform(3, 8), rounding - 3.3)
        if rng.random() < 0.05:  # a noise gate, or an editor's digital silence
            log_mel[pause] -= rng.uniform(3, 20)
        return self._mask(log_mel.clip(0), rng)

    def hiss(self, beside: Floats, rng: np.random.Generator) -> Floats:
        """One frame of white noise, well below the frame `beside`."""
        white = np.log(_excerpt(self._flutter, 1, rng)[0]) + 10 * self._bins**0.65
        below = np.log(self._level(np.exp(white)[None]) / self._level(np.exp(beside)[None]))
        return np.asarray(white - below - rng.uniform(15, 40) * NEPERS_PER_DB).clip(0)

    def at_level(self, log_mel: Floats, decibels: float) -> Floats:
        gain = decibels * NEPERS_PER_DB - np.log(self._level(np.exp(log_mel)))
        return log_mel + np.float32(gain)

    def mixed(
        self, log_mel: Floats, other: Floats, is_on: NDArray[np.bool_], rng: np.random.Generator
    ) -> Floats:
        """`log_mel` with a second talker, at the level that it has, in the frames that `is_on`."""
        talker = self._from_afar(other, self._level(np.exp(other)), rng) * is_on[:, None]
        return np.log(self._mix(np.exp(log_mel), talker, rng))

    def _level(self, power: Floats) -> float:
        return float(power.mean(axis=0) @ self._loudness)

    def _mix(self, power: Floats, noise: Floats, rng: np.random.Generator) -> Floats:
        agreement = _excerpt(self._agreement, len(power), rng)
        return np.asarray(power + noise + 2 * agreement * np.sqrt(power) * np.sqrt(noise))

    def _warp(self, log_mel: Floats, shift: float) -> Floats:
        """A longer or shorter vocal tract: the middle of the spectrum moves by `shift` bands."""
        last = len(self._bins) - 1
        source = (self._bins * last + shift * np.sin(np.pi * self._bins).clip(0) ** 0.5).clip(0)
        weights = (1 - np.abs(np.arange(last + 1)[:, None] - source.clip(0, last))).clip(0)
        return np.asarray(log_mel.clip(0) @ weights.astype(np.float32))

    def _reverberate(self, power: Floats, rng: np.random.Generator) -> Floats:
        if rng.random() < 0.7:
            tail = reverberation(power, self._rooms[int(rng.integers(len(self._rooms)))])
            decibels = rng.uniform(-4, 4)
        else:
            decay = 10 ** (-6 * FRAME_SHIFT / rng.uniform(0.15, 0.8))
            tail = lfilter([0, 1 - decay], [1, -decay], power, axis=0).astype(np.float32)
            decibels = rng.uniform(-15, 2)
        gain = np.exp(self._colour(2, rng) + np.float32(decibels * NEPERS_PER_DB))
        return self._mix(power, tail * gain * _excerpt(self._flutter, len(power), rng), rng)

    def _from_afar(self, log_mel: Floats, level: float, rng: np.random.Generator) -> Floats:
        """The power of a second talker at `level`, who is often farther from the microphone."""
        power = np.exp(log_mel + self._colour(2, rng))
        if rng.random() < 0.5:
            power = self._reverberate(power, rng)
        return power * np.float32(level / self._level(power))

    def _recorded_noise(self, frames: int, rng: np.random.Generator) -> Floats:
        return np.exp(self._warp(_excerpt(self._noise, frames, rng), rng.uniform(-5, 5)))

    def _steady_noise(self, frames: int, rng: np.random.Generator) -> Floats:
        """From a rumble to a hiss, and swelling a little."""
        tilt = rng.uniform(0, 30) * self._bins**0.8
        swell = self._swell(frames, rng.uniform(0, 4), int(rng.integers(2, 30)), rng)
        gain = np.outer(swell, np.exp(tilt * NEPERS_PER_DB).astype(np.float32))
        return np.asarray(_excerpt(self._flutter, frames, rng) * gain)

    def _knocks(self, frames: int, rng: np.random.Generator) -> Floats:
        """Things struck, dropped or shut: a sudden onset, a few resonances, and a quick decay."""
        power = np.full((frames, len(self._bins)), 1e-4, np.float32)
        for _ in range(rng.integers(1, 5)):
            peaks = (rng.random((rng.integers(1, 6), 1)) - self._bins) * len(self._bins)
            ringing = 1 + rng.uniform(0, 30, len(peaks)) @ np.exp(-(peaks**2))
            tilt = rng.uniform(0, 35) * (self._bins - 0.5) * NEPERS_PER_DB
            strikes = np.zeros(frames)
            times = rng.integers(frames, size=rng.integers(1, 14))
            strikes[times] = rng.lognormal(0, 1.5, len(times))
            envelope = lfilter([1], [1, -rng.uniform(0.3, 0.88)], strikes)
            power += np.outer(envelope, ringing * np.exp(tilt + self._colour(4, rng)))
        return power * _excerpt(self._flutter, frames, rng)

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
            places = np.log1p(hertz / 700) / _TOP_MEL
            distances = (places[:, None] - self._bins) * len(self._bins)
            held = np.arange(min(rng.integers(10, 120), frames - start))
            envelope = rng.random() * np.exp(-held * rng.uniform(0, 0.1))
            power[start + held] += np.outer(envelope, strengths @ np.exp(-2 * distances**2))
        return power

    def _swell(self, frames: int, decibels: float, knots: int, rng: np.random.Generator) -> Floats:
        """A gain for each frame, which wanders slowly."""
        places, levels = np.linspace(0, frames, knots), rng.normal(0, decibels, knots)
        return np.exp(NEPERS_PER_DB * np.interp(np.arange(frames), places, levels), dtype="f4")

    def _colour(self, decibels: float, rng: np.random.Generator) -> Floats:
        """A smooth random frequency response, as a log gain for each band."""
        orders = np.arange(1, 7)
        amplitudes = rng.normal(0, decibels * NEPERS_PER_DB / orders**0.5)
        return np.asarray(amplitudes @ np.cos(np.pi * np.outer(orders, self._bins)), np.float32)

    def _microphone(self, rng: np.random.Generator) -> Floats:
        decibels = np.full_like(self._bins, rng.triangular(-28, 0, 14))
        telephone = rng.random() < 0.12
        if telephone or rng.random() < 0.08:
            top = rng.uniform(0.69, 0.77) if telephone else rng.uniform(0.77, 0.95)
            decibels -= (600 * (self._bins - top)).clip(0, rng.uniform(30, 80))
        if rng.random() < (0.7 if telephone else 0.15):
            decibels -= (300 * (rng.uniform(0, 0.14) - self._bins)).clip(0)
        return np.asarray(decibels * NEPERS_PER_DB + self._colour(2.5, rng), np.float32)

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
