"""Asks back for what a request lacks, or whether it was heard rightly.

arecord -t raw -f S16_LE -r 16000 | python examples/dialogue.py assistant

Say "set a timer", and then "ten minutes".
"""

import sys

import numpy as np

import incremental_slu

BLOCK = 960  # bytes: 30 ms
QUESTIONS = {"duration": "For how long?", "time": "At what time?", "date": "For which day?"}


def respond(commit: incremental_slu.Commit, session: incremental_slu.Session) -> None:
    candidate = commit.candidate
    if commit.intent:
        print(commit.intent, {slot.name: slot.value for slot in commit.slots})
    elif candidate and candidate.missing and commit.reason == "incomplete":
        print(QUESTIONS.get(name := candidate.missing[0], f"Which {name}?"))
        session.expect(candidate)
    elif candidate and commit.reason == "unsure":
        print("Did you mean", candidate.intent, *(slot.value for slot in candidate.slots), "?")
        session.expect(candidate)


session = incremental_slu.load(sys.argv[1]).session(sample_rate=16000)
while block := sys.stdin.buffer.read(BLOCK):
    for event in session.feed(np.frombuffer(block, "<i2")):
        if isinstance(event, incremental_slu.Commit):
            respond(event, session)
