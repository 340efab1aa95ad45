"""LDC's recordings of ATIS, matched to the labelled test sentences by their transcripts.

The text corpus has no utterance names. LDC's files are named for speaker, query, session, mode and
microphone, as `8k1011ss.wav`; the transcript is `8k1011sx.lsn` or `.sro`, often on another disc.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from rapidfuzz import fuzz, process

from incremental_slu.errors import InputError
from incremental_slu.evaluation.recordings import RATE, Request, speech_edges, write_recording
from incremental_slu.pipelines.files.data_dir import Utterance, read_data_dir
from incremental_slu.slu.examples import Example
from incremental_slu.slu.text.normaliser import spoken_words
from incremental_slu.text_files import read_text

_ALIKE = 90  # percent of letters: the text corpus has digits where a speaker chose a reading
_NOT_WORDS = re.compile(
    r"\[[^]]*\]|\S+-(?=[\s>]|$)|\([^)]*\)"
)  # noises, fragments, the file's name
_SPHERE_HEADER = 1024


def match_recordings(folder: Path, examples: Sequence[Example]) -> dict[int, Utterance]:
    """Maps example indexes to recordings, matched one to one by transcript."""
    found = read_data_dir(folder) if (folder / "wav.scp").exists() else list(_read_discs(folder))
    utterances = [
        replace(u, text=" ".join(spoken_words(_NOT_WORDS.sub(" ", u.text).replace("._", ""))))
        for u in found
    ]
    likeness = process.cdist(
        ["".join(example.words) for example in examples],
        [utterance.text.replace(" ", "") for utterance in utterances],
        scorer=fuzz.ratio,
        score_cutoff=_ALIKE,
    )
    matched, used = {}, set()
    pairs = np.argwhere(likeness)
    for number, candidate in pairs[np.argsort(-likeness[likeness > 0], kind="stable")].tolist():
        if number not in matched and candidate not in used:
            matched[number] = utterances[candidate]
            used.add(candidate)
    if not matched:
        raise InputError(
            f"{folder}: none of its {len(utterances)} transcribed recordings is a test sentence."
            " --audio takes a Kaldi data directory with `text`, or a folder of SPHERE files"
            " and their .lsn or .sro transcripts"
        )
    for utterance in matched.values():
        _check_unpacked(utterance.audio)
    return matched


def write_matched(matched: Sequence[tuple[int, Example, Utterance]], folder: Path) -> None:
    for number, example, utterance in matched:
        samples = utterance.samples(RATE)
        request = replace(Request.of(example, *speech_edges(samples)), text=utterance.text)
        write_recording(folder, number, samples, request)


def _read_discs(folder: Path) -> Iterator[Utterance]:
    """Yields LDC's utterances, preferring the close microphone and the words-only transcript."""
    if not folder.is_dir():
        raise InputError(f"{folder}: no such folder")
    files = sorted(folder.rglob("*"), key=lambda f: (f.name.lower(), "final" in f.parts, f))

    def by_query(*suffixes: str) -> dict[str, Path]:
        chosen = (f for suffix in suffixes for f in files if f.suffix.lower() == suffix)
        return {re.sub(r"^(\w{7})[scx]$", r"\1", file.stem.lower()): file for file in chosen}

    transcripts = by_query(".sro", ".lsn")
    for name, audio in by_query(".sph", ".wav").items():
        if name in transcripts:
            yield Utterance(audio, name=name, speaker=name[:3], text=read_text(transcripts[name]))


def _check_unpacked(audio: Path) -> None:
    with audio.open("rb") as file:
        if b"embedded-shorten" in file.read(_SPHERE_HEADER):
            raise InputError(
                f"{audio}: it is compressed with shorten. Unpack a copy of each file under the"
                " same name, with `sph2pipe -f wav IN OUT`"
            )
