"""Synthetic recordings of labelled text.

python benchmarks/synthesize.py CORPORA/atis/test FOLDER --count 200
"""

import random
from pathlib import Path

import click

from incremental_slu.recipes.synthesis import ROOMS, write_recordings
from incremental_slu.slu.formats import read_dataset


@click.command()
@click.argument("data", type=click.Path(path_type=Path))
@click.argument("folder", type=click.Path(path_type=Path))
@click.option("--count", default=200)
@click.option("--room", default="clean", type=click.Choice(ROOMS))
@click.option("--seed", default=1)
def main(data: Path, folder: Path, count: int, room: str, seed: int) -> None:
    examples = random.Random(seed).sample(read_dataset([data], seed).examples, count)
    write_recordings(enumerate(examples), {folder: ROOMS[room]})


if __name__ == "__main__":
    main()
