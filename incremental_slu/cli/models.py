"""`incremental-slu models`."""

from pathlib import Path

import click

from incremental_slu.asr.kaldi.model import AcousticModel
from incremental_slu.asr.store.catalogue import CATALOGUE
from incremental_slu.asr.store.library import EMBEDDED, import_model, installed_models, origins
from incremental_slu.cli.terminal import progress_bars


@click.group()
def models() -> None:
    """Acoustic models, for `--asr NAME`."""


@models.command("list")
def list_models() -> None:
    """The models that are installed, and those that `models get` can download."""
    installed = installed_models()
    width = max(map(len, [*installed, *CATALOGUE]))
    for name, folder in installed.items():
        click.echo(f"{name:{width}}  installed  {'The default' if name == EMBEDDED else folder}")
    for name, published in CATALOGUE.items():
        if name not in installed:
            click.echo(f"{name:{width}}  available  {published.description}")


@models.command()
@click.argument("name")
@click.option("--mirror", metavar="URL", help="A folder on another server with the same files.")
def get(name: str, mirror: str | None) -> None:
    """Download a model of `models list`, or any of Vosk's by its full name."""
    from incremental_slu.asr.store.download import get_model  # requests: slow to import

    if folder := installed_models().get(name):
        click.echo(f"{name} is already in {folder}", err=True)
        return
    with progress_bars() as progress:
        model = get_model(name, mirror, progress)
    _report(model)


@models.command("import")
@click.argument("paths", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--name", help="What to call it. Default: the name of its file or folder.")
def import_(paths: tuple[Path, ...], name: str | None) -> None:
    """Copy in a Kaldi or Vosk model: a folder, or the archives that hold it."""
    with progress_bars() as progress:
        model = import_model(paths, name, progress)
    _report(model)


def _report(model: AcousticModel) -> None:
    for name, origin in origins(model).items():
        click.echo(f"  {name:32} {origin}", err=True)
    takes_domains = model.is_lookahead or {"am/tree", "graph/phones.txt"} <= model.files.keys()
    options = f"--asr {model.folder.name}{'' if takes_domains else ' --open-vocabulary'}"
    click.echo(f"Wrote {model.folder}. Use it with {options}", err=True)
