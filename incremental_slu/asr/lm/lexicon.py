"""Kaldi's L: phones to words, with optional silence between them."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping

from incremental_slu.asr.kaldi.fst import EPSILON, FstBuilder
from incremental_slu.asr.kaldi.phones import PhoneSet

Spellings = Mapping[str, list[tuple[int, ...]]]  # each word's pronunciations, in a model's phones

_SILENCE_COST = -math.log(0.3)
_NO_SILENCE_COST = -math.log(0.7)
_NOISE_COST = -math.log(0.01)


class Lexicon:
    """L under construction. Disambiguation symbols are numbered upwards from the phones."""

    def __init__(self, phones: PhoneSet) -> None:
        self.fst = FstBuilder()
        self.disambiguators: list[int] = []
        self._phones = phones
        self._nonterminal = 0  # the state after that phone, once there is one
        # A word's last phone enters `_after_word`, and so does silence. The grammar moves only
        # after that, so a path that is waiting in silence has not yet paid for what follows.
        self._before_word = self.fst.state()
        self._after_word = 0
        self.fst.arc(self._after_word, self._before_word, EPSILON, EPSILON, _NO_SILENCE_COST)
        self.fst.arc(self._after_word, self._before_word, phones.silence, EPSILON, _SILENCE_COST)
        for noise in phones.noises:
            self.fst.arc(self._before_word, self._after_word, noise, EPSILON, _NOISE_COST)
        self.fst.final(self._before_word)

    def add_words(self, entries: Iterable[tuple[int, tuple[int, ...]]], *, distinct: bool) -> None:
        """Add (word, phones) pairs. `distinct` tells homophones apart, as determinizing needs."""
        unique = list(dict.fromkeys(entries))
        sharing = Counter(phones for _, phones in unique)
        most = max(sharing.values(), default=0) if distinct else 0
        symbols = [self._disambiguator() for _ in range(most)]
        used: Counter[tuple[int, ...]] = Counter()
        for word, phones in unique:
            labels = list(phones)
            if distinct and sharing[phones] > 1:
                labels.append(symbols[used[phones]])
                used[phones] += 1
            source, olabel = self._before_word, word
            for position, label in enumerate(labels, 1):
                target = self._after_word if position == len(labels) else self.fst.state()
                self.fst.arc(source, target, label, olabel)
                source, olabel = target, EPSILON

    def pass_through(self, symbol: int) -> None:
        """Adds a self-loop that passes the grammar's disambiguation symbol `symbol` through."""
        self.fst.arc(self._before_word, self._before_word, self._disambiguator(), symbol)

    def add_phone_loop(self, word: int, phone_cost: float) -> None:
        """Let `word` be any two or more phones."""
        entered, inside = self.fst.state(), self.fst.state()
        self.fst.arc(self._before_word, entered, self._disambiguator(), word)
        steps = (entered, inside, "_B"), (inside, inside, "_I"), (inside, self._after_word, "_E")
        for phone in self._phones.speech_sounds:
            for source, target, position in steps:
                label = self._phones.ids[phone + position]
                self.fst.arc(source, target, label, EPSILON, phone_cost)

    def add_nonterminal(self, word: int) -> None:
        """Let `word` be the nonterminal phone, and then any phone that can come before a word."""
        phones = self._phones
        if not self._nonterminal:
            self._nonterminal = self.fst.state()
            for phone in sorted({*phones.word_endings, phones.silence, *phones.noises}):
                self.fst.arc(self._nonterminal, self._before_word, phone, EPSILON)
        self.fst.arc(self._before_word, self._nonterminal, phones.nonterminal, word)

    def _disambiguator(self) -> int:
        self.disambiguators.append(self._phones.nonterminal + 1 + len(self.disambiguators))
        return self.disambiguators[-1]
