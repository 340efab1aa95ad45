"""ARPAbet pronunciations: CMUdict's where it has the word, and a G2P model's where not."""

import lzma
import unicodedata
from collections import defaultdict
from collections.abc import Container, Iterable, Mapping
from functools import cache
from itertools import groupby
from pathlib import Path

import numpy as np

from incremental_slu.asr.kaldi.phones import ARPABET, Pronunciation
from incremental_slu.constants import DATA
from incremental_slu.inference import open_onnx

DICTIONARY = DATA / "dictionary.txt.xz"  # `./run_recipe.sh g2p` makes both from CMUdict
G2P_MODEL = DATA / "g2p.onnx"
LETTERS = "'abcdefghijklmnopqrstuvwxyz"
_STRESSED = [phone + stress for phone in ARPABET if phone[0] in "AEIOU" for stress in "012"]
SYMBOLS = ("", *sorted([*ARPABET, *_STRESSED]))  # the first is CTC's blank
_SIBILANTS = {"S", "Z", "SH", "ZH", "CH", "JH"}
_VOICELESS = {"P", "T", "K", "F", "TH"}
_LONGEST_INITIALISM = 3
_LONGEST_DOUBTFUL = 4  # letters of a word that may be spelled out or said: "hdmi", "roku"


class G2p:
    """Grapheme-to-phoneme conversion by a small CTC network."""

    def __init__(self, network: Path = G2P_MODEL) -> None:
        self._network = open_onnx(network.read_bytes())

    def pronounce(self, word: str) -> Pronunciation:
        """The likeliest phones of a word that has only `LETTERS`."""
        letters = np.array([[LETTERS.index(letter)] for letter in word], np.int64)
        best = self._network.run(None, {"letters": letters})[0][:, 0].argmax(axis=1)
        return tuple(SYMBOLS[symbol] for symbol, _ in groupby(best) if symbol)


_g2p = cache(G2p)


@cache
def dictionary() -> dict[str, list[str]]:
    """Each word's pronunciations, as text: splitting them all would take most of a second."""
    entries = defaultdict(list)
    for line in lzma.decompress(DICTIONARY.read_bytes()).decode().splitlines():
        word, _, phones = line.partition(" ")
        entries[word].append(phones)
    return entries


def _listed(word: str) -> list[Pronunciation]:
    return [tuple(phones.split()) for phones in dictionary().get(word, ())]


def pronounce(
    words: Iterable[str], known: Mapping[str, list[Pronunciation]], acronyms: Container[str] = ()
) -> dict[str, list[Pronunciation]]:
    """Returns pronunciations from `known`, the dictionary or G2P; omits words with none.

    `acronyms` can be spelled out too, though they are also words: "LED", "UPS".
    """
    found = ((word, known.get(word) or look_up(word) or guess(word)) for word in words)
    return {
        word: list(dict.fromkeys([*variants, _spelled(word)])) if word in acronyms else variants
        for word, variants in found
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


def guess(word: str) -> list[Pronunciation]:
    """Returns an OOV word's pronunciations, likeliest first; none if it has no Latin letters."""
    word = "".join(c for c in unicodedata.normalize("NFKD", word) if c in LETTERS)
    if not (letters := word.replace("'", "")):
        return []
    spelled = _spelled(letters)
    if _has_no_vowel(letters) or not (said := _g2p().pronounce(word)):
        return [spelled]
    if len(letters) > _LONGEST_DOUBTFUL:
        return [said]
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
