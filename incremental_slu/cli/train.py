"""`incremental-slu train`."""

import signal
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

import click

import incremental_slu
from incremental_slu.cli.terminal import progress_bars
from incremental_slu.processes import on_signal, terminated
from incremental_slu.slu.variants import public_name

if TYPE_CHECKING:
    from incremental_slu.slu.training.held_out import Diagnosis

_LONGEST_LIST, _LONGEST_TO_FIX = 200, 10
_NO_INTENT = "no request"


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
    intents = Counter(example.intent or _NO_INTENT for example in examples)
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
    if report.diagnosis:
        _print_diagnosis(report.diagnosis)
    click.echo(f"Wrote {out}", err=True)


def _print_diagnosis(found: Diagnosis) -> None:
    counts = {
        "right": found.right,
        "taken for another intent": found.wrong,
        "refused": found.judged - found.right - found.wrong,
        "acted on when their whole intent is left out": found.unknown_acted_on,
    }
    expected = [f"{n / found.judged:.0%} {what}" for what, n in counts.items() if found.judged]
    _list(f"Of {found.judged} examples, each held out in turn", expected, "\n  ")
    confused = [
        f"{' and '.join(name or _NO_INTENT for name in own.intents)}: {own.count} of {own.examples}"
        for own in found.confusions
    ]
    _list("Intents whose examples are confused", confused, "\n  ", _LONGEST_TO_FIX)
    suspects = [
        f'"{own.text}" is {own.intent or _NO_INTENT}, but is like {own.likelier or _NO_INTENT}'
        for own in found.suspects
    ]
    _list("Examples that may be mislabelled", suspects, "\n  ", _LONGEST_TO_FIX)


def _list(title: str, items: list[str], between: str = " ", most: int = _LONGEST_LIST) -> None:
    if items:
        more = [f"and {len(items) - most} more"] * (len(items) > most)
        listed = (", " if between == " " else between).join(items[:most] + more)
        click.echo(f"{title}:{between}{listed}", err=True)
