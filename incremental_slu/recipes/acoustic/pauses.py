"""Fits the policy's pause model: how a silence and the voice before it tell a pause from an end.

The pauses are those of real sentences at places where a request could have ended, and they are
timed by the VAD, as in a session.
"""

import json
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from incremental_slu.asr.audio.vad import FEATURES, VOICE_STEPS, VadModels, VadState, VadStream
from incremental_slu.asr.units import FRAME_SHIFT, STEP, SUBSAMPLING, Floats, Seconds
from incremental_slu.errors import InputError
from incremental_slu.pipelines.policy import PauseModel, pause_terms
from incremental_slu.recipes.acoustic.alignment import Alignment
from incremental_slu.recipes.acoustic.augment import Augmenter
from incremental_slu.recipes.acoustic.inventory import PHONES, UNKNOWN_PHONE

# A sentence could usually have ended before these.
_PHRASE_STARTS = {
    *("and", "or", "but", "so", "then", "if", "when", "while", "because", "until", "as"),
    *("with", "without", "to", "in", "on", "at", "for", "from", "of", "by", "about"),
    *("after", "before"),
}
_FEWEST_WORDS = 3  # before such a place
_LONGEST_SILENCE = 27  # steps
_TOLERANCE = 0.18  # seconds by which the VAD may date a silence differently from the alignment
_AUGMENTED = 0.3


class Sentence(NamedTuple):
    """One whole sentence, with its log-mel frames."""

    words: list[str]
    alignment: Alignment
    frames: Floats


class Place(NamedTuple):
    """A place where a sentence could end, with the voice's evidence at each step of silence."""

    goes_on: bool
    voice: dict[int, float]


def train_pause_model(
    sentences: Iterable[Sentence], models: VadModels, augmenter: Augmenter, output: Path
) -> None:
    """Neither of the `models` has heard the sentences' speakers."""
    rng, places = np.random.default_rng(0), list[Place]()
    for sentence in sentences:
        frames = sentence.frames[: len(sentence.frames) // SUBSAMPLING * SUBSAMPLING]
        if rng.random() < _AUGMENTED:
            frames = augmenter(frames, np.zeros(len(frames), np.bool_), rng, None)
        (vad := VadStream(FEATURES.sample_frequency, None, models)).hear_frames(frames)
        states = [vad.read(held) for held in reversed(range(len(frames) // SUBSAMPLING))]
        places += _places(sentence, states)
    weights = {name: round(weight, 3) for name, weight in asdict(fit(places)).items()}
    output.write_text(json.dumps(weights, indent=1) + "\n", "utf-8")


def _places(sentence: Sentence, states: list[VadState]) -> Iterator[Place]:
    phones, lengths = sentence.alignment.T
    edges = FRAME_SHIFT * lengths.cumsum()
    ends = edges[np.isin(phones, [*PHONES.word_endings, UNKNOWN_PHONE])]
    starts = (edges - FRAME_SHIFT * lengths)[
        np.isin(phones, [*PHONES.word_beginnings, UNKNOWN_PHONE])
    ]
    for number, word in enumerate(sentence.words):
        if number >= _FEWEST_WORDS and word in _PHRASE_STARTS:
            until = round((starts[number] + _TOLERANCE / 2) / STEP)
            yield Place(True, _silence_from(ends[number - 1], states[:until]))
    # What follows the speech is cut short, or is the click that stopped the recording.
    voice = _silence_from(ends[-1], states)
    if (steps := min(max(voice, default=0), VOICE_STEPS)) >= VOICE_STEPS - 1 and steps in voice:
        yield Place(False, voice | dict.fromkeys(range(steps, _LONGEST_SILENCE + 1), voice[steps]))


def _silence_from(start: Seconds, states: list[VadState]) -> dict[int, float]:
    voice: dict[int, float] = {}
    for step, state in enumerate(states):
        if state.silence and abs(step * STEP - state.silence - start) < _TOLERANCE:
            voice.setdefault(round(state.silence / STEP), state.finished)
    return {steps: own for steps, own in voice.items() if steps <= _LONGEST_SILENCE}


def fit(places: list[Place]) -> PauseModel:
    """Returns the logistic regression over all steps of silence, less the places' own prior."""
    rows = [(p.goes_on, 1, *pause_terms(n * STEP, v)) for p in places for n, v in p.voice.items()]
    if len({row[0] for row in rows}) < 2:
        raise InputError("the held-out `sentences` must have silences, both inside and after them")
    goes_on, terms = (table := np.array(rows, float))[:, 0], table[:, 1:]

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        log_odds = terms @ weights
        value = np.logaddexp(0, log_odds).sum() - goes_on @ log_odds
        return value, (expit(log_odds) - goes_on) @ terms

    bias, *weights = minimize(loss, np.zeros(terms.shape[1]), jac=True).x.tolist()
    going_on = sum(place.goes_on for place in places)
    return PauseModel(bias - float(np.log(going_on / (len(places) - going_on))), *weights)
