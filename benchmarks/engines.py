"""The two engines side by side on one core: the same model, graph, beams and audio.

python benchmarks/engines.py AUDIO|KALDI_DATA_DIR... [--asr NAME|DIR] [--domain NAME|DIR]
"""

import os
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

import click
from word_errors import score, write_trigram

from incremental_slu.asr.engines.fast import FastRecognizer
from incremental_slu.asr.engines.recognizer import Recognizer
from incremental_slu.asr.engines.vosk.engine import VoskRecognizer
from incremental_slu.asr.graph.source import GraphSource
from incremental_slu.asr.kaldi.model import AcousticModel
from incremental_slu.asr.store.library import EMBEDDED, find_model
from incremental_slu.asr.units import STEP, SUBSAMPLING, Floats
from incremental_slu.errors import InputError, UnsupportedError
from incremental_slu.pipelines.domain import find_domain
from incremental_slu.pipelines.files.data_dir import Utterance, read_data_dir
from incremental_slu.slu.text.normaliser import spoken_words

_VOSK_DEFAULT_CHUNK = 24
_PATH = click.Path(exists=True, path_type=Path)


@click.command()
@click.argument("audio", nargs=-1, required=True, type=_PATH)
@click.option("--asr", default=EMBEDDED)
@click.option("--domain", default="atis")
@click.option("--open-vocabulary", is_flag=True, help="Search the model's own graph.")
@click.option("--trigram-of", type=_PATH, help="Search a trigram of this data directory's text.")
def main(
    audio: tuple[Path, ...], asr: str, domain: str, open_vocabulary: bool, trigram_of: Path | None
) -> None:
    if hasattr(os, "sched_setaffinity"):  # the child that holds libvosk inherits it
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    utterances = [
        utterance
        for path in audio
        for utterance in (read_data_dir(path) if path.is_dir() else [Utterance(path, name="")])
    ]
    with tempfile.TemporaryDirectory() as scratch:
        language = Path(scratch) if trigram_of else find_domain(domain)
        if trigram_of:
            write_trigram(trigram_of, language)
        model = AcousticModel.read(find_model(asr))
        _compare(GraphSource(model, None if open_vocabulary else language), utterances)


def _compare(source: GraphSource, utterances: Sequence[Utterance]) -> None:
    engines: dict[str, Recognizer] = {}
    try:
        engines["fast, 30 ms"] = FastRecognizer.load(source)
        print(f"{len(source.build()[0].states):,} states in the graph")
    except UnsupportedError as error:
        print(f"{error} by the fast engine")
    engines["libvosk, 30 ms"] = VoskRecognizer(source, chunk=SUBSAMPLING)
    engines["libvosk, 240 ms"] = VoskRecognizer(source, chunk=_VOSK_DEFAULT_CHUNK)
    costs, seconds = dict.fromkeys(engines, 0.0), 0.0
    heard: dict[str, list[str]] = {name: [] for name in engines}
    for utterance in utterances:  # turn by turn, so that a busy spell slows all alike
        samples = utterance.samples(source.model.sample_rate)
        seconds += len(samples) / source.model.sample_rate
        for name, engine in engines.items():
            # For libvosk only its own process counts, and not our work around it.
            clock = engine.cpu_time if isinstance(engine, VoskRecognizer) else time.process_time
            begun = clock()
            heard[name].append(_transcribe(engine, samples))
            costs[name] += clock() - begun

    print(f"{len(utterances)} recordings, {seconds:.0f} s; {source.beams}")
    references = [" ".join(spoken_words(utterance.text)) for utterance in utterances]
    ours = next(iter(engines))
    for name, texts in heard.items():
        same = sum(map(str.__eq__, texts, heard[ours], strict=False))
        line = f"{name}: {costs[name] / seconds:.4f} CPU s a second; the first takes"
        line += f" {costs[ours] / costs[name]:.2f} of it; {same} recordings with the first's words"
        if all(references):
            line += f"; {score(references, texts)}"
        print(line)


def _transcribe(engine: Recognizer, samples: Floats) -> str:
    """A partial is asked for every 30 ms, as a session would."""
    stream, size = engine.stream(), round(STEP * engine.model.sample_rate)
    whole = len(samples) - len(samples) % size
    for start in range(0, whole, size):
        stream.accept(samples[start : start + size])
    return " ".join(word.text for word in stream.finish(samples[whole:]).words)


if __name__ == "__main__":
    try:
        main()
    except InputError as error:
        raise SystemExit(f"Error: {error}") from None
