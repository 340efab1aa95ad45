"""What `./run_recipe.sh` runs."""

import importlib
import logging
import os
import shlex
import tomllib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click
from rich.progress import Progress

from incremental_slu.cli.terminal import Commands, progress_bars
from incremental_slu.errors import InputError
from incremental_slu.text_files import read_text

_ROOT = Path(__file__).parents[2]
_FOLDER = click.Path(file_okay=False, path_type=Path)
_FILE = click.Path(dir_okay=False, path_type=Path)
_FULL_SEEDS = 3
_OPTIONS: dict[str, dict[str, Any]] = {
    "corpora": {"type": _FOLDER, "help": "Read the data from this folder, and download nothing."},
    "stage": {"default": 1, "type": click.IntRange(1), "help": "The first stage to run."},
    "work": {"type": _FOLDER, "help": "Where stages keep their work. Default: exp/NAME."},
    "jobs": {"default": os.cpu_count(), "type": click.IntRange(1), "help": "Default: all cores."},
    "out": {"type": _FOLDER, "help": "Where RESULTS.md goes. Default: egs_NAME."},
    "seeds": {"type": click.IntRange(1), "help": "How many times to train our system. Default: 1."},
    "quick": {"is_flag": True, "help": "Every stage on a little data; results stay in --work."},
    "full": {"is_flag": True, "help": "Three seeds, and the whole grid of any baselines."},
    "preset": {"type": click.Choice(["ours", "paper"]), "help": "Settings of the paper's systems."},
    "audio": {"type": _FOLDER, "help": "LDC's ATIS: SPHERE files, or a Kaldi data directory."},
    "asr": {"metavar": "NAME|DIR", "help": "See `models list`. Default: the embedded one."},
    "open_vocabulary": {"is_flag": True, "help": "Search the model's graph, not the domain's."},
    "pipecat": {"type": _FILE, "metavar": "PYTHON", "help": "Compare Pipecat's detector, run so."},
    "config": {"type": _FILE, "help": "The recipe's settings. Default: egs_NAME/config.toml."},
    "start": {"type": _FOLDER, "help": "A model of this recipe's to train further."},
}
_UNREPORTED = ("stage", "work", "jobs", "corpora", "out")  # they change no result
_ALWAYS, _SCORED = _UNREPORTED[:3], (*_UNREPORTED[3:], "seeds", "quick", "full")
_INTENT, _HEARD = (*_SCORED, "preset"), ("asr", "open_vocabulary")
# For each recipe: its class, its further options, and its help.
_RECIPES = {
    "atis": ("intent.run.IntentRecipe", (*_INTENT, "audio", *_HEARD), "The first paper, on ATIS."),
    "snips": ("intent.run.IntentRecipe", _INTENT, "The first paper, on SNIPS."),
    "fmtod": ("intent.run.IntentRecipe", _INTENT, "The first paper, in three languages."),
    "home": ("intent.run.IntentRecipe", (*_INTENT, *_HEARD), "Every stage, with no corpus."),
    "segmentation": ("segmentation.run.SegmentationRecipe", _SCORED, "The second paper."),
    "barista": (
        "barista.BaristaRecipe",
        (*_SCORED, *_HEARD, "pipecat"),
        "Real voices in kitchen noise.",
    ),
    "acoustic": (
        "acoustic.run.AcousticRecipe",
        ("corpora", "config", "start"),
        "Train the embedded acoustic model.",
    ),
    "base": ("base.run.BaseRecipe", ("corpora",), "Pretrain what every domain starts from."),
    "encoder": ("encoder.run.EncoderRecipe", ("corpora",), "Distil the sentence encoder."),
    "verifier": ("verifier.run.VerifierRecipe", ("corpora", "quick"), "Pretrain the verifier."),
    "g2p": ("g2p.G2pRecipe", ("corpora",), "The dictionary, and the G2P model for other words."),
}


@click.group(cls=Commands)
def recipes() -> None:
    """Run a recipe. Run it again to take up where it stopped."""


def _options(*names: str) -> list[click.Parameter]:
    return [click.Option([_flag(name)], **_OPTIONS[name]) for name in names]


def _flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def _runner(name: str, class_name: str) -> Callable[..., None]:
    def run(stage: int, work: Path | None, out: Path | None = None, **given: Any) -> None:
        module, _, attribute = class_name.rpartition(".")  # imported late, since torch is slow
        recipe = getattr(importlib.import_module(f"incremental_slu.recipes.{module}"), attribute)
        chosen = {key: value for key, value in given.items() if value}
        # The paper's settings and a quick run leave the usual results as they are.
        variant = ["paper"] * (chosen.get("preset") == "paper")
        work = work or _ROOT / "exp" / "-".join([name, *variant, *["quick"] * ("quick" in chosen)])
        config = chosen.pop("config", _ROOT / f"egs_{name}" / "config.toml")
        settings = {
            "name": name,
            "command": _command(name, chosen),
            "work": work,
            "out": out or (work if "quick" in chosen else _ROOT.joinpath(f"egs_{name}", *variant)),
            "seeds": _FULL_SEEDS if "full" in chosen else 1,
            **_config(config),
        }
        with _reporting() as progress:
            try:
                configured = recipe(**settings | chosen, progress=progress)
            except TypeError as error:  # a key is missing or unknown
                raise InputError(f"{config}: {error}") from None
            configured.run(stage)

    return run


def _config(path: Path) -> dict[str, Any]:
    try:
        config = tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path}: {error}") from None
    return {key: _ROOT / value if key == "templates" else value for key, value in config.items()}


def _command(name: str, chosen: dict[str, Any]) -> str:
    """With only what bears on the results, and without the user's own paths."""
    words = ["./run_recipe.sh", name]
    for key in (key for key in _OPTIONS if key in chosen and key not in _UNREPORTED):
        words += [_flag(key)] + [Path(str(chosen[key])).name] * (chosen[key] is not True)
    return shlex.join(words)


@contextmanager
def _reporting() -> Iterator[Progress]:
    with progress_bars() as progress:
        logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%X")
        logging.getLogger("incremental_slu").setLevel(logging.INFO)
        yield progress


for _name, (_class, _taken, _help) in _RECIPES.items():
    recipes.command(_name, help=_help, params=_options(*_ALWAYS, *_taken))(_runner(_name, _class))


if __name__ == "__main__":
    recipes(prog_name="./run_recipe.sh")
