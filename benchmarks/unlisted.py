"""How often a domain acts on what it only seemed to hear, and how well `confidence` is calibrated.

python benchmarks/unlisted.py RECORDINGS DOMAIN --slot NAME --unlisted VALUE... [--noise FILE]

Each labelled recording holds one request. The slot keeps the other values that the labels give it.
"""

from collections.abc import Iterable, Sequence
from pathlib import Path

import click
import numpy as np

import incremental_slu
from incremental_slu import Commit, Pipeline
from incremental_slu.asr.units import Floats
from incremental_slu.evaluation.metrics import accepts, calibration_error
from incremental_slu.evaluation.recordings import RATE, Recording, Request, read_recordings
from incremental_slu.pipelines.files.clips import Clip
from incremental_slu.recipes.barista import mix

Trial = tuple[Request, list[Commit]]  # with the commits that have an intent

_CUT_AFTER, _RUN_ON = 0.6, 2.5  # seconds
_SECOND_VOICE = 15  # dB down
_SECOND_VOICE_STARTS = {"during": -1.0, "straight after": 0.0, "1 s after": 1.0}  # from the end


def _at(seconds: float) -> int:
    return max(round(seconds * RATE), 0)


def _speech(recording: Recording) -> Floats:
    (request,) = recording.requests
    return recording.samples(RATE)[_at(request.speech_start) : _at(request.speech_end)]


def _until(recording: Recording, end: float, run_on: float = _RUN_ON) -> Floats:
    """Returns the samples up to `end`, and then the room's noise."""
    samples = recording.samples(RATE)
    return np.concatenate([samples[: _at(end)], recording.room_noise(samples, RATE, run_on)])


def _whole(recording: Recording, run_on: float = _RUN_ON) -> Floats:
    return _until(recording, recording.requests[0].speech_end + 0.3, run_on)


def _with_second_voice(recording: Recording, other: Recording, delay: float) -> Floats:
    voice, first = _speech(other), _at(recording.requests[0].speech_end + delay)
    gain = _speech(recording).std() / voice.std() * 10 ** (-_SECOND_VOICE / 20)
    samples = _whole(recording, _RUN_ON + len(voice) / RATE)
    samples[first : first + len(voice)] += gain * voice
    return samples.clip(-1, 1)


def _play(
    pipeline: Pipeline, recordings: Sequence[Recording], audio: Iterable[Floats]
) -> list[Trial]:
    trials = []
    for recording, samples in zip(recordings, audio, strict=True):
        session = pipeline.session(RATE)
        events = session.feed(samples) + session.finish()
        acted = [event for event in events if isinstance(event, Commit) and event.intent]
        trials.append((recording.requests[0], acted))
    return trials


def _print_share(title: str, flags: Sequence[bool]) -> None:
    print(f"{title}: {sum(flags)}/{len(flags)} = {sum(flags) / max(len(flags), 1):.1%}")


def _print_scores(title: str, trials: Sequence[Trial]) -> None:
    accepted = [accepts(*trial) for trial in trials]
    _print_share(f"{title}, accepted", accepted)
    wrong = [bool(acted) and not ok for (_, acted), ok in zip(trials, accepted, strict=True)]
    _print_share(f"{title}, with a wrong or extra commit", wrong)
    if judged := [(c.confidence, accepts(asked, [c])) for asked, acted in trials for c in acted]:
        error = calibration_error(judged)
        print(f"{title}, calibration error: {error:.3f} over {len(judged)} commits")


@click.command()
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.argument("domain")
@click.option("--slot", required=True)
@click.option("--unlisted", multiple=True, required=True, help="A value to take off the list.")
@click.option("--noise", type=click.Path(exists=True, path_type=Path))
@click.option("--level", multiple=True, default=[6, 15], help="Decibels of signal over noise.")
@click.option("--every", default=1, help="Use every Nth recording.")
@click.option("--asr")
def main(
    data: Path,
    domain: str,
    slot: str,
    unlisted: tuple[str, ...],
    noise: Path | None,
    level: tuple[int, ...],
    every: int,
    asr: str | None,
) -> None:
    pipeline, recordings = incremental_slu.load(domain, asr), read_recordings(data)
    values = {str(r.requests[0].slots[slot]) for r in recordings if slot in r.requests[0].slots}
    recordings = recordings[::every]

    shortened = pipeline.with_values(slot, sorted(values.difference(unlisted)))
    trials = _play(shortened, recordings, map(_whole, recordings))
    off_list = [trial for trial in trials if str(trial[0].slots.get(slot)) in unlisted]
    _print_share("unlisted values, acted on", [bool(acted) for _, acted in off_list])
    _print_share("the rest, accepted", [accepts(*t) for t in trials if t not in off_list])

    cut = (_until(r, r.requests[0].speech_start + _CUT_AFTER) for r in recordings)
    trials = _play(pipeline, recordings, cut)
    _print_share(f"cut after {_CUT_AFTER} s, acted on", [bool(acted) for _, acted in trials])

    _print_scores("clean", _play(pipeline, recordings, map(_whole, recordings)))
    if noise:
        sound, rng = Clip(noise).samples(RATE), np.random.default_rng(0)
        for decibels in level:
            noisy = (mix(_whole(recording), sound, decibels, rng) for recording in recordings)
            _print_scores(f"noise at {decibels} dB", _play(pipeline, recordings, noisy))

    for number, (title, delay) in enumerate(_SECOND_VOICE_STARTS.items()):
        own = recordings[number :: len(_SECOND_VOICE_STARTS)]
        mixed = (_with_second_voice(r, own[n - 1], delay) for n, r in enumerate(own))
        _print_scores(f"second voice {title}", _play(pipeline, own, mixed))


if __name__ == "__main__":
    main()
