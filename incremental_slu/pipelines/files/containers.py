"""Opens an audio file by its kind, and tells whether it ends before it should.

libsndfile reads uncompressed files and FLAC: it is quick to load and seeks exactly. FFmpeg, through
PyAV, reads the compressed containers, and whatever was written to a pipe or is read from one.
"""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedReader
from pathlib import Path
from typing import Protocol

import soundfile

from incremental_slu.asr.units import Floats
from incremental_slu.errors import InputError

_UNKNOWN_LENGTH = 10**9  # bytes or samples: a program that writes to a pipe claims at least as many
_LIBSNDFILE = b"RIFF", b"RIFX", b"RF64", b"riff", b"FORM", b"fLaC", b"NIST", b"caff", b".snd"
_UNFINISHED_WAV = re.compile(rb"RIFF.{32,}?data\0\0\0\0", re.DOTALL)
_HEADER = 1024  # bytes
# libsndfile reads a file that is shorter than its header says, and tells only its log.
_SHORTFALL = re.compile(r"(?:data|SSND|Data Size|riff|Riff size) *: (\d+) \(should be (\d+)\)")
_NIST_LENGTH = re.compile(rb"NIST_1A.*sample_count -i (\d+)", re.DOTALL)


class Audio(Protocol):
    """An open audio file."""

    rate: int
    channels: int

    def blocks(self, first: int, size: int) -> Iterator[Floats]:
        """Yields [samples, channels] from sample `first` on, in blocks of about `size`."""

    def is_cut_off(self, length: int) -> bool:
        """Returns whether the file, which has ended after `length` samples, should have gone on."""


@contextmanager
def open_audio(path: Path, offset: int = 0) -> Iterator[Audio]:
    """Opens the audio that begins `offset` bytes into a file. Errors are given its name."""
    try:
        with path.open("rb") as file:
            if offset:
                file.seek(offset)
            if not (header := file.peek(_HEADER)[:_HEADER]):
                raise InputError("it is empty" if not offset else f"it has no byte {offset}")
            is_plain = header.startswith(_LIBSNDFILE) and not _UNFINISHED_WAV.match(header)
            if offset or (is_plain and file.seekable()):
                with _libsndfile(file, offset, header) as audio:
                    yield audio
            else:
                # Loading FFmpeg would slow the start of every other run.
                from incremental_slu.pipelines.files.compressed import open_compressed

                with open_compressed(file, header) as audio:
                    yield audio
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


@contextmanager
def _libsndfile(file: BufferedReader, offset: int, header: bytes) -> Iterator[Audio]:
    os.lseek(file.fileno(), offset, os.SEEK_SET)
    try:
        with soundfile.SoundFile(file.fileno(), closefd=False) as sound:
            yield _Plain(sound, header)
    except soundfile.LibsndfileError as error:
        raise InputError(f"it is damaged or cut off ({error.error_string.rstrip('.')})") from None


class _Plain:
    def __init__(self, sound: soundfile.SoundFile, header: bytes) -> None:
        self.rate, self.channels = sound.samplerate, sound.channels
        self._sound, self._header = sound, header

    def blocks(self, first: int, size: int) -> Iterator[Floats]:
        if first:
            self._sound.seek(min(first, self._sound.frames))
        while len(block := self._sound.read(size, "float32", always_2d=True)):
            yield block

    def is_cut_off(self, length: int) -> bool:
        if found := _NIST_LENGTH.match(self._header):
            return length < int(found[1]) < _UNKNOWN_LENGTH
        sizes = _SHORTFALL.search(self._sound.extra_info)
        return bool(sizes and int(sizes[2]) + 8 < int(sizes[1]) < _UNKNOWN_LENGTH)  # 8 of padding
