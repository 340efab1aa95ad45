"""A Kaldi chain model, whose parts are read lazily, since the engines need different ones."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from incremental_slu.asr.audio.cmvn import Cmvn
from incremental_slu.asr.audio.features import FeatureOptions
from incremental_slu.asr.audio.ivectors import IvectorExtractor
from incremental_slu.asr.kaldi.config import read_config, write_config
from incremental_slu.asr.kaldi.front_end import (
    read_cmvn,
    read_feature_options,
    read_ivector_extractor,
)
from incremental_slu.asr.kaldi.io import open_kaldi
from incremental_slu.asr.kaldi.model_files import find_model_files
from incremental_slu.asr.kaldi.phones import PhoneSet
from incremental_slu.asr.kaldi.transitions import TransitionModel
from incremental_slu.asr.kaldi.tree import Tree
from incremental_slu.errors import InputError, UnsupportedError


@dataclass(frozen=True)
class AcousticModel:
    """A Kaldi chain model's files, with its front end, phones and transition model."""

    folder: Path
    files: dict[str, Path]  # see `find_model_files`

    @classmethod
    def read(cls, folder: Path) -> AcousticModel:
        return cls(folder, find_model_files(folder))

    @property
    def is_lookahead(self) -> bool:
        """Whether it has a lookahead graph: separate HCL and G, composed on the fly."""
        return {"graph/HCLr.fst", "graph/Gr.fst"} <= self.files.keys()

    @cached_property
    def sample_rate(self) -> int:
        return self._features(strict=False).sample_frequency

    @cached_property
    def features(self) -> FeatureOptions:
        if "conf/pitch.conf" in self.files:
            raise UnsupportedError(f"{self.folder}: pitch features are not supported")
        return self._features(strict=True)

    @cached_property
    def cmvn(self) -> Cmvn | None:
        """The normalisation of the network's input, for the few models that have one."""
        statistics = self.files.get("am/global_cmvn.stats")
        config = self.files.get("ivector/online_cmvn.conf")
        return read_cmvn(statistics, config, self.features.dim) if statistics else None

    @cached_property
    def extractor(self) -> IvectorExtractor | None:
        has_one = "ivector/final.ie" in self.files
        return read_ivector_extractor(self.files, self.features.dim) if has_one else None

    @cached_property
    def phones(self) -> PhoneSet:
        """The phone set, from phones.txt or word_boundary.int; empty if neither fits final.mdl.

        libvosk never reads phones.txt, and some of its models carry a stale one.
        """
        readers = {
            "graph/phones.txt": PhoneSet.read,
            "graph/phones/word_boundary.int": PhoneSet.from_word_boundaries,
        }
        for phones in (
            read(self.files[name]) for name, read in readers.items() if name in self.files
        ):
            if set(phones.ids.values()) == self.transitions.topology.keys():
                return phones
        return PhoneSet({})

    @cached_property
    def transitions(self) -> TransitionModel:
        with open_kaldi(self.files["am/final.mdl"]) as reader:
            transitions = TransitionModel.read(reader)
            if not transitions.is_chain or reader.peek(7) != b"<Nnet3>":
                raise InputError("not an nnet3 chain model")
            return transitions

    @cached_property
    def tree(self) -> Tree:
        return Tree.read(self.files["am/tree"])

    @property
    def is_left_biphone(self) -> bool:
        """Whether it has a tree, in which a phone depends on the one before it alone."""
        tree = self.tree if "am/tree" in self.files else None
        return bool(tree and (tree.context_width, tree.central_position) == (2, 1))

    def link_into(self, folder: Path) -> None:
        """Lay out all but the graph for Kaldi's own code, which wants one option a line."""
        for name in ("am", "conf", "ivector", "graph/phones"):
            (folder / name).mkdir(parents=True)
        (folder / "ivector/online_cmvn.conf").touch()
        for name, path in self.files.items():
            if name.endswith(".conf"):
                write_config(folder / name, read_config(path))
            elif not name.startswith("graph/"):
                (folder / name).symlink_to(path)

    def _features(self, *, strict: bool) -> FeatureOptions:
        mfcc = "conf/mfcc.conf" in self.files
        path = self.files["conf/mfcc.conf" if mfcc else "conf/fbank.conf"]
        return read_feature_options(path, mfcc=mfcc, strict=strict)
