"""What `train` gives from users' kinds of data, and how long it takes.

python benchmarks/training.py spoken EXAMPLES
python benchmarks/training.py long-list [--values 10000]
python benchmarks/training.py speed DOMAIN EXAMPLES SLOT
"""

import json
import random
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import click
import numpy as np

import incremental_slu
from incremental_slu.asr.lm.pronunciations import dictionary
from incremental_slu.evaluation.accuracy import Evaluation
from incremental_slu.evaluation.recordings import read_recordings
from incremental_slu.evaluation.runs import Run
from incremental_slu.recipes.synthesis import ROOMS, write_recordings
from incremental_slu.slu.examples import Example
from incremental_slu.slu.formats import read_dataset

_BLOCK = 480  # samples
_SPOKEN = 100
_CALLS = """intents:
  call: {data: [{sentences: ["(call|phone|ring) {name} [(at home|at work)]"]}]}
  message: {data: [{sentences: ["(text|message) {name}", "send {name} a message"]}]}
  hang_up: {data: [{sentences: ["(hang up|end the call)"]}]}
lists: {name: {values: %s}}
"""
_path = click.Path(exists=True, path_type=Path)


@click.group()
@click.pass_context
def main(context: click.Context) -> None:
    context.obj = Path(context.with_resource(tempfile.TemporaryDirectory()))


@main.command()
@click.argument("data", type=_path)
@click.pass_obj
def spoken(work: Path, data: Path) -> None:
    """Train on a file, and hear a sample of its own sentences in synthetic voices."""
    with _timed("training"):
        examples = incremental_slu.train(data, work / "domain").dataset.examples
    _hear(work, random.Random(0).sample(examples, _SPOKEN))


@main.command()
@click.option("--values", default=10_000)
@click.pass_obj
def long_list(work: Path, values: int) -> None:
    """A slot of very many names. Those that are spoken are drawn afresh, not from the examples."""
    (templates := work / "calls.yaml").write_text(_CALLS % json.dumps(_names(values)), "utf-8")
    with _timed("training"):
        incremental_slu.train(templates, work / "domain")
    _hear(work, random.Random(0).sample(read_dataset([templates], seed=1).examples, _SPOKEN))


@main.command()
@click.argument("domain")
@click.argument("data", type=_path)
@click.argument("slot")
def speed(domain: str, data: Path, slot: str) -> None:
    """Understanding for each word of the examples, and `with_values` up to a decoded block."""
    pipeline = incremental_slu.load(domain)
    sentences = [example.spoken().words for example in read_dataset([data]).examples]
    words = [word for sentence in sentences for word in sentence]
    for name, streams in (("a sentence at a time", sentences), ("in one stream", [tuple(words)])):
        begun = time.process_time()
        for stream in streams:
            list(pipeline.decode_words(stream))
        print(f"a word, {name}: {1000 * (time.process_time() - begun) / len(words):.3f} ms")
    for names in map(_names, (100, 100, 10_000)):
        begun = time.perf_counter()
        pipeline.with_values(slot, names).session().feed(np.zeros(_BLOCK, np.int16))
        print(f"with_values, {len(names)} names: {time.perf_counter() - begun:.3f} s")


def _names(count: int) -> list[str]:
    """Pairs of the dictionary's longer words, most of which are surnames."""
    listed = dict.fromkeys(line.decode().split()[0] for line in dictionary())
    rng, words = random.Random(0), [w for w in listed if w.isalpha() and 4 < len(w) < 9]
    return [" ".join(rng.sample(words, 2)).title() for _ in range(count)]


def _hear(work: Path, examples: Sequence[Example]) -> None:
    write_recordings(enumerate(examples), {work / "audio": ROOMS["clean"]})
    with _timed("compiling the graph"):
        pipeline = incremental_slu.load(work / "domain")
    _print(incremental_slu.evaluate(work / "audio", work / "domain"))
    runs = [Run.play(pipeline, recording) for recording in read_recordings(work / "audio")[:30]]
    factor = sum(run.computing for run in runs) / sum(run.seconds for run in runs)
    print(f"real-time factor: {factor:.3f}")


def _print(evaluation: Evaluation) -> None:
    figures = evaluation.to_dict().items()
    print(", ".join(f"{key} {x:.5g}" for key, x in figures if isinstance(x, int | float)))


@contextmanager
def _timed(what: str) -> Iterator[None]:
    begun, cpu = time.perf_counter(), time.process_time()
    yield
    print(f"{what}: {time.perf_counter() - begun:.2f} s, {time.process_time() - cpu:.2f} s of CPU")


if __name__ == "__main__":
    main()
