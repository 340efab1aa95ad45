"""`incremental-slu train`."""

import signal
from collections import Counter
from pathlib import Path

import click

import incremental_slu
from incremental_slu.cli.terminal import progress_bars
from incremental_slu.processes import on_signal, terminated
from incremental_slu.slu.variants import public_name

_LONGEST_LIST = 200


@click.command()
@click.argument("data", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--out", required=True, type=click.Path(path_type=Path), help="The folder to write.")
@click.option("--language", metavar="CODE", help="Default: that of the templates, or else en.")
@click.option(
    "--pronunciations",
    type=click.Path(path_type=Path),
    help="A file with a word and its ARPAbet phones on each line.",
)
@click.option("--seed", default=0, type=click.IntRange(0, 2**32 - 1), help="Default: 0.")
def train(
    data: tuple[Path, ...], out: Path, language: str | None, pronunciations: Path | None, seed: int
) -> None:
    """Train a domain from templates or examples: hassil, Rasa, Rhasspy, Rhino, Alexa or tables."""
    with on_signal(signal.SIGTERM, terminated), progress_bars() as progress:
        report = incremental_slu.train(
            data,
            out,
            seed=seed,
            language=language,
            pronunciations=pronunciations,
            progress=progress,
        )
    examples = report.dataset.examples
    intents = Counter(example.intent or "no request" for example in examples)
    slots = Counter(public_name(span.name) for example in examples for span in example.spans)
    slots.update(public_name(name) for example in examples for name, _ in example.fixed)
    del slots[""]
    _list(f"{len(examples)} examples", [f"{name} {n}" for name, n in intents.most_common()])
    _list("Slots", [f"{name} {n}" for name, n in slots.most_common()])
    _list(
        "Guessed pronunciations, which --pronunciations can correct",
        [f"{word} ({' '.join(phones)})" for word, phones in report.guessed.items()],
    )
    _list("No pronunciation, so heard only by a model that has its own", report.unpronounceable)
    _list("Notes", report.dataset.notes, "\n  ")
    click.echo(f"Wrote {out}", err=True)


def _list(title: str, items: list[str], between: str = " ") -> None:
    if items:
        more = [f"and {len(items) - _LONGEST_LIST} more"] * (len(items) > _LONGEST_LIST)
        listed = (", " if between == " " else between).join(items[:_LONGEST_LIST] + more)
        click.echo(f"{title}:{between}{listed}", err=True)
