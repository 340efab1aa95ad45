"""How many steps of 30 ms a session takes at a time.

Four together cost little more than one, and nothing can be decided while speech goes on. So steps
are taken singly only in the silence after it. The choice depends on the samples so far and on
nothing else, so events do too.
"""

import math
from typing import NamedTuple

from incremental_slu.asr.audio.vad import VadState
from incremental_slu.asr.partial import Partial
from incremental_slu.asr.units import STEP, Seconds
from incremental_slu.pipelines.policy import SHORTEST_RESULT_WAIT

_FIRST_RESULT = math.ceil(SHORTEST_RESULT_WAIT / STEP)  # steps of silence
_IN_SPEECH = 4
_IN_SILENCE = 8
_UNHEARD = 0.3  # seconds of silence, within which a short word may still appear
_CALM = 0.45  # seconds, after which the network rests


class Stride(NamedTuple):
    """The next steps to take together."""

    steps: int
    is_rest: bool = False  # they need not be decoded
    spare: int = 0  # further steps, for which decoding may wait while the VAD hears speech

    def prolonged(self, vad: VadState) -> Stride | None:
        """Returns what to take next if these steps need not be decoded yet."""
        is_speech = round(vad.silence / STEP) < _FIRST_RESULT
        return _until_silence(self.spare, vad) if self.spare and is_speech else None


def _until_silence(most: int, vad: VadState) -> Stride:
    """Returns a stride that ends when a silence could first be long enough for a result."""
    steps = max(min(_FIRST_RESULT - round(vad.silence / STEP), most), 1)
    return Stride(steps, spare=most - steps)


def next_stride(last: Stride, partial: Partial, vad: VadState, turn_left: Seconds) -> Stride:
    """`turn_left` is how much longer a turn lasts if no word comes: infinite if none is open."""
    most = (
        max(math.ceil(min(turn_left / STEP, _IN_SILENCE)), 1) if turn_left > -STEP else _IN_SPEECH
    )
    if not partial.words and vad.calm >= _CALM:
        return Stride(most, is_rest=True)
    if last.is_rest:
        return Stride(1)
    if not partial.words and not 0 < vad.silence < _UNHEARD:
        return Stride(min(most, _IN_SPEECH))
    silent = round(vad.silence / STEP)
    if not partial.words:
        return Stride(max(_IN_SPEECH - silent, 1))
    searched = round(partial.silence / STEP)
    if max(silent, searched) >= _FIRST_RESULT:
        return Stride(1)
    return _until_silence(_IN_SPEECH - searched, vad)
