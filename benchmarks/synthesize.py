"""Synthetic recordings of labelled text. It needs piper-tts and huggingface_hub.

python benchmarks/synthesize.py CORPORA/atis/test FOLDER --count 200
"""

import random
from pathlib import Path

import click

from incremental_slu.recipes.synthesis import write_recordings
from incremental_slu.slu.formats import read_dataset


@click.command()
@click.argument("data", type=click.Path(path_type=Path))
@click.argument("folder", type=click.Path(path_type=Path))
@click.option("--count", default=200)
@click.option("--voices", default="en_US-john-medium,en_US-ljspeech-medium")
@click.option("--seed", default=1)
def main(data: Path, folder: Path, count: int, voices: str, seed: int) -> None:
    examples = random.Random(seed).sample(read_dataset([data], seed).examples, count)
    write_recordings(examples, voices.split(","), folder, seed)


if __name__ == "__main__":
    main()
