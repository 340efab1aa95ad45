"""The language side of a search graph. It names no acoustic model, so it outlives them."""

import json
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from incremental_slu.asr.ngrams import Ngrams
from incremental_slu.asr.phones import Pronunciation

FILES = ("trigram.arpa", "words.json", "lexicon.txt")


def class_token(slot: str) -> str:
    return f"{{{'_'.join(slot.split())}}}"


@dataclass(frozen=True)
class Language:
    ngrams: Ngrams
    classes: dict[str, dict[str, float]]  # for a token of the trigram: its phrases' weights
    common_words: list[str]  # commonest first
    pronunciations: dict[str, list[Pronunciation]]  # a word with none needs the model's lexicon

    @property
    def own_words(self) -> list[str]:
        """Those of the domain's sentences and slots."""
        words = {gram[0] for gram in self.ngrams.costs if len(gram) == 1 and gram[0][0] not in "{<"}
        phrases = (phrase for phrases in self.classes.values() for phrase in phrases)
        return sorted(words.union(*map(str.split, phrases)))

    @property
    def words(self) -> list[str]:
        return sorted({*self.own_words, *self.common_words})

    @classmethod
    def read(cls, folder: Path) -> Language:
        arpa, words, lexicon = ((folder / name).read_text("utf-8") for name in FILES)
        pronunciations = defaultdict(list)
        for word, *phones in map(str.split, lexicon.splitlines()):
            pronunciations[word].append(tuple(phones))
        return cls(Ngrams.from_arpa(arpa), pronunciations=dict(pronunciations), **json.loads(words))

    def write(self, folder: Path) -> None:
        words = json.dumps({"classes": self.classes, "common_words": self.common_words}, indent=1)
        lexicon = "".join(
            f"{word} {' '.join(phones)}\n"
            for word, variants in sorted(self.pronunciations.items())
            for phones in variants
        )
        for name, text in zip(FILES, (self.ngrams.to_arpa(), words, lexicon), strict=True):
            (folder / name).write_text(text, encoding="utf-8")
