"""The model-written seeds of the verifier's data: invented domains, and frames for speech acts."""

import random
import zlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from incremental_slu.slu.examples import Tagged, bio_tags
from incremental_slu.slu.text.normaliser import spoken_words
from incremental_slu.slu.training.frames import Frames
from incremental_slu.text_files import read_text

_HELD_OUT = 10  # one domain in so many, and one frame, is kept for validation
_COMMONEST = 12  # frames of each kind, which come first, and which training cannot do without
_TIMES_SAID = {"asks": 4, "also": 2, "other": 2, "remarks": 1}
_POLITE = 0.3


@dataclass(frozen=True)
class Seeds(Frames):
    domains: dict[str, Any]

    @classmethod
    def split(cls, folder: Path, *, held_out: bool) -> Seeds:
        """Reads those for training or, if `held_out`, domains and frames that it never meets."""

        def is_chosen(name: str, rank: int = _COMMONEST) -> bool:
            return held_out == (rank >= _COMMONEST and zlib.crc32(name.encode()) % _HELD_OUT == 0)

        files = (yaml.load(read_text(f), yaml.BaseLoader) for f in sorted(folder.glob("*.yaml")))
        domains = {name: own for file in files for name, own in file.items() if is_chosen(name)}
        frames = Frames.read()
        kinds = {
            kind: [text for rank, text in enumerate(own) if is_chosen(text, rank)] or own
            for kind, own in frames.kinds.items()
        }
        return cls(kinds, frames.rules, domains)

    def sentences(self, rng: random.Random) -> Iterator[tuple[str, ...]]:
        """Yields a few sentences of each wording, domain by domain. Some commands are polite."""
        for domain in self.domains.values():
            lists = {slot: phrases(values) for slot, values in domain.get("lists", {}).items()}
            wordings = [
                (text, kind == "asks" and "kind" not in spec)
                for spec in domain["intents"].values()
                for kind, times in _TIMES_SAID.items()
                for text in spec.get(kind, []) * times
            ]
            for text, is_command in rng.sample(wordings, len(wordings)):
                said = fill(self.tokens(text, rng), lists, rng)
                if is_command and rng.random() < _POLITE:
                    said = self.frame("request", said, rng, imperative=True)
                yield tuple(word for word, _ in said)


def fill(tokens: list[str], lists: Mapping[str, list[str]], rng: random.Random) -> Tagged:
    """Returns the words of a wording, with a random value in each slot."""
    tagged: Tagged = []
    for token in tokens:
        slot = token[1:-1] if token[0] == "{" else None
        words = rng.choice(lists[slot]).split() if slot else [token]
        tagged += zip(words, bio_tags(slot, words), strict=True)
    return tagged


def phrases(values: list[str] | dict[str, str]) -> list[str]:
    """Returns the spoken phrases of a list or a range."""
    if isinstance(values, list):
        return values
    return _numbers(int(values["from"]), int(values["to"]))


@cache
def _numbers(first: int, last: int) -> list[str]:
    step = (last - first) // 100 + 1
    return [" ".join(spoken_words(str(number))) for number in range(first, last + 1, step)]
