"""`./run_recipe.sh barista`: Picovoice's speech-to-intent benchmark, clean, in kitchen noise
and by telephone."""

import io
import logging
import zlib
from dataclasses import dataclass
from functools import partial
from itertools import product
from pathlib import Path
from typing import ClassVar

import numpy as np
import soundfile
import soxr
from scipy.signal import butter, sosfilt

import incremental_slu
from incremental_slu.asr.store.library import find_model
from incremental_slu.asr.units import Floats
from incremental_slu.errors import InputError
from incremental_slu.evaluation.metrics import accepts, acts_wrongly
from incremental_slu.evaluation.recordings import LABELS, RATE, Recording, read_recordings
from incremental_slu.pipelines.events import Commit
from incremental_slu.pipelines.files.clips import Clip
from incremental_slu.pipelines.pipeline import PipelineConfig
from incremental_slu.recipes.jobs import DOMAIN, profile_latency, train_domain
from incremental_slu.recipes.results import Results, percent, share
from incremental_slu.recipes.stages import Recipe
from incremental_slu.slu.formats import read_dataset

_LEVELS = range(6, 25, 3)  # decibels of signal over noise
_CLEAN, _TELEPHONE = "clean", "telephone"
_CONDITIONS = _CLEAN, _TELEPHONE, *_LEVELS
_TELEPHONE_RATE, _TELEPHONE_BAND = 8000, (300, 3400)
_FRAME = 2048  # samples, of which the loudest sets a level
_PEAK = 0.5
_TEMPLATES, _NOISE = "barista.yaml", "noise/kitchen.flac"
_QUICK_RECORDINGS = 4
_log = logging.getLogger(__name__)


@dataclass(frozen=True, kw_only=True)
class BaristaRecipe(Recipe):
    STAGES: ClassVar = {
        "data": ("corpora", "quick"),
        "train": (),
        "decode": ("asr", "open_vocabulary"),
        "profile": ("pipecat",),
        "report": (),
    }

    title: str
    about: str
    published: dict[str, float]  # each engine's acceptance, as a mean over the levels
    rhino: list[float]  # and the best one's at each
    asr: str | None = None
    open_vocabulary: bool = False
    pipecat: Path | None = None  # the Python of its environment

    def data(self) -> None:
        """check the data"""
        for file in (LABELS, _TEMPLATES, _NOISE):
            if not (self._folder / file).is_file():
                raise InputError(
                    f"this recipe needs --corpora DIR with barista/{file}, which is not downloaded;"
                    " docs/recipes.md says how to make that folder"
                )
        if self.asr:
            find_model(self.asr)

    def train(self) -> None:
        """train the domain on its templates"""
        templates = [self._folder / _TEMPLATES]
        wanted = {
            f"seed{n}": partial(train_domain, partial(read_dataset, templates, n), n, self.steps)
            for n in range(self.seeds)
        }
        self.do("train", wanted)

    def decode(self) -> None:
        """decode the recordings clean, by telephone and at each level of noise"""
        wanted = {
            f"seed{seed}-{level}": partial(
                count_accepted, self._config(seed), self._recordings, self._folder / _NOISE, level
            )
            for seed, level in product(range(self.seeds), _CONDITIONS)
        }
        self.do("decode", wanted)

    def profile(self) -> None:
        """measure latency against the baselines"""
        some = self._recordings[: self.QUICK_PROFILED if self.quick else None]
        self.do(
            "profile",
            {"clean": partial(profile_latency, self._config(0), some, pipecat=self.pipecat)},
        )

    def report(self) -> None:
        """write the results"""
        counts = {
            str(level): [self.result("decode", f"seed{n}-{level}") for n in range(self.seeds)]
            for level in _CONDITIONS
        }
        ours = [percent(counts[str(level)], "accepted", "requests") for level in _LEVELS]
        rhino = dict(zip(map(str, _LEVELS), self.rhino, strict=True))
        page = Results(self, self.title, self.about)
        page.heading("Acceptance")
        page.table(
            [
                "Signal over noise (dB)",
                "Accepted",
                "With no extra slot",
                "Wrong actions",
                "Rhino, published (%)",
            ],
            (
                [
                    level,
                    *(share(r, k, "requests") for k in ("accepted", "exact", "wrong")),
                    rhino.get(level, ""),
                ]
                for level, r in counts.items()
            ),
        )
        means = {"incremental-slu": float(np.mean(ours)), **self.published}
        page.table(
            ["Engine", "Mean in noise"],
            ([name, f"{means[name]:.1f}%"] for name in sorted(means, key=lambda n: -means[n])),
        )
        with page.picture("noise", "Acceptance against the level of noise") as (axes,):
            axes.plot(_LEVELS, ours, "o-", color="black", label="incremental-slu")
            axes.plot(_LEVELS, self.rhino, "o-", label="Rhino, published")
            axes.set(xlabel="Signal over noise (dB)", ylabel="Accepted (%)", xticks=_LEVELS)
            axes.legend()
        page.heading("Latency")
        page.latency(profiles := {"clean": self.result("profile", "clean")})
        _log.info("Wrote %s", page.write({"acceptance": counts, "latency": profiles}))

    @property
    def _folder(self) -> Path:
        return self.corpus_folder / "barista"

    @property
    def _recordings(self) -> list[Recording]:
        return read_recordings(self._folder)[: _QUICK_RECORDINGS if self.quick else None]

    def _config(self, seed: int) -> PipelineConfig:
        domain = self.folder("train", f"seed{seed}") / DOMAIN
        return {"domain": domain, "asr": self.asr, "open_vocabulary": self.open_vocabulary}


