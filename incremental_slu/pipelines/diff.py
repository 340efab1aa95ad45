"""Diffs partial hypotheses into add and revoke events, and keeps the online network in step."""

from collections.abc import Sequence

from incremental_slu.asr.partial import Word
from incremental_slu.pipelines.events import Add, Event, Revoke
from incremental_slu.slu.understander import Prediction, Understander


def shared_prefix(old: Sequence[Word], new: Sequence[Word]) -> int:
    """How many words two partials begin with in common. A word that only moved is the same."""
    differing = (n for n, (a, b) in enumerate(zip(old, new, strict=False)) if a.text != b.text)
    return next(differing, min(len(old), len(new)))


class OpenWords:
    """The words since the last commit, each with the online network's state after it.

    Revoking a word drops its state, which is all that rolling the network back takes.
    """

    def __init__(self, understander: Understander) -> None:
        self.words: Sequence[Word] = ()
        self.predictions: list[Prediction] = []
        self._understander = understander
        self._first_index = 0

    def update(self, words: Sequence[Word], at: float) -> list[Event]:
        """The revokes, last word first, and then the adds that turn the old words into `words`."""
        kept = shared_prefix(self.words, words)
        events: list[Event] = [
            Revoke(at, self._first_index + n, self.words[n].text)
            for n in reversed(range(kept, len(self.words)))
        ]
        added = enumerate(words[kept:], self._first_index + kept)
        events += (Add(at, index, *word) for index, word in added)
        self.words = words
        if events:
            self._predict()
        return events

    def close(self, count: int) -> None:
        """Make the first `count` words final. The network starts afresh on the rest."""
        self._first_index += count
        self.words, self.predictions = self.words[count:], []
        self._predict()

    def use(self, understander: Understander) -> None:
        self._understander = understander
        self._predict()

    def _predict(self) -> None:
        texts = [word.text for word in self.words]
        self.predictions = self._understander.predict(texts, self.predictions)
