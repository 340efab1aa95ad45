"""As much of sounddevice as `decode mic` uses, with one microphone that hears given samples."""

import signal
import threading
import time
from contextlib import contextmanager
from types import SimpleNamespace

import numpy as np

DEVICES = [
    {"index": 0, "name": "Loudspeaker", "max_input_channels": 0},
    {"index": 1, "name": "Headset", "max_input_channels": 1, "default_samplerate": 16000.0},
]


def fake_sounddevice(samples):
    def query_devices(device=None, kind=None):
        if kind and device not in (None, 1, "Headset"):
            raise ValueError(f"No input device matching {device!r}")
        return DEVICES[1] if kind else DEVICES

    @contextmanager
    def input_stream(rate, size, device, channels, dtype, latency, callback):
        closed = threading.Event()

        def play():
            for start in range(0, len(samples), size):
                callback(samples[start : start + size, None].astype(dtype), size, None, None)
                time.sleep(0.001)
            signal.raise_signal(signal.SIGINT)
            while not closed.wait(0.03):
                callback(np.zeros((size, 1), dtype), size, None, None)

        (player := threading.Thread(target=play)).start()
        try:
            yield
        finally:
            closed.set()
            player.join()

    return SimpleNamespace(
        query_devices=query_devices, InputStream=input_stream, PortAudioError=RuntimeError
    )
