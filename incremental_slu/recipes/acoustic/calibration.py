"""Fits a model's word confidence, on held-out speakers' sentences heard in invented domains."""

import json
import random
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import batched, count
from pathlib import Path
from typing import NamedTuple

import numpy as np
import soxr
from rapidfuzz.distance import Levenshtein
from rich.progress import Progress
from scipy.optimize import minimize
from scipy.special import expit

from incremental_slu.asr.engines.fast import FastRecognizer
from incremental_slu.asr.graph.source import GraphSource
from incremental_slu.asr.kaldi.model import AcousticModel
from incremental_slu.asr.kaldi.model_files import CALIBRATION
from incremental_slu.asr.lm.pronunciations import look_up
from incremental_slu.asr.partial import Alignment, Word
from incremental_slu.asr.units import Floats
from incremental_slu.errors import InputError
from incremental_slu.evaluation.recordings import RATE, speech_edges
from incremental_slu.pipelines.confidence import Terms, WordTerms
from incremental_slu.pipelines.files.data_dir import Utterance
from incremental_slu.recipes.acoustic.invented_domains import Trial, invent_domain, is_content_word
from incremental_slu.recipes.barista import mix, telephone
from incremental_slu.slu.text.normaliser import spoken_words

_WORDS = range(3, 21)  # of a sentence
_SENTENCES = 48  # of a domain
_MARGIN = 0.3  # seconds kept around the speech
_SIGNAL_OVER_NOISE = 6, 9, 12, 18  # dB
_TELEPHONE_SHARE = 0.2
_SHARE_SAID = 0.2, 0.6  # of a word that is broken off
# Trials that their domain does not cover are far commoner here than in use. At this weight, under
# 1% of the held-out sentences that were heard rightly are refused.
_UNCOVERED_WEIGHT = 0.1
_L2 = 0.05


class Judged(NamedTuple):
    """A recognized word that would matter to a request."""

    terms: Terms
    is_right: bool
    weight: float
    trial: int  # its number among the recordings that were heard as a request


def calibrate(
    folder: Path, speech: Sequence[Utterance], noise: Sequence[Utterance], progress: Progress
) -> None:
    """Writes the calibration of the model in `folder`, which has not heard `speech`."""
    words = list(judge_words(AcousticModel.read(folder), speech, noise, progress))
    (folder / CALIBRATION).write_text(json.dumps(fit(words)._asdict(), indent=1) + "\n", "utf-8")


def judge_words(
    model: AcousticModel,
    speech: Sequence[Utterance],
    noise: Sequence[Utterance],
    progress: Progress,
    seed: int = 0,
) -> Iterator[Judged]:
    """Hears each sentence as it is, in a worse condition and broken off, and yields its words."""
    rng, numbers = random.Random(seed), count()
    spoken = ((utterance, spoken_words(utterance.text)) for utterance in speech)
    usable = [(u, said) for u, said in spoken if len(said) in _WORDS and all(map(look_up, said))]
    rng.shuffle(usable)
    domains = list(batched(usable, _SENTENCES, strict=False))
    for sentences in progress.track(domains, description="Confidence"):
        language, trials = invent_domain([said for _, said in sentences], rng)
        with tempfile.TemporaryDirectory() as scratch:
            language.write(Path(scratch))
            recognizer = FastRecognizer.load(GraphSource(model, Path(scratch), keep=False))
        evidence = WordTerms(language, model)
        clean = [_trimmed(utterance.samples(RATE)) for utterance, _ in sentences]
        worse = [_degraded(samples, rng.choice(noise).samples(RATE), rng) for samples in clean]
        heard = _hear(recognizer, [*trials, *trials], [*clean, *worse])
        cuts = [
            _broken_off(trial, samples, words, rng)
            for samples, (trial, words, _) in zip(clean, heard, strict=False)
        ]
        if made := list(filter(None, cuts)):
            heard += _hear(recognizer, *zip(*made, strict=True))
        for trial, words, alignment in heard:
            if trial.matches(texts := [word.text for word in words], language):
                weight, number = 1 if trial.is_covered else _UNCOVERED_WEIGHT, next(numbers)
                found = zip(evidence.of(alignment, words), _hits(texts, trial.said), strict=True)
                for text, (terms, is_right) in zip(texts, found, strict=True):
                    if terms and is_content_word(text):
                        yield Judged(terms, is_right, weight, number)


