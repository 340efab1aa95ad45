"""The metrics that every system and recipe is scored by: slots, acceptance, cut-offs and latency.

In figures, times are in milliseconds and None is infinite.
"""

import math
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from incremental_slu.asr.units import Seconds
from incremental_slu.evaluation.recordings import Request
from incremental_slu.pipelines.events import Understood
from incremental_slu.slu.verification.verdicts import Slot

Figures = dict[str, Any]

REFERENCE_ERROR = 0.1  # seconds, of a labelled end of speech
_BINS = 10  # of confidence
_PERCENTILES = (10, 25, 50, 75, 90, 95)


def plain(label: object) -> str:
    """Returns a label normalised for comparison: letter case, width and spacing do not count."""
    if label is None:
        return ""
    text = f"{label:.15g}" if isinstance(label, float) else str(label)
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split()).rstrip(".")


def matched_slots(labelled: Iterable[tuple[str, object]], found: Iterable[Slot]) -> int:
    """Counts the labelled slots that were found. A label may give a slot's value or its words."""
    unmatched, count = Counter((plain(name), plain(value)) for name, value in labelled), 0
    for slot in found:
        forms = ((plain(slot.name), plain(form)) for form in (slot.value, slot.text))
        if match := next((form for form in forms if unmatched[form]), None):
            unmatched[match] -= 1
            count += 1
    return count


def is_among(request: Request, intents: Sequence[str | None]) -> bool:
    return bool(request.intent) and plain(request.intent) in map(plain, intents)


def accepts(request: Request, heard: Sequence[Understood], *, extra_slots: bool = True) -> bool:
    """Returns whether exactly one intent was heard, the right one, with every labelled value.

    Picovoice's benchmark overlooks slots beyond the labelled ones; `extra_slots` does too.
    """
    intents = [plain(one.intent) for one in heard if one.intent]
    slots = [slot for one in heard for slot in one.slots]
    return (
        intents == [plain(request.intent)] * bool(request.intent)
        and matched_slots(request.slots.items(), slots) == len(request.slots)
        and (extra_slots or len(slots) == len(request.slots))
    )


def acts_wrongly(request: Request, heard: Sequence[Understood]) -> bool:
    """Returns whether a request that was not accepted was acted on, and not merely refused."""
    return any(one.intent for one in heard) and not accepts(request, heard)


@dataclass(frozen=True)
class Outcome:
    """How one request fared."""

    accepted: bool
    exact: bool  # with no slot beyond the labelled ones
    wrong_action: bool
    cut_off: bool
    retractions: int
    result_latency: Seconds  # infinite for a request that was missed, wrong or cut off
    commit_latency: Seconds

    @classmethod
    def of(
        cls,
        request: Request,
        heard: Sequence[Understood],
        times: tuple[Seconds, Seconds],
        retractions: int,
    ) -> Outcome:
        """Scores the commits that were `heard` for a request, given its result and commit times."""
        parts = sum(overlap(request, part) > REFERENCE_ERROR or bool(part.intent) for part in heard)
        cut_off = parts > 1 or times[1] < request.speech_end - REFERENCE_ERROR
        accepted = accepts(request, heard)
        late = 0 if accepted and not cut_off else math.inf
        return cls(
            accepted,
            accepts(request, heard, extra_slots=False),
            acts_wrongly(request, heard),
            cut_off,
            retractions,
            *(max(t - request.speech_end, late) for t in times),
        )


def summary(outcomes: Sequence[Outcome]) -> Figures:
    """Returns counts, percentiles over all requests, and means over those rightly answered."""
    figures: Figures = {
        "requests": len(outcomes),
        "accepted": sum(outcome.accepted for outcome in outcomes),
        "accepted_with_no_extra_slot": sum(outcome.exact for outcome in outcomes),
        "wrong_actions": sum(outcome.wrong_action for outcome in outcomes),
        "cut_off": sum(outcome.cut_off for outcome in outcomes),
        "with_retraction": sum(outcome.retractions > 0 for outcome in outcomes),
        "retractions": sum(outcome.retractions for outcome in outcomes),
    }
    for name in ("result", "commit"):
        latencies = sorted(getattr(outcome, f"{name}_latency") for outcome in outcomes)
        finite = list(filter(math.isfinite, latencies))
        ranks = {f"p{p}": math.ceil(p * len(latencies) / 100) - 1 for p in _PERCENTILES}
        figures[name] = {key: milliseconds(latencies[rank]) for key, rank in ranks.items()}
        figures[name]["mean"] = milliseconds(sum(finite) / len(finite) if finite else math.inf)
    return figures


def calibration_error(judged: Sequence[tuple[float, bool]]) -> float:
    """Returns the expected calibration error of pairs of a confidence and whether it was right."""
    confidence, right = np.array(judged, float).reshape(-1, 2).T
    bins = np.minimum(confidence * _BINS, _BINS - 1).astype(int)
    return float(abs(np.bincount(bins, confidence - right)).sum() / len(judged))


def milliseconds(seconds: Seconds) -> int | None:
    return round(1000 * seconds) if math.isfinite(seconds) else None


def overlap(request: Request, heard: Understood) -> Seconds:
    return min(request.speech_end, heard.end) - max(request.speech_start, heard.start)
