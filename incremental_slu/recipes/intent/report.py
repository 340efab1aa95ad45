"""The first paper's tables and figures, with ours beside its systems."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import zip_longest
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from scipy.stats import wilcoxon

from incremental_slu.recipes.intent.jobs import CLEAN_TEXT
from incremental_slu.recipes.intent.scores import LENGTHS
from incremental_slu.recipes.intent.systems import SYSTEMS
from incremental_slu.recipes.results import Counts, Results, percent, share
from incremental_slu.recipes.stages import Recipe

Systems = Mapping[str, Sequence[Counts]]  # each one's scores for each seed

_TITLES = {name: system.title for name, system in SYSTEMS.items()} | {
    "guesses": "ours: guesses",
    "ours": "ours: commits",
}
_AT_ENDS = {
    "oracle": "Oracle ends",
    "predicted": "Predicted ends",
    "true": "True positives",
    "false": "False positives",
}
_WITH_ENDS = ("offline", "online3", "multitask", "feedback", "guesses", "ours")
_USUAL_LENGTH = 3
_AGAINST = {
    "online3": "offline",
    "multitask": "online3",
    "feedback": "online3",
    "guesses": "offline",
}


def write_results(
    recipe: Recipe, title: str, about: str, heard_by: str, corpora: Counts, profiles: Counts
) -> Path:
    page = Results(recipe, title, about)
    _headlines(page, corpora)
    for scores in (scores for scores in corpora.values() if scores["speech"]):
        _speech(page, scores["speech"], heard_by)
        page.latency(profiles)
    for corpus, scores in corpora.items():
        for text, systems in scores["streams"].items():
            kind = "clean text" if text == CLEAN_TEXT else f"transcripts of {text} speech"
            page.heading(f"The paper's systems: {corpus}, {kind}")
            _oracle_ends(page, f"{corpus}-{text}", systems, scores["preset"])
            _predicted_ends(page, f"{corpus}-{text}", systems)
            if text == CLEAN_TEXT:
                _early_detection(page, corpus, systems)
            for run in (run for runs in systems.values() for run in runs):
                del run["early"]  # a number for each sentence would swamp results.json
    return page.write({**corpora, "latency": profiles})


def _headlines(page: Results, corpora: Counts) -> None:
    def column(scores: Counts) -> dict[str, str]:
        runs, ours = scores["sentences"], scores["streams"][CLEAN_TEXT]["ours"]
        usual = _at(ours, _USUAL_LENGTH)
        waits = [sum(n) for n in zip_longest(*(run["waits"] for run in usual), fillvalue=0)]
        late = np.repeat(range(len(waits)), waits)
        return {
            "Intent, each sentence given whole": share(runs, "right", "sentences"),
            "of those that are not in training": share(runs, "unseen_right", "unseen"),
            **{
                f"Intent at oracle ends, streams of {n}": share(
                    _at(ours, n), "oracle_right", "oracle"
                )
                for n in (LENGTHS[0], _USUAL_LENGTH, LENGTHS[-1])
            },
            "Slot F1": f"{2 * percent(runs, 'matched_spans', 'spans'):.2f}",
            "Intent and every slot": share(runs, "all_right", "sentences"),
            f"F1 of committed boundaries, streams of {_USUAL_LENGTH}": _f1(usual, "_inner"),
            "their recall": share(usual, "true_inner", "oracle_inner"),
            "their precision": share(usual, "true_inner", "predicted_inner"),
            "words late, median / p90": "{:g} / {:g}".format(
                *(np.percentile(late, (50, 90)) if len(late) else (np.nan, np.nan))
            ),
        }

    page.heading("Our system on text")
    page.text(
        "It is what `incremental-slu train` makes, with no setting changed. In a stream it finds"
        " the boundaries itself: its intent at an oracle end is that of the request that it"
        " committed the word in. If it is told the ends instead, each sentence is given whole,"
        " and the first row holds for a stream of any length."
    )
    columns = [column(scores) for scores in corpora.values()]
    page.table(["", *corpora], ([row, *(column[row] for column in columns)] for row in columns[0]))


def _speech(page: Results, sets: Systems, heard_by: str) -> None:
    def column(runs: Sequence[Counts]) -> dict[str, str]:
        kinds = ("substitutions", "deletions", "insertions")
        errors = [{**run, "errors": sum(run[kind] for kind in kinds)} for run in runs]
        lost = percent(runs, "text_right", "sentences") - percent(
            runs, "transcript_right", "sentences"
        )
        return {
            "Word error rate": share(errors, "errors", "words"),
            **{kind: ", ".join(str(run[kind]) for run in runs) for kind in kinds},
            "Intent from the clean text": share(runs, "text_right", "sentences"),
            "Intent from the transcript": share(runs, "transcript_right", "sentences"),
            "points lost to recognition": f"{lost:.2f}",
            "Live: one request committed, with that intent": share(
                runs, "committed_right", "sentences"
            ),
            "accepted: with every labelled slot too": share(runs, "accepted", "sentences"),
        }

    page.heading("Our system on speech")
    if any(name.startswith("synthetic") for name in sets):
        heard_by += (
            " The speech is synthetic: two Piper voices that it was not trained on, dry, and in"
            " simulated rooms with noise 10 to 20 dB down. That is far easier than real people,"
            " so these figures cannot be compared with any on real recordings."
        )
    page.text(heard_by)
    columns = [column(runs) for runs in sets.values()]
    page.table(["", *sets], ([row, *(column[row] for column in columns)] for row in columns[0]))


def _oracle_ends(page: Results, name: str, systems: Systems, preset: str) -> None:
    page.text(
        "Intent accuracy at oracle ends, by the number of requests in a stream. The LSTMs have the"
        f" preset `{preset}` and {len(systems['offline'])} of the seeds."
    )
    rows = ([_TITLES[s], *(f"{x:.1f}" for x in _curve(systems[s], "oracle"))] for s in _TITLES)
    page.table(["", *LENGTHS], rows)
    with page.picture(f"{name}-oracle", "Accuracy against stream length") as (axes,):
        _plot(axes, systems, list(_TITLES), "oracle")
        axes.set_ylabel("Intent accuracy (%)")
        axes.legend(loc="center left", bbox_to_anchor=(1, 0.5))


def _predicted_ends(page: Results, name: str, systems: Systems) -> None:
    page.text(f"Intent accuracy in streams of {_USUAL_LENGTH}, at each kind of end:")
    usual = {_TITLES[system]: _at(systems[system], _USUAL_LENGTH) for system in _WITH_ENDS}
    page.table(
        ["", *_AT_ENDS.values()],
        ([s, *(share(runs, f"{k}_right", k) for k in _AT_ENDS)] for s, runs in usual.items()),
    )
    with page.picture(f"{name}-ends", "Accuracy at each kind of end", len(_AT_ENDS)) as panels:
        for axes, (kind, title) in zip(panels, _AT_ENDS.items(), strict=True):
            _plot(axes, systems, _WITH_ENDS[1:], kind)
            axes.set_title(title)
        panels[0].set_ylabel("Intent accuracy (%)")
        panels[0].legend(loc="lower left")
    page.text("Finding the ends in those streams. Accuracy is over all words, as in the paper:")
    never = [run | {"true": 0, "false": 0, "predicted": 0} for run in usual[_TITLES["offline"]]]
    rows = []
    for system, runs in {"never an end": never, **usual}.items():
        right = [{**r, "right": r["words"] - r["false"] - r["oracle"] + r["true"]} for r in runs]
        finding = share(runs, "true", "predicted"), share(runs, "true", "oracle")
        rows.append([system, f"{percent(right, 'right', 'words'):.1f}%", *finding, _f1(runs)])
    page.table(["", "Accuracy", "Precision", "Recall", "F1"], rows)


def _early_detection(page: Results, corpus: str, systems: Systems) -> None:
    """As in the paper, each intent weighs the same in the map."""
    names = _WITH_ENDS[:-1]
    intents = [intent for intent, _ in systems["offline"][0]["early"]]
    sizes = Counter(intents)
    weights = [100 / len(sizes) / sizes[intent] for intent in intents]
    heard = {
        s: np.mean([[x for _, x in run["early"]] for run in systems[s]], axis=0) for s in names
    }
    page.text(
        "Early detection: the share of a single sentence that has been heard when the intent"
        " becomes right for good. The test is Wilcoxon's, one-sided and paired by sentence."
    )
    with page.picture(f"{corpus}-early", "When the intent becomes right") as (axes,):
        edges = np.linspace(0, 1, 11)
        heat = [np.histogram(heard[s] - 1e-9, edges, weights=weights)[0] for s in names]
        mesh = axes.pcolormesh(edges, range(len(names) + 1), heat, cmap="magma_r", vmin=0)
        axes.set_yticks(np.arange(len(names)) + 0.5, [_TITLES[s] for s in names])
        axes.set_xlabel("Share of the sentence heard")
        axes.invert_yaxis()
        axes.figure.colorbar(mesh, label="Sentences (%), each intent weighing the same")
    rows = []
    for name in names:
        other, p = _AGAINST.get(name), ""
        if other and (heard[name] != heard[other]).any():
            p = f"{wilcoxon(heard[name], heard[other], alternative='less').pvalue:.2g}"
        rows.append([_TITLES[name], f"{heard[name].mean():.3f}", _TITLES.get(other or "", ""), p])
    page.table(["", "Mean share heard", "Earlier than", "p"], rows)


def _plot(axes: Axes, systems: Systems, names: Sequence[str], kind: str) -> None:
    for name in names:
        colour = "black" if name == "ours" else f"C{list(_TITLES).index(name)}"
        axes.plot(LENGTHS, _curve(systems[name], kind), color=colour, label=_TITLES[name])
    axes.set(xlabel="Requests in a stream", xticks=LENGTHS)
    axes.grid(alpha=0.25)


def _curve(runs: Sequence[Counts], kind: str) -> list[float]:
    return [percent(_at(runs, length), f"{kind}_right", kind) for length in LENGTHS]


def _at(runs: Sequence[Counts], length: int) -> list[dict[str, Any]]:
    return [run["lengths"][LENGTHS.index(length)] for run in runs]


def _f1(runs: Sequence[Counts], part: str = "") -> str:
    true, oracle, predicted = (
        sum(r[k + part] for r in runs) for k in ("true", "oracle", "predicted")
    )
    return f"{2 * true / (oracle + predicted):.3f}"
