"""Labelled recordings of one request each, listed in a `labels.jsonl`, and how they are scored."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from incremental_slu.pipelines.events import Commit, Event


@dataclass(frozen=True)
class Recording:
    audio: Path
    intent: str
    slots: dict[str, str]
    speech_end: float

    def accepts(self, events: Sequence[Event], *, extra_slots: bool = True) -> bool:
        """Whether exactly one intent was committed, the right one, with every labelled value.

        Picovoice's benchmark overlooks slots beyond the labelled ones; `extra_slots` does too.
        """
        commits = [event for event in events if isinstance(event, Commit) and event.intent]
        if [commit.intent for commit in commits] != [self.intent]:
            return False
        slots = commits[0].slots
        found = {slot.name: slot.value for slot in slots}
        return self.slots.items() <= found.items() and (
            extra_slots or len(slots) == len(self.slots)
        )


def read_recordings(folder: Path) -> list[Recording]:
    rows = map(json.loads, (folder / "labels.jsonl").read_text("utf-8-sig").splitlines())
    return [Recording(folder / r["audio"], r["intent"], r["slots"], r["speech_end"]) for r in rows]
