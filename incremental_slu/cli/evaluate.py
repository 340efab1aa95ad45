"""`incremental-slu evaluate`."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Unpack

import click

from incremental_slu.cli.options import pipeline_options
from incremental_slu.cli.terminal import progress_bars
from incremental_slu.pipelines.pipeline import PipelineConfig

_SHOWN = 20  # wrong examples
_SHARES = {
    "intent_accuracy": "Intent right",
    "streamed_accuracy": "  when heard word by word",
    "slot_f1": "Slot F1",
    "exact_accuracy": "Intent and every slot right",
    "mean_confidence": "  as the confidences expect",
    "out_of_scope_recall": "Out-of-scope examples rejected",
}


@click.command()
@click.argument("data", nargs=-1, required=True, type=click.Path(path_type=Path))
@pipeline_options
@click.option("--json", "as_json", is_flag=True, help="Print one object, with every wrong example.")
def evaluate(data: tuple[Path, ...], as_json: bool, **config: Unpack[PipelineConfig]) -> None:
    """Score a domain on examples in any format of `train`, or on a labels.jsonl of recordings."""
    from incremental_slu.evaluation import accuracy  # its readers would slow every command's start

    with progress_bars() as progress:
        figures = accuracy.evaluate(data, config, progress).to_dict()
    click.echo(json.dumps(figures) if as_json else "\n".join(_lines(figures)))


def _lines(figures: dict[str, Any]) -> Iterator[str]:
    yield f"{'Examples':32}{figures['examples']:7}"
    for key, title in _SHARES.items():
        if figures[key] is not None:
            yield f"{title:32}{figures[key]:8.1%}"
    yield f"{'Requests wrongly rejected':32}{figures['rejected']:7}"
    yield f"{'Wrong actions':32}{figures['wrong_actions']:7}"
    for reason, count in figures["reasons"].items():
        yield f"{f'Refused as {reason}':32}{count:7}"
    if figures["confusions"]:
        yield "\nMost confused"
        for pair in figures["confusions"]:
            yield f"{pair['count']:5}  {_taken_for(pair)}"
    if errors := sorted(figures["errors"], key=lambda e: e["intent"] == e["found_intent"]):
        yield f"\nWrong examples ({min(len(errors), _SHOWN)} of {len(errors)}; --json has all)"
    for error in errors[:_SHOWN]:
        yield f"  {error['source']}"
        if error["intent"] != error["found_intent"]:
            why = f" ({error['reason']})" if error["reason"] else ""
            yield f"      {_taken_for(error)}{why}"
        for word, one, other in (
            ("missed", "slots", "found_slots"),
            ("added", "found_slots", "slots"),
        ):
            if odd := [f"{name} = {v}" for name, v in error[one] if (name, v) not in error[other]]:
                yield f"      {word} {', '.join(odd)}"


def _taken_for(row: dict[str, Any]) -> str:
    return f"{row['intent'] or 'no request'} taken for {row['found_intent'] or 'no request'}"
