"""The worker process's side: it holds the sessions, and decodes them in rounds."""

import gc
import signal
import sys
import time
from collections.abc import Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from enum import StrEnum
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from incremental_slu.asr.audio.pcm import Pcm
from incremental_slu.asr.units import Seconds
from incremental_slu.constants import class_token
from incremental_slu.errors import InputError
from incremental_slu.pipelines.events import Commit, Event
from incremental_slu.pipelines.home_assistant.sentences import Order, order_of
from incremental_slu.pipelines.pipeline import Pipeline, PipelineConfig, load
from incremental_slu.pipelines.session import TURN_PAUSE, Models, Session
from incremental_slu.slu.examples import SlotValue
from incremental_slu.slu.text.normaliser import spoken_words
from incremental_slu.slu.verification.verdicts import Candidate

_MOST_WORDS = 100  # of a text
_EXAMPLES, _TRIED = 4, 5
_SWITCH_INTERVAL = 0.0001  # seconds, for which a round may wait for the interpreter at each step
_BACKGROUND_SHARE = 0.01  # seconds of each round, while a thread has work


class Command(StrEnum):
    """A client's command to its session: finish or discard the open request."""

    FINISH = "finish"
    RESET = "reset"


class Expect(NamedTuple):
    """A client's command to judge the next request as an answer. See `Session.expect`."""

    candidate: Candidate | None
    intents: list[str] | None

    def __str__(self) -> str:
        return "expect"


class SetValues(NamedTuple):
    """A client's command to give a slot other values. See `Session.set_values`."""

    slot: str
    values: list[str] | dict[str, SlotValue]

    def __str__(self) -> str:
        return "values"


AnyCommand = Command | Expect | SetValues


class Settings(NamedTuple):
    """A stream's audio format, and the pause that ends a turn."""

    rate: int
    channels: int = 1
    turn_pause: Seconds = TURN_PAUSE


class Job(NamedTuple):
    """One stream's part in a round: its audio, and then perhaps a command."""

    stream: int
    settings: Settings
    audio: bytes
    command: AnyCommand | None


class Answer(NamedTuple):
    """What came of a job."""

    events: list[Event]
    is_done: bool = True  # or the session is busy, and any command is to be sent again


class About(NamedTuple):
    """What the server's own process knows of the domain."""

    language: str
    is_assist: bool  # it is of Home Assistant's own sentences


_pipeline: Pipeline
_streams: dict[int, tuple[Session, Pcm]] = {}
_compiler = ThreadPoolExecutor(1)  # of clients' values, so that the other streams go on meanwhile
_compiling: dict[int, Future[Models]] = {}


def start(config: PipelineConfig) -> About:
    global _pipeline
    # A service manager signals every process, and the parent still has requests to flush.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    _pipeline = load(**config)
    # What is set up at first use, and the collector's walks over the models, would delay clients.
    _pipeline.session().feed(np.zeros(8000, np.int16))
    gc.freeze()
    sys.setswitchinterval(_SWITCH_INTERVAL)
    labels, wording = _pipeline.understander.labels, _pipeline.verifier.wording
    is_assist = any(name and name.startswith("Hass") for name in labels.intents)
    return About(labels.language, wording.has_variants and is_assist)


def set_home(home: Mapping[str, Any]) -> None:
    """Gives the streams that begin from now on the names of this home."""
    global _pipeline
    _pipeline = _pipeline.with_home(home)
    understand("now turn the lights on")  # what is set up at first use would delay a speaker


def orders(commits: Sequence[Commit]) -> list[Order]:
    return [order_of(commit, _pipeline.verifier) for commit in commits]


def run(jobs: Sequence[Job], closed: Sequence[int]) -> list[Answer | InputError]:
    """Decodes one round. Returns each job's events, or the error in its audio."""
    for stream in closed:
        _streams.pop(stream, None)
        if future := _compiling.pop(stream, None):
            future.cancel()
    if _compiling or any(session.is_waiting for session, _ in _streams.values()):
        time.sleep(_BACKGROUND_SHARE)
    answers: dict[int, Answer | InputError] = {}
    sound, sessions, samples = [], [], []
    for job in jobs:
        session, pcm = _streams.get(job.stream) or _open(job)
        try:
            block = pcm.accept(job.audio)
            if isinstance(job.command, Command):
                pcm.end()
        except InputError as error:
            answers[job.stream] = InputError(f"the audio cannot be used: {error}")
        else:
            sound.append(job)
            sessions.append(session)
            samples.append(block)
    fed = Session.feed_together(sessions, samples)
    for job, session, events in zip(sound, sessions, fed, strict=True):
        try:
            answers[job.stream] = _obey(job, session, events)
        except InputError as error:
            answers[job.stream] = error
    return [answers[job.stream] for job in jobs]


def _obey(job: Job, session: Session, events: list[Event]) -> Answer:
    match None if session.is_waiting else job.command:
        case Command.FINISH:
            events += session.finish(wait=False)
        case Command.RESET:
            events += session.reset(wait=False)
        case Expect(candidate, intents):
            session.expect(candidate, intents=intents)
        case SetValues(slot, values):
            if job.stream not in _compiling:
                _compiling[job.stream] = _compiler.submit(session.models.with_values, slot, values)
            if not _compiling[job.stream].done():
                return Answer(events, is_done=False)
            session.use(_compiling.pop(job.stream).result())
    return Answer(events, not session.is_waiting)


def understand(text: str) -> list[Commit]:
    if len(spoken_words(text, _pipeline.understander.labels.language)) > _MOST_WORDS:
        raise InputError(f"the text may have {_MOST_WORDS} spoken words at most")
    return [event for event in _pipeline.decode_text(text) if isinstance(event, Commit)]


def examples() -> list[str]:
    """Returns a short request for each of the intents that have the most wordings."""

    def rarity(token: str, phrase: str) -> tuple[float, str]:
        return -_pipeline.endpointer.language.classes.get(token, {}).get(phrase, 0), phrase

    intents = sorted(_pipeline.verifier.wording.intents[1:], key=lambda own: -len(own.patterns))
    found = []
    for intent in (own for own in intents[:_EXAMPLES] if own.patterns):
        values = {
            (token := class_token(slot)): sorted(own.phrases, key=partial(rarity, token))[:_TRIED]
            or [slot]
            for slot, own in intent.slots.items()
        }
        # Each slot takes another of its values, or a flight would go from Boston to Boston.
        for pattern in sorted(intent.patterns, key=len)[len(intent.patterns) // 8 :][:_TRIED]:
            choices = (values.get(token) or [token] for token in pattern)
            words = " ".join(own[n % len(own)] for n, own in enumerate(choices))
            if any(commit.intent for commit in understand(words)):
                found.append(words)
                break
    return found


def _open(job: Job) -> tuple[Session, Pcm]:
    rate, channels, turn_pause = job.settings
    _streams[job.stream] = _pipeline.session(rate, turn_pause=turn_pause), Pcm(rate, channels)
    return _streams[job.stream]
