"""What the recipe's worker processes do. Each job takes its folder last."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Any

import jiwer
import torch

import incremental_slu
from incremental_slu.constants import UNKNOWN
from incremental_slu.evaluation.accuracy import judge_text
from incremental_slu.evaluation.metrics import accepts
from incremental_slu.evaluation.recordings import Recording, read_recordings
from incremental_slu.pipelines.events import Commit, standing_words
from incremental_slu.pipelines.files.streaming import decode_file
from incremental_slu.pipelines.pipeline import Pipeline, PipelineConfig
from incremental_slu.recipes.intent.corpus import Corpus
from incremental_slu.recipes.intent.scores import count, read_by_pipeline, score, stitch
from incremental_slu.recipes.intent.systems import SYSTEMS, Preset, train_system
from incremental_slu.recipes.synthesis import ROOMS, write_recordings
from incremental_slu.slu.examples import Example
from incremental_slu.slu.training.trainer import reproducibly

Transcripts = dict[str, list[dict[str, Any]]]  # for each set of recordings

CLEAN_TEXT = "text"
_SYSTEM = "system.pt"


def train(
    name: str, preset: Preset, corpus: Corpus, seed: int, steps: int | None, folder: Path
) -> dict[str, Any]:
    """The result says how well it does on validation streams as long as it was trained on."""
    system = train_system(SYSTEMS[name], preset, corpus.train(), seed, steps)
    torch.save(system, folder / _SYSTEM)
    streams = stitch(corpus.valid(), SYSTEMS[name].longest)
    with reproducibly(seed):
        right = count(streams, system.read(streams))["oracle_right"]
    return {"valid_right": right, "hidden": preset.hidden, "dropout": preset.dropout}


def speak(examples: Sequence[tuple[int, Example]], folder: Path) -> None:
    write_recordings(examples, {folder / name: room for name, room in ROOMS.items()})


def decode(config: PipelineConfig, recordings: Path, _: Path) -> list[dict[str, Any]]:
    pipeline = incremental_slu.load(**config)
    return [transcribe(pipeline, recording) for recording in read_recordings(recordings)]


def score_system(
    name: str, trained: Path, corpus: Corpus, transcripts: Transcripts, _: Path
) -> dict[str, Any]:
    system = torch.load(trained / _SYSTEM, weights_only=False)
    with reproducibly(0):
        return {
            text: score(examples, lambda streams: {name: system.read(streams)})
            for text, examples in _texts(corpus.test(), transcripts).items()
        }


def score_domain(domain: Path, corpus: Corpus, transcripts: Transcripts, _: Path) -> dict[str, Any]:
    pipeline, test = incremental_slu.load_text(domain), corpus.test()
    texts, sentences = _texts(test, transcripts), judge_text(pipeline, test)
    intent_right = [judgement.intent_right for judgement in sentences.judgements]
    seen = {example.spoken().words for example in corpus.train().examples}
    rows = zip(test, intent_right, strict=True)
    unseen = [right for example, right in rows if example.words not in seen]
    return {
        "streams": {t: score(e, partial(read_by_pipeline, pipeline)) for t, e in texts.items()},
        "sentences": {
            "sentences": len(test),
            "right": sum(intent_right),
            "unseen": len(unseen),
            "unseen_right": sum(unseen),
            "all_right": sum(judgement.all_right for judgement in sentences.judgements),
            "spans": sentences.slots,
            "matched_spans": sentences.matched_slots,
        },
        "speech": {
            name: word_errors([row["said"] for row in rows], [row["heard"] for row in rows])
            | {
                "sentences": len(rows),
                "text_right": sum(intent_right[row["number"]] for row in rows),
                "transcript_right": sum(
                    j.intent_right for j in judge_text(pipeline, texts[name]).judgements
                ),
                "committed_right": sum(r["intents"] == [test[r["number"]].intent] for r in rows),
                "accepted": sum(row["accepted"] for row in rows),
            }
            for name, rows in transcripts.items()
        },
    }


def _texts(test: list[Example], transcripts: Transcripts) -> dict[str, list[Example]]:
    """A sentence of which nothing was heard still needs a word at which to be judged."""
    return {CLEAN_TEXT: test} | {
        name: [
            replace(test[row["number"]], words=tuple(row["heard"].split()) or (UNKNOWN,), spans=())
            for row in rows
        ]
        for name, rows in transcripts.items()
    }


def transcribe(pipeline: Pipeline, recording: Recording) -> dict[str, Any]:
    (request,), events = recording.requests, list(decode_file(pipeline, recording.audio))
    commits = [event for event in events if isinstance(event, Commit)]
    return {
        "number": int(recording.audio.stem),
        "said": request.text,
        "heard": " ".join(add.word for add in standing_words(events)),
        "intents": [commit.intent for commit in commits if commit.intent],
        "accepted": accepts(request, commits),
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
