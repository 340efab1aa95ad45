"""Lays out a model, a graph and our settings as libvosk wants them: it takes only a folder."""

from functools import partial
from pathlib import Path

import numpy as np

from incremental_slu.asr.cache import cached
from incremental_slu.asr.graph.source import GraphSource
from incremental_slu.asr.kaldi.config import read_config, write_config
from incremental_slu.asr.kaldi.fst import FstArrays, FstHeader, read_graph
from incremental_slu.asr.kaldi.model import AcousticModel
from incremental_slu.asr.lm.grammar import Grammar, GraphCosts
from incremental_slu.asr.lm.language import FILES, Language
from incremental_slu.asr.lm.vocabulary import own_words, plain_word
from incremental_slu.asr.units import SUBSAMPLING
from incremental_slu.errors import InputError

# libvosk tells nothing of silence but whether an endpoint rule holds. With this one in place of
# Kaldi's five, it holds exactly when the best path ends in silence.
_ANY_SILENCE = {
    "endpoint.rule1.min-trailing-silence": 0.01,
    "endpoint.rule5.min-utterance-length": 1e9,
}
_LATTICE_BEAM = 6.0  # as in ASpIRE's recipe


def write_folder(source: GraphSource, folder: Path, *, endpointed: bool, chunk: int) -> None:
    """`chunk` is the number of frames that the network takes at a time."""
    model = source.model
    model.link_into(folder)
    if "ivector/online_cmvn_iextractor" in model.files:
        raise InputError(f"{model.folder}: libvosk cannot normalise an i-vector extractor's input")
    if model.phones.word_endings:
        model.phones.write_word_boundaries(folder / "graph/phones/word_boundary.int")
    _write_graph(source, folder)
    settings = {
        "beam": source.beams.beam,
        "max-active": source.beams.max_active,
        "min-active": source.beams.min_active,
        "lattice-beam": _LATTICE_BEAM,
        "acoustic-scale": 1.0,
        "frame-subsampling-factor": SUBSAMPLING,
        "frames-per-chunk": chunk,
        "endpoint.silence-phones": _silence_phones(model),
    }
    write_config(folder / "conf/model.conf", settings | ({} if endpointed else _ANY_SILENCE))


def _silence_phones(model: AcousticModel) -> str:
    if model.phones.word_endings:
        return ":".join(map(str, sorted(model.phones.silences)))
    return read_config(model.files.get("conf/model.conf")).get("endpoint.silence-phones") or "1"


def _write_graph(source: GraphSource, folder: Path) -> None:
    model, language = source.model, source.language_folder
    if source.is_lookahead:
        name, kept = "graph/Gr.fst", ["graph/HCLr.fst", "graph/disambig_tid.int"]
    else:
        name, kept = "graph/HCLG.fst", []
        source.inputs()  # which says why, if there can be no such graph
    if not language:
        kept += [name, "graph/words.txt"]
    for own in model.files.keys() & kept:
        (folder / own).symlink_to(model.files[own])
    if language:
        fst, words = _cached_grammar(source, language) if source.is_lookahead else source.build()
        source.report_oov(words)
        fst.write(folder / name, words)


def _cached_grammar(source: GraphSource, language: Path) -> tuple[FstArrays, dict[int, str]]:
    model = source.model
    own = [model.files[name] for name in ("graph/Gr.fst", "graph/words.txt") if name in model.files]
    inputs = [*own, *(language / name for name in FILES)]
    return cached(
        "Gr", inputs, partial(_write_grammar, model, language), read_graph, keep=source.keep
    )


def _write_grammar(model: AcousticModel, language_folder: Path, output: Path) -> None:
    """The domain's G, taking words by the numbers that the model's HCLr.fst gives them."""
    path = model.files["graph/Gr.fst"]
    words = own_words(model, path)
    numbers = dict(zip(words, words, strict=True))  # an `ngram` G is an acceptor
    if FstHeader.read(path).kind != "ngram":
        arcs = FstArrays.read(path).arcs
        outputs, firsts = np.unique(arcs["olabel"], return_index=True)
        numbers = dict(zip(outputs.tolist(), arcs["ilabel"][firsts].tolist(), strict=True))
    # Of "us" and "u._s.", the plain one wins.
    by_length = sorted(numbers.keys() & words.keys(), key=lambda n: -len(words[n]))
    labels = {plain_word(words[n]): numbers[n] for n in by_length}
    language = Language.read(language_folder)
    wanted = (*language.words, *language.free_words)
    grammar = Grammar(language, [word for word in wanted if word in labels], GraphCosts())
    known = {n: word for n, word in enumerate(grammar.words) if not n or word in labels}
    FstArrays.of(grammar.relabelled(labels)).write(output, known)
