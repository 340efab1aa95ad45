"""`train`: from example files to a domain folder. This needs the `train` extra."""

import tempfile
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from rich.progress import Progress

from incremental_slu.asr.grammar import zipf_weights
from incremental_slu.asr.phones import Pronunciation
from incremental_slu.asr.pronunciations import look_up
from incremental_slu.errors import InputError
from incremental_slu.pipelines import domain
from incremental_slu.pipelines.ending import write_policy
from incremental_slu.pipelines.language_training import (
    common_words,
    estimate_language,
    sound_alikes,
)
from incremental_slu.slu.examples import Dataset
from incremental_slu.slu.formats import read_dataset
from incremental_slu.slu.streams import StreamMaker
from incremental_slu.slu.training import train_networks
from incremental_slu.slu.understander import Understander


@dataclass(frozen=True)
class TrainingReport:
    dataset: Dataset
    guessed: dict[str, Pronunciation]  # words that the dictionary lacks
    unpronounceable: list[str]  # understood in text, but never heard in speech


def train(
    data: Iterable[str | Path], out: str | Path, seed: int = 0, progress: Progress | None = None
) -> TrainingReport:
    """Train a domain on seq.in folders and hassil templates. It replaces one at `out`."""
    out = Path(out).resolve()
    _check_replaceable(out)
    dataset = read_dataset(map(Path, data), seed)
    if not dataset.examples:
        raise InputError("no examples to train on")
    common = common_words()
    language = estimate_language(dataset, common, seed)
    out.parent.mkdir(parents=True, exist_ok=True)
    # Nothing reaches `out` until all is written, so a run that fails leaves what was there.
    with tempfile.TemporaryDirectory(dir=out.parent, prefix=f".{out.name}-") as scratch:
        (folder := Path(scratch) / "new").mkdir()
        language.write(folder)
        weights = dict(zip(common, zipf_weights(len(common)), strict=True))
        streams = StreamMaker(dataset, weights, sound_alikes(language), seed)
        train_networks(streams, dataset, folder, seed, progress or Progress(disable=True))
        write_policy(folder, dataset.examples, seed)
        domain.write_manifest(folder)
        _check_replaceable(out)
        if out.exists():
            out.rename(Path(scratch) / "old")
        folder.rename(out)
    known = Understander(out).labels.words[1:]
    return TrainingReport(
        dataset,
        guessed={w: p[0] for w, p in language.pronunciations.items() if not look_up(w)},
        unpronounceable=[word for word in known if word not in language.pronunciations],
    )


def _check_replaceable(out: Path) -> None:
    if not out.exists():
        return
    if not out.is_dir():
        raise InputError(f"{out}: it is a file; name a new folder")
    if out == Path.cwd():
        raise InputError(f"{out}: it is the current folder; name a new one")
    names = {path.name for path in out.iterdir()} - {".DS_Store"}
    foreign = names - {domain.MANIFEST, *domain.FILES} if domain.MANIFEST in names else names
    if foreign:
        raise InputError(
            f"{out}: it holds {min(foreign)}, which is no part of a domain; name a new folder"
        )