def count_accepted(
    config: PipelineConfig, recordings: list[Recording], noise: Path, level: int | str, _: Path
) -> dict[str, int]:
    pipeline, kitchen = incremental_slu.load(**config), _samples(noise)
    counts = {"requests": len(recordings), "accepted": 0, "exact": 0, "wrong": 0}
    for recording in recordings:
        (request,), samples = recording.requests, _samples(recording.audio)
        rate = RATE
        if level == _TELEPHONE:
            samples, rate = telephone(samples), _TELEPHONE_RATE
        elif isinstance(level, int):
            rng = np.random.default_rng([level, zlib.crc32(recording.audio.name.encode())])
            samples = mix(samples, kitchen, level, rng)
        session = pipeline.session(rate)
        commits = [e for e in session.feed(samples) + session.finish() if isinstance(e, Commit)]
        counts["accepted"] += accepts(request, commits)
        counts["exact"] += accepts(request, commits, extra_slots=False)
        counts["wrong"] += acts_wrongly(request, commits)
    return counts


def mix(speech: Floats, noise: Floats, level: float, rng: np.random.Generator) -> Floats:
    """As the benchmark does: a random stretch of the noise, and the loudest frame of each."""
    first = rng.integers(max(len(noise) - len(speech), 1))
    stretch = np.resize(noise[first : first + len(speech)], len(speech))
    mixed = speech + stretch * (_loudest(speech) / _loudest(stretch) / 10 ** (level / 10)) ** 0.5
    return np.asarray(mixed * (_PEAK / abs(mixed).max()), np.float32)


def telephone(speech: Floats) -> Floats:
    """The telephone's band, at 8 kHz, coded as G.711 mu-law and decoded again."""
    band = butter(4, _TELEPHONE_BAND, "bandpass", fs=RATE, output="sos")
    narrow = soxr.resample(sosfilt(band, speech), RATE, _TELEPHONE_RATE).clip(-1, 1)
    soundfile.write(line := io.BytesIO(), narrow, _TELEPHONE_RATE, "ULAW", format="WAV")
    line.seek(0)
    return np.asarray(soundfile.read(line, dtype="float32")[0])


def _loudest(samples: Floats) -> float:
    frames = samples[: len(samples) // _FRAME * _FRAME].reshape(-1, _FRAME)
    return float((frames**2).sum(axis=1).max())


def _samples(audio: Path) -> Floats:
    return Clip(audio).samples(RATE)
