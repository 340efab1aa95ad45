"""Finds the parts of a model in whichever layout it came: Kaldi's `exp/`, an online folder, Vosk's.

Each part is known by its name in the layout of imported models, which is Vosk's with additions.
"""

import filecmp
import os
import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from incremental_slu.asr.kaldi_config import read_config
from incremental_slu.asr.kaldi_io import open_kaldi
from incremental_slu.asr.transitions import TransitionModel
from incremental_slu.errors import InputError

DATA = Path(__file__).parents[1] / "data"
_MOST_FOLDERS = 20_000
_BULKY = re.compile(r"\..*|__MACOSX|decode(_.*)?|egs|log|split\d+\w*")  # and of no use
_SOUGHT = ("final.", "HCL", "mfcc", "fbank", "phones.", "word_boundary", "align_lexicon", "lexicon")
_FEATURE_FILES = ("mfcc_hires.conf", "mfcc.conf", "fbank_hires.conf", "fbank.conf")  # best first
_HEAD = 4_000_000  # bytes of final.mdl, which hold the transitions and the network's nodes
# Kaldi's published models are unpacked over their recipes, so they need not carry a `conf/`.
_RECIPE_FEATURES = {
    "chain/tdnn_7b": "aspire.conf",
    "chain_cleaned/tdnn_1d_sp": "librispeech.conf",
}
_GRAPH_FILES = ("HCLG.fst", "HCLr.fst", "Gr.fst", "disambig_tid.int", "words.txt")
_EXTRACTOR_FILES = ("final.ie", "final.dubm", "final.mat", "global_cmvn.stats", "splice.conf")

_Index = dict[str, list[Path]]  # the files of each name


def find_model_files(folder: Path) -> dict[str, Path]:
    """The parts of the one chain model in `folder`."""
    if not folder.is_dir():
        raise InputError(f"{folder}: not a folder; `models import` unpacks an archive")
    index = _index_with_recipe(folder.resolve())
    copies = _copies_of_model(index["final.mdl"], folder)
    model = copies[0]
    homes = [copy.parents[1] if copy.parent.name == "am" else copy.parent for copy in copies]

    def beside_model(*names: str) -> Path | None:
        return _first(place / name for place in (model.parent, *homes) for name in names)

    def nearest(*names: str) -> Path | None:
        found = [path for name in names for path in index[name]]
        return max(found, key=lambda path: _closeness(path, model), default=None)

    tree = beside_model("tree")
    online = read_config(beside_model("conf/online.conf"))
    kind = online.get("feature-type")
    features = nearest(*(name for name in _FEATURE_FILES if name.startswith(kind or "")))
    features = features or _recipe_features(copies, folder)
    files = {
        "am/final.mdl": model,
        "am/tree": tree,
        "am/global_cmvn.stats": beside_model("global_cmvn.stats"),
        f"conf/{'fbank' if features.name.startswith('fbank') else 'mfcc'}.conf": features,
        "conf/model.conf": beside_model("conf/model.conf", "conf/online.conf"),
        "conf/pitch.conf": beside_model("conf/pitch.conf", "conf/online_pitch.conf", "pitch.conf"),
        "graph/phones.txt": nearest("phones.txt"),
        "graph/phones/word_boundary.int": nearest("word_boundary.int"),
        "graph/phones/align_lexicon.txt": nearest("align_lexicon.txt"),
        "graph/lexicon.txt": nearest("lexicon.txt"),
        **_graph_files(index, homes, tree),
        **(_extractor_files(index, model) if b"input-node name=ivector" in _head(model) else {}),
    }
    normalised = read_config(beside_model("cmvn_opts")).get("norm-means") == "true"
    if normalised and not files["am/global_cmvn.stats"]:
        raise InputError(f"{model}: it needs each speaker's mean (cmvn_opts), so it cannot stream")
    return {name: path for name, path in files.items() if path}


def _index(folder: Path) -> _Index:
    index: _Index = defaultdict(list)
    for count, (parent, folders, names) in enumerate(os.walk(folder)):
        if count > _MOST_FOLDERS:
            raise InputError(f"{folder}: over {_MOST_FOLDERS:,} folders; name the model's own")
        folders[:] = sorted(name for name in folders if not _BULKY.fullmatch(name))
        for path in (Path(parent, name) for name in names if name.startswith(_SOUGHT)):
            if path.is_file():
                index[path.name].append(path)
    return index


