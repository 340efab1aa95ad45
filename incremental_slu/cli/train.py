"""`incremental-slu train`."""

from collections import Counter
from pathlib import Path

import click

from incremental_slu.cli.terminal import progress_bars

_LONGEST_LIST = 20


@click.command()
@click.argument("data", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--out", required=True, type=click.Path(path_type=Path), help="The folder to write.")
@click.option("--seed", default=0, type=click.IntRange(0, 2**32 - 1), help="Default: 0.")
def train(data: tuple[Path, ...], out: Path, seed: int) -> None:
    """Train a domain from seq.in folders and hassil templates (.yaml)."""
    from incremental_slu.pipelines import training  # torch: slow to import, and an extra

    with progress_bars() as progress:
        report = training.train(data, out, seed, progress)
    examples = report.dataset.examples
    intents = Counter(example.intent for example in examples)
    slots = Counter(span.name for example in examples for span in example.spans)
    _list(f"{len(examples)} examples", [f"{name} {n}" for name, n in intents.most_common()])
    _list("Slots", [f"{name} {n}" for name, n in slots.most_common()])
    _list("Guessed pronunciations", [f"{w} ({' '.join(p)})" for w, p in report.guessed.items()])
    _list("No pronunciation, so heard only by a model that has its own", report.unpronounceable)
    for note in report.dataset.notes:
        click.echo(f"Note: {note}", err=True)
    click.echo(f"Wrote {out}", err=True)


def _list(title: str, items: list[str]) -> None:
    if items:
        more = f" and {len(items) - _LONGEST_LIST} more" if len(items) > _LONGEST_LIST else ""
        click.echo(f"{title}: {', '.join(items[:_LONGEST_LIST])}{more}", err=True)
