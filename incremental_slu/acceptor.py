"""A weighted finite-state acceptor of words: how a typed slot's grammar reaches the recognizer."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Acceptor:
    """It is deterministic, starts in state 0 and has no cycles. Weights are probabilities."""

    arcs: list[dict[str, tuple[int, float]]]  # by state and word: the target and the weight
    finals: list[float]

    @property
    def words(self) -> set[str]:
        return {word for arcs in self.arcs for word in arcs}

    def forward(self, words: Iterable[str]) -> tuple[float, float]:
        """Returns the probabilities that a phrase begins with these words, and that it is them."""
        state, begun = 0, 1.0
        for word in words:
            if word not in self.arcs[state]:
                return 0.0, 0.0
            state, probability = self.arcs[state][word]
            begun *= probability
        return begun, begun * self.finals[state]
