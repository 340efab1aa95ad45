"""What `./run_recipe.sh` runs."""

import logging
import os
from pathlib import Path

import click

from incremental_slu.cli.terminal import Commands, progress_bars

_ROOT = Path(__file__).parents[2]
_FOLDER = click.Path(file_okay=False, path_type=Path)


@click.group(cls=Commands)
def recipes() -> None:
    """Run a recipe. Run it again to take up where it stopped."""


@recipes.command()
@click.option("--corpora", required=True, type=_FOLDER, help="A folder of Kaldi data directories.")
@click.option("--stage", default=1, type=click.IntRange(1, 6), help="The first stage to run.")
@click.option("--work", default="exp/acoustic", type=_FOLDER, help="Default: exp/acoustic.")
@click.option(
    "--config", default=_ROOT / "egs_acoustic/config.toml", type=click.Path(path_type=Path)
)
@click.option("--jobs", default=os.cpu_count(), type=click.IntRange(1), help="Default: all cores.")
@click.option("--start", type=_FOLDER, help="A model of this recipe's to train further.")
def acoustic(
    corpora: Path, stage: int, work: Path, config: Path, jobs: int, start: Path | None
) -> None:
    """Train the embedded acoustic model."""
    from incremental_slu.recipes.acoustic.run import AcousticRecipe, Config

    with progress_bars() as progress:
        logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s", datefmt="%X")
        AcousticRecipe(Config.read(config), corpora, work, jobs, progress, start).run(stage)


if __name__ == "__main__":
    recipes(prog_name="./run_recipe.sh")
