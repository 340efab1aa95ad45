import numpy as np

from incremental_slu.asr.audio.levels import LevelStream
from incremental_slu.asr.partial import Word

PAUSE = None


class Talk:
    """Words of 0.3 s at given levels, in dB."""

    def __init__(self):
        self.levels, self._now = LevelStream(origin=7.0, rate=16000), 7.0

    def __call__(self, *levels, text="word"):
        words = []
        for level in levels:
            amplitude = 0 if level is PAUSE else 0.1 * 10 ** (level / 20)
            for _ in range(10):
                self.levels.accept(np.float32(amplitude) * np.sin(np.arange(480, dtype=np.float32)))
            if level is not PAUSE:
                words.append(Word(text, self._now, self._now + 0.3))
            self._now += 0.3
        return words


def flags(*levels):
    talk = Talk()
    return "".join(".b"[quiet] for quiet in talk.levels.background(talk(*levels)))


def test_a_much_quieter_voice_is_background_before_during_and_after():
    assert flags(0, 2, -2, PAUSE, -15, -16, -14) == "...bbb"
    assert flags(-15, -16, -14, PAUSE, 0, 2, -2) == "bbb..."
    assert flags(0, 2, PAUSE, -15, -16, -17, PAUSE, -2, 0) == "..bbb.."
    assert flags(0, 2, -2, -16, -15, -17, -16) == "...bbbb"


def test_a_soft_ending_and_a_lone_quiet_speaker_are_not():
    assert flags(0, 2, -2, -8, -18) == "....."
    assert flags(-40, -38, -43) == "..."


def test_the_speaker_is_remembered_and_then_forgotten():
    talk = Talk()
    talk.levels.remember(talk(0, 1, -1))
    behind = talk(PAUSE, -15, -15, -15)
    assert talk.levels.background(behind) == [True] * 3
    talk.levels.remember(behind)
    assert talk.levels.background(talk(PAUSE, -15, -15, -15)) == [True] * 3
    assert talk.levels.background(talk(*[PAUSE] * 50, -15, -15, -15)) == [False] * 3


def test_a_bang_is_not_the_speaker():
    talk = Talk()
    words = talk(20, text="<unk>") + talk(PAUSE, 0, 0, 0)
    assert talk.levels.background(words) == [False] * 4
