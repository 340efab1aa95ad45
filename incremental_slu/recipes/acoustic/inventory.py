"""What the embedded model is fixed to: its features and its phones."""

from incremental_slu.asr.audio import vad
from incremental_slu.asr.kaldi.phones import ARPABET, POSITIONS, SILENCE, PhoneSet

# The same as the VAD's, so that one set of stored features trains both. There is no
# dither: the networks floor their input, so digital silence is harmless in every decoder.
FEATURES = vad.FEATURES

BASE_PHONES = [SILENCE, *ARPABET]
_NAMES = [SILENCE, *(phone + position for phone in ARPABET for position in POSITIONS)]
PHONES = PhoneSet({name: number for number, name in enumerate(_NAMES, 1)})
# Only alignment has a phone for words outside the dictionary; training skips their frames.
UNKNOWN_PHONE = len(_NAMES) + 1
# A phone number's index in BASE_PHONES. No phone at all, and the unknown one, count as silence.
BASE_OF_PHONE = [0, *(BASE_PHONES.index(name.partition("_")[0]) for name in _NAMES), 0]
