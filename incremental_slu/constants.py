"""What recognition and understanding, which never import each other, must agree on."""

from pathlib import Path

UNKNOWN = "<unk>"  # speech that is none of the recognizer's words
DATA = Path(__file__).with_name("data")  # the embedded models
