"""A user's own pronunciations: a word and its ARPAbet phones on each line, as in cmudict."""

import re
from collections import defaultdict
from pathlib import Path

from incremental_slu.asr.phones import ARPABET, Pronunciation
from incremental_slu.errors import InputError
from incremental_slu.slu.spoken import spoken_words
from incremental_slu.text_files import read_text


def read_pronunciations(path: Path) -> dict[str, list[Pronunciation]]:
    """A word may have several lines. Stress marks are optional, and `#` begins a comment."""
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
