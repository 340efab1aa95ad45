"""The fast engine: samples to features to network outputs to the search."""

from dataclasses import dataclass
from pathlib import Path

import kaldifst

from incremental_slu.asr import language
from incremental_slu.asr.cache import cached
from incremental_slu.asr.features import FeatureStream, Floats
from incremental_slu.asr.graph import build_graph
from incremental_slu.asr.model import AcousticModel
from incremental_slu.asr.network import Network, NetworkStream
from incremental_slu.asr.partial import Seconds
from incremental_slu.asr.search import Search, SearchGraph, move_final_costs


@dataclass(frozen=True)
class Recognizer:
    """The constant part, which any number of streams share."""

    network: Network
    graph: SearchGraph

    @classmethod
    def load(cls, model_folder: Path, language_folder: Path) -> "Recognizer":
        model = AcousticModel.read(model_folder)

        def build(output: Path) -> None:
            graph = build_graph(model, language.Language.read(language_folder))
            move_final_costs(graph.fst, model)
            symbols = kaldifst.SymbolTable()
            for word in graph.words:
                symbols.add_symbol(word)
            graph.fst.output_symbols = symbols
            kaldifst.StdConstFst(graph.fst).write(str(output))

        def load(file: Path) -> SearchGraph:
            fst = kaldifst.StdFst.read(str(file))
            symbols = fst.output_symbols
            return SearchGraph(fst, [symbols.find(n) for n in range(symbols.num_symbols())], model)

        inputs = [*model.files, *(language_folder / name for name in language.FILES)]
        return cls(model.network(), cached("graph", inputs, build, load))

    @property
    def sample_rate(self) -> int:
        return self.graph.model.features.sample_frequency


class RecognizerStream:
    """One stream's state. Ask `search` for its best path; restarting it resets nothing else."""

    def __init__(self, recognizer: Recognizer, origin: Seconds = 0.0) -> None:
        self._features = FeatureStream(recognizer.graph.model.features)
        self._network = NetworkStream(recognizer.network)
        self.search = Search(recognizer.graph, origin)

    def accept(self, samples: Floats) -> None:
        """Take mono samples in [-1, 1] at the recognizer's rate."""
        for log_likelihoods in self._network.accept(self._features.accept(samples)):
            self.search.advance(log_likelihoods)

    def finish(self) -> None:
        for log_likelihoods in self._network.finish():
            self.search.advance(log_likelihoods)
