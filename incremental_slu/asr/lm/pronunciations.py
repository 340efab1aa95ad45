"""ARPAbet pronunciations: CMUdict's where it has the word, and a G2P model's where not."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Container, Iterable, Mapping
from compression import zstd
from functools import cache
from itertools import batched, groupby
from pathlib import Path

import numpy as np

from incremental_slu.asr.kaldi.phones import ARPABET, Pronunciation
from incremental_slu.constants import DATA
from incremental_slu.inference import open_onnx

DICTIONARY = DATA / "dictionary.txt.zst"  # `./run_recipe.sh g2p` makes both from CMUdict
G2P_MODEL = DATA / "g2p.onnx"
LETTERS = "'abcdefghijklmnopqrstuvwxyz"
_STRESSED = [phone + stress for phone in ARPABET if phone[0] in "AEIOU" for stress in "012"]
SYMBOLS = ("", *sorted([*ARPABET, *_STRESSED]))  # the first is CTC's blank
_SIBILANTS = {"S", "Z", "SH", "ZH", "CH", "JH"}
_VOICELESS = {"P", "T", "K", "F", "TH"}
_NO_LETTER = re.compile(f"[^{LETTERS}]")
_BATCH = 64  # words
_MOST_VARIANTS = 4  # that the dictionary has of a word
_LONGEST_INITIALISM = 3
_LONGEST_DOUBTFUL = 4  # letters of a word that may be spelled out or said: "hdmi", "roku"


class G2p:
    """Grapheme-to-phoneme conversion by a small CTC network."""

    def __init__(self, network: Path = G2P_MODEL) -> None:
        self._network = open_onnx(network.read_bytes())

    def pronounce(self, words: Iterable[str]) -> dict[str, Pronunciation]:
        """The likeliest phones of words that have only `LETTERS`."""
        found = {}
        for _, alike in groupby(sorted(set(words), key=lambda word: (len(word), word)), len):
            for batch in batched(alike, _BATCH, strict=False):
                letters = np.array([list(map(LETTERS.index, word)) for word in batch], np.int64)
                best = self._network.run(None, {"letters": letters.T})[0].argmax(axis=2)
                for word, path in zip(batch, best.T.tolist(), strict=True):
                    found[word] = tuple([SYMBOLS[symbol] for symbol, _ in groupby(path) if symbol])
        return found


_g2p = cache(G2p)


@cache
def dictionary() -> list[bytes]:
    """The lines of the dictionary, in the order of their words: parsing all would be slow."""
    return zstd.decompress(DICTIONARY.read_bytes()).split(b"\n")[:-1]


def _listed(word: str) -> list[Pronunciation]:
    lines, key = dictionary(), f"{word} ".encode()
    first = bisect_left(lines, key)
    near = lines[first : first + _MOST_VARIANTS]
    return [tuple(line.decode().split()[1:]) for line in near if line.startswith(key)]


def pronounce(
    words: Iterable[str], known: Mapping[str, list[Pronunciation]], acronyms: Container[str] = ()
) -> dict[str, list[Pronunciation]]:
    """Returns pronunciations from `known`, the dictionary or G2P; omits words with none.

    `acronyms` can be spelled out too, though they are also words: "LED", "UPS".
    """
    found = {word: known.get(word) or look_up(word) for word in words}
    found |= guess(word for word, variants in found.items() if not variants)
    return {
        word: list(dict.fromkeys([*variants, _spelled(word)])) if word in acronyms else variants
        for word, variants in found.items()
        if variants
    }


def _spelled(letters: str) -> Pronunciation:
    return tuple(phone for letter in letters for phone in _listed(f"{letter}.")[0])


def look_up(word: str) -> list[Pronunciation]:
    """The dictionary's pronunciations of a word, its plural or its possessive; perhaps none."""
    word = unicodedata.normalize("NFKD", word).encode("ascii", "ignore").decode()
    stem = word.removesuffix("s").removesuffix("'")
    if (listed := _listed(word)) or stem == word or len(stem) < _LONGEST_INITIALISM:
        return listed
    return [phones + _plural_ending(phones[-1]) for phones in _listed(stem)]


def guess(words: Iterable[str]) -> dict[str, list[Pronunciation]]:
    """Returns OOV words' pronunciations, likeliest first; none for one with no Latin letters."""
    plain = {word: _NO_LETTER.sub("", unicodedata.normalize("NFKD", word)) for word in words}
    sayable = [word for word in plain.values() if not _has_no_vowel(word)]
    said = _g2p().pronounce(sayable) if sayable else {}
    return {word: _readings(own.replace("'", ""), said.get(own)) for word, own in plain.items()}


def _readings(letters: str, said: Pronunciation | None) -> list[Pronunciation]:
    if said and len(letters) > _LONGEST_DOUBTFUL:
        return [said]
    spelled = _spelled(letters)
    if not said:
        return [spelled] if letters else []
    return list(dict.fromkeys([spelled, said] if is_initialism(letters) else [said, spelled]))


def is_initialism(word: str) -> bool:
    """Whether the word is spelled out: it is short or vowelless, and the dictionary lacks it."""
    return (len(word) <= _LONGEST_INITIALISM or _has_no_vowel(word)) and not look_up(word)


def _has_no_vowel(word: str) -> bool:
    return set(word).isdisjoint("aeiouy")


def _plural_ending(last_phone: str) -> Pronunciation:
    if last_phone in _SIBILANTS:
        return ("IH0", "Z")
    return ("S",) if last_phone in _VOICELESS else ("Z",)
