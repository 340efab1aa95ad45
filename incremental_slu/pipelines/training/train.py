"""`train`: from example files to a domain folder. This needs the `train` extra."""

import re
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from rich.progress import Progress

from incremental_slu.asr.kaldi.phones import ARPABET, Pronunciation
from incremental_slu.asr.lm.grammar import zipf_weights
from incremental_slu.asr.lm.language import Language
from incremental_slu.asr.lm.pronunciations import look_up
from incremental_slu.errors import InputError
from incremental_slu.pipelines import domain
from incremental_slu.pipelines.training.destination import check_destination, install
from incremental_slu.pipelines.training.language_model import (
    common_words,
    estimate_language,
    homophones,
    sound_alikes,
    with_synonyms,
    wording,
)
from incremental_slu.slu.examples import Dataset
from incremental_slu.slu.formats import read_dataset
from incremental_slu.slu.text.normaliser import spoken_words
from incremental_slu.slu.text.small_words import ENGLISH
from incremental_slu.slu.training.base import Base
from incremental_slu.slu.training.fine_tuning import train_networks
from incremental_slu.slu.training.held_out import Diagnosis, add_classifier
from incremental_slu.slu.training.streams import StreamMaker
from incremental_slu.slu.understander import Understander
from incremental_slu.slu.verification.calibration import with_tolerances
from incremental_slu.slu.verification.wording import Wording
from incremental_slu.text_files import read_text

_ALWAYS_UNRELATED = 300  # words so common that any talk has them, even if they are synonyms


@dataclass(frozen=True)
class TrainingReport:
    """The dataset that was trained on, its doubtful pronunciations, and what else is weak."""

    dataset: Dataset
    guessed: dict[str, Pronunciation]  # words that the dictionary lacks
    unpronounceable: list[str]  # understood in text, but never heard in speech
    diagnosis: Diagnosis | None  # of a domain of English examples


def train(
    data: Iterable[str | Path],
    out: str | Path,
    seed: int = 0,
    progress: Progress | None = None,
    language: str | None = None,
    pronunciations: Path | None = None,
) -> TrainingReport:
    check_destination(Path(out))
    given = read_pronunciations(pronunciations) if pronunciations else {}
    dataset = read_dataset(map(Path, data), seed, language)
    return train_on(dataset, Path(out), seed, progress, pronunciations=given)


def train_on(
    dataset: Dataset,
    out: Path,
    seed: int = 0,
    progress: Progress | None = None,
    steps: int | None = None,
    pronunciations: Mapping[str, list[Pronunciation]] = {},
) -> TrainingReport:
    """Trains a domain into the folder `out`. By default `steps` follows the size of the data."""
    check_destination(out)
    if not any(example.intent for example in dataset.examples):
        raise InputError("no example has an intent to train on")
    language, streams = prepare(dataset, base := Base.read(), seed)
    given = {word: pronunciations[word] for word in language.words if word in pronunciations}
    language = replace(language, pronunciations=language.pronunciations | given)
    dataset.notes += (f"no example has the word {w}" for w in pronunciations if w not in given)
    dataset.notes += homophones(dataset, language)
    # Nothing reaches `out` until all is written, so a run that fails leaves what was there.
    with tempfile.TemporaryDirectory() as scratch:
        language.write(folder := Path(scratch))
        train_networks(
            streams, dataset, base, folder, seed, steps, progress or Progress(disable=True)
        )
        write_wording(folder, dataset)
        held_out = add_classifier(folder, dataset, seed)
        domain.write_manifest(folder)
        diagnosis = held_out.diagnosis(domain.read_verifier(folder)) if held_out else None
        install(folder, out)
    known = language.own_words if dataset.language == ENGLISH else []
    return TrainingReport(
        dataset,
        guessed={
            w: p[0] for w, p in language.pronunciations.items() if not (look_up(w) or w in given)
        },
        unpronounceable=[word for word in known if word not in language.pronunciations],
        diagnosis=diagnosis,
    )


def prepare(dataset: Dataset, base: Base, seed: int) -> tuple[Language, StreamMaker]:
    """Returns the domain's language model, and the generator of its NLU training streams."""
    common, is_english = common_words(dataset.language), dataset.language == ENGLISH
    synonyms = base.neighbours(wording(dataset)) if is_english else []
    language = estimate_language(dataset, with_synonyms(common, synonyms), base, seed)
    unrelated = dict(zip(common, zipf_weights(len(common)), strict=True))
    for word in set(synonyms).intersection(common[_ALWAYS_UNRELATED:]):
        del unrelated[word]
    general = base.words if is_english else []
    return language, StreamMaker(dataset, general, unrelated, sound_alikes(language), seed)


def read_pronunciations(path: Path) -> dict[str, list[Pronunciation]]:
    """Reads a user's lexicon: a word and its ARPAbet phones on each line, as in CMUdict.

    A word may have several lines. Stress marks are optional, and `#` begins a comment.
    """
    found = defaultdict(list)
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if fields := re.sub(r"(^|\s)#.*|^;;;.*|\(\d\)|[(),;:]", " ", line).split():
            written, where = fields[0], f"{path}, line {number}"
            if len(words := spoken_words(written)) != 1:
                raise InputError(f"{where}: {written} is said as {words}; give each word a line")
            phones = tuple(phone.upper() for phone in fields[1:])
            if odd := [phone for phone in phones if re.sub("[012]$", "", phone) not in ARPABET]:
                raise InputError(f"{where}: {odd[0]} is no ARPAbet phone ({' '.join(ARPABET)})")
            if not phones:
                raise InputError(f"{where}: {written} has no phones")
            found[words[0]].append(phones)
    return dict(found)


def write_wording(domain: Path, dataset: Dataset) -> None:
    """Writes what verification needs of the examples, beside the networks trained on them."""
    networks = Understander(domain)
    found = Wording.of(dataset, networks.labels, networks.values.numeric)
    if dataset.language == ENGLISH:
        found = with_tolerances(found, dataset.examples, networks.labels)
    found.write(domain)
