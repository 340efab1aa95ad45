"""The report's pictures, as SVG."""

import io
from collections.abc import Sequence

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.transforms import Bbox

from incremental_slu.evaluation.metrics import Figures
from incremental_slu.evaluation.recordings import Request
from incremental_slu.evaluation.runs import Run
from incremental_slu.pipelines.events import Add, Commit, Result, Retract, standing_words

_OURS, _TIMEOUT, _KALDI, _PIPECAT = "#0b6e99", "#8a8a8a", "#c2571a", "#7a3e9d"
_MARKS = {Result: ("result", _OURS), Retract: ("retract", _KALDI), Commit: ("commit", "#1a7f37")}
_STYLE = {"svg.fonttype": "none", "text.parse_math": False, "font.size": 9}
_MOST_CUT_OFFS = 25  # percent, on the plot


@mpl.rc_context(_STYLE)  # type: ignore[arg-type]
def trade_off(figures: Figures) -> str:
    axes = _axes(9, 4)
    sweep, labels = figures.get("sweep", {}), list[Text]()
    for points, label, colour, key in (
        (sweep.get("timeouts", []), "Silence timeout (ms)", _TIMEOUT, "timeout"),
        (sweep.get("patiences", []), "This policy (patience)", _OURS, "patience"),
    ):
        axes.plot(*_places(points), ".-", color=colour, label=label)
        labels += [
            axes.annotate(
                f"{point[key]:g}", (x, y), (6, 6), textcoords="offset points", color=colour
            )
            for point, x, y in zip(points, *_places(points), strict=True)
        ]
    for key, label, colour, marker in (
        ("incremental", "As run", _OURS, "o"),
        ("endpointed", "Kaldi's endpointer", _KALDI, "D"),
        ("pipecat", "Pipecat's detector", _PIPECAT, "s"),
    ):
        if key in figures:
            axes.plot(*_places([figures[key]]), marker, color=colour, label=label, markersize=9)
    axes.set(xlabel="Mean commit latency (ms)", ylabel="Requests cut off (%)", xlim=(0, None))
    axes.set_ylim(-0.5, min(axes.get_ylim()[1], _MOST_CUT_OFFS))
    axes.legend(frameon=False)
    axes.grid(alpha=0.25)
    _keep_apart(axes, labels[::-1])
    return _svg(axes)


@mpl.rc_context(_STYLE)  # type: ignore[arg-type]
def early_guess(right_by_tenth: Sequence[float]) -> str:
    axes = _axes(9, 2.4)
    axes.plot(range(10, 101, 10), 100 * np.array(right_by_tenth), "o-", color=_OURS)
    axes.set(xlabel="Share of the speech heard (%)", ylabel="Guess right (%)", ylim=(0, 103))
    axes.grid(alpha=0.25)
    return _svg(axes)


@mpl.rc_context(_STYLE)  # type: ignore[arg-type]
def timeline(run: Run, request: Request) -> str:
    axes, (samples, rate) = _axes(9, 2), run.recording.read()
    start, end = max(request.speech_start - 0.3, 0), request.speech_end + 2
    shown = abs(samples[round(start * rate) : round(end * rate)])
    peaks = np.array([part.max(initial=0) for part in np.array_split(shown, 400)])
    clock = np.linspace(start, start + len(shown) / rate, len(peaks))
    axes.fill_between(clock, peaks / max(peaks.max(), 1e-9), color="#c9d3da", linewidth=0)
    axes.axvline(request.speech_end, color="black", linestyle=":")
    words: list[Add] = [word for word in standing_words(run.events) if start <= word.start < end]
    for number, word in enumerate(words):
        axes.text(word.start, 1.1 + 0.24 * (number % 3), word.word)
    for event, when in zip(run.events, run.times, strict=True):
        if type(event) in _MARKS and start <= when <= end:
            row, (name, colour) = list(_MARKS).index(type(event)), _MARKS[type(event)]
            axes.vlines(when, 0, 1, color=colour)
            axes.text(when + 0.02, 0.8 - 0.3 * row, name, color=colour)
    axes.set(xlim=(start, end), ylim=(0, 1.8), yticks=[], xlabel="Seconds")
    axes.spines["left"].set_visible(False)
    _keep_apart(axes, list(axes.texts))
    return _svg(axes)


def _keep_apart(axes: Axes, labels: Sequence[Text]) -> None:
    """Removes each label that would overlap an earlier one."""
    assert isinstance(axes.figure, Figure)
    axes.figure.draw_without_rendering()
    kept: list[Bbox] = []
    for label in labels:
        if (box := label.get_window_extent().padded(2, 0)).count_overlaps(kept):
            label.remove()
        else:
            kept.append(box)


def _places(points: Sequence[Figures]) -> tuple[list[float], list[float]]:
    latencies = [point["commit"]["mean"] or np.nan for point in points]
    return latencies, [100 * point["cut_off"] / point["requests"] for point in points]


def _axes(width: float, height: float) -> Axes:
    axes = Figure((width, height), layout="constrained").subplots()
    axes.spines[["top", "right"]].set_visible(False)
    return axes


def _svg(axes: Axes) -> str:
    assert isinstance(axes.figure, Figure)
    axes.figure.savefig(
        text := io.StringIO(), format="svg", metadata={"Date": None, "Creator": None}
    )
    return text.getvalue()[text.getvalue().index("<svg") :]
