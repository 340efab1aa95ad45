"""What a pipeline hears in recordings, and its word errors."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

import jiwer

from incremental_slu.pipelines.events import Commit, standing_words
from incremental_slu.pipelines.files import decode_file
from incremental_slu.pipelines.pipeline import Pipeline
from incremental_slu.recipes.recordings import Recording


def transcribe(pipeline: Pipeline, recording: Recording) -> dict[str, Any]:
    (request,), events = recording.requests, list(decode_file(pipeline, recording.audio))
    commits = [event for event in events if isinstance(event, Commit)]
    return {
        "number": int(recording.audio.stem),
        "said": request.text,
        "heard": " ".join(add.word for add in standing_words(events)),
        "intents": [commit.intent for commit in commits if commit.intent],
        "accepted": request.accepts(commits),
    }


def word_errors(said: Sequence[str], heard: Sequence[str]) -> dict[str, int]:
    counts = jiwer.process_words(list(map(_scored, said)), list(map(_scored, heard)))
    return {
        "words": counts.hits + counts.substitutions + counts.deletions,
        "substitutions": counts.substitutions,
        "deletions": counts.deletions,
        "insertions": counts.insertions,
    }


def _scored(text: str) -> str:
    """Letters in a row are one word, since "b w i" and "bwi" are the same speech."""
    runs = groupby(text.split(), key=lambda word: len(word) == 1)
    return " ".join(("" if letters else " ").join(words) for letters, words in runs)
