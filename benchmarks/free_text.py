"""Free text: the barista orders, with all that follows the asking words as one wildcard.

python benchmarks/free_text.py BARISTA --work DIR [--second-pass whisper-base]... [--every N]

An order is right if it is committed once, and the words of its drink are in the slot.
"""

import statistics
from pathlib import Path

import click
import yaml

import incremental_slu
from incremental_slu import Commit
from incremental_slu.evaluation.recordings import read_recordings
from incremental_slu.evaluation.runs import Run


def _train(barista: Path, work: Path) -> Path:
    if not (domain := work / "domain").exists():
        ask = yaml.safe_load((barista / "barista.yaml").read_bytes())["expansion_rules"]["ask"]
        templates = {
            "intents": {"orderDrink": {"data": [{"sentences": [f"{ask} {{order}}"]}]}},
            "lists": {"order": {"wildcard": True}},
        }
        work.mkdir(parents=True, exist_ok=True)
        (work / "order.yaml").write_text(yaml.safe_dump(templates), "utf-8")
        incremental_slu.train(work / "order.yaml", domain)
    return domain


@click.command()
@click.argument("barista", type=click.Path(exists=True, path_type=Path))
@click.option("--work", required=True, type=click.Path(path_type=Path), help="Keeps the domain.")
@click.option("--second-pass", "second_passes", multiple=True)
@click.option("--every", default=1)
def main(barista: Path, work: Path, second_passes: tuple[str, ...], every: int) -> None:
    domain, recordings = _train(barista, work), read_recordings(barista)[::every]
    for name in (None, *second_passes):
        pipeline, right, waits = incremental_slu.load(domain, second_pass=name), 0, []
        runs = [Run.play(pipeline, recording) for recording in recordings]
        for run in runs:
            (request,) = run.recording.requests
            timed = zip(run.events, run.times, strict=True)
            acted = [(e, when) for e, when in timed if isinstance(e, Commit) and e.intent]
            if len(acted) == 1:
                ((commit, when),) = acted
                right += f" {request.slots['coffeeDrink']} " in f" {commit.slots[0].text} "
                waits.append(when - request.speech_end)
        print(
            f"{name or 'first pass'}, of {len(runs)}: {len(waits)} committed, {right} with the"
            f" drink; median commit {statistics.median(waits):.2f} s; real-time factor"
            f" {sum(run.computing for run in runs) / sum(run.seconds for run in runs):.4f}"
        )


if __name__ == "__main__":
    main()
