"""Labelled recordings from labelled text, spoken by Piper voices in simulated rooms."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import onnxruntime
import soxr
from huggingface_hub import hf_hub_download
from piper_tts import PiperConfig, PiperVoice, SynthesisConfig
from scipy.signal import fftconvolve, lfilter

from incremental_slu.asr.lm.pronunciations import is_initialism
from incremental_slu.errors import InputError
from incremental_slu.evaluation.recordings import RATE, Request, speech_edges, write_recording
from incremental_slu.inference import open_onnx
from incremental_slu.slu.examples import Example

VOICES = ("en_US-john-medium", "en_US-ljspeech-medium")
_REPOSITORY = "rhasspy/piper-voices"
_BEFORE, _AFTER = 0.5, 0.8  # seconds of the room's noise


@dataclass(frozen=True)
class Room:
    """The ranges from which each recording's conditions are drawn."""

    reverberation_time: tuple[float, float]
    echo_below: tuple[float, float]  # decibels, against the direct sound
    noise_below: tuple[float, float]  # and against the speech

    def hear(self, dry: np.ndarray, rng: np.random.Generator) -> np.ndarray:
        response = rng.normal(size=RATE // 2)
        clock = np.arange(len(response)) / RATE
        response *= 10 ** (-3 * clock / rng.uniform(*self.reverberation_time))
        response *= 10 ** (-rng.uniform(*self.echo_below) / 20) / np.linalg.norm(response)
        response[0] = 1
        padded = np.pad(dry, (round(_BEFORE * RATE), round(_AFTER * RATE)))
        noise = lfilter([1], [1, -rng.uniform(0.5, 0.98)], rng.normal(size=len(padded)))
        noise *= dry.std() / noise.std() * 10 ** (-rng.uniform(*self.noise_below) / 20)
        mixed = fftconvolve(padded, response)[: len(padded)] + noise
        return np.asarray(mixed * rng.uniform(0.1, 0.7) / abs(mixed).max())


ROOMS = {
    "clean": Room((0.1, 0.1), (100, 100), (50, 50)),
    "noisy": Room((0.2, 0.6), (3, 12), (10, 20)),
}


def voice_files(name: str) -> tuple[Path, Path]:
    """The network and the settings of a voice such as en_US-john-medium, downloaded once."""
    locale, speaker, quality = name.split("-")
    stem = f"{locale[:2]}/{locale}/{speaker}/{quality}/{name}.onnx"
    try:
        network, settings = (Path(hf_hub_download(_REPOSITORY, stem + e)) for e in ("", ".json"))
    except OSError:
        raise InputError(
            f"the voice {name} could not be downloaded from {_REPOSITORY} on the Hugging Face Hub."
            " Try again, or set HF_HUB_CACHE to a copy of a cache that has it"
        ) from None
    return network, settings


def load_voice(name: str) -> PiperVoice:
    network, settings = voice_files(name)
    config = PiperConfig.from_dict(json.loads(settings.read_bytes()))
    return PiperVoice(open_onnx(network.read_bytes()), config)


def speak(voice: PiperVoice, text: str, config: SynthesisConfig) -> np.ndarray:
    chunks = voice.synthesize(text, config)
    return np.concatenate([soxr.resample(c.audio_float_array, c.sample_rate, RATE) for c in chunks])


def write_recordings(examples: Iterable[tuple[int, Example]], rooms: Mapping[Path, Room]) -> None:
    """Speak each numbered example once, and add it to each folder as heard in that room."""
    onnxruntime.set_seed(0)  # a voice draws its prosody inside its network
    loaded = list(map(load_voice, VOICES))
    for number, written in examples:
        example, rng = written.spoken(), np.random.default_rng(number)
        text = " ".join("-".join(w).upper() if is_initialism(w) else w for w in example.words)
        config = SynthesisConfig(length_scale=rng.uniform(0.95, 1.25))
        dry = speak(loaded[number % len(loaded)], text + ".", config)
        start, end = (_BEFORE + edge for edge in speech_edges(dry))
        for folder, room in rooms.items():
            write_recording(folder, number, room.hear(dry, rng), Request.of(example, start, end))
