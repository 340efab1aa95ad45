"""The sentence encoder: a small pretrained transformer over word pieces, shared by all domains."""

import re
import unicodedata
import zlib
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from incremental_slu.constants import DATA, UNKNOWN
from incremental_slu.inference import open_onnx
from incremental_slu.slu.crf import Scores
from incremental_slu.slu.text.general import read_lines

NETWORK, PIECES = "encoder.onnx", "encoder.npz"
MARKS = _FIRST, _LAST, _NO_PIECE = "[CLS]", "[SEP]", "[UNK]"
MOST_PIECES = 96  # of a sentence
_LONGEST_PIECE = 18  # letters
_REMEMBERED = 64  # sentences: verification reads the same words several times
_TOKEN = re.compile(r"\w+|[^\w\s]")
_ACCENT = re.compile(r"[\u0300-\u036f]")


def word_pieces(words: Sequence[str], ids: Mapping[str, int]) -> list[int]:
    """Returns the ids of a sentence's WordPiece tokens, between its first and last marks."""
    text = unicodedata.normalize("NFD", " ".join(word for word in words if word != UNKNOWN))
    found = []
    for token in _TOKEN.findall(_ACCENT.sub("", text)):
        start = 0
        while start < len(token):
            ends = range(min(len(token), start + _LONGEST_PIECE), start, -1)
            pieces = (("##" * bool(start) + token[start:end], end) for end in ends)
            piece, start = next((p for p in pieces if p[0] in ids), (_NO_PIECE, len(token)))
            found.append(ids[piece])
    return [ids[_FIRST], *found[: MOST_PIECES - 2], ids[_LAST]]


class Encoder:
    """Gives sentence embeddings of unit length. Constant, so any number of sessions share it."""

    def __init__(self, folder: Path = DATA) -> None:
        model = (folder / NETWORK).read_bytes()
        self.checksum = zlib.crc32(model)  # embeddings compare only if theirs is the same
        self._network = open_onnx(model)
        self._ids = {piece: n for n, piece in enumerate(read_lines("pieces", folder / PIECES))}
        with np.load(folder / PIECES) as file:
            self._codes, self._scales = file["codes"], file["scales"]
        self._embed = lru_cache(_REMEMBERED)(self._run)

    def embed(self, words: Sequence[str]) -> Scores:
        return self._embed(tuple(words))

    def _run(self, words: tuple[str, ...]) -> Scores:
        ids = word_pieces(words, self._ids)
        vectors = self._codes[ids] * self._scales[ids]
        return np.asarray(self._network.run(None, {"vectors": vectors[:, None]})[0][0])


encoder = cache(Encoder)
