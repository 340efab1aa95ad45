"""The stages of `./run_recipe.sh atis`, `snips`, `fmtod` and `home`."""

import logging
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import product
from pathlib import Path
from typing import Any, ClassVar

from incremental_slu.asr.store.library import find_model
from incremental_slu.evaluation.recordings import read_recordings
from incremental_slu.pipelines.pipeline import PipelineConfig
from incremental_slu.recipes.intent import jobs, ldc
from incremental_slu.recipes.intent.corpus import Corpus
from incremental_slu.recipes.intent.report import write_results
from incremental_slu.recipes.intent.systems import PRESETS, SYSTEMS, Preset
from incremental_slu.recipes.jobs import DOMAIN, profile_latency, train_domain
from incremental_slu.recipes.stages import Job, Recipe
from incremental_slu.recipes.synthesis import ROOMS, VOICES, voice_files

_QUICK_SENTENCES, _QUICK_RECORDINGS = 20, 4
_RECORDINGS_A_JOB = 150
_PROFILED = 150  # recordings
_LDC = "LDC"
_log = logging.getLogger(__name__)


@dataclass(frozen=True, kw_only=True)
class IntentRecipe(Recipe):
    STAGES: ClassVar = {
        "data": ("corpora", "texts", "templates", "quick"),
        "train": ("preset",),
        "speak": ("audio",),
        "decode": ("asr", "open_vocabulary"),
        "score": ("full",),
        "profile": (),
        "report": (),
    }

    title: str
    about: str
    texts: tuple[str, ...] = ()  # folders among the corpora
    templates: Path | None = None  # or templates to sample
    spoken: bool = False  # whether the first text's test sentences are also heard
    preset: str = "ours"
    audio: Path | None = None
    asr: str | None = None
    open_vocabulary: bool = False

    def data(self) -> None:
        """get the data"""
        self.get_corpora(*self.texts)
        for corpus in self.corpus_list:  # what is wrong should be told before the training
            _log.info("  %s: %d test sentences", corpus.name, len(test := corpus.test()))
            if self.audio:
                _log.info("  %d have a recording", len(ldc.match_recordings(self.audio, test)))
        if self.asr:
            find_model(self.asr)
        for voice in VOICES if self.spoken and not self.audio else ():
            voice_files(voice)

    def train(self) -> None:
        """train the domains, and the paper's systems"""
        wanted: dict[str, Job] = {
            f"{corpus.name}-ours-{seed}": partial(train_domain, corpus.train, seed, self.steps)
            for corpus, seed in product(self.corpus_list, range(self.seeds))
        }
        for corpus, name, seed in product(self.corpus_list, SYSTEMS, self._system_seeds):
            for job, preset in self._candidates(corpus, name, seed).items():
                wanted[job] = partial(jobs.train, name, preset, corpus, seed, self.steps)
        self.do("train", wanted)

    def speak(self) -> None:
        """speak the test sentences, or load their recordings"""
        test, wanted = self.corpus_list[0].test(), {}
        matched = ldc.match_recordings(self.audio, test) if self.audio else {}
        for job, numbers in self._parts.items():
            found = [(n, test[n], matched[n]) for n in numbers if n in matched]
            said = [(number, test[number]) for number in numbers]
            wanted[job] = (
                partial(ldc.write_matched, found) if matched else partial(jobs.speak, said)
            )
        self.do("speak", wanted)

    def decode(self) -> None:
        """decode the recordings"""
        wanted = {
            f"{name}-{seed}-{job}": partial(jobs.decode, self._config(seed), folder)
            for seed in range(self.seeds)
            for name, parts in self._recordings.items()
            for job, folder in parts.items()
        }
        self.do("decode", wanted)

    def score(self) -> None:
        """score every system on streams of each length"""
        wanted: dict[str, Job] = {}
        for corpus, seed in product(self.corpus_list, range(self.seeds)):
            domain = self.folder("train", job := f"{corpus.name}-ours-{seed}") / DOMAIN
            wanted[job] = partial(jobs.score_domain, domain, corpus, self._transcripts(seed))
        for corpus, name, seed in product(self.corpus_list, SYSTEMS, self._system_seeds):
            trained = self.folder("train", self._best(corpus, name, seed))
            wanted[f"{corpus.name}-{name}-{seed}"] = partial(
                jobs.score_system, name, trained, corpus, self._transcripts(seed)
            )
        self.do("score", wanted)

    def profile(self) -> None:
        """measure latency against Kaldi's endpointer"""
        wanted, most = {}, self.QUICK_PROFILED if self.quick else _PROFILED
        for name, parts in self._recordings.items():
            recordings = [r for folder in parts.values() for r in read_recordings(folder)]
            some = recordings[:: max(len(recordings) // most, 1)][:most]
            wanted[name] = partial(profile_latency, self._config(0), some)
        self.do("profile", wanted)

    def report(self) -> None:
        """write the results"""
        scores = {corpus.name: self._scores(corpus) for corpus in self.corpus_list}
        profiles = {name: self.result("profile", name) for name in self._recordings}
        heard_by = (
            f"The acoustic model is `{Path(self.asr).name if self.asr else 'embedded'}`, searching"
            + (" its own graph." if self.open_vocabulary else " the domain's graph.")
        )
        page = write_results(self, self.title, self.about, heard_by, scores, profiles)
        _log.info("Wrote %s", page)

    @cached_property
    def corpus_list(self) -> list[Corpus]:
        most = _QUICK_SENTENCES if self.quick else None
        if self.templates:
            return [Corpus(self.name, self.templates, most)]
        return [Corpus(t.replace("/", "-"), self.corpus_folder / t, most) for t in self.texts]

    @property
    def _system_seeds(self) -> range:
        return range(self.seeds if self.full else 1)

    def _candidates(self, corpus: Corpus, name: str, seed: int) -> dict[str, Preset]:
        preset = PRESETS[self.preset]
        points = preset.grid() if self.full and SYSTEMS[name].ends else [preset]
        return {f"{corpus.name}-{name}-{seed}-{p.hidden}-{p.dropout}": p for p in points}

    def _best(self, corpus: Corpus, name: str, seed: int) -> str:
        candidates = self._candidates(corpus, name, seed)
        return max(candidates, key=lambda job: self.result("train", job)["valid_right"])

    @cached_property
    def _parts(self) -> dict[str, range]:
        """The numbers of the test sentences, in parts that are spoken and decoded apart."""
        numbers = range(len(self.corpus_list[0].test()) if self.spoken else 0)
        numbers = numbers[:_QUICK_RECORDINGS] if self.quick and not self.audio else numbers
        return {
            f"from{n}": numbers[n : n + _RECORDINGS_A_JOB] for n in numbers[::_RECORDINGS_A_JOB]
        }

    @cached_property
    def _recordings(self) -> dict[str, dict[str, Path]]:
        """The folder of each part of each set."""
        sets: dict[str, dict[str, Path]] = defaultdict(dict)
        places = {_LDC: ""} if self.audio else {f"synthetic-{room}": room for room in ROOMS}
        for (name, place), job in product(places.items(), self._parts):
            if any((folder := self.folder("speak", job) / place).glob("*.flac")):
                sets[name][job] = folder
        return sets

    def _config(self, seed: int) -> PipelineConfig:
        domain = self.folder("train", f"{self.corpus_list[0].name}-ours-{seed}") / DOMAIN
        return {"domain": domain, "asr": self.asr, "open_vocabulary": self.open_vocabulary}

    def _transcripts(self, seed: int) -> jobs.Transcripts:
        return {
            name: [row for job in parts for row in self.result("decode", f"{name}-{seed}-{job}")]
            for name, parts in self._recordings.items()
        }

    def _scores(self, corpus: Corpus) -> dict[str, Any]:
        """`streams` is by text, then by system, and then has an item for each seed."""
        ours = [self.result("score", f"{corpus.name}-ours-{seed}") for seed in range(self.seeds)]
        theirs = list(product(SYSTEMS, self._system_seeds))
        runs = [self.result("score", f"{corpus.name}-{name}-{seed}") for name, seed in theirs]
        streams: dict[str, Any] = defaultdict(lambda: defaultdict(list))
        for run in (*runs, *(run["streams"] for run in ours)):
            for text, systems in run.items():
                for name, scores in systems.items():
                    streams[text][name].append(scores)
        return {
            "sentences": [run["sentences"] for run in ours],
            "speech": {name: [run["speech"][name] for run in ours] for name in ours[0]["speech"]},
            "streams": streams,
            "preset": self.preset,
            "chosen": {
                f"{name}-{seed}": self.result("train", self._best(corpus, name, seed))
                for name, seed in theirs
            },
        }
