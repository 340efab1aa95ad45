"""The two engines side by side on one core: the same model, graph, beams and audio.

python benchmarks/engines.py AUDIO|KALDI_DATA_DIR... [--asr NAME|DIR] [--domain NAME|DIR]
"""

import os
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import click
from word_errors import score, write_trigram

import incremental_slu
from incremental_slu.asr.engines.fast import FastRecognizer
from incremental_slu.asr.engines.recognizer import Recognizer
from incremental_slu.asr.engines.vosk.engine import VoskRecognizer
from incremental_slu.asr.graph.source import GraphSource
from incremental_slu.asr.kaldi.model import AcousticModel
from incremental_slu.asr.store.library import EMBEDDED, find_model
from incremental_slu.asr.units import FRAME_SHIFT, STEP, SUBSAMPLING, Floats, Seconds
from incremental_slu.errors import InputError, UnsupportedError
from incremental_slu.pipelines.domain import find_domain
from incremental_slu.pipelines.events import standing_words
from incremental_slu.pipelines.files.data_dir import Utterance, read_data_dir
from incremental_slu.slu.text.normaliser import spoken_words

_VOSK_DEFAULT_CHUNK = 24
_WHOLE = 3600.0  # seconds of a block
_System = tuple[Callable[[Floats], str], Callable[[], Seconds]]  # its transcript, and its clock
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
        source = GraphSource(model, None if open_vocabulary else language)
        is_domain = not (open_vocabulary or trigram_of)
        pipeline = incremental_slu.load(domain, asr) if is_domain else None
        print(source.beams)
        _compare(_systems(source, pipeline), utterances, model.sample_rate)


def _systems(source: GraphSource, pipeline: incremental_slu.Pipeline | None) -> dict[str, _System]:
    """For libvosk only its own process counts, and not our work around it."""
    systems: dict[str, _System] = {}
    if pipeline:
        for name, block in ("live", STEP), ("a file", _WHOLE):
            systems[f"a whole session, {name}"] = partial(_hear, pipeline, block), time.process_time
    try:
        fast = FastRecognizer.load(source)
        systems["fast, every 30 ms"] = partial(_transcribe, fast, STEP), time.process_time
        print(f"{len(source.build()[0].states):,} states in the graph")
    except UnsupportedError as error:
        print(f"{error} by the fast engine")
    eager, usual = (VoskRecognizer(source, chunk=n) for n in (SUBSAMPLING, _VOSK_DEFAULT_CHUNK))
    for name, engine, block in (
        ("its default, live", usual, _VOSK_DEFAULT_CHUNK * FRAME_SHIFT),
        ("its default, a file", usual, _WHOLE),
        ("every 30 ms", eager, STEP),
    ):
        systems[f"libvosk, {name}"] = partial(_transcribe, engine, block), engine.cpu_time
    return systems


def _compare(systems: dict[str, _System], utterances: Sequence[Utterance], rate: int) -> None:
    costs, seconds = dict.fromkeys(systems, 0.0), 0.0
    heard: dict[str, list[str]] = {name: [] for name in systems}
    for utterance in utterances:  # turn by turn, so that a busy spell slows all alike
        samples = utterance.samples(rate)
        seconds += len(samples) / rate
        for name, (transcribe, clock) in systems.items():
            begun = clock()
            heard[name].append(transcribe(samples))
            costs[name] += clock() - begun

    print(f"{len(utterances)} recordings, {seconds:.0f} s")
    references = [" ".join(spoken_words(utterance.text)) for utterance in utterances]
    for name, texts in heard.items():
        same = sum(map(str.__eq__, texts, next(iter(heard.values())), strict=False))
        line = f"{name}: {costs[name] / seconds:.4f} CPU s a second; {same} with the first's words"
        print(f"{line}; {score(references, texts)}" if all(references) else line)


def _transcribe(engine: Recognizer, block: Seconds, samples: Floats) -> str:
    """A partial is asked for after each block."""
    stream, size = engine.stream(), round(block * engine.model.sample_rate)
    whole = len(samples) - len(samples) % size
    for start in range(0, whole, size):
        stream.accept(samples[start : start + size])
    return " ".join(word.text for word in stream.finish(samples[whole:]).words)


def _hear(pipeline: incremental_slu.Pipeline, block: Seconds, samples: Floats) -> str:
    session = pipeline.session(rate := pipeline.recognizer.model.sample_rate)
    size = round(block * rate)
    events = [e for n in range(0, len(samples), size) for e in session.feed(samples[n : n + size])]
    return " ".join(word.word for word in standing_words(events + session.finish()))


if __name__ == "__main__":
    try:
        main()
    except InputError as error:
        raise SystemExit(f"Error: {error}") from None
