"""Kaldi's G, in parts: the domain's trigram, free text, common words, and all other speech.

The trigram is a loop, since one request may follow another with no pause. Arcs that stand for no
word carry a disambiguation symbol in place of epsilon, which keeps the graph determinizable. No
cycle is made of those alone: Kaldi's lattice decoders cannot sort such a graph.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import kaldifst

from incremental_slu.acceptor import Acceptor
from incremental_slu.asr.kaldi.fst import EPSILON, FstBuilder
from incremental_slu.asr.lm.language import Language
from incremental_slu.asr.lm.ngrams import END, START, Gram
from incremental_slu.constants import UNKNOWN

UNKNOWN_ID = 1
NONTERMINAL = "#nonterm"  # with a class's token, the word that stands for phrases given later


@dataclass(frozen=True)
class GraphCosts:
    """Penalties for out-of-domain speech, in nats, added to the language model's costs."""

    begin_outside: float = 2.0  # for speech that begins with common words or unknown speech
    leave_domain: float = 2.0  # for turning to them within a request, after backing off
    common_word: float = 0.0
    free_word: float = -1.0  # a bonus, since flattening the frequencies makes every word costly
    unknown_word: float = 8.0
    unknown_phone: float = 3.5
    decoy: float = 2.0  # for unknown speech in a slot, unless its values cost more on average


