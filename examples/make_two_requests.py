"""Makes two_requests.wav, which is synthetic: a Piper voice that no model here was trained on.

pip install '.[recipes]' && python examples/make_two_requests.py
"""

from pathlib import Path

import numpy as np
import soundfile
from piper_tts import SynthesisConfig

from incremental_slu.evaluation.recordings import RATE
from incremental_slu.recipes.synthesis import load_voice, speak

VOICE = "en_US-john-medium"
REQUESTS = [
    "Show me flights from Boston to San Francisco on Tuesday morning.",
    "What ground transportation is available in Denver?",
]
PAUSES = [0.4, 0.9, 1.6]  # seconds before, between and after
ROOM_NOISE = 0.001


def main() -> None:
    voice = load_voice(VOICE)
    pieces = [np.zeros(round(PAUSES[0] * RATE))]
    for text, pause in zip(REQUESTS, PAUSES[1:], strict=True):
        pieces.append(speak(voice, text, SynthesisConfig(volume=0.5)))
        pieces.append(np.zeros(round(pause * RATE)))
    samples = np.concatenate(pieces)
    samples += np.random.default_rng(0).normal(0, ROOM_NOISE, len(samples))
    soundfile.write(Path(__file__).with_name("two_requests.wav"), samples, RATE, "PCM_16")


if __name__ == "__main__":
    main()
