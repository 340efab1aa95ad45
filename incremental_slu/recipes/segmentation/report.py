"""Writes the tables and figures of the query segmentation experiments."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from incremental_slu.recipes.results import Results, percent, share
from incremental_slu.recipes.segmentation.experiments import LONGER, SHIFTS
from incremental_slu.recipes.stages import Recipe

Experiments = Mapping[str, Sequence[Counter[str]]]  # each one's counts for each seed

_SETS = {"snips": "SNIPS", "atis": "ATIS, by the SNIPS domain"}
_PAPER = {"snips": ("97%", "95%"), "atis": ("89%", "81%")}


def write_results(recipe: Recipe, title: str, about: str, experiments: Experiments) -> Path:
    page = Results(recipe, title, about)
    _segments(page, experiments)
    _boundaries(page, experiments)
    _intents(page, experiments)
    _beyond(page, experiments)
    return page.write(experiments)


def _segments(page: Results, experiments: Experiments) -> None:
    page.heading("Experiment 1: the number of segments")
    page.text("Half of the queries are one sentence and half are two. Counts are over all folds.")
    page.table(
        ["Tested on", "Right number", "The paper"],
        (
            [title, share(experiments[name], "right_number", "queries"), _PAPER[name][0]]
            for name, title in _SETS.items()
        ),
    )
    found = range(5)
    page.table(
        ["All seeds: segments found", *found[:-1], f"{found[-1]}+"],
        (
            [
                f"{title}, of {true}",
                *(sum(run[f"{true} found as {n}"] for run in experiments[name]) for n in found),
            ]
            for name, title in _SETS.items()
            for true in (1, 2)
        ),
    )


def _boundaries(page: Results, experiments: Experiments) -> None:
    page.heading("Experiment 2: their boundaries")
    page.text(
        "A query is exact when every segment begins and ends on the right word, with any"
        " conjunction left out. Streamed, a boundary is final once it is committed, and the"
        " later words are not yet known."
    )
    page.table(
        ["Tested on", "Exact", "The paper", "Exact, streamed"],
        (
            [
                title,
                share(experiments[name], "exact", "queries"),
                _PAPER[name][1],
                share(experiments[name], "streamed_exact", "queries"),
            ]
            for name, title in _SETS.items()
        ),
    )
    with page.picture("misalignment", "Misalignment of the inner boundaries", len(_SETS)) as panels:
        for axes, (name, title) in zip(panels, _SETS.items(), strict=True):
            for offset, edge, label in (
                (-0.2, "end", "First's EOS"),
                (0.2, "start", "Second's BOS"),
            ):
                shares = [percent(experiments[name], f"{edge} {n}", "pairs") for n in SHIFTS]
                axes.bar(np.add(SHIFTS, offset), shares, 0.4, label=label)
            axes.set(title=title, xlabel="Words later than the truth", xticks=SHIFTS)
            axes.set(yscale="log", ylim=(0.005, 100))
        panels[0].set_ylabel("Of the pairs found to be two (%)")
        panels[0].legend()


def _intents(page: Results, experiments: Experiments) -> None:
    page.heading("Experiment 3: the intents of the segments")
    page.text(
        "On the SNIPS queries of two sentences. One that is not found to be two counts as wrong in"
        " both; the paper leaves those out."
    )
    page.table(
        ["Boundaries", "Segment 1", "Segment 2", "The paper"],
        (
            [
                title,
                *(share(experiments["intents"], f"{kind}{n}", "queries") for n in (1, 2)),
                paper,
            ]
            for title, kind, paper in (
                ("True", "true", "98.41%, 98.73%"),
                ("Found", "found", "98.31%, 98.60%"),
            )
        ),
    )
    errors = [percent(experiments["shifted"], f"wrong {n}", f"segments {n}") for n in SHIFTS]
    page.text("When the cut between the two is moved on purpose:")
    page.table(["Words later", *SHIFTS], [["Intent error (%)", *(f"{e:.1f}" for e in errors)]])
    with page.picture("shift", "Intent error against boundary shift") as (axes,):
        axes.plot(SHIFTS, errors, "o-")
        axes.set(xlabel="Words later than the truth", ylabel="Intent error (%)", xticks=SHIFTS)
        axes.set_ylim(bottom=0)


def _beyond(page: Results, experiments: Experiments) -> None:
    page.heading("More than two segments")
    measures = ("right_number", "exact", "streamed_exact")
    page.table(
        ["SNIPS sentences in a query", "Right number", "Exact", "Exact, streamed"],
        ([n, *(share(experiments[f"snips{n}"], m, "queries") for m in measures)] for n in LONGER),
    )
    page.text(
        "MixSNIPS's development set has one to three requests in a query, and nothing was trained"
        " on it, though about 5% of its queries have a sentence that SNIPS's training split"
        " repeats. Its commas are dropped."
        " Models that are trained on its training set reach 97.7%."
    )
    page.table(
        ["", "Given whole", "Streamed"],
        [
            [
                "Every intent right, and no other",
                *(share(experiments["mixsnips"], way, "queries") for way in ("whole", "streamed")),
            ]
        ],
    )
