"""Raw PCM, in pieces of any size, to samples, and back."""

import struct

import numpy as np
from numpy.typing import NDArray

from incremental_slu.asr.audio.samples import MOST_CHANNELS, check_rate
from incremental_slu.asr.units import INT16_SCALE, Floats
from incremental_slu.errors import InputError

WIDTH = 2  # bytes a sample: signed, little-endian
_MAGIC_LENGTH = 8
# Taken for samples, these would be a loud noise, and their sender would never learn why.
_CONTAINERS: dict[str, tuple[int, bytes | tuple[bytes, ...]]] = {
    "AIFF": (0, b"FORM"),
    "FLAC": (0, b"fLaC"),
    "MP3": (0, (b"ID3\x03", b"ID3\x04")),
    "MP4": (4, b"ftyp"),
    "Ogg": (0, b"OggS"),
    "WebM": (0, b"\x1aE\xdf\xa3"),
}
_CHUNK, _FORMAT = struct.Struct("<4sI"), struct.Struct("<2xHI6xH")
_FIRST_CHUNK, _LONGEST_HEADER = 12, 65_536


def to_pcm(samples: Floats) -> bytes:
    levels = np.rint(samples * INT16_SCALE).clip(-INT16_SCALE, INT16_SCALE - 1)
    return levels.astype("<i2").tobytes()


class Pcm:
    """Decodes one recording's 16-bit PCM bytes to samples.

    A piece may end inside a sample. A WAV header that matches the format is skipped.
    """

    def __init__(self, rate: int, channels: int = 1) -> None:
        check_rate(rate)
        if not 1 <= channels <= MOST_CHANNELS:
            raise InputError(f"there must be 1 to {MOST_CHANNELS} channels, not {channels}")
        self.rate, self.channels = rate, channels
        self._waiting, self._begun = b"", False

    def accept(self, data: bytes) -> NDArray[np.int16]:
        self._waiting += data
        self._begun = self._begun or self._skip_header()
        usable = len(self._waiting) - len(self._waiting) % (WIDTH * self.channels)
        if not self._begun:
            usable = 0
        samples = np.frombuffer(self._waiting[:usable], "<i2")
        self._waiting = self._waiting[usable:]
        return samples if self.channels == 1 else samples.reshape(-1, self.channels)

    def end(self) -> None:
        """Ends the recording. The next bytes begin a new one."""
        in_header = not self._begun and len(self._waiting) >= _MAGIC_LENGTH
        self._waiting, self._begun = b"", False
        if in_header:
            raise InputError("its WAV header is cut off")

    def _skip_header(self) -> bool:
        """Skips any WAV header, and returns whether the samples have begun."""
        data = self._waiting
        for name, (place, magic) in _CONTAINERS.items():
            if data.startswith(magic, place):
                raise InputError(f"it is {name}, not raw PCM; send 16-bit samples alone")
        if not data.startswith(b"RIFF"):
            return len(data) >= _MAGIC_LENGTH
        # The sizes of the file and of its data are not read: a recorder cannot know them yet.
        place = _FIRST_CHUNK
        while place + _CHUNK.size <= len(data):
            name, size = _CHUNK.unpack_from(data, place)
            place += _CHUNK.size
            if name == b"data":
                self._waiting = data[place:]
                return True
            if name == b"fmt " and place + _FORMAT.size <= len(data):
                self._check(*_FORMAT.unpack_from(data, place))
            place += size + size % 2
        if place > _LONGEST_HEADER:
            raise InputError("its WAV header is damaged")
        return False

    def _check(self, channels: int, rate: int, bits: int) -> None:
        if (rate, channels, bits) != (self.rate, self.channels, 8 * WIDTH):
            raise InputError(
                f"its WAV header says {rate} Hz, {channels} channel(s) and {bits} bits,"
                f" but {self.rate} Hz, {self.channels} and {8 * WIDTH} are expected"
            )
