"""A graph as the fast engine searches it: its one final state is past the end of speech.

kaldi-decoder's `get_best_path` prefers any path in a final state to a better one that is not. So
final costs move to arcs with one extra input label, which a frame takes only if told to.
"""

from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

import kaldifst
import numpy as np

from incremental_slu.asr.cache import cached
from incremental_slu.asr.graph.source import Beams, GraphSource, temporary_source
from incremental_slu.asr.graph.splicing import ClassGraph, splice
from incremental_slu.asr.kaldi.fst import ARC, FstArrays, FstHeader
from incremental_slu.asr.kaldi.model import AcousticModel
from incremental_slu.asr.lm.grammar import NONTERMINAL
from incremental_slu.asr.lm.language import Language, words_of
from incremental_slu.asr.lm.vocabulary import plain_word, spellings
from incremental_slu.errors import UnsupportedError


@dataclass(frozen=True)
class SearchGraph:
    """The fast engine's decoding graph, with its word symbols, acoustic model and beams."""

    fst: kaldifst.StdFst
    words: dict[int, str]  # "" for a noise
    model: AcousticModel
    beams: Beams
    # If it has nonterminals: the graph and words as compiled, and what has been spliced in.
    compiled: tuple[FstArrays, dict[int, str]] | None = None
    classes: dict[str, ClassGraph] = field(default_factory=dict)

    @cached_property
    def phone_begun(self) -> list[int]:
        """The phone that each transition-id begins, or 0 if it begins none."""
        return list(self.model.transitions.phone_begun.tolist())

    @cached_property
    def silence_pdfs(self) -> list[int]:
        """The pdf-ids that only silence phones use."""
        pdfs: dict[bool, set[int]] = {True: set(), False: set()}
        for phone, _, *own in self.model.transitions.first_id:
            pdfs[phone in self.model.phones.silences].update(own)
        return sorted(pdfs[True] - pdfs[False])

    @classmethod
    def load(cls, source: GraphSource) -> SearchGraph:
        model, inputs = source.model, source.inputs()
        if not model.phones.word_endings:
            raise UnsupportedError(
                f"{model.folder}: a model without word-position phones (in a phones.txt or"
                " word_boundary.int that matches final.mdl) is not supported"
            )

        def build(output: Path) -> None:
            fst, words = source.build(nonterminals=source.has_nonterminals)
            plain = {
                n: word if word.startswith(NONTERMINAL) else plain_word(word) or f"#{n}"
                for n, word in words.items()
            }
            _with_end_arcs(fst, len(model.transitions.pdf)).write(output, plain)

        def load(file: Path) -> SearchGraph:
            words = FstHeader.read(file).words
            compiled = (FstArrays.read(file), words) if source.has_nonterminals else None
            fst = kaldifst.StdFst.read(str(file))
            return cls(fst, _spoken(words), model, source.beams, compiled)

        graph = cached("search-graph", inputs, build, load, keep=source.keep)
        source.report_oov(graph.words)
        return graph

    def with_class(self, language: Language, token: str) -> SearchGraph:
        """Returns the graph of a language that differs from this one's in one class alone."""
        if not self.compiled:
            with temporary_source(self.model, language) as source:
                return self.load(source)
        phrases = language.classes[token]
        spelled = spellings(self.model, language, words_of(phrases))
        classes = self.classes | {token: ClassGraph.build(self.model, phrases, spelled)}
        fst, words = self.compiled
        for name, inner in classes.items():
            fst, words = splice(fst, words, name, inner, self.model)
        return replace(self, fst=fst.searchable(), words=_spoken(words), classes=classes)


def _spoken(words: dict[int, str]) -> dict[int, str]:
    return {number: "" if word[0] == "#" else word for number, word in words.items()}


def _with_end_arcs(fst: FstArrays, end_label: int) -> FstArrays:
    states = np.append(fst.states, np.zeros(1, fst.states.dtype))
    is_final = np.append(np.isfinite(fst.states["final"]), False)
    final = states[is_final]
    ends = np.zeros(len(final), ARC)
    ends["ilabel"], ends["cost"], ends["target"] = end_label, final["final"], len(fst.states)
    arcs = np.insert(fst.arcs, (final["first"] + final["arcs"]).astype(np.intp), ends)
    states["final"][:-1], states["final"][-1] = np.inf, 0
    states["arcs"] += is_final
    states["first"] = states["arcs"].cumsum() - states["arcs"]
    return FstArrays(fst.start, states, arcs)
