"""A domain folder: the networks, the language model and the pronunciations of one application."""

import hashlib
import json
import math
import random
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import cast

from incremental_slu.asr.lm import language
from incremental_slu.asr.lm.ngrams import END, START, Gram
from incremental_slu.constants import DATA, class_token
from incremental_slu.errors import InputError
from incremental_slu.slu import understander
from incremental_slu.slu.examples import LONGEST_REQUEST, Dataset, Example, SlotValue, Span
from incremental_slu.slu.labels import Labels
from incremental_slu.slu.verification.objections import SEPARATE
from incremental_slu.slu.verification.patterns import Words
from incremental_slu.slu.verification.value_lists import ValueList
from incremental_slu.slu.verification.verifier import Verifier
from incremental_slu.slu.verification.wording import WORDING, Wording

MANIFEST = "domain.json"
FORMAT = 2
_FILES_OF_FORMAT_1 = (*understander.FILES, *language.FILES)
FILES = (*_FILES_OF_FORMAT_1, WORDING)
_BINARY = ".onnx", ".npz"
_WALKS = 500
_NO_OBJECTION = 100.0  # nats
_SURE = 0.8
_FEW_WORDS = 150  # of a domain that may have been written as templates


def find_domain(name: str | Path) -> Path:
    """Returns the folder of an embedded domain or at a path, after verifying its checksums.

    A user's own domain hides an embedded one of its name, but for the default: write `./atis`.
    """
    embedded = {folder.name: folder for folder in sorted((DATA / "domains").iterdir())}
    is_own = name != "atis" and (Path(name) / MANIFEST).is_file()
    folder = embedded.get(name, Path(name)) if isinstance(name, str) and not is_own else Path(name)
    try:
        manifest = json.loads((folder / MANIFEST).read_text("utf-8-sig"))
        if manifest["format"] > FORMAT:
            raise InputError(f"{folder}: made by a newer incremental-slu; upgrade to open it")
        files = FILES if manifest["format"] > 1 else _FILES_OF_FORMAT_1
        if missing := [file for file in files if not (folder / file).is_file()]:
            raise InputError(f"{folder}: {missing[0]} is missing; train the domain again")
        for file in files:
            if not _is_intact(folder / file, manifest["checksums"][file], manifest["format"]):
                raise InputError(f"{folder}: {file} is damaged; train the domain again")
    except FileNotFoundError, NotADirectoryError:
        raise InputError(
            f"{name}: not a folder made by `train`, nor an embedded domain ({', '.join(embedded)})"
        ) from None
    except json.JSONDecodeError, UnicodeDecodeError, KeyError, TypeError:
        raise InputError(f"{folder}: {MANIFEST} is damaged; train the domain again") from None
    return folder


def read_verifier(folder: Path) -> Verifier:
    """Loads the language side of a domain that `find_domain` has checked."""
    networks = understander.Understander(folder)
    if json.loads((folder / MANIFEST).read_text("utf-8-sig"))["format"] > 1:
        return Verifier(networks, Wording.read(folder, networks.labels.language))
    return Verifier(networks, _reconstruct_wording(networks, language.Language.read(folder)))


def write_manifest(folder: Path) -> None:
    manifest = {"format": FORMAT, "checksums": {file: _checksum(folder / file) for file in FILES}}
    (folder / MANIFEST).write_text(json.dumps(manifest, indent=1) + "\n", encoding="utf-8")


def _checksum(file: Path, *, as_text: bool = False) -> str:
    """Git may change a text file's line ends, which does it no harm. Any other file it ruins."""
    data = file.read_bytes()
    if as_text or file.suffix not in _BINARY:
        data = data.replace(b"\r\n", b"\n")
    return hashlib.sha256(data).hexdigest()


def _is_intact(file: Path, checksum: str, version: int) -> bool:
    if version > 1 or file.suffix not in _BINARY:
        return _checksum(file) == checksum
    # Format 1 summed every file as text. A network that was converted has no bare line feed left.
    data = file.read_bytes()
    return data.count(b"\n") > data.count(b"\r\n") and _checksum(file, as_text=True) == checksum


def _reconstruct_wording(networks: understander.Understander, stored: language.Language) -> Wording:
    """Migrates format 1, which kept no sentences, by drawing some from its trigram.

    Those that its networks read as one request, with the slots that were drawn, stand in for the
    examples. It did not keep which lists were declared either, so all stay open.
    """
    labels, examples = networks.labels, []
    for words, spans in dict.fromkeys(islice(_walks(stored, labels), _WALKS)):
        meaning = networks.interpret(words)
        is_whole = meaning.spans == spans and networks.segment(words) == [range(len(words))]
        if is_whole and meaning.intent and meaning.confidence > _SURE:
            fixed = tuple(labels.fixed[int(meaning.posteriors.argmax())].items())
            examples.append(Example(meaning.intent, words, spans, labels.language, fixed))
    values = {s: dict.fromkeys(stored.classes[class_token(s)], "") for s in labels.typical}
    dataset = Dataset(examples, cast(dict[str, dict[str, SlotValue]], values))
    wording = replace(Wording.of(dataset, labels, networks.values.numeric), exact=False)
    in_values = set(" ".join(phrase for own in values.values() for phrase in own).split())
    if len(set(stored.own_words) - in_values) <= _FEW_WORDS:
        return wording
    known = {s: ValueList(frozenset(values[s]), False, False, labels.language) for s in values}
    # A sample tells too little of so varied a domain for anything to be held against a request.
    intents = [replace(own, slots=known, required=[]) for own in wording.intents]
    return replace(wording, intents=intents, tolerances=[_NO_OBJECTION] * (SEPARATE + 1))


def _walks(stored: language.Language, labels: Labels) -> Iterator[tuple[Words, tuple[Span, ...]]]:
    """Yields random sentences made of the trigram's own longest n-grams, less its small words."""
    rng, following = random.Random(0), defaultdict[Gram, dict[str, float]](dict)
    for gram, cost in stored.ngrams.costs.items():
        following[gram[:-1]][gram[-1]] = math.exp(-cost / 2)  # rare wordings must be drawn too
    slots = {class_token(slot): slot for slot in labels.typical}
    phrases = {token: list(stored.classes[token]) for token in slots}
    small = {*labels.small_words.fillers, *labels.small_words.courtesies}
    while True:
        history: Gram = (START,)
        words: list[str] = []
        spans = []
        while len(words) < LONGEST_REQUEST:
            own = following[history]
            if (token := rng.choices(list(own), list(own.values()))[0]) == END:
                break
            if token in slots:
                said = rng.choice(phrases[token]).split()
                spans.append(Span(slots[token], len(words), len(words) + len(said)))
                words += said
            elif token not in small and (words or token not in labels.joining):
                words.append(token)
            history = stored.ngrams.history_after((*history, token))
        if words:
            yield tuple(words), tuple(spans)
