"""How well a domain understands labelled text."""

from collections.abc import Sequence
from dataclasses import dataclass

from incremental_slu.pipelines.events import Commit
from incremental_slu.pipelines.pipeline import TextPipeline
from incremental_slu.slu.examples import Example


@dataclass(frozen=True)
class TextScores:
    sentences: int
    right_intents: int  # each sentence given whole
    slot_f1: float  # of spans, exact in name and in both edges, over the spoken words
    right_streams: int  # fed word by word, it came out as exactly one request with the right intent
    all_right: list[bool]  # for each sentence: the intent and every slot
    confidences: list[float]


def score_text(pipeline: TextPipeline, examples: Sequence[Example]) -> TextScores:
    spoken = [example.spoken() for example in examples]
    pairs = [(example, pipeline.understander.interpret(example.words)) for example in spoken]
    matched = sum(len({*example.spans} & {*meaning.spans}) for example, meaning in pairs)
    spans = sum(len(example.spans) + len(meaning.spans) for example, meaning in pairs)

    def streamed_intents(example: Example) -> list[str | None]:
        events = pipeline.decode_text(" ".join(example.words))
        return [event.intent for event in events if isinstance(event, Commit)]

    return TextScores(
        sentences=len(examples),
        right_intents=sum(example.intent == meaning.intent for example, meaning in pairs),
        slot_f1=2 * matched / spans if spans else 1.0,
        right_streams=sum(streamed_intents(example) == [example.intent] for example in examples),
        all_right=[(e.intent, e.spans) == (m.intent, m.spans) for e, m in pairs],
        confidences=[meaning.confidence for _, meaning in pairs],
    )
