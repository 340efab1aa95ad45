"""A profile as one HTML file that needs no other, and as JSON."""

import json
import math
from pathlib import Path

import jinja2

from incremental_slu.errors import InputError
from incremental_slu.evaluation import plots
from incremental_slu.evaluation.metrics import Figures, milliseconds
from incremental_slu.evaluation.profile import Profile

_SLOWEST, _WRONG = 5, 15


def check_replaceable(page: Path) -> None:
    """The figures' file is named after the page, so the user may not have thought of it."""
    if page.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"{page}: the report's name must end in .html")
    figures = page.with_suffix(".json")
    if figures.exists() and not figures.read_bytes().replace(b"\r", b"").startswith(
        b'{\n "settings"'
    ):
        raise InputError(f"{figures}: the figures would replace this file; give --out another name")


def conclusion(figures: Figures) -> str:
    """Says in two sentences who commits sooner, by how much, and at what cost."""
    ours, theirs = figures["incremental"], figures.get("best_timeout") or figures.get("endpointed")
    own, other = ours["commit"]["p50"], theirs and theirs["commit"]["p50"]
    if own is None:
        speed = "The incremental policy answers too few requests rightly to have a median latency"
    else:
        speed = f"The incremental policy commits a median of {own} ms after the speech"
    counts = "{cut_off} cut off, {accepted} accepted and {wrong_actions} done wrongly".format_map
    if not theirs:
        return f"{speed}. Of {ours['requests']} requests, it has {counts(ours)}."
    name = "the best-tuned silence timeout" if "timeout" in theirs else "Kaldi's endpointer"
    if own is not None and other is not None:
        gap = f"{abs(own - other)} ms {'sooner' if own < other else 'later'} than"
        speed += f": {gap if own != other else 'the same as'} {name}"
        name = "the timeout" if "timeout" in theirs else "Kaldi's"
    cost = f"it has {counts(ours)}; {name} has {counts(theirs)}"
    return f"{speed}. Of {ours['requests']} requests, {cost}."


def write_report(profile: Profile, settings: dict[str, object], page: Path) -> None:
    """The figures go beside the page, under the same name with `.json`."""
    rows = [
        (run, request, run.outcome(request))
        for run in profile.runs
        for request in run.recording.requests
    ]
    answered = [row for row in rows if row[1].intent and math.isfinite(row[2].commit_latency)]
    failed = [row for row in rows if not row[2].accepted or (row[1].intent and row[2].cut_off)]
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent), autoescape=True, trim_blocks=True
    )
    html = templates.get_template("report.html").render(
        profile.figures,
        settings=settings,
        conclusion=conclusion(profile.figures),
        figures=profile.figures,
        plots=plots,
        milliseconds=milliseconds,
        slowest=sorted(answered, key=lambda row: -row[2].commit_latency)[:_SLOWEST],
        failed=failed[:_WRONG],
        failures=len(failed),
    )
    page.write_text(html, encoding="utf-8")
    figures = json.dumps({"settings": settings, **profile.figures}, indent=1)
    page.with_suffix(".json").write_text(figures + "\n", encoding="utf-8")
