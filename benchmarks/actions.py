"""How often a domain does what was asked for, and how often it does something else.

python benchmarks/actions.py FOLDER... --work DIR [--spoken [--talker DIR] [--asr NAME]] [--errors]

A folder holds one file of training data and a `cases.yaml`: by kind, each sentence with the commits
that it asks for. Of benchmarks/actions, `boat` and `library` are held out, and of
benchmarks/types, `depot`: do not tune on them. Cases of the kind `written` are never spoken.
"""

import hashlib
import random
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import click
import numpy as np
import soundfile
import yaml
from conditions import TALK, with_talker
from piper_tts import SynthesisConfig

import incremental_slu
from incremental_slu import Commit, Event
from incremental_slu.evaluation.metrics import calibration_error, plain
from incremental_slu.evaluation.recordings import RATE, speech_edges
from incremental_slu.pipelines.files.data_dir import Utterance, read_data_dir
from incremental_slu.recipes.synthesis import ROOMS, VOICES, load_voice, speak

Action = tuple[str, list[tuple[str, str]]]  # an intent, and its sorted slots and values

_CASES, _TODAY = "cases.yaml", "2027-01-05"
_RUN_ON = 2 * RATE  # samples of noise, so that the end of a file never ends a request
_ROOM_NOISE = RATE // 2  # samples at the end of a recording that hold no speech
_BLOCK = RATE // 10
_TALKER_BELOW = 10  # dB
_EDITING_TERMS = re.compile(
    r"(?: (?:no|oh|uh|sorry|wait|actually|or rather|I meant?|make (?:that|it)|scratch that)\b)+"
)
_voice = cache(load_voice)


def _action(intent: str | None, slots: Iterable[Sequence[object]]) -> Action:
    return plain(intent), sorted((plain(name), plain(value)) for name, value in slots)


@dataclass(frozen=True)
class Case:
    """A sentence, and the commits that it asks for, each as `Intent slot=value; slot=value`."""

    kind: str
    text: str
    labels: list[str]

    @property
    def asked(self) -> list[Action]:
        parts = (label.partition(" ") for label in self.labels)
        return [_action(i, (s.split("=") for s in slots.split(";") if s)) for i, _, slots in parts]

    @property
    def prompt(self) -> str:
        """The text for a voice, with the pauses that a speaker makes around a correction."""
        text = _EDITING_TERMS.sub(r",\g<0>,", self.text) if self.kind == "correction" else self.text
        return text + "."


@dataclass(frozen=True)
class Trial:
    """What was committed for one case, typed or in one voice."""

    case: Case
    source: str
    commits: list[Commit]

    @classmethod
    def of(cls, case: Case, source: str, events: Iterable[Event]) -> Trial:
        return cls(case, source, [event for event in events if isinstance(event, Commit)])

    @property
    def done(self) -> list[tuple[Action, float]]:
        """The commits that have an intent, each with its confidence."""
        acted = (commit for commit in self.commits if commit.intent)
        return [
            (_action(c.intent, ((s.name, s.value) for s in c.slots)), c.confidence) for c in acted
        ]

    @property
    def judged(self) -> list[tuple[float, bool]]:
        """Each action's confidence, and whether it was asked for. A repetition was not."""
        left, verdicts = self.case.asked, []
        for action, confidence in self.done:
            verdicts.append((confidence, action in left))
            if action in left:
                left.remove(action)
        return verdicts

    @property
    def outcome(self) -> str:
        """Returns right; wrong, if something was done unasked; or missed, which may be in part."""
        if [action for action, _ in self.done] == self.case.asked:
            return "right"
        return "missed" if all(asked for _, asked in self.judged) else "wrong"


def read_cases(folder: Path) -> list[Case]:
    kinds = yaml.load((folder / _CASES).read_text("utf-8"), yaml.BaseLoader)
    return [Case(kind, *case) for kind, cases in kinds.items() for case in cases.items()]


def trained_domain(folder: Path, out: Path, retrain: bool) -> Path:
    if retrain or not out.exists():
        files = [f for f in folder.iterdir() if f.suffix in {".yaml", ".csv"} and f.name != _CASES]
        if len(files) != 1:
            raise click.UsageError(f"{folder} must hold one .yaml or .csv file beside {_CASES}")
        out.parent.mkdir(parents=True, exist_ok=True)
        incremental_slu.train(files, out)
    return out


def recording(case: Case, voice: str, folder: Path) -> Path:
    """Returns the file in which the voice says the case, synthesized if it is not yet there."""
    checksum = hashlib.sha256(f"{voice} {case.prompt}".encode()).hexdigest()[:16]
    path = folder / f"{checksum}.flac"
    if not path.exists():
        dry = speak(_voice(voice), case.prompt, SynthesisConfig(length_scale=1.1))
        heard = ROOMS["clean"].hear(dry, np.random.default_rng(int(checksum, 16)))
        run_on = np.pad(heard[-_ROOM_NOISE:], (0, _RUN_ON), "reflect")[_ROOM_NOISE:]
        folder.mkdir(parents=True, exist_ok=True)
        partial = path.with_suffix(".part")
        soundfile.write(partial, np.concatenate([heard, run_on]), RATE, format="FLAC")
        partial.replace(path)
    return path


