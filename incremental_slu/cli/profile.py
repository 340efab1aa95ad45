"""`incremental-slu profile`."""

from pathlib import Path
from typing import Any

import click

from incremental_slu.cli.options import load_pipeline, pipeline_options
from incremental_slu.cli.terminal import progress_bars


@click.command()
@click.argument("data", type=click.Path(path_type=Path))
@click.option(
    "--out",
    required=True,
    type=click.Path(dir_okay=False, writable=True, path_type=Path),
    help="The HTML report to write. The same figures go beside it, as .json.",
)
@pipeline_options
@click.option("--no-endpointer", is_flag=True, help="Leave out the slowest baseline, Kaldi's.")
def profile(data: Path, out: Path, no_endpointer: bool, **choices: Any) -> None:
    """Measure latency, cut-offs and accuracy on the recordings of a labels.jsonl."""
    from incremental_slu.recipes.latency import profile, report  # matplotlib: slow, and an extra
    from incremental_slu.recipes.recordings import read_recordings

    report.check_replaceable(out)
    recordings = read_recordings(data)
    out.parent.mkdir(parents=True, exist_ok=True)
    pipeline = load_pipeline(**choices)
    endpointed = (
        None if no_endpointer else load_pipeline(**choices | {"engine": "vosk"}, endpointed=True)
    )
    with progress_bars() as progress:
        measured = profile.profile(recordings, pipeline, endpointed, progress)
    report.write_report(measured, {"data": str(data), **choices}, out)
    click.echo("\n".join(profile.headlines(measured.figures)))
    click.echo(f"Wrote {out} and {out.with_suffix('.json')}", err=True)
