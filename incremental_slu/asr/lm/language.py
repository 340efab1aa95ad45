"""A domain's language model and lexicon, independent of any acoustic model."""

import json
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from incremental_slu.acceptor import Acceptor
from incremental_slu.asr.kaldi.phones import Pronunciation
from incremental_slu.asr.lm.ngrams import END, START, Gram, Ngrams

FILES = ("trigram.arpa", "words.json", "lexicon.txt")
_FREE_WORD = 8.0  # nats, about
_COMMONEST_COST, _RARE = 2.5, 6000  # nats; and the rank of any word that is not a common one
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
    # For a token that takes free text: how likely that is, against the class's own phrases.
    open_classes: dict[str, float] = field(default_factory=dict)
    free_text: str = ""  # a general bigram in ARPA's format, which only compiling a graph reads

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

    @cached_property
    def bigram(self) -> Ngrams:
        return Ngrams.from_arpa(self.free_text if self.open_classes else "")

    @property
    def free_words(self) -> list[str]:
        """The words of free text that are not among `words`. The dictionary has them."""
        return sorted({gram[0] for gram in self.bigram.costs}.difference(self.words))

    def with_class(self, token: str, phrases: Iterable[str]) -> Language:
        """Returns the language in which a class has these phrases and nothing else."""
        classes = self.classes | {token: dict.fromkeys(phrases, 1.0)}
        grammars = {other: own for other, own in self.grammars.items() if other != token}
        shares = {other: own for other, own in self.open_classes.items() if other != token}
        return replace(self, classes=classes, grammars=grammars, open_classes=shares)

    @classmethod
    def read(cls, folder: Path) -> Language:
        arpa, words, lexicon = ((folder / name).read_text("utf-8") for name in FILES)
        pronunciations = defaultdict(list)
        for word, *phones in map(str.split, lexicon.splitlines()):
            pronunciations[word].append(tuple(phones))
        stored = json.loads(words)
        grammars = {token: Acceptor(**own) for token, own in stored.get("grammars", {}).items()}
        parts = stored["classes"], stored["common_words"], dict(pronunciations), grammars
        free = stored.get("open_classes", {}), stored.get("free_text", "")
        return cls(Ngrams.from_arpa(arpa), *parts, *free)

    def write(self, folder: Path) -> None:
        grammars = {token: vars(grammar) for token, grammar in self.grammars.items()}
        stored: dict[str, object] = {
            "classes": self.classes,
            "common_words": self.common_words,
            "grammars": grammars,
        }
        if self.open_classes:
            stored |= {"open_classes": self.open_classes, "free_text": self.free_text}
        words = json.dumps(stored, separators=(",", ":"))
        lexicon = "".join(
            f"{word} {' '.join(phones)}\n"
            for word, variants in sorted(self.pronunciations.items())
            for phones in variants
        )
        for name, text in zip(FILES, (self.ngrams.to_arpa(), words, lexicon), strict=True):
            (folder / name).write_text(text, encoding="utf-8")


def has_free_text(folder: Path) -> bool:
    return "open_classes" in json.loads((folder / FILES[1]).read_bytes())


def words_of(phrases: Iterable[str]) -> list[str]:
    return sorted({word for phrase in phrases for word in phrase.split()})


class Trigram:
    """Scores words by a domain's class-based trigram.

    The decoder does not tell which state of the graph it is in, so the words are parsed again here.
    """

    def __init__(self, language: Language) -> None:
        self.ngrams, self._common_words = language.ngrams, language.common_words
        self._grammars = {t: g for t, g in language.grammars.items() if (t,) in self.ngrams.costs}
        self._open = [token for token in language.open_classes if (token,) in self.ngrams.costs]
        self._classes: dict[str, list[tuple[str, float]]] = defaultdict(list)
        for token, phrases in language.classes.items():
            # A token is in no sentence if only out-of-scope examples had its slot.
            if (token,) not in self.ngrams.costs or token in self._grammars:
                continue
            total = sum(phrases.values())
            for phrase, weight in phrases.items():
                self._classes[phrase].append((token, math.log(total / weight)))

    def _classes_of(self, phrase: Sequence[str]) -> Iterator[tuple[str, float]]:
        yield from self._classes.get(" ".join(phrase), ())
        yield from ((token, _FREE_WORD * len(phrase)) for token in self._open)
        for token, grammar in self._grammars.items():
            if probability := grammar.forward(phrase)[1]:
                yield token, -math.log(probability)

    def tokens(self, words: Sequence[str], end: int) -> list[tuple[int, str, float]]:
        """Returns each token whose words end at `end`: their start, it, and their cost in it."""
        word = words[end - 1]
        return [(end - 1, word, 0.0)] * ((word,) in self.ngrams.costs) + [
            (start, token, cost)
            for start in range(max(end - _RECENT_WORDS, 0), end)
            for token, cost in self._classes_of(words[start:end])
        ]

    def general_cost(self, word: str) -> float:
        """Returns a word's cost in talk on any subject, by Zipf's law."""
        return _COMMONEST_COST + math.log(self._ranks.get(word, _RARE))

    @cached_property
    def _ranks(self) -> dict[str, int]:
        return {word: rank for rank, word in enumerate(self._common_words, 1)}

    def ending(self, words: Sequence[str]) -> float:
        """P(the sentence ends | `words`), over every way to read their phrases as slots."""
        recent = words[-_RECENT_WORDS:]
        # After each number of words: how likely they are, by the history that they leave.
        paths: list[dict[Gram, float]] = [{(START,) * (len(recent) == len(words)): 1.0}]
        for end in range(1, len(recent) + 1):
            reached: dict[Gram, float] = defaultdict(float)
            for start, token, cost in self.tokens(recent, end):
                for history, weight in paths[start].items():
                    cost_here = cost + self.ngrams.cost(history, token)
                    reached[self.ngrams.history_after((*history, token))] += weight * math.exp(
                        -cost_here
                    )
            paths.append(reached or {(): sum(paths[-1].values())})
        ending = (w * math.exp(-self.ngrams.cost(history, END)) for history, w in paths[-1].items())
        return sum(ending) / sum(paths[-1].values())
