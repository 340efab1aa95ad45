"""Makes two_requests.wav, which is synthetic: a Piper voice that no model here was trained on.

pip install piper-tts huggingface_hub soxr && python examples/make_two_requests.py
"""

from pathlib import Path

import numpy as np
import soundfile
import soxr
from huggingface_hub import hf_hub_download
from piper import PiperVoice, SynthesisConfig

VOICE = "en/en_US/john/medium/en_US-john-medium.onnx"
REQUESTS = [
    "Show me flights from Boston to San Francisco on Tuesday morning.",
    "What ground transportation is available in Denver?",
]
RATE = 16000
PAUSES = [0.4, 0.9, 1.6]  # seconds before, between and after
ROOM_NOISE = 0.001


def main() -> None:
    model, config = (hf_hub_download("rhasspy/piper-voices", VOICE + end) for end in ("", ".json"))
    voice = PiperVoice.load(model, config)
    pieces = [np.zeros(round(PAUSES[0] * RATE))]
    for text, pause in zip(REQUESTS, PAUSES[1:], strict=True):
        for chunk in voice.synthesize(text, SynthesisConfig(volume=0.5)):
            pieces.append(soxr.resample(chunk.audio_float_array, chunk.sample_rate, RATE))
        pieces.append(np.zeros(round(pause * RATE)))
    samples = np.concatenate(pieces)
    samples += np.random.default_rng(0).normal(0, ROOM_NOISE, len(samples))
    soundfile.write(Path(__file__).with_name("two_requests.wav"), samples, RATE, "PCM_16")


if __name__ == "__main__":
    main()
