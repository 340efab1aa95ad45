"""What recognition and understanding, which never import each other, must agree on."""

UNKNOWN = "<unk>"  # speech that is none of the recognizer's words
