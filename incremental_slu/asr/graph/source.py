"""Selects the decoding graph, a domain's or the model's own, and its beams, for both engines."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from incremental_slu.asr.cache import cached
from incremental_slu.asr.graph.hclg import build_graph, remove_epsilons
from incremental_slu.asr.kaldi.config import read_options
from incremental_slu.asr.kaldi.fst import FstArrays, read_graph
from incremental_slu.asr.kaldi.model import AcousticModel
from incremental_slu.asr.lm import language
from incremental_slu.asr.lm.vocabulary import own_words, report_oov
from incremental_slu.errors import InputError, UnsupportedError

_COMPILED_FROM = (
    "am/final.mdl",
    "am/tree",
    "graph/phones.txt",
    "graph/phones/align_lexicon.txt",
    "graph/lexicon.txt",
)


@dataclass(frozen=True)
class Beams:
    """Pruning options. The defaults, ASpIRE's, apply to a model's own graph if it sets none."""

    beam: float = 15.0
    max_active: int = 7000
    min_active: int = 200


DOMAIN_BEAMS = Beams(beam=13.0, max_active=400, min_active=20)
FREE_TEXT_BEAMS = replace(DOMAIN_BEAMS, max_active=1000)  # elsewhere the beam leaves far fewer


@dataclass(frozen=True)
class GraphSource:
    """The acoustic model and language model that a decoding graph is made from."""

    model: AcousticModel
    language_folder: Path | None  # with none, the model's own graph: an open vocabulary
    keep: bool = True  # in the cache, which is no place for one person's contacts

    @property
    def beams(self) -> Beams:
        if self.language_folder:
            return FREE_TEXT_BEAMS if language.has_free_text(self.language_folder) else DOMAIN_BEAMS
        config = self.model.files.get("conf/model.conf")
        beams = read_options(config, Beams, strict=False)
        if not (beams.beam > 0 and beams.min_active >= 0 and 1 < beams.max_active < 2**31):
            raise InputError(f"{config}: --beam, --min-active or --max-active is out of range")
        return replace(beams, min_active=min(beams.min_active, beams.max_active - 1))

    @property
    def is_lookahead(self) -> bool:
        """Whether only composing on the fly can give this graph."""
        static = {"am/tree", "graph/phones.txt"} if self.language_folder else {"graph/HCLG.fst"}
        has_lexicon = any(name.endswith("lexicon.txt") for name in self.model.files)
        can_spell = not self.language_folder or has_lexicon or self.model.phones.arpabet
        return self.model.is_lookahead and not (static <= self.model.files.keys() and can_spell)

    def inputs(self) -> list[Path]:
        """The files that the static graph is made from."""
        files, folder = self.model.files, self.model.folder
        if self.is_lookahead:
            raise UnsupportedError(f"{folder}: a lookahead graph (HCLr.fst) is not supported")
        if not self.language_folder:
            if "graph/HCLG.fst" not in files:
                raise InputError(f"{folder}: it has no HCLG.fst, which an open vocabulary needs")
            names = "am/final.mdl", "graph/HCLG.fst", "graph/words.txt"
            return [files[name] for name in names if name in files]
        for name in ("am/tree", "graph/phones.txt"):
            if name not in files:
                advice = "; --open-vocabulary uses its own" if "graph/HCLG.fst" in files else ""
                raise InputError(
                    f"{folder}: it has no {Path(name).name}, so no graph can be compiled{advice}"
                )
        own = [files[name] for name in _COMPILED_FROM if name in files]
        return [*own, *(self.language_folder / name for name in language.FILES)]

    @property
    def has_nonterminals(self) -> bool:
        """Whether a slot's phrases can be spliced into the fast engine's graph."""
        return bool(self.language_folder) and self.model.is_left_biphone

    def build(self, *, nonterminals: bool = False) -> tuple[FstArrays, dict[int, str]]:
        """The static graph and its words. One with nonterminals is for its caller to cache."""
        inputs = self.inputs()
        if folder := self.language_folder:

            def compile_graph(output: Path) -> None:
                read = language.Language.read(folder)
                graph = build_graph(self.model, read, nonterminals=nonterminals)
                fst = remove_epsilons(FstArrays.of(graph.fst), self.model)
                fst.write(output, dict(enumerate(graph.words)))

            kind, keep = ("spliceable", False) if nonterminals else ("HCLG", self.keep)
            return cached(kind, inputs, compile_graph, read_graph, keep=keep)
        path = self.model.files["graph/HCLG.fst"]
        fst, words = FstArrays.read(path), own_words(self.model, path)
        if fst.arcs["ilabel"].max() >= len(self.model.transitions.pdf):
            raise InputError(f"{path}: it was made for another model")
        if fst.arcs["olabel"].max() > max(words, default=-1):
            raise InputError(f"{path}: it has words that its words.txt lacks")
        return fst, words

    def report_oov(self, words: dict[int, str]) -> None:
        """Reports the domain's OOV words, unless (with ARPAbet) `train` has already named them."""
        if self.language_folder and (self.is_lookahead or not self.model.phones.arpabet):
            read = language.Language.read(self.language_folder)
            report_oov(self.model, read, set(words.values()))


@contextmanager
def temporary_source(model: AcousticModel, own: language.Language) -> Iterator[GraphSource]:
    """Yields the source of a language that is in no folder, and of which nothing is to be kept."""
    with tempfile.TemporaryDirectory() as folder:
        own.write(Path(folder))
        yield GraphSource(model, Path(folder), keep=False)