class Grammar:
    """The grammar FST, G. Words and nonterminals that are not among `words` are left out."""

    def __init__(self, language: Language, words: Iterable[str], costs: GraphCosts) -> None:
        self.words = ["<eps>", UNKNOWN, *words]
        self.word_ids = {word: number for number, word in enumerate(self.words)}
        self.disambiguators: dict[str, int] = defaultdict(
            lambda: len(self.words) + len(self.disambiguators)
        )
        self.fst = FstBuilder()
        self._states: dict[Gram, int] = defaultdict(self.fst.state, {(START,): 0})
        self.fst.final(0)
        entries = self._add_trigram(language)
        self._add_decoys(language, entries)
        if language.open_classes:
            self._add_free_text(language, entries, costs)
        self._add_other_speech(language.common_words, costs)

    def relabelled(self, labels: Mapping[str, int]) -> kaldifst.StdVectorFst:
        """Returns G without disambiguation symbols, for a lexicon with these word labels."""
        relabel = FstBuilder()
        relabel.final(0)
        for symbol in self.disambiguators.values():
            relabel.arc(0, 0, EPSILON, symbol)
        for word in labels.keys() & self.words[1:]:
            relabel.arc(0, 0, labels[word], self.word_ids[word])
        fst = kaldifst.compose(relabel.build("olabel"), self.fst.build("ilabel"))
        kaldifst.arcsort(fst, sort_type="ilabel")
        return fst

    def _add_trigram(self, language: Language) -> dict[str, int]:
        """Adds the trigram and its classes, and returns the state at which each class begins."""
        ngrams = language.ngrams

        def state_after(gram: Gram) -> int:
            return self._states[ngrams.history_after(gram)]

        entries = {
            token: self._add_grammar(language.grammars[token], state_after((token,)))
            if token in language.grammars
            else self._add_class(phrases, state_after((token,)))
            for token, phrases in language.classes.items()
        }
        for token, entry in entries.items():
            self._word(entry, state_after((token,)), NONTERMINAL + token, 0.0)
        for history, cost in ngrams.backoffs.items():
            self._disambiguate(self._states[history], state_after(history[1:]), "back off", cost)
        for gram, cost in ngrams.costs.items():
            source, token = self._states[gram[:-1]], gram[-1]
            if gram == (END,):
                self.fst.final(source, cost)
            elif token == END:
                self._disambiguate(source, 0, END, cost)
            elif token in entries:
                self._disambiguate(source, entries[token], token, cost)
            else:
                self._word(source, state_after(gram), token, cost)
        return entries

    def _add_class(self, phrases: dict[str, float], after: int) -> int:
        entry, leaving = self.fst.state(), self.fst.state()
        self._disambiguate(leaving, after, "leave class")
        add_phrases(self.fst, phrases, self.word_ids, entry, leaving)
        return entry

    def _add_grammar(self, grammar: Acceptor, after: int) -> int:
        states = [self.fst.state() for _ in grammar.arcs]
        for source, arcs, final in zip(states, grammar.arcs, grammar.finals, strict=True):
            if final:
                self._disambiguate(source, after, "leave class", -math.log(final))
            for word, (target, probability) in arcs.items():
                self._word(source, states[target], word, -math.log(probability))
        return states[0]

    def _add_other_speech(self, common_words: list[str], costs: GraphCosts) -> None:
        before, after = self.fst.state(), self.fst.state()
        # By backing off alone, a domain of few sentences would put this beyond the beam.
        self._disambiguate(0, before, "leave domain", costs.begin_outside)
        self._disambiguate(self._states[()], before, "leave domain", costs.leave_domain)
        self._word(before, after, UNKNOWN, costs.unknown_word)
        weights = zipf_weights(len(common_words))
        for word, weight in zip(common_words, weights, strict=True):
            self._word(before, after, word, costs.common_word - math.log(weight))
        self._disambiguate(after, before, "leave domain")
        self._disambiguate(after, self._states[()], "back off")
        self._disambiguate(after, 0, END, 2.0)

    def _add_decoys(self, language: Language, entries: dict[str, int]) -> None:
        """Lets unknown speech fill any slot, or an unlisted value would be heard as a listed one.

        All classes share one phone loop, which is large. So it forgets which it came from.
        """
        after = self.fst.state()
        for token, entry in entries.items():
            if language.open_classes.get(token) == 1:
                continue
            self._word(entry, after, UNKNOWN, decoy_cost(language.classes[token]))
            history = self._states[language.ngrams.history_after((token,))]
            self._disambiguate(after, history, f"after {token}", math.log(len(entries)))

    def _add_free_text(
        self, language: Language, entries: dict[str, int], costs: GraphCosts
    ) -> None:
        """Adds the general bigram. Open classes share it, as all classes do the phone loop."""
        bigram, shares = language.bigram, language.open_classes
        unigram, after_word, leaving = self.fst.state(), self.fst.state(), self.fst.state()
        states = {history: self.fst.state() for history in bigram.backoffs}
        for gram, cost in bigram.costs.items():
            source, target = states.get(gram[:-1], unigram), states.get(gram[-1:], after_word)
            self._word(source, target, gram[-1], cost + costs.free_word)
        for history, state in (*states.items(), ((), after_word)):
            self._disambiguate(state, unigram, "back off", bigram.backoffs.get(history, 0.0))
            self._disambiguate(state, leaving, "leave class")
        for token, share in shares.items():
            self._disambiguate(entries[token], unigram, "free text", -math.log(share))
            after = self._states[language.ngrams.history_after((token,))]
            self._disambiguate(leaving, after, f"after {token}", math.log(len(shares)))

    def _word(self, source: int, target: int, word: str, cost: float) -> None:
        if number := self.word_ids.get(word):
            self.fst.arc(source, target, number, number, cost)

    def _disambiguate(self, source: int, target: int, name: str, cost: float = 0.0) -> None:
        self.fst.arc(source, target, self.disambiguators[name], EPSILON, cost)


def add_phrases(
    fst: FstBuilder, phrases: Mapping[str, float], ids: Mapping[str, int], first: int, last: int
) -> None:
    """Adds a path from the state `first` to `last` for each phrase whose words are in `ids`."""
    total = sum(phrases.values())
    for phrase, weight in phrases.items():
        words = phrase.split()
        source, cost = first, math.log(total / weight)
        for position, word in enumerate(words, 1):
            target = last if position == len(words) else fst.state()
            if word in ids:
                fst.arc(source, target, ids[word], ids[word], cost)
            source, cost = target, 0.0


def decoy_cost(phrases: Mapping[str, float]) -> float:
    """Returns the cost of unknown speech in a slot: at least that of its phrases, on average."""
    total = sum(phrases.values())
    entropy = sum(weight / total * math.log(total / weight) for weight in phrases.values())
    return max(entropy, GraphCosts.decoy)


def zipf_weights(words: int) -> list[float]:
    """The probabilities of words from their ranks alone, by the Zipf-Mandelbrot law."""
    weights = [1 / (rank + 2.7) for rank in range(words)]
    total = sum(weights)
    return [weight / total for weight in weights]
