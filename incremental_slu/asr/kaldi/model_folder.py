"""Locates the chain model in a folder, and the nearby files that may belong to it."""

import filecmp
import os
import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from incremental_slu.asr.kaldi.io import open_kaldi
from incremental_slu.asr.kaldi.transitions import TransitionModel
from incremental_slu.errors import InputError

_MOST_FOLDERS = 20_000
_BULKY = re.compile(r"\..*|__MACOSX|decode(_.*)?|egs|log|split\d+\w*")  # and of no use
_SOUGHT = ("final.", "HCL", "mfcc", "fbank", "phones.", "word_boundary", "align_lexicon", "lexicon")
_HEAD = 4_000_000  # bytes of final.mdl, which hold the transitions and the network's nodes


@dataclass(frozen=True)
class ModelFolder:
    """A folder's final.mdl, and an index of the model files around it."""

    copies: list[Path]  # of final.mdl; one that is prepared for online decoding comes first
    index: dict[str, list[Path]]  # the files of each name, in the folder and in its recipe

    @classmethod
    def search(cls, folder: Path) -> ModelFolder:
        if not folder.is_dir():
            raise InputError(f"{folder}: not a folder; `models import` unpacks an archive")
        given = Path(os.path.abspath(folder))  # noqa: PTH100, since `exp` is often a link
        places = [given]
        exp = next((path for path in [given, *given.parents[:3]] if path.name == "exp"), None)
        if exp and (data := exp.with_name("data")).is_dir():
            places += exp, exp.with_name("conf"), *data.glob("lang*"), *data.glob("local/dict*")
        index = _index(places)
        return cls(
            _copies([p for p in index["final.mdl"] if p.is_relative_to(given)], given), index
        )

    @property
    def model(self) -> Path:
        return self.copies[0]

    @property
    def homes(self) -> list[Path]:
        return list(map(_home, self.copies))

    def input_dim(self, name: str) -> int:
        """Returns the dimension of the network's input node `name`, or 0 if there is none."""
        found = re.search(rb"input-node name=%b dim=(\d+)" % name.encode(), _head(self.model))
        return int(found[1]) if found else 0

    def beside(self, *names: str) -> Path | None:
        return first_file(place / n for place in (self.model.parent, *self.homes) for n in names)

    def nearest(self, *names: str) -> list[Path]:
        """The files so named that share most of the model's path, and are no other model's."""
        found = [path for name in names for path in self.index[name]]
        others = [
            home
            for other in self.index["final.mdl"]
            if not self.model.is_relative_to(home := _home(other))
            and any(path.is_relative_to(home) for path in found)
            and not same_file(other, self.model)
        ]
        shared = {
            path: len(Path(os.path.commonpath([path, self.model])).parts)
            for path in found
            if not any(map(path.is_relative_to, others))
        }
        closest = (path for path in shared if shared[path] == max(shared.values()))
        return sorted(closest, key=lambda path: len(path.parts))


def first_file(paths: Iterable[Path]) -> Path | None:
    return next((path for path in paths if path.is_file()), None)


def same_file(one: Path | None, other: Path | None) -> bool:
    return bool(one and other and (one == other or filecmp.cmp(one, other, shallow=False)))


def _index(places: list[Path]) -> dict[str, list[Path]]:
    index = defaultdict(list)
    seen: set[str] = set()
    for place in places:
        for parent, folders, names in os.walk(place, followlinks=True):
            if (real := os.path.realpath(parent)) in seen:
                folders.clear()
                continue
            if len(seen) > _MOST_FOLDERS:
                raise InputError(f"{place}: over {_MOST_FOLDERS:,} folders; name the model's own")
            seen.add(real)
            folders[:] = sorted(name for name in folders if not _BULKY.fullmatch(name))
            for path in (Path(parent, name) for name in names if name.startswith(_SOUGHT)):
                if path.is_file():
                    index[path.name].append(path)
    return index


def _copies(candidates: list[Path], folder: Path) -> list[Path]:
    alike = all(same_file(path, candidates[0]) for path in candidates)
    if not (chain := [path for path in candidates if alike or _is_chain(path)]):
        raise InputError(f"{folder}: not a Kaldi chain model folder; it has no such final.mdl")
    if others := [path for path in chain if not same_file(path, chain[0])]:
        one, other = (path.parent.relative_to(folder) for path in (chain[0], others[0]))
        raise InputError(f"{folder}: it holds several models, as {one} and {other}; name one")
    return sorted(chain, key=lambda path: not (path.parent / "conf").is_dir())


def _is_chain(model: Path) -> bool:
    if b"<Nnet3>" not in _head(model):
        return False
    with open_kaldi(model) as reader:
        return TransitionModel.read(reader).is_chain


def _home(model: Path) -> Path:
    return model.parents[1] if model.parent.name == "am" else model.parent


def _head(model: Path) -> bytes:
    with model.open("rb") as file:
        return file.read(_HEAD)
