"""The search's own evidence that a sentence is whole: how likely its language model is to end it.

The decoder does not tell which state of the graph it is in, so the words are parsed again here.
"""

import math
from collections import defaultdict
from collections.abc import Sequence

from incremental_slu.asr.language import Language
from incremental_slu.asr.ngrams import END, START, Gram

_RECENT_WORDS = 12  # a trigram has forgotten all before them


class Completion:
    def __init__(self, language: Language) -> None:
        self._ngrams = language.ngrams
        self._classes: dict[str, list[tuple[str, float]]] = defaultdict(list)
        for token, phrases in language.classes.items():
            total = sum(phrases.values())
            for phrase, weight in phrases.items():
                self._classes[phrase].append((token, math.log(total / weight)))

    def probability(self, words: Sequence[str]) -> float:
        """P(the sentence ends | `words`), over every way to read their phrases as slots."""
        recent = words[-_RECENT_WORDS:]
        # After each number of words: how likely they are, by the history that they leave.
        paths: list[dict[Gram, float]] = [{(START,) * (len(recent) == len(words)): 1.0}]
        for end, word in enumerate(recent, 1):
            tokens = [(end - 1, word, 0.0)] * ((word,) in self._ngrams.costs) + [
                (start, token, cost)
                for start in range(end)
                for token, cost in self._classes.get(" ".join(recent[start:end]), ())
            ]
            reached: dict[Gram, float] = defaultdict(float)
            for start, token, cost in tokens:
                for history, weight in paths[start].items():
                    cost_here = cost + self._ngrams.cost(history, token)
                    reached[self._ngrams.history_after((*history, token))] += weight * math.exp(
                        -cost_here
                    )
            paths.append(reached or {(): sum(paths[-1].values())})
        ending = (
            w * math.exp(-self._ngrams.cost(history, END)) for history, w in paths[-1].items()
        )
        return sum(ending) / sum(paths[-1].values())
