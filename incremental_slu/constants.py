"""Constants shared by the ASR and NLU packages, which never import each other."""

from pathlib import Path

UNKNOWN = "<unk>"  # speech that is none of the recognizer's words
DATA = Path(__file__).with_name("data")  # the embedded models