def _index_with_recipe(folder: Path) -> _Index:
    """A model in an `exp/` with no `conf/` of its own leans on the rest of its recipe."""
    index = _index(folder)
    exp = next((path for path in [folder, *folder.parents[:3]] if path.name == "exp"), None)
    if exp and not any(index[name] for name in _FEATURE_FILES):
        data = exp.with_name("data")
        for part in exp, exp.with_name("conf"), *data.glob("lang*"), *data.glob("local/dict*"):
            for name, paths in _index(part).items():
                index[name] += paths if name != "final.mdl" else []
    return index


def _copies_of_model(candidates: list[Path], folder: Path) -> list[Path]:
    """The one that has been prepared for online decoding comes first."""
    chain = [path for path in candidates if len(candidates) == 1 or _is_chain(path)]
    if not chain:
        raise InputError(f"{folder}: not a Kaldi chain model folder; it has no such final.mdl")
    if others := [path for path in chain if not filecmp.cmp(path, chain[0], shallow=False)]:
        names = (path.parent.relative_to(folder.resolve()) for path in (chain[0], others[0]))
        raise InputError(
            "{}: it holds several models, as {} and {}; name one".format(folder, *names)
        )
    return sorted(chain, key=lambda path: not (path.parent / "conf").is_dir())


def _is_chain(model: Path) -> bool:
    if b"<Nnet3>" not in _head(model):
        return False
    with open_kaldi(model) as reader:
        return TransitionModel.read(reader).is_chain


def _recipe_features(copies: list[Path], folder: Path) -> Path:
    for model in copies:
        if name := _RECIPE_FEATURES.get("/".join(model.parts[-3:-1])):
            return DATA / "features" / name
    raise InputError(f"{folder}: no conf/mfcc.conf or conf/fbank.conf says what features it takes")


def _graph_files(index: _Index, homes: list[Path], tree: Path | None) -> dict[str, Path | None]:
    """A graph is the model's if it lies in its folder, or in one that has the same tree."""
    for graph in [*index["HCLG.fst"], *index["HCLr.fst"]]:
        its_tree = _first([graph.parents[1] / "tree"])
        same_tree = tree and its_tree and filecmp.cmp(tree, its_tree, shallow=False)
        if same_tree or any(map(graph.is_relative_to, homes)):
            return {f"graph/{name}": _first([graph.parent / name]) for name in _GRAPH_FILES}
    return {}


def _extractor_files(index: _Index, model: Path) -> dict[str, Path | None]:
    extractors = index["final.ie"]
    if mark := _first([model.with_name("final.ie.id")]):
        marks = [p for p in index[mark.name] if p.read_bytes() == mark.read_bytes()]
        extractors = [p for p in extractors if p.with_name(mark.name) in marks] or extractors
    if not extractors:
        raise InputError(f"{model}: it takes i-vectors, but no extractor (final.ie) is with it")
    best = max(extractors, key=lambda path: _closeness(path, model))
    for other in extractors:
        as_close = _closeness(other, model)[0] == _closeness(best, model)[0]
        if as_close and not filecmp.cmp(other, best, shallow=False):
            raise InputError(
                f"{model}: its i-vector extractor may be {best.parent} or {other.parent};"
                " copy the right one into its folder"
            )

    def find(*names: str) -> Path | None:
        return _first(f / name for f in (best.parent, best.parents[1] / "conf") for name in names)

    files = {name: find(name) for name in (*_EXTRACTOR_FILES, "online_cmvn.conf")}
    files["splice.conf"] = find("splice.conf", "splice_opts")
    files["online_cmvn_iextractor"] = find("online_cmvn_iextractor")
    if missing := [name for name in _EXTRACTOR_FILES if not files[name]]:
        raise InputError(f"{best.parent}: the i-vector extractor has no {missing[0]}")
    return {f"ivector/{name}": path for name, path in files.items()}


def _closeness(path: Path, model: Path) -> tuple[int, int]:
    return len(Path(os.path.commonpath([path, model])).parts), -len(path.parts)


def _first(paths: Iterable[Path]) -> Path | None:
    return next((path for path in paths if path.is_file()), None)


def _head(model: Path) -> bytes:
    with model.open("rb") as file:
        return file.read(_HEAD)
