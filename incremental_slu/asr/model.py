"""A Kaldi chain model folder: `final.mdl`, `tree`, `phones.txt` and `conf/fbank.conf`."""

from dataclasses import dataclass
from pathlib import Path

from incremental_slu.asr.cache import cached
from incremental_slu.asr.features import FeatureOptions
from incremental_slu.asr.kaldi_io import open_kaldi
from incremental_slu.asr.network import Network
from incremental_slu.asr.nnet3 import Nnet3
from incremental_slu.asr.phones import PhoneSet
from incremental_slu.asr.transitions import TransitionModel
from incremental_slu.errors import InputError

_FILES = ("final.mdl", "tree", "phones.txt", "conf/fbank.conf")


@dataclass(frozen=True)
class AcousticModel:
    folder: Path
    features: FeatureOptions
    phones: PhoneSet
    transitions: TransitionModel

    @classmethod
    def read(cls, folder: Path) -> "AcousticModel":
        if missing := [name for name in _FILES if not (folder / name).is_file()]:
            raise InputError(f"{folder}: not a Kaldi chain model folder; it has no {missing[0]}")
        with open_kaldi(folder / "final.mdl") as reader:
            transitions = TransitionModel.read(reader)
        features = FeatureOptions.read(folder / "conf" / "fbank.conf")
        return cls(folder, features, PhoneSet.read(folder / "phones.txt"), transitions)

    @property
    def files(self) -> list[Path]:
        return [self.folder / name for name in _FILES]

    def network(self, *, int8: bool = True) -> Network:
        """The network, compiled on first use."""
        path = self.folder / "final.mdl"

        def build(output: Path) -> None:
            # Importing onnx takes longer than all the rest of a warm start.
            from incremental_slu.asr.network_compiler import compile_network

            with open_kaldi(path) as reader:
                TransitionModel.read(reader)
                output.write_bytes(compile_network(Nnet3.read(reader), int8=int8))

        kind = "network-int8" if int8 else "network-fp32"
        network = cached(kind, [path], build, lambda file: Network(file.read_bytes()))
        if network.feature_dim != self.features.num_mel_bins:
            raise InputError(
                f"{self.folder}: the network takes {network.feature_dim} features a frame,"
                f" but conf/fbank.conf makes {self.features.num_mel_bins}"
            )
        return network
