"""Text augmentation: speakers' disfluencies, and simulated ASR errors."""

import random
from collections.abc import Container, Mapping, Sequence
from itertools import accumulate

from incremental_slu.constants import UNKNOWN
from incremental_slu.slu.examples import Tagged
from incremental_slu.slu.text.small_words import SmallWords


class Augmenter:
    """Adds random disfluencies and simulated ASR errors to tagged words."""

    def __init__(
        self,
        common_words: Mapping[str, float],
        sound_alikes: Mapping[str, Sequence[str]],
        requests: Container[tuple[str, ...]],
        small_words: SmallWords,
        rng: random.Random,
    ) -> None:
        common_words = common_words or {UNKNOWN: 1.0}
        self._common_words, self._small = list(common_words), small_words
        self._common_weights = list(accumulate(common_words.values()))
        self._sound_alikes, self._requests, self._rng = sound_alikes, requests, rng

    def add_disfluencies(self, tagged: Tagged) -> Tagged:
        """Randomly inserts a false start, a repeated word or a filler, and a "please"."""
        rng, said = self._rng, list(tagged)
        places = [n for n, (_, tag) in enumerate(said) if not tag.startswith("I")]
        if rng.random() < 0.1 and len(places) > 1:
            broken_at = rng.choice(places[1:6] if (restarts := rng.random() < 0.6) else places[1:])
            again = 0 if restarts else max(n for n in places if n < broken_at)
            abandoned = tuple(word for word, _ in said[again:broken_at])
            if abandoned not in self._requests:  # or it would be a request of its own
                filler = rng.choice(self._small.fillers).split() * (rng.random() < 0.4)
                said[again:again] = [(word, "O") for word in (*abandoned, *filler)]
        elif rng.random() < 0.1 and places:
            self._insert(said, places, self._small.fillers)
        if rng.random() < 0.08:
            self._insert(said, (0, 0, len(said)), self._small.courtesies)
        return said

    def _insert(self, said: Tagged, places: Sequence[int], phrases: Sequence[str]) -> None:
        place = self._rng.choice(places)
        said[place:place] = [(word, "O") for word in self._rng.choice(phrases).split()]

    def add_asr_errors(self, tagged: Tagged) -> Tagged:
        """Simulates ASR substitutions, deletions and insertions, and stray words at either end."""
        rng = self._rng
        if rng.random() > 0.4:
            return tagged
        heard = self.insertions(rng.randint(1, 3) if rng.random() < 0.2 else 0)
        for word, tag in tagged:
            if rng.random() < 0.03 and not tag.startswith("I"):
                heard += self.insertions(1)
            chance = rng.random()
            if chance > 0.1 or len(tagged) < 3:  # nothing would be left of a shorter request
                heard.append((word, tag))
            elif tag != "O":
                heard.append((UNKNOWN if chance < 0.04 else word, tag))
            elif chance < 0.04 and word in self._sound_alikes:
                heard.append((rng.choice(self._sound_alikes[word]), tag))
            elif chance < 0.06:
                heard += self.insertions(1)
        return heard + self.insertions(rng.randint(1, 2) if rng.random() < 0.15 else 0) or tagged

    def insertions(self, count: int) -> Tagged:
        words = self._rng.choices(self._common_words, cum_weights=self._common_weights, k=count)
        return [(word, "O") for word in words]
