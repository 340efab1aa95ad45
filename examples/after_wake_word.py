"""Hand over from a wake word: python examples/after_wake_word.py FILE

A detector fires a moment after its word, when the request may already have begun. So the last
half second of audio is kept, and given to the session first.
"""

import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain

import numpy as np
import soundfile

import incremental_slu
from incremental_slu import Commit, Pipeline, TurnEnd

BLOCK = 0.08  # seconds
PRE_ROLL = 0.5  # a little more than the detector's delay
PATIENCE = 5.0  # for the first word after waking


def requests(
    pipeline: Pipeline, blocks: Iterable[np.ndarray], rate: int, wakes: Callable[[np.ndarray], bool]
) -> Iterator[Commit]:
    """The requests of each turn that follows a wake word. Nothing else is decoded."""
    audio, recent = iter(blocks), deque[np.ndarray](maxlen=round(PRE_ROLL / BLOCK))
    for block in audio:
        recent.append(block)
        if wakes(block):
            yield from one_turn(pipeline, chain(recent, audio), rate)
            recent.clear()


def one_turn(pipeline: Pipeline, audio: Iterable[np.ndarray], rate: int) -> Iterator[Commit]:
    session, in_turn, understood = pipeline.session(rate), False, False
    for number, block in enumerate(audio):
        for event in session.feed(block):
            in_turn = not isinstance(event, TurnEnd)
            if isinstance(event, Commit) and event.intent:
                understood = True
                yield event
        # The wake word's own tail can make a turn, so only one with a request ends the wait.
        if not in_turn and (understood or number * BLOCK > PATIENCE):
            return
    yield from (e for e in session.finish() if isinstance(e, Commit) and e.intent)


if __name__ == "__main__":
    with soundfile.SoundFile(sys.argv[1]) as file:
        blocks = file.blocks(round(BLOCK * file.samplerate), dtype="float32")
        # Here any loud sound wakes it. Put your wake-word detector in its place.
        for commit in requests(
            incremental_slu.load("atis"), blocks, file.samplerate, lambda block: block.std() > 0.02
        ):
            print(commit.intent, {slot.name: slot.value for slot in commit.slots})
