"""`evaluate`: how well a domain understands labelled text or recordings."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from rich.progress import Progress

from incremental_slu.errors import InputError
from incremental_slu.evaluation.metrics import calibration_error, matched_slots, plain
from incremental_slu.evaluation.recordings import Recording, holds_recordings, read_recordings
from incremental_slu.pipelines.events import Commit
from incremental_slu.pipelines.files.streaming import decode_file
from incremental_slu.pipelines.pipeline import (
    Pipeline,
    PipelineConfig,
    TextPipeline,
    load,
    load_text,
)
from incremental_slu.slu.examples import Example, Span
from incremental_slu.slu.formats import read_dataset
from incremental_slu.slu.verification.resolution import Resolver
from incremental_slu.slu.verification.verdicts import Candidate, Reason

Slots = list[tuple[str, str]]  # each one's name, and its words or value

_CONFUSIONS = 10


@dataclass(frozen=True)
class Judgement:
    """One example. Several intents are joined by " + ", and a rejection has none."""

    source: str  # the sentence, or the recording and what was heard in it
    intent: str | None
    found_intent: str | None
    slots: Slots
    found_slots: Slots
    matched_slots: int
    confidence: float
    live_right: bool  # heard word by word, it gave just the right intents
    reason: Reason | None  # of the first refusal
    candidate: Candidate | None

    @property
    def intent_right(self) -> bool:
        return plain(self.intent) == plain(self.found_intent)

    @property
    def all_right(self) -> bool:
        return self.intent_right and len(self.slots) == len(self.found_slots) == self.matched_slots


@dataclass(frozen=True)
class Evaluation:
    judgements: list[Judgement]

    def to_dict(self) -> dict[str, Any]:
        """As `evaluate --json` prints it. A share of no examples is None."""
        rows = self.judgements
        if not any(j.slots for j in rows):  # slots were not labelled, so none found is wrong
            rows = [replace(j, found_slots=[]) for j in rows]
        inside, outside = [j for j in rows if j.intent], [j for j in rows if not j.intent]
        confused = Counter((j.intent, j.found_intent) for j in rows if not j.intent_right)
        shown = ("source", "intent", "found_intent", "slots", "found_slots", "reason", "candidate")
        return {
            "examples": len(rows),
            "intent_accuracy": _mean([j.intent_right for j in rows]),
            "streamed_accuracy": _mean([j.live_right for j in rows]),
            "slot_f1": 2 * self.matched_slots / self.slots if any(j.slots for j in rows) else None,
            "exact_accuracy": _mean([j.all_right for j in rows]),
            "in_scope_accuracy": _mean([j.intent_right for j in inside]),
            "rejected": sum(not j.found_intent for j in inside),
            "reasons": dict(
                Counter(j.reason for j in rows if not j.found_intent and j.reason).most_common()
            ),
            "wrong_actions": sum(bool(j.found_intent) and not j.all_right for j in rows),
            "out_of_scope_examples": len(outside),
            "out_of_scope_recall": _mean([j.intent_right for j in outside]),
            "mean_confidence": _mean([j.confidence for j in rows]),
            "calibration_error": calibration_error([(j.confidence, j.all_right) for j in rows]),
            "confusions": [
                {"intent": intent, "found_intent": found, "count": count}
                for (intent, found), count in confused.most_common(_CONFUSIONS)
            ],
            "errors": [{key: asdict(j)[key] for key in shown} for j in rows if not j.all_right],
        }

    @property
    def intent_accuracy(self) -> float:
        return sum(j.intent_right for j in self.judgements) / len(self.judgements)

    @property
    def slots(self) -> int:
        """Labelled and found, together."""
        return sum(len(j.slots) + len(j.found_slots) for j in self.judgements)

    @property
    def matched_slots(self) -> int:
        return sum(j.matched_slots for j in self.judgements)


def evaluate(
    data: Sequence[Path], config: PipelineConfig, progress: Progress | None = None
) -> Evaluation:
    """Scores a domain on text and recordings. For text, `config` needs only the domain."""
    track = (progress or Progress(disable=True)).track
    audio = [path for path in data if holds_recordings(path)]
    recordings = [recording for path in audio for recording in read_recordings(path, timed=False)]
    judgements = []
    if texts := [path for path in data if path not in audio]:
        reader = load_text(config["domain"], today=config.get("today"))
        examples = read_dataset(texts, language=reader.understander.labels.language).examples
        judgements += judge_text(reader, track(examples, description="Text")).judgements
    if recordings:
        listener = load(**config)
        judgements += (_judge_audio(listener, r) for r in track(recordings, description="Audio"))
    if not judgements:
        raise InputError("no examples to evaluate on")
    return Evaluation(judgements)


def judge_text(pipeline: TextPipeline, examples: Iterable[Example]) -> Evaluation:
    """Scores sentences, each given whole and streamed. A slot must have its name and both edges."""
    speller = pipeline.verifier.speller
    apart = (
        e.rewritten(lambda w: speller.with_digits_apart(" ".join(w)).split()) for e in examples
    )
    typed = (example.spoken().rewritten(speller.respell) for example in apart)
    return Evaluation([_judge_sentence(pipeline, example) for example in typed])


def _judge_sentence(pipeline: TextPipeline, example: Example) -> Judgement:
    whole = Resolver(pipeline.verifier, example.words).resolve(range(len(example.words)))
    held = [(r, r.verdict.candidate) for r in whole if r.verdict.candidate and not r.verdict.reason]
    spans = {
        Span(span.name, r.places[span.start], r.places[span.end - 1] + 1): None
        for r, _ in held
        for span in r.verdict.spans
    }
    fixed = [(name, str(value)) for name, value in example.fixed]
    found = (slot for _, candidate in held for slot in candidate.slots if not slot.text)
    found_fixed = [(slot.name, str(slot.value)) for slot in found if slot.name in dict(fixed)]
    live = _intents(e for e in pipeline.decode_words(example.words) if isinstance(e, Commit))
    verdict = whole[0].verdict
    return Judgement(
        " ".join(example.words),
        example.intent,
        _intents(candidate for _, candidate in held),
        [(span.name, example.phrase(span)) for span in example.spans] + fixed,
        [(span.name, example.phrase(span)) for span in spans] + found_fixed,
        len(spans.keys() & example.spans) + len({*fixed} & {*found_fixed}),
        verdict.confidence if held else 1 - verdict.confidence,
        plain(live) == plain(example.intent),
        verdict.reason,
        None if held else verdict.candidate,
    )


def _judge_audio(pipeline: Pipeline, recording: Recording) -> Judgement:
    commits = [e for e in decode_file(pipeline, recording.audio) if isinstance(e, Commit)]
    found = [slot for commit in commits for slot in commit.slots]
    slots = [pair for request in recording.requests for pair in request.slots.items()]
    intent, found_intent = _intents(recording.requests), _intents(commits)
    return Judgement(
        f'{recording.audio}: "{" / ".join(commit.text for commit in commits)}"',
        intent,
        found_intent,
        [(name, str(value)) for name, value in slots],
        [(slot.name, str(slot.value)) for slot in found],
        matched_slots(slots, found),
        float(np.prod([c.confidence for c in commits if c.intent or not found_intent])),
        plain(intent) == plain(found_intent),
        *next(((c.reason, c.candidate) for c in commits if c.reason), (None, None)),
    )


def _intents(requests: Iterable[Any]) -> str | None:
    return " + ".join(request.intent for request in requests if request.intent) or None


def _mean(values: Sequence[float]) -> float | None:
    return sum(values) / len(values) if values else None