def typed_trials(cases: Iterable[Case], domain: Path) -> Iterator[Trial]:
    pipeline = incremental_slu.load_text(domain, today=_TODAY)
    return (Trial.of(case, "typed", pipeline.decode_text(case.text)) for case in cases)


def spoken_trials(
    cases: Iterable[Case], domain: Path, audio: Path, asr: str | None, talk: list[Utterance]
) -> Iterator[Trial]:
    pipeline = incremental_slu.load(domain, asr, today=_TODAY)
    for case in cases:
        for voice in VOICES if case.kind != "written" else ():
            samples, _ = soundfile.read(recording(case, voice, audio), dtype="float32")
            if talk:
                start, end = speech_edges(samples)
                samples = np.pad(samples, (RATE, 0))
                chosen = random.Random(case.text + voice).sample(talk, TALK)
                samples = with_talker(samples, RATE, (1 + start, 1 + end), chosen, _TALKER_BELOW)
            session = pipeline.session(RATE)
            blocks = np.split(samples, range(_BLOCK, len(samples), _BLOCK))
            events = [event for block in blocks for event in session.feed(block)]
            yield Trial.of(case, voice, events + session.finish())


def print_errors(trials: Iterable[Trial]) -> None:
    for trial in trials:
        if trial.outcome != "right":
            case = trial.case
            print(f"{trial.outcome} ({case.kind}, {trial.source}): {case.text} -> {case.labels}")
            for commit in trial.commits:
                slots = "; ".join(f"{slot.name}={slot.value}" for slot in commit.slots)
                found = f"{commit.intent} {slots}".strip()
                reason = getattr(commit, "reason", None)
                print(f'    "{commit.text}": {found} ({commit.confidence:.0%}), reason {reason}')


def print_summary(name: str, trials: Sequence[Trial]) -> None:
    requests = [trial for trial in trials if trial.case.labels]
    others = [trial for trial in trials if not trial.case.labels]
    print(name)
    for title, group, outcome in (
        ("non-requests acted on", others, "wrong"),
        ("requests right", requests, "right"),
    ):
        _print_share(title, group, outcome)
        for kind in dict.fromkeys(trial.case.kind for trial in group):
            _print_share(f"  {kind}", [t for t in group if t.case.kind == kind], outcome)
    _print_share("requests done wrongly", requests, "wrong")
    _print_share("requests missed", requests, "missed")
    if judged := [verdict for trial in trials for verdict in trial.judged]:
        error = calibration_error(judged)
        print(f"  {'calibration error':24}{error:.3f} over {len(judged)} commits")


def _print_share(title: str, trials: Sequence[Trial], outcome: str) -> None:
    if trials:
        count = sum(trial.outcome == outcome for trial in trials)
        print(f"  {title:24}{count}/{len(trials)} = {count / len(trials):.1%}")


@click.command()
@click.argument(
    "folders", nargs=-1, required=True, type=click.Path(True, file_okay=False, path_type=Path)
)
@click.option(
    "--work", required=True, type=click.Path(path_type=Path), help="Keeps domains and audio."
)
@click.option("--spoken", is_flag=True, help="Decode synthetic speech, not text.")
@click.option("--errors", is_flag=True, help="List each failure.")
@click.option("--retrain", is_flag=True, help="Train even the domains that are there.")
@click.option("--audio-only", is_flag=True, help="Synthesize the speech, and do nothing else.")
@click.option("--asr")
@click.option("--talker", type=click.Path(path_type=Path), help="A data directory to talk behind.")
def main(
    folders: tuple[Path, ...],
    work: Path,
    spoken: bool,
    errors: bool,
    retrain: bool,
    audio_only: bool,
    asr: str | None,
    talker: Path | None,
) -> None:
    total: list[Trial] = []
    talk = read_data_dir(talker) if talker else []
    for folder in folders:
        name, cases = folder.resolve().name, read_cases(folder)
        audio = work / name / "audio"
        if audio_only:
            files = [recording(case, voice, audio) for case in cases for voice in VOICES]
            print(f"{name}: {len(files)} recordings")
            continue
        domain = trained_domain(folder, work / name / "domain", retrain)
        trials = list(
            spoken_trials(cases, domain, audio, asr, talk)
            if spoken
            else typed_trials(cases, domain)
        )
        if errors:
            print_errors(trials)
        print_summary(name, trials)
        total += trials
    if total and len(folders) > 1:
        print_summary("total", total)


if __name__ == "__main__":
    main()