def _hear(
    recognizer: FastRecognizer, trials: Sequence[Trial], recordings: Sequence[Floats]
) -> list[tuple[Trial, Sequence[Word], Alignment]]:
    streams = [recognizer.stream() for _ in recordings]
    for stream, samples in zip(streams, recordings, strict=True):
        stream.accept(samples)
    return [
        (trial, stream.finish(np.zeros(0, np.float32)).words, stream.alignment())
        for trial, stream in zip(trials, streams, strict=True)
    ]


def _trimmed(samples: Floats) -> Floats:
    start, end = speech_edges(samples)
    return samples[max(round((start - _MARGIN) * RATE), 0) : round((end + _MARGIN) * RATE)]


def _degraded(samples: Floats, noise: Floats, rng: random.Random) -> Floats:
    if rng.random() < _TELEPHONE_SHARE or not noise.any():
        return np.asarray(soxr.resample(telephone(samples), RATE // 2, RATE))
    level, generator = rng.choice(_SIGNAL_OVER_NOISE), np.random.default_rng(rng.getrandbits(32))
    return mix(samples, noise[noise != 0], level, generator)


def _broken_off(
    trial: Trial, samples: Floats, heard: Sequence[Word], rng: random.Random
) -> tuple[Trial, Floats] | None:
    """Returns the sentence up to the first sounds of a value at which a template may end."""
    if (place := trial.may_end_at) is None:
        return None
    if [word.text for word in heard[:place]] != list(trial.said[:place]) or not heard[place:]:
        return None
    cut = heard[place].start + rng.uniform(*_SHARE_SAID) * (heard[place].end - heard[place].start)
    quiet = np.pad(samples[-RATE // 10 :], (0, RATE // 2), "reflect")
    kept = np.concatenate([samples[: round(cut * RATE)], quiet])
    return replace(trial, said=trial.said[:place], is_covered=False), kept


def _hits(heard: list[str], said: Sequence[str]) -> list[bool]:
    """Returns whether each word is right. A word that swallowed one beside it is not."""
    hits = [True] * len(heard)
    for edit in Levenshtein.editops(heard, said):
        if edit.tag == "insert":
            hits[min(edit.src_pos, len(heard) - 1)] &= not is_content_word(said[edit.dest_pos])
        else:
            is_replaced = edit.tag == "replace"
            hits[edit.src_pos] &= is_replaced and _is_same(heard[edit.src_pos], said[edit.dest_pos])
    return hits


def _is_same(a: str, b: str) -> bool:
    """Returns whether two words sound the same, or differ by an ending alone."""
    short, long = sorted((a, b), key=len)
    return short in (long[:-1], long[:-2]) or bool({*look_up(a)} & {*look_up(b)})


def fit(words: Sequence[Judged]) -> Terms:
    """Returns the weights under which the words' being right or wrong is likeliest."""
    if not words:
        raise InputError("no held-out sentence was heard well enough to calibrate confidence on")
    confused, outside = (
        np.array([list(word.terms[way].values()) for word in words], float) for way in (0, 1)
    )
    wrong = np.array([not word.is_right for word in words])
    counts, size = np.array([word.weight for word in words]), confused.shape[1]

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        a, b = confused @ weights[:size], outside @ weights[size:]
        log_odds = np.logaddexp(a, b)
        slope = counts * (expit(log_odds) - wrong)
        gradient = np.r_[slope * expit(a - b) @ confused, slope * expit(b - a) @ outside]
        value = counts @ np.logaddexp(0, np.where(wrong, -log_odds, log_odds))
        return value + _L2 * weights @ weights, gradient + 2 * _L2 * weights

    start = [-(name == "grammar") for way in words[0].terms for name in way]
    found = iter(minimize(loss, start, jac=True, method="L-BFGS-B").x.round(3).tolist())
    return Terms(*({name: next(found) for name in way} for way in words[0].terms))
