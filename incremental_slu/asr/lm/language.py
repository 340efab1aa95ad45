"""A domain's language model and lexicon, independent of any acoustic model."""

import json
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from incremental_slu.acceptor import Acceptor
from incremental_slu.asr.kaldi.phones import Pronunciation
from incremental_slu.asr.lm.ngrams import END, START, Gram, Ngrams

FILES = ("trigram.arpa", "words.json", "lexicon.txt")
_RECENT_WORDS = 12  # a trigram has forgotten all before them


@dataclass(frozen=True)
class Language:
    """A class-based trigram with its common words and pronunciations."""

    ngrams: Ngrams
    classes: dict[str, dict[str, float]]  # for a token of the trigram: its phrases' weights
    common_words: list[str]  # commonest first
    pronunciations: dict[str, list[Pronunciation]]  # a word with none needs the model's lexicon
    # For a token of a typed slot: all of its phrases, of which `classes` has only a sample.
    grammars: dict[str, Acceptor] = field(default_factory=dict)

    @property
    def own_words(self) -> list[str]:
        """The words of the domain's sentences and slots."""
        words = {gram[0] for gram in self.ngrams.costs if len(gram) == 1 and gram[0][0] not in "{<"}
        phrases = (phrase for phrases in self.classes.values() for phrase in phrases)
        words.update(*(grammar.words for grammar in self.grammars.values()))
        return sorted(words.union(*map(str.split, phrases)))

    @property
    def words(self) -> list[str]:
        return sorted({*self.own_words, *self.common_words})

    def with_class(self, token: str, phrases: Iterable[str]) -> Language:
        """Returns the language in which a class has these phrases and nothing else."""
        classes = self.classes | {token: dict.fromkeys(phrases, 1.0)}
        grammars = {other: own for other, own in self.grammars.items() if other != token}
        return replace(self, classes=classes, grammars=grammars)

    @classmethod
    def read(cls, folder: Path) -> Language:
        arpa, words, lexicon = ((folder / name).read_text("utf-8") for name in FILES)
        pronunciations = defaultdict(list)
        for word, *phones in map(str.split, lexicon.splitlines()):
            pronunciations[word].append(tuple(phones))
        stored = json.loads(words)
        grammars = {token: Acceptor(**own) for token, own in stored.get("grammars", {}).items()}
        parts = stored["classes"], stored["common_words"], dict(pronunciations), grammars
        return cls(Ngrams.from_arpa(arpa), *parts)

    def write(self, folder: Path) -> None:
        grammars = {token: vars(grammar) for token, grammar in self.grammars.items()}
        stored = {"classes": self.classes, "common_words": self.common_words, "grammars": grammars}
        words = json.dumps(stored, separators=(",", ":"))
        lexicon = "".join(
            f"{word} {' '.join(phones)}\n"
            for word, variants in sorted(self.pronunciations.items())
            for phones in variants
        )
        for name, text in zip(FILES, (self.ngrams.to_arpa(), words, lexicon), strict=True):
            (folder / name).write_text(text, encoding="utf-8")


def words_of(phrases: Iterable[str]) -> list[str]:
    return sorted({word for phrase in phrases for word in phrase.split()})


class Completion:
    """The language model's probability that a sentence ends after some words.

    The decoder does not tell which state of the graph it is in, so the words are parsed again here.
    """

    def __init__(self, language: Language) -> None:
        self._ngrams = language.ngrams
        self._grammars = {t: g for t, g in language.grammars.items() if (t,) in self._ngrams.costs}
        self._classes: dict[str, list[tuple[str, float]]] = defaultdict(list)
        for token, phrases in language.classes.items():
            # A token is in no sentence if only out-of-scope examples had its slot.
            if (token,) not in self._ngrams.costs or token in self._grammars:
                continue
            total = sum(phrases.values())
            for phrase, weight in phrases.items():
                self._classes[phrase].append((token, math.log(total / weight)))

    def _classes_of(self, phrase: Sequence[str]) -> Iterator[tuple[str, float]]:
        yield from self._classes.get(" ".join(phrase), ())
        for token, grammar in self._grammars.items():
            if probability := grammar.forward(phrase)[1]:
                yield token, -math.log(probability)

    def probability(self, words: Sequence[str]) -> float:
        """P(the sentence ends | `words`), over every way to read their phrases as slots."""
        recent = words[-_RECENT_WORDS:]
        # After each number of words: how likely they are, by the history that they leave.
        paths: list[dict[Gram, float]] = [{(START,) * (len(recent) == len(words)): 1.0}]
        for end, word in enumerate(recent, 1):
            tokens = [(end - 1, word, 0.0)] * ((word,) in self._ngrams.costs) + [
                (start, token, cost)
                for start in range(end)
                for token, cost in self._classes_of(recent[start:end])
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
