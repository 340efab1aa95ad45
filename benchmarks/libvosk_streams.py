"""One core's share of libvosk's streams, for streams.py. It cannot share a process with kaldifst.

Prints how late each change of a partial was, and each result at one of Kaldi's endpoints.
"""

import json
import pickle
import sys
import time
from pathlib import Path

import vosk

RATE, STEP = 16000, 0.03


def main(model_folder: str, work: str) -> None:
    vosk.SetLogLevel(-1)
    model, plays = vosk.Model(model_folder), pickle.loads(Path(work).read_bytes())
    recognizers = [vosk.KaldiRecognizer(model, RATE) for _ in plays]
    schedule = sorted(
        (wait + number * STEP, stream, chunk)
        for stream, (wait, chunks) in enumerate(plays)
        for number, chunk in enumerate(chunks, 1)
    )
    last, delays, begun = [""] * len(plays), [], time.monotonic()
    for due, stream, chunk in schedule:
        time.sleep(max(begun + due - time.monotonic(), 0))
        recognizer = recognizers[stream]
        at_endpoint = recognizer.AcceptWaveform(chunk)
        heard = recognizer.Result() if at_endpoint else recognizer.PartialResult()
        if heard != last[stream]:
            last[stream] = heard
            delays.append(time.monotonic() - begun - due)
    print(json.dumps(delays))


if __name__ == "__main__":
    main(*sys.argv[1:])
