"""The paper's three experiments, and ours beyond them, on one fold's domain."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import incremental_slu
from incremental_slu.pipelines.events import Commit
from incremental_slu.pipelines.pipeline import TextPipeline
from incremental_slu.recipes.corpora import read_mixed, read_split
from incremental_slu.recipes.segmentation.queries import Fold, Query, make_queries
from incremental_slu.slu.understander import Understander

SHIFTS = range(-5, 6)  # words; a greater one is counted with the last
LONGER = (3, 4, 5)  # segments, where the paper stops at two
_PAPERS_SIZES = (1, 2)
_LONGER_QUERIES = 400


def run_experiments(domain: Path, fold: Fold, corpora: Path, _: Path) -> dict[str, Any]:
    pipeline, sentences = incremental_slu.load_text(domain), fold.test()
    most = len(sentences) if fold.most_sentences else None  # of the other corpora
    understander, queries = pipeline.understander, make_queries(sentences, _PAPERS_SIZES)
    atis = [example.spoken() for example in read_split(corpora / "atis/test").examples[:most]]
    pairs = [query for query in queries if len(query.segments) == 2]
    return {
        "snips": _boundaries(pipeline, queries),
        "atis": _boundaries(pipeline, make_queries(atis, _PAPERS_SIZES)),
        **{
            f"snips{size}": _boundaries(pipeline, make_queries(sentences, [size])[:_LONGER_QUERIES])
            for size in LONGER
        },
        "intents": _intents(understander, pairs),
        "shifted": _shifted(understander, pairs[:_LONGER_QUERIES]),
        "mixsnips": _mixed(pipeline, read_mixed(corpora / "mixsnips/dev.txt")[:most]),
    }


def _boundaries(pipeline: TextPipeline, queries: Sequence[Query]) -> dict[str, int]:
    """Experiments 1 and 2: counts the queries with the right segment count and boundaries.

    A shift is the error of the inner end or beginning, in a query found to have two segments.
    """
    counts = Counter(queries=len(queries), right_number=0, exact=0, streamed_exact=0, pairs=0)
    for query in queries:
        found, true = tuple(pipeline.understander.segment(query.words)), query.segments
        counts["right_number"] += len(found) == len(true)
        counts["exact"] += found == true
        counts[f"{len(true)} found as {min(len(found), len(true) + 2)}"] += 1
        commits = tuple(range(int(c.start), int(c.end)) for c in _commits(pipeline, query.words))
        counts["streamed_exact"] += commits == true
        if len(found) == len(true) == 2:
            counts["pairs"] += 1
            shifts = {"end": found[0].stop - true[0].stop, "start": found[1].start - true[1].start}
            counts.update(f"{k} {max(SHIFTS[0], min(s, SHIFTS[-1]))}" for k, s in shifts.items())
    return dict(sorted(counts.items()))


def _intents(understander: Understander, pairs: Sequence[Query]) -> dict[str, int]:
    """Experiment 3: counts correct intents. Unless two segments are found, both are wrong."""
    counts = Counter(queries=len(pairs), true1=0, true2=0, found1=0, found2=0)
    for query in pairs:
        for kind, spans in (("true", query.segments), ("found", understander.segment(query.words))):
            for place, span in enumerate(spans if len(spans) == 2 else ()):
                meaning = understander.interpret(query.words[span.start : span.stop])
                counts[f"{kind}{place + 1}"] += meaning.intent == query.intents[place]
    return counts


def _shifted(understander: Understander, pairs: Sequence[Query]) -> dict[str, int]:
    """Counts intent errors when the boundary between two segments is moved by each shift."""
    counts = Counter({f"{kind} {shift}": 0 for kind in ("wrong", "segments") for shift in SHIFTS})
    for query, shift in ((query, shift) for query in pairs for shift in SHIFTS):
        first, second = query.segments
        end, start = (first.stop, second.start)
        if shift:
            end = start = start + shift if shift > 0 else end + shift
        if end > 0 and start < len(query.words):
            heard = (understander.interpret(w) for w in (query.words[:end], query.words[start:]))
            counts[f"segments {shift}"] += 2
            counts[f"wrong {shift}"] += sum(
                meaning.intent != intent
                for meaning, intent in zip(heard, query.intents, strict=True)
            )
    return counts


def _mixed(
    pipeline: TextPipeline, queries: Sequence[tuple[tuple[str, ...], list[str]]]
) -> dict[str, int]:
    """Counts the MixSNIPS queries that give each of their intents once, and no other."""
    understander, counts = pipeline.understander, Counter(queries=len(queries), whole=0, streamed=0)
    for words, intents in queries:
        segments = (words[span.start : span.stop] for span in understander.segment(words))
        found = {
            "whole": [understander.interpret(segment).intent for segment in segments],
            "streamed": [commit.intent for commit in _commits(pipeline, words)],
        }
        counts.update(k for k in found if sorted(filter(None, found[k])) == sorted(intents))
    return counts


def _commits(pipeline: TextPipeline, words: Sequence[str]) -> list[Commit]:
    return [event for event in pipeline.decode_words(words) if isinstance(event, Commit)]
