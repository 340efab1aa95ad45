"""Labelled recordings from labelled text, spoken by Piper voices in simulated rooms."""

import json
import random
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import soundfile
import soxr
from huggingface_hub import hf_hub_download
from piper import PiperVoice, SynthesisConfig
from scipy.signal import fftconvolve, lfilter

from incremental_slu.asr.features import FRAME_SHIFT
from incremental_slu.slu.examples import Example

RATE = 16000
_BEFORE, _AFTER = 0.6, 3.2  # seconds of the room's noise
_SPEECH_RANGE = 35  # dB below the loudest frame, at which speech is taken to begin and end


def load_voice(name: str) -> PiperVoice:
    """A voice of rhasspy/piper-voices, such as en_US-john-medium."""
    locale, speaker, quality = name.split("-")
    stem = f"{locale[:2]}/{locale}/{speaker}/{quality}/{name}.onnx"
    model, config = (hf_hub_download("rhasspy/piper-voices", stem + end) for end in ("", ".json"))
    return PiperVoice.load(model, config)


def speak(voice: PiperVoice, text: str, config: SynthesisConfig) -> np.ndarray:
    chunks = voice.synthesize(text, config)
    return np.concatenate([soxr.resample(c.audio_float_array, c.sample_rate, RATE) for c in chunks])


def write_recordings(
    examples: Sequence[Example], voices: Sequence[str], folder: Path, seed: int
) -> None:
    """Write a FLAC file for each example, and their `labels.jsonl`."""
    folder.mkdir(parents=True, exist_ok=True)
    rng, loaded = np.random.default_rng(seed), list(map(load_voice, voices))
    with (folder / "labels.jsonl").open("w", encoding="utf-8") as labels:
        for number, written in enumerate(examples):
            example, voice = written.spoken(random.Random(number)), loaded[number % len(loaded)]
            speaker = int(rng.integers(voice.config.num_speakers))
            config = SynthesisConfig(speaker_id=speaker, length_scale=rng.uniform(0.95, 1.25))
            dry = speak(voice, " ".join(example.words) + ".", config)
            start, end = _edges(dry)
            soundfile.write(folder / f"{number:04}.flac", _in_room(dry, rng), RATE)
            row = {
                "audio": f"{number:04}.flac",
                "intent": example.intent,
                "slots": {span.name: example.phrase(span) for span in example.spans},
                "text": " ".join(example.words),
                "speech_start": round(_BEFORE + start, 2),
                "speech_end": round(_BEFORE + end, 2),
            }
            print(json.dumps(row), file=labels)


def _edges(dry: np.ndarray) -> tuple[float, float]:
    size = round(FRAME_SHIFT * RATE)
    power = (dry[: len(dry) - len(dry) % size].reshape(-1, size) ** 2).mean(axis=1)
    loud = np.flatnonzero(power > power.max() * 10 ** (-_SPEECH_RANGE / 10))
    return float(loud[0] * FRAME_SHIFT), float((loud[-1] + 1) * FRAME_SHIFT)


def _in_room(dry: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """A reverberation time of 0.1 to 0.4 s, and noise 20 to 40 dB below the speech."""
    response = rng.normal(size=RATE // 2)
    response *= 10 ** (-3 * np.arange(len(response)) / RATE / rng.uniform(0.1, 0.4))
    response *= 10 ** (-rng.uniform(8, 20) / 20) / np.linalg.norm(response)
    response[0] = 1
    padded = np.pad(dry, (round(_BEFORE * RATE), round(_AFTER * RATE)))
    noise = lfilter([1], [1, -rng.uniform(0.5, 0.98)], rng.normal(size=len(padded)))
    noise *= dry.std() / noise.std() * 10 ** (-rng.uniform(20, 40) / 20)
    mixed = fftconvolve(padded, response)[: len(padded)] + noise
    return np.asarray(mixed * rng.uniform(0.1, 0.7) / abs(mixed).max())
