"""A back-off trigram: interpolated Kneser-Ney estimation, and the ARPA file format."""

import math
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import product

from incremental_slu.constants import UNKNOWN

Gram = tuple[str, ...]

START, END = "<s>", "</s>"
_ORDER = 3
_DISCOUNT = 0.75
_ARPA_NEVER = -99.0
_LN_10 = math.log(10)


@dataclass(frozen=True)
class Ngrams:
    """A back-off n-gram model. Costs are -ln p; each non-empty history has a back-off cost."""

    costs: dict[Gram, float]
    backoffs: dict[Gram, float]

    def cost(self, history: Gram, token: str) -> float:
        if (*history, token) in self.costs or not history:
            return self.costs[*history, token]
        return self.backoffs.get(history, 0) + self.cost(history[1:], token)

    def history_after(self, gram: Gram) -> Gram:
        """Returns the longest suffix of `gram` that is a history in the model."""
        while gram and gram not in self.backoffs:
            gram = gram[1:]
        return gram

    @classmethod
    def estimate(
        cls,
        sentences: Iterable[Sequence[str]],
        vocabulary: Sequence[str],
        opaque: Container[str],
        fewest: Sequence[int] = (1,) * _ORDER,
        unpruned: Iterable[Sequence[str]] = (),
    ) -> Ngrams:
        """Estimates an interpolated Kneser-Ney trigram.

        Words of `vocabulary` get a unigram even if unseen. No history reaches back past an
        `opaque` token, so that a graph needs only one copy of whatever that token stands for.
        An n-gram that has `<unk>`, or is seen less than its order's `fewest` times, is pruned: its
        probability goes to the back-off. Those cut-offs must not fall as the order rises. The
        n-grams of the `unpruned` sentences are kept, however rare.
        """
        counts, seen = _counts(Counter(map(tuple, sentences)), opaque)
        counts[()].update(word for word in vocabulary if word not in counts[()])
        kept = {g for g, count in seen.items() if count >= fewest[len(g) - 1] and UNKNOWN not in g}
        kept.update(_counts(Counter(map(tuple, unpruned)), opaque)[1])
        kept.update((word,) for word in vocabulary)

        probabilities: dict[Gram, float] = {}
        backoffs = {}
        for history in sorted(counts, key=len):
            own = {word: n for word, n in counts[history].items() if (*history, word) in kept}
            total, discount = counts[history].total(), _DISCOUNT if history else 0
            spare = 1 - (sum(own.values()) - discount * len(own)) / total
            for word, count in own.items():
                lower = probabilities[*history[1:], word] if history else 0
                probabilities[*history, word] = (count - discount) / total + spare * lower
            if history and own:
                backoffs[history] = -math.log(spare)
        return cls({gram: -math.log(p) for gram, p in probabilities.items()}, backoffs)

    @classmethod
    def from_arpa(cls, text: str) -> Ngrams:
        costs, backoffs = {}, {}
        for line in text.splitlines():
            if "\t" in line:
                log_probability, words, *backoff = line.split("\t")
                gram = tuple(words.split())
                if gram != (START,):
                    costs[gram] = -float(log_probability) * _LN_10
                if backoff:
                    backoffs[gram] = -float(backoff[0]) * _LN_10
        return cls(costs, backoffs)

    def to_arpa(self) -> str:
        orders: list[list[str]] = [[] for _ in range(_ORDER)]
        for gram, cost in sorted({(START,): -_ARPA_NEVER * _LN_10, **self.costs}.items()):
            backoff = f"\t{-self.backoffs[gram] / _LN_10:.4f}" if gram in self.backoffs else ""
            orders[len(gram) - 1].append(f"{-cost / _LN_10:.4f}\t{' '.join(gram)}{backoff}\n")
        counts = "".join(f"ngram {n}={len(lines)}\n" for n, lines in enumerate(orders, 1))
        body = "".join(f"\n\\{n}-grams:\n{''.join(lines)}" for n, lines in enumerate(orders, 1))
        return f"\\data\\\n{counts}{body}\n\\end\\\n"


def _counts(
    sentences: Mapping[Gram, int], opaque: Container[str]
) -> tuple[dict[Gram, Counter[str]], Counter[Gram]]:
    """Returns Kneser-Ney's counts of the words after each history, and each n-gram's own."""
    counts: dict[Gram, Counter[str]] = defaultdict(Counter)
    for sentence, count in sentences.items():
        history: Gram = (START,)
        for word in (*sentence, END):
            counts[history][word] += count
            history = (word,) if word in opaque else (*history, word)[1 - _ORDER :]
    seen: Counter[Gram] = Counter()
    for history, own in counts.items():
        for start, (word, count) in product(range(len(history) + 1), own.items()):
            seen[*history[start:], word] += count
    for length in range(_ORDER - 1, 0, -1):  # lower orders count contexts, not occurrences
        for history in [history for history in counts if len(history) == length]:
            counts[history[1:]].update(counts[history].keys())
    return counts, seen
