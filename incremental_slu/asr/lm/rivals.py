"""The competing words, or rivals, against which a recognized word is rescored."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import pairwise

from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import extract

from incremental_slu.asr.kaldi.model import AcousticModel
from incremental_slu.asr.lm.language import Language
from incremental_slu.asr.lm.ngrams import END, START
from incremental_slu.asr.lm.vocabulary import spellings
from incremental_slu.errors import InputError

Phones = str  # a character for each of `PhoneSet.bases`, since rapidfuzz is fastest on text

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
        phones, spelled = model.phones, {}
        with suppress(InputError):  # a model that searches its own graph need have no lexicon
            spelled = spellings(model, language)

        def bases(placed: Iterable[int]) -> Phones:
            return "".join([chr(phones.bases[phone]) for phone in placed])

        self.lexicon = {word: list(map(bases, variants)) for word, variants in spelled.items()}
        self._negations: list[Phones] = []
        if phones.arpabet:
            self._negations = [bases(phones.spell(prefix.split())) for prefix in _NEGATIONS]
            for word, arpabet in _NUMBERS.items():
                self.lexicon.setdefault(word, [bases(phones.spell(arpabet.split()))])
        self._all = self._pronunciations(self.lexicon)
        self._after, self._before = _neighbours(language)

    def in_grammar(self, before: str, word: str, after: str) -> list[Phones]:
        """Returns the nearest words that the domain's sentences have between these neighbours."""
        none: set[str] = set()
        following, preceding = self._after.get(before, none), self._before.get(after, none)
        if END in following or not following:
            following = following | self._after.get(START, none)
        if START in preceding or not preceding:
            preceding = preceding | self._before.get(END, none)
        return self._nearest(word, self._pronunciations(following & preceding))

    def in_vocabulary(self, word: str) -> list[Phones]:
        """Returns the nearest of all words, and the word's opposites: "unlock" for "lock"."""
        own = self.lexicon.get(word, [])[:1]
        return self._nearest(word, self._all) + [a + b for a in self._negations for b in own]

    def _pronunciations(self, words: Iterable[str]) -> list[Phones]:
        return sorted({phones for word in words for phones in self.lexicon.get(word, ())})

    def _nearest(self, word: str, among: list[Phones]) -> list[Phones]:
        if word not in self.lexicon:
            return []
        forms = (form for end in _ENDINGS for form in (word + end, word.removesuffix(end)))
        same = self._pronunciations(forms)
        found = extract(self.lexicon[word][0], among, scorer=Levenshtein.distance, limit=_NEAREST)
        return [phones for phones, *_ in found if phones not in same]


def _usual_phrases(weights: Mapping[str, float]) -> list[list[str]]:
    least = _UNUSUAL * sum(weights.values()) / max(len(weights), 1)
    return [phrase.split() for phrase, weight in weights.items() if weight >= least]


def _neighbours(language: Language) -> tuple[Mapping[str, set[str]], Mapping[str, set[str]]]:
    """Returns the words that are likely to follow each word, and those likely to precede it."""
    phrases = {token: _usual_phrases(own) for token, own in language.classes.items()}
    likely = (gram for gram, cost in language.ngrams.costs.items() if cost < _UNLIKELY)
    bigrams = list({gram[-2:] for gram in likely if len(gram) > 1})
    bigrams += [pair for own in phrases.values() for words in own for pair in pairwise(words)]
    sides = []
    for step in (1, -1):
        firsts = {token: {words[::step][0] for words in own} for token, own in phrases.items()}
        beside: dict[str, set[str]] = defaultdict(set)
        for token, other in (gram[::step] for gram in bigrams):
            beside[token] |= firsts.get(other, {other})
        for token, own in phrases.items():
            for last in {words[::step][-1] for words in own}:
                # Shared where it can be, since a list may have thousands of values.
                beside[last] = beside[last] | beside[token] if last in beside else beside[token]
        sides.append(dict(beside))
    return sides[0], sides[1]
