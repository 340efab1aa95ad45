"""The child process: libvosk, called over standard input and output.

It is run as a script and imports nothing of this package, which would bring kaldifst: the two
libraries each hold an OpenFst, and hang or crash in one process.
"""

import json
import pickle
import signal
import sys
import time
from typing import Any

import vosk


class _Worker:
    def __init__(self, folder: str, rate: int) -> None:
        self._model, self._rate = vosk.Model(folder), rate
        self.recognizers: dict[int, Any] = {}

    def open(self, stream: int) -> None:
        self.recognizers[stream] = vosk.KaldiRecognizer(self._model, self._rate)
        self.recognizers[stream].SetWords(True)

    def accept(self, stream: int, samples: bytes) -> tuple[bool, str]:
        """Whether an endpoint rule holds, and the words of the best path."""
        recognizer = self.recognizers[stream]
        at_endpoint = bool(recognizer.AcceptWaveform(samples))
        return at_endpoint, json.loads(recognizer.PartialResult(), strict=False)["partial"]

    def conclude(self, stream: int, last: bool) -> list[tuple[str, float, float]]:
        recognizer = self.recognizers[stream]
        result = recognizer.FinalResult() if last else recognizer.Result()
        return [(w["word"], w["start"], w["end"]) for w in json.loads(result).get("result", [])]

    def clock(self) -> float:
        return time.process_time()


def _serve(folder: str, rate: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides; this ends with its input
    vosk.SetLogLevel(-1)
    worker = _Worker(folder, int(rate))
    while sys.stdin.buffer.peek(1):  # type: ignore[union-attr]
        closed, method, arguments = pickle.load(sys.stdin.buffer)
        for stream in closed:
            worker.recognizers.pop(stream, None)
        pickle.dump(getattr(worker, method)(*arguments), sys.stdout.buffer)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    _serve(*sys.argv[1:])
