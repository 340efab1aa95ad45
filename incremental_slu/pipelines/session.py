"""One stream of audio: samples in, events out."""

from numpy.typing import ArrayLike

from incremental_slu.asr.audio import AudioBlocks
from incremental_slu.asr.partial import Partial, Seconds
from incremental_slu.asr.recognizer import Recognizer, RecognizerStream
from incremental_slu.pipelines.events import Event
from incremental_slu.pipelines.policy import Decision, decide
from incremental_slu.pipelines.tracker import Tracker
from incremental_slu.slu.understander import Understander

_LONGEST_SEARCH = 20.0  # seconds without a commit, after which one is forced
_TURN_END_SILENCE = 1.0
_REPLAYED_SILENCE = 0.3  # at a restart: its last frames may yet prove to be the start of a word


class Session:
    """Made by `Pipeline.session`. Use it from one thread at a time."""

    def __init__(
        self, recognizer: Recognizer, understander: Understander, sample_rate: int
    ) -> None:
        self._recognizer = recognizer
        self._tracker = Tracker(understander)
        self._audio = AudioBlocks(sample_rate, recognizer.sample_rate)
        self._stream = RecognizerStream(recognizer)
        self._last_word_end = 0.0

    def feed(self, samples: ArrayLike) -> list[Event]:
        """Take any number of samples: int16, or floats in [-1, 1]; mono, or [frames, channels]."""
        for block, heard in self._audio.accept(samples):
            self._tracker.at = round(heard, 3)
            self._stream.accept(block)
            self._act_on(self._stream.search.best_path())
        return self._tracker.take()

    def finish(self) -> list[Event]:
        """End the open request where it stands. The session can then be fed again."""
        self._stream.accept(self._audio.flush())
        self._stream.finish()
        self._tracker.at = round(self._audio.received, 3)
        self._tracker.hear(self._stream.search.conclude().words)
        self._tracker.commit_all()
        return self.reset()

    def reset(self) -> list[Event]:
        """Forget what is uncommitted. The events that take it back are returned."""
        self._audio.flush()
        self._stream = RecognizerStream(self._recognizer, origin=self._audio.received)
        self._tracker.at = round(self._audio.received, 3)
        self._tracker.hear(())
        self._tracker.end_turn()
        return self._tracker.take()

    def _act_on(self, partial: Partial) -> None:
        tracker, search = self._tracker, self._stream.search
        changed = tracker.hear(partial.words)
        too_long = partial.end - partial.start > _LONGEST_SEARCH
        if not partial.words:
            if partial.silence and partial.end - self._last_word_end >= _TURN_END_SILENCE:
                tracker.end_turn()
            if partial.silence > 2 * _TURN_END_SILENCE or too_long:
                search.restart(partial.end - _REPLAYED_SILENCE)
            return
        self._last_word_end = partial.words[-1].end
        decision = decide(tracker.complete, partial.silence)
        if decision is Decision.COMMIT:
            self._commit(partial.end)
        elif (changed or too_long) and (last := tracker.commit_overtaken(force=too_long)):
            search.restart(last.end)
        elif decision is Decision.RESULT:
            tracker.offer()

    def _commit(self, now: Seconds) -> None:
        words = self._stream.search.conclude().words
        self._tracker.hear(words)
        self._tracker.commit_all()
        self._stream.search.restart(max(now - _REPLAYED_SILENCE, words[-1].end if words else 0))
