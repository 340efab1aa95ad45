"""Finds the parts of a model in whichever layout it came: Kaldi's `exp/`, an online folder, Vosk's.

Each part is known by its name in the layout of imported models, which follows Vosk's. Where a wrong
choice would go unnoticed, none is made.
"""

from dataclasses import dataclass
from pathlib import Path

from incremental_slu.asr.kaldi.config import read_config, read_options
from incremental_slu.asr.kaldi.front_end import read_feature_options
from incremental_slu.asr.kaldi.model_folder import ModelFolder, first_file, same_file
from incremental_slu.asr.units import SUBSAMPLING
from incremental_slu.constants import DATA
from incremental_slu.errors import InputError

CALIBRATION = "conf/confidence.json"  # of word confidence; only our recipe writes one
_FEATURE_FILES = ("mfcc_hires.conf", "mfcc.conf", "fbank_hires.conf", "fbank.conf")  # best first
# Kaldi's published models are unpacked over their recipes, so they need not carry a `conf/`.
_RECIPE_FEATURES = {"chain/tdnn_7b": "aspire.conf", "chain_cleaned/tdnn_1d_sp": "librispeech.conf"}
_GRAPH_FILES = ("HCLG.fst", "HCLr.fst", "Gr.fst", "disambig_tid.int", "words.txt")
_EXTRACTOR_FILES = ("final.ie", "final.dubm", "final.mat", "global_cmvn.stats", "splice.conf")


@dataclass(frozen=True)
class _TrainingOptions:
    norm_means: bool = True
    frame_subsampling_factor: int = SUBSAMPLING


def find_model_files(path: Path) -> dict[str, Path]:
    """The parts of the one chain model in the folder `path`."""
    folder = ModelFolder.search(path)
    features, settings = (
        _features(folder, path),
        folder.beside("conf/model.conf", "conf/online.conf"),
    )
    _check_frame_rate(folder, settings)
    files = {
        "am/final.mdl": folder.model,
        "am/tree": folder.beside("tree"),
        "am/global_cmvn.stats": _input_statistics(folder, settings),
        f"conf/{_kind(features)}.conf": features,
        "conf/model.conf": settings,
        CALIBRATION: folder.beside(CALIBRATION),
        "conf/pitch.conf": folder.beside("conf/pitch.conf", "conf/online_pitch.conf", "pitch.conf"),
        **_graph_files(folder),
        **(_extractor_files(folder) if folder.input_dim("ivector") else {}),
    }
    for name in (
        "phones.txt",
        "phones/word_boundary.int",
        "phones/align_lexicon.txt",
        "lexicon.txt",
    ):
        files[f"graph/{name}"] = first_file(folder.nearest(Path(name).name))
    return {name: path for name, path in files.items() if path}


def _kind(features: Path) -> str:
    return "fbank" if features.name.startswith("fbank") else "mfcc"


def _features(folder: ModelFolder, given: Path) -> Path:
    kind = read_config(folder.beside("conf/online.conf")).get("feature-type", "")
    if not (found := folder.nearest(*(name for name in _FEATURE_FILES if name.startswith(kind)))):
        for model in folder.copies:
            if name := _RECIPE_FEATURES.get("/".join(model.parts[-3:-1])):
                return DATA / "features" / name
        raise InputError(
            f"{given}: no conf/mfcc.conf or conf/fbank.conf says what features it takes"
        )
    dim = folder.input_dim("input")
    fitting = [
        path
        for path in found
        if read_feature_options(path, mfcc=_kind(path) == "mfcc", strict=False).dim == dim
    ]
    if others := [path for path in fitting if _kind(path) != _kind(fitting[0])]:
        raise InputError(
            f"{folder.model}: its features may be those of {fitting[0]} or {others[0]};"
            " copy the right one into a conf/ beside it"
        )
    return (fitting or found)[0]


def _check_frame_rate(folder: ModelFolder, settings: Path | None) -> None:
    factor = str(read_options(settings, _TrainingOptions, strict=False).frame_subsampling_factor)
    if file := folder.beside("frame_subsampling_factor"):
        factor = file.read_text("utf-8-sig", "replace").strip()
    if factor != str(SUBSAMPLING):
        raise InputError(f"{folder.model}: a frame subsampling factor of {factor} is not supported")


def _input_statistics(folder: ModelFolder, settings: Path | None) -> Path | None:
    """Returns the global CMVN statistics file for the network's input, if it uses one.

    An i-vector extractor has a file of the same name, which says nothing of the network.
    """
    home = folder.model.parent
    in_vosks_layout = home.name == "am" or first_file(home / name for name in _FEATURE_FILES)
    online = folder.beside("online_cmvn") or "cmvn-config" in read_config(settings)
    statistics = first_file([home / "global_cmvn.stats"])
    if statistics and (online or (in_vosks_layout and not (home / "final.ie").exists())):
        return statistics
    trained_with = folder.beside("cmvn_opts")
    if trained_with and read_options(trained_with, _TrainingOptions, strict=False).norm_means:
        raise InputError(
            f"{folder.model}: it needs each speaker's mean (cmvn_opts), so it cannot stream"
        )
    return None


def _graph_files(folder: ModelFolder) -> dict[str, Path | None]:
    """Finds the model's graph: one in its folder, or in a folder that has the same tree."""
    for graph in [*folder.index["HCLG.fst"], *folder.index["HCLr.fst"]]:
        its_tree = first_file([graph.parents[1] / "tree"])
        if any(map(graph.is_relative_to, folder.homes)) or same_file(
            its_tree, folder.beside("tree")
        ):
            return {f"graph/{name}": first_file([graph.parent / name]) for name in _GRAPH_FILES}
    return {}


def _extractor_files(folder: ModelFolder) -> dict[str, Path | None]:
    extractors = folder.nearest("final.ie")
    if mark := folder.beside("final.ie.id"):  # Kaldi's checksum of the one that was trained with
        ids = {path: first_file([path.with_name(mark.name)]) for path in folder.index["final.ie"]}
        extractors = [path for path in ids if same_file(ids[path], mark)] or [
            path for path in extractors if not ids[path]
        ]
    if not extractors:
        raise InputError(
            f"{folder.model}: it takes i-vectors, but no extractor of its own is with it"
        )
    home = extractors[0].parent
    if others := [path for path in extractors if not same_file(path, extractors[0])]:
        raise InputError(
            f"{folder.model}: its i-vector extractor may be {home} or {others[0].parent};"
            " copy the right one into an ivector_extractor/ beside it"
        )

    def find(*names: str) -> Path | None:
        return first_file(
            place / name for place in (home, home.with_name("conf")) for name in names
        )

    files = {n: find(n) for n in (*_EXTRACTOR_FILES, "online_cmvn.conf", "online_cmvn_iextractor")}
    files["splice.conf"] = find("splice.conf", "splice_opts")
    if missing := [name for name in _EXTRACTOR_FILES if not files[name]]:
        name = missing[0].replace("splice.conf", "splice.conf or splice_opts")
        raise InputError(f"{home}: the i-vector extractor has no {name}")
    return {f"ivector/{name}": path for name, path in files.items()}
