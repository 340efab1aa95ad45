"""Pass what is no request to a larger recognizer: python examples/pass_on_rejected.py FILE MODEL

MODEL is one with a graph of its own, such as `aspire` after `incremental-slu models get aspire`.
Commands are answered at once, and the large model runs only on the rest.
"""

import sys
from collections.abc import Callable, Iterable, Iterator

import numpy as np
import soundfile

import incremental_slu
from incremental_slu import Commit, Event, Pipeline

MARGIN = 0.3  # seconds around a rejected request, whose words' times are rough
KEPT = 30  # seconds: a commit is forced after 20


def understand(
    pipeline: Pipeline, blocks: Iterable[np.ndarray], rate: int, larger: Callable[[np.ndarray], str]
) -> Iterator[Commit | str]:
    """A commit for each request of the domain, and the `larger` one's text for all other speech."""
    session, recent, heard = pipeline.session(rate), np.empty(0, np.float32), 0

    def answers(events: list[Event]) -> Iterator[Commit | str]:
        for commit in (event for event in events if isinstance(event, Commit)):
            times = commit.start - MARGIN, commit.end + MARGIN
            first, last = (max(round(time * rate) - heard + len(recent), 0) for time in times)
            yield commit if commit.intent else larger(recent[first:last])

    for block in blocks:
        recent, heard = np.concatenate([recent[-KEPT * rate :], block]), heard + len(block)
        yield from answers(session.feed(block))
    yield from answers(session.finish())


def transcriber(model: str, rate: int) -> Callable[[np.ndarray], str]:
    """Any function from samples to text will do: Whisper, say, or a service."""
    pipeline = incremental_slu.load(asr=model, open_vocabulary=True)

    def transcribe(samples: np.ndarray) -> str:
        session = pipeline.session(rate)
        events = session.feed(samples) + session.finish()
        return " ".join(event.text for event in events if isinstance(event, Commit))

    return transcribe


if __name__ == "__main__":
    with soundfile.SoundFile(sys.argv[1]) as file:
        rate = file.samplerate
        blocks = (x.mean(axis=1) for x in file.blocks(rate // 10, dtype="float32", always_2d=True))
        larger = transcriber(sys.argv[2], rate)
        for answer in understand(incremental_slu.load("atis"), blocks, rate, larger):
            print(f"passed on: {answer}" if isinstance(answer, str) else answer.intent)
