"""Harder versions of labelled recordings, written as a new folder for `profile`.

python benchmarks/conditions.py hesitant|joined|resampled|reverberant|television DATA FOLDER ...
"""

import json
import random
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict, replace
from itertools import islice
from pathlib import Path

import click
import hassil
import numpy as np
import soundfile
import soxr
from scipy.signal import fftconvolve

import incremental_slu
from incremental_slu.asr.units import Floats
from incremental_slu.evaluation.recordings import LABELS, Request, read_recordings
from incremental_slu.pipelines.files.data_dir import Utterance, read_data_dir
from incremental_slu.slu.formats import read_dataset

TALK = 4  # utterances behind a recording
_HESITATION = 0.8
_LONGEST_GAP = 0.15
_Made = tuple[Floats, int, list[Request]]
_data = click.argument("data", type=click.Path(path_type=Path))
_folder = click.argument("folder", type=click.Path(path_type=Path))


@click.group()
def main() -> None:
    random.seed(0)


@main.command()
@_data
@_folder
@click.option("--domain", required=True, help="Its recognizer gives the words' times.")
@click.option("--examples", required=True, type=click.Path(path_type=Path))
def hesitant(data: Path, folder: Path, domain: str, examples: Path) -> None:
    """Room noise after a prefix that the domain's examples do not accept."""
    pipeline, is_whole = incremental_slu.load(domain), _wholeness(examples)

    def made() -> Iterator[_Made]:
        for recording in read_recordings(data):
            (request,), (samples, rate) = recording.requests, recording.read()
            words = list(
                pipeline.recognizer.stream()
                .finish(soxr.resample(samples, rate, pipeline.recognizer.model.sample_rate))
                .words
            )
            words = [
                w
                for w in words
                if request.speech_start < (w.start + w.end) / 2 < request.speech_end
            ]
            texts = [word.text for word in words]
            if places := [n for n in range(1, len(words)) if not is_whole(texts[:n])]:
                cut = round(words[random.choice(places) - 1].end * rate)
                longer = np.insert(samples, cut, recording.room_noise(samples, rate, _HESITATION))
                yield longer, rate, [replace(request, speech_end=request.speech_end + _HESITATION)]

    _write(made(), folder)


@main.command()
@_data
@_folder
def joined(data: Path, folder: Path) -> None:
    """Two or three recordings in a breath. Each is used once."""
    recordings = read_recordings(data)
    waiting = iter(random.sample(recordings, len(recordings)))

    def made() -> Iterator[_Made]:
        while len(group := list(islice(waiting, random.choice((2, 3))))) > 1:
            whole = np.empty(0, np.float32)
            requests: list[Request] = []
            for recording in group:
                (request,), (samples, rate) = recording.requests, recording.read()
                start = request.speech_start if requests else 0
                shift = len(whole) / rate - start
                times = request.speech_start + shift, request.speech_end + shift
                requests.append(replace(request, speech_start=times[0], speech_end=times[1]))
                end = request.speech_end + random.uniform(0, _LONGEST_GAP)
                kept = slice(
                    round(start * rate), None if recording is group[-1] else round(end * rate)
                )
                whole = np.concatenate([whole, samples[kept]])
            yield whole, rate, requests

    _write(made(), folder)


@main.command()
@_data
@_folder
@click.option("--rate", default=48000)
def resampled(data: Path, folder: Path, rate: int) -> None:
    """At another sample rate."""
    made = ((soxr.resample(*r.read(), rate), rate, list(r.requests)) for r in read_recordings(data))
    _write(made, folder)


@main.command()
@_data
@_folder
@click.option("--speech", required=True, type=click.Path(path_type=Path), help="A data directory.")
@click.option("--below", default=15.0, help="Decibels below the request.")
def television(data: Path, folder: Path, speech: Path, below: float) -> None:
    """Someone else talks throughout."""
    utterances = read_data_dir(speech)

    def made() -> Iterator[_Made]:
        for recording in read_recordings(data):
            (request,), (samples, rate) = recording.requests, recording.read()
            edges = request.speech_start, request.speech_end
            talk = random.sample(utterances, TALK)
            yield with_talker(samples, rate, edges, talk, below), rate, [request]

    _write(made(), folder)


def with_talker(
    samples: Floats, rate: int, edges: tuple[float, float], talk: list[Utterance], below: float
) -> Floats:
    """Adds `talk` throughout, so many decibels below the speech between the times `edges`."""
    other = np.resize(np.concatenate([utterance.samples(rate) for utterance in talk]), len(samples))
    level = samples[round(edges[0] * rate) : round(edges[1] * rate)].std()
    return samples + other * (level / other.std() * 10 ** (-below / 20))


@main.command()
@_data
@_folder
@click.option("--rooms", required=True, type=click.Path(path_type=Path), help="A data directory.")
def reverberant(data: Path, folder: Path, rooms: Path) -> None:
    """Each through a measured impulse response, from its direct sound on."""
    responses = read_data_dir(rooms)

    def made() -> Iterator[_Made]:
        for recording in read_recordings(data):
            samples, rate = recording.read()
            response = random.choice(responses).samples(rate)
            direct = int(abs(response).argmax())
            heard = fftconvolve(samples, response)[direct : direct + len(samples)]
            yield heard * (abs(samples).max() / abs(heard).max()), rate, list(recording.requests)

    _write(made(), folder)


def _wholeness(examples: Path) -> Callable[[list[str]], bool]:
    """By the templates; or, for plain examples, by whether any of them ends with that word."""
    if examples.is_file():
        intents = hassil.Intents.from_files([examples])
        return lambda words: hassil.recognize(" ".join(words), intents) is not None
    endings = {example.spoken().words[-1] for example in read_dataset([examples]).examples}
    return lambda words: words[-1] in endings


def _write(made: Iterable[_Made], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / LABELS).open("w", encoding="utf-8") as labels:
        for number, (samples, rate, requests) in enumerate(made):
            soundfile.write(folder / (name := f"{number:04}.wav"), samples, rate, "FLOAT")
            for request in requests:
                print(json.dumps({"audio": name, **asdict(request)}), file=labels)


if __name__ == "__main__":
    main()
