"""Constants shared by the ASR and NLU packages, which never import each other."""

from pathlib import Path

UNKNOWN = "<unk>"  # speech that is none of the recognizer's words
DATA = Path(__file__).with_name("data")  # the embedded models


def class_token(slot: str) -> str:
    """Returns the token that stands for any value of a slot, in n-grams and in patterns."""
    return f"{{{'_'.join(slot.split())}}}"
