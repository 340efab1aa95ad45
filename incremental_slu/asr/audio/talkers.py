"""Tells the speaker from a quieter background talker, such as a television.

Whether a voice is in the background shows only against a louder one, which may come later. So a
small bidirectional network reads the last eight seconds afresh each time that it is asked.
"""

from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from incremental_slu.asr.units import FRAME_SHIFT, Floats, Seconds
from incremental_slu.constants import DATA
from incremental_slu.inference import Onnx, open_onnx

NETWORK = DATA / "talkers.onnx"
NOBODY, SPEAKER, BACKGROUND = range(3)  # the last is for where the speaker is silent
FRAMES_A_SPAN, SPANS = 6, 132
FRAMES = FRAMES_A_SPAN * SPANS
_SPAN = FRAMES_A_SPAN * FRAME_SHIFT
WINDOW = SPANS * _SPAN
_LIKELY = 0.5


@cache
def _network() -> Onnx:
    return open_onnx(NETWORK.read_bytes())


@dataclass(frozen=True)
class Talkers:
    """Who speaks in each 60 ms of a window."""

    start: Seconds
    posteriors: Floats  # [spans, talkers]

    @classmethod
    def none(cls) -> Talkers:
        return cls(0.0, np.empty((0, BACKGROUND + 1), np.float32))

    @classmethod
    def of(cls, frames: Floats, end: Seconds) -> Talkers:
        """`frames` are the VAD's, and the last of them is at the time `end`."""
        if not (spans := min(len(frames) // FRAMES_A_SPAN, SPANS)):
            return cls.none()
        inputs = {"frames": frames[-spans * FRAMES_A_SPAN :].reshape(spans, 1, -1)}
        return cls(end - spans * _SPAN, np.exp(_network().run(None, inputs)[0][:, 0]))

    def speakers_seconds(self, start: Seconds, end: Seconds) -> Seconds:
        """Returns how long the speaker is expected to have spoken between two times."""
        return float(self.between(start, end)[:, SPEAKER].sum()) * _SPAN

    @cached_property
    def background_around_speaker(self) -> tuple[Seconds, Seconds]:
        """How much likely background comes before and after the middle of their speech."""
        heard = self.posteriors[:, SPEAKER].cumsum()
        is_other = self.posteriors[:, BACKGROUND] > _LIKELY
        before = int(is_other[heard < heard[-1:] / 2].sum())
        return _SPAN * before, _SPAN * (int(is_other.sum()) - before)

    @property
    def speaker_stopped(self) -> Seconds:
        """The end of the last two spans in a row that are likelier the speaker's than not."""
        speaks = self.posteriors[:, SPEAKER] > _LIKELY
        ends = 2 + np.flatnonzero(speaks[1:] & speaks[:-1])
        return self.start + _SPAN * int(ends.max(initial=0))

    def between(self, start: Seconds, end: Seconds) -> Floats:
        """Returns the posteriors of the spans between two times, or of the one that they are in."""
        first, stop = (round((time - self.start) / _SPAN) for time in (start, end))
        return self.posteriors[max(first, 0) : max(stop, first + 1, 0)]
