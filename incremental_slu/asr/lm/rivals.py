"""The competing words, or rivals, against which a recognized word is rescored."""

import copy
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise

from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import extract

from incremental_slu.asr.kaldi.model import AcousticModel
from incremental_slu.asr.lm.language import Language, words_of
from incremental_slu.asr.lm.ngrams import END, START
from incremental_slu.asr.lm.vocabulary import spellings
from incremental_slu.errors import InputError

Phones = str  # a character for each of `PhoneSet.bases`, since rapidfuzz is fastest on text

_EDGE = ""  # of a class's phrase
_NEAREST = 24
# No rival in the grammar: a word of this cost in nats, or a value of this share of the mean weight.
_UNLIKELY, _UNUSUAL = 4.5, 0.2
_ENDINGS = ("", "s", "es", "'s")  # which leave it the same word
# English rivals that the common words lack: reading the dictionary would slow every start.
_NEGATIONS = ("AH0 N", "D IH0 S")
_NUMBERS = {
    "eleven": "IH0 L EH1 V AH0 N",
    "twelve": "T W EH1 L V",
    "thirteen": "TH ER1 T IY1 N",
    "fourteen": "F AO1 R T IY1 N",
    "fifteen": "F IH0 F T IY1 N",
    "sixteen": "S IH0 K S T IY1 N",
    "seventeen": "S EH1 V AH0 N T IY1 N",
    "eighteen": "EY0 T IY1 N",
    "nineteen": "N AY1 N T IY1 N",
    "thirty": "TH ER1 D IY0",
    "forty": "F AO1 R T IY0",
    "fifty": "F IH1 F T IY0",
    "sixty": "S IH1 K S T IY0",
    "seventy": "S EH1 V AH0 N T IY0",
    "eighty": "EY1 T IY0",
    "ninety": "N AY1 N T IY0",
}


class Rivals:
    """Finds the pronunciations nearest to a word's, in its grammar and in the whole vocabulary."""

    def __init__(self, language: Language, model: AcousticModel) -> None:
        self._model, phones, bases = model, model.phones, self._bases
        self.lexicon = self._spell(language, language.words)
        self._negations: list[Phones] = []
        if phones.arpabet:
            self._negations = [bases(phones.spell(prefix.split())) for prefix in _NEGATIONS]
            for word, arpabet in _NUMBERS.items():
                self.lexicon.setdefault(word, [bases(phones.spell(arpabet.split()))])
        self._all = self._pronunciations(self.lexicon)
        self._after, self._before = _Side(language, 1), _Side(language, -1)

    def with_class(self, language: Language, token: str) -> Rivals:
        """Returns the rivals in a language that differs from this one's in one class alone."""
        changed, new = copy.copy(self), self._spell(language, words_of(language.classes[token]))
        changed.lexicon = self.lexicon | new
        changed._all = [*self._all, *changed._pronunciations(new.keys() - self.lexicon.keys())]
        changed._after = self._after.with_class(token, language.classes[token])
        changed._before = self._before.with_class(token, language.classes[token])
        return changed

    def in_grammar(self, before: str, word: str, after: str) -> list[Phones]:
        """Returns the nearest words that the domain's sentences have between these neighbours."""
        following, preceding = self._after.of(before), self._before.of(after)
        if END in following or not following:
            following |= self._after.of(START)
        if START in preceding or not preceding:
            preceding |= self._before.of(END)
        return self._nearest(word, self._pronunciations(following & preceding))

    def in_vocabulary(self, word: str) -> list[Phones]:
        """Returns the nearest of all words, and the word's opposites: "unlock" for "lock"."""
        own = self.lexicon.get(word, [])[:1]
        return self._nearest(word, self._all) + [a + b for a in self._negations for b in own]

    def _spell(self, language: Language, words: Sequence[str]) -> dict[str, list[Phones]]:
        try:
            spelled = spellings(self._model, language, words)
        except InputError:  # a model that searches its own graph need have no lexicon
            return {}
        return {word: list(map(self._bases, variants)) for word, variants in spelled.items()}

    def _bases(self, placed: Iterable[int]) -> Phones:
        return "".join(map(chr, map(self._model.phones.bases.__getitem__, placed)))

    def _pronunciations(self, words: Iterable[str]) -> list[Phones]:
        return sorted({phones for word in words for phones in self.lexicon.get(word, ())})

    def _nearest(self, word: str, among: list[Phones]) -> list[Phones]:
        if word not in self.lexicon:
            return []
        forms = (form for end in _ENDINGS for form in (word + end, word.removesuffix(end)))
        same = self._pronunciations(forms)
        found = extract(self.lexicon[word][0], among, scorer=Levenshtein.distance, limit=_NEAREST)
        return [phones for phones, *_ in found if phones not in same]


class _Side:
    """The words that are likely to follow each word or, with a `step` of -1, to precede it."""

    def __init__(self, language: Language, step: int) -> None:
        likely = (gram for gram, cost in language.ngrams.costs.items() if cost < _UNLIKELY)
        self._step, self._beside = step, _successors(g[-2:][::step] for g in likely if len(g) > 1)
        self._classes = {token: self._class(own) for token, own in language.classes.items()}

    def with_class(self, token: str, phrases: Mapping[str, float]) -> _Side:
        changed = copy.copy(self)
        changed._classes = self._classes | {token: self._class(phrases)}
        return changed

    def of(self, word: str) -> set[str]:
        found = set(self._beside.get(word, ()))
        for token, own in self._classes.items():
            if inner := own.get(word):
                found.update(inner, self._beside.get(token, ()) if _EDGE in inner else ())
        firsts = (self._classes[token].get(_EDGE, ()) for token in found & self._classes.keys())
        return found.union(*firsts).difference([_EDGE], self._classes)

    def _class(self, weights: Mapping[str, float]) -> dict[str, set[str]]:
        least = _UNUSUAL * sum(weights.values()) / max(len(weights), 1)
        usual = (text.split()[:: self._step] for text, weight in weights.items() if weight >= least)
        return _successors(pair for words in usual for pair in pairwise((_EDGE, *words, _EDGE)))


def _successors(pairs: Iterable[tuple[str, ...]]) -> dict[str, set[str]]:
    found = defaultdict(set)
    for first, second in pairs:
        found[first].add(second)
    return dict(found)
