"""Constants shared by the ASR and NLU packages, which never import each other."""

from pathlib import Path
from typing import NamedTuple

UNKNOWN = "<unk>"  # speech that is none of the recognizer's words
DATA = Path(__file__).with_name("data")  # the embedded models


def class_token(slot: str) -> str:
    """Returns the token that stands for any value of a slot, in n-grams and in patterns."""
    return f"{{{'_'.join(slot.split())}}}"


class Heard(NamedTuple):
    """The acoustic evidence for one recognized word. The defaults are those of typed text."""

    posterior: float = 1.0  # that this word was said, and not a rival or an OOV word
    background: bool = False  # it is in a much quieter voice than the speaker's
