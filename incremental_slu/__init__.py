"""Understands speech while it is still being spoken.

pipeline = incremental_slu.load("atis")
session = pipeline.session(sample_rate=16000)
events = session.feed(samples) + session.finish()
"""

from incremental_slu.api import evaluate, train
from incremental_slu.errors import InputError
from incremental_slu.pipelines.events import (
    Add,
    Commit,
    Event,
    Guess,
    Notice,
    Result,
    Retract,
    Revoke,
    TurnEnd,
    TurnStart,
)
from incremental_slu.pipelines.files.many_files import Decoded, decode_data_dir, decode_files
from incremental_slu.pipelines.pipeline import Pipeline, TextPipeline, load, load_text
from incremental_slu.pipelines.session import Session
from incremental_slu.slu.verification.verdicts import Candidate, Reason, Slot

__all__ = [
    "Add",
    "Candidate",
    "Commit",
    "Decoded",
    "Event",
    "Guess",
    "InputError",
    "Notice",
    "Pipeline",
    "Reason",
    "Result",
    "Retract",
    "Revoke",
    "Session",
    "Slot",
    "TextPipeline",
    "TurnEnd",
    "TurnStart",
    "decode_data_dir",
    "decode_files",
    "evaluate",
    "load",
    "load_text",
    "train",
]
