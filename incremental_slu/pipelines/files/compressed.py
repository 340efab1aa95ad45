"""Reads audio with FFmpeg, through PyAV. FFmpeg takes most files that are cut off for ended."""

import mmap
import struct
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from io import BufferedReader
from itertools import groupby

import av
import numpy as np
from av.container import InputContainer

from incremental_slu.asr.units import Floats
from incremental_slu.errors import InputError

Bytes = mmap.mmap | bytes

# No playlists: they would have FFmpeg open other files, and addresses.
_FORMATS = "aac,ac3,aiff,amr,ape,asf,au,avi,caf,flac,flv,matroska,mov,mp3,mpegts,nistsphere,ogg"
_OPTIONS = {"format_whitelist": f"{_FORMATS},voc,w64,wav,wv", "protocol_whitelist": "none"}
_STATE_THEIR_LENGTH = "aiff", "au", "flac", "mov", "wav", "wv"  # that of others may be a guess
_PRE_ROLL = 0.5  # seconds decoded before a segment, in which the decoder settles
_PADDING = 0.2  # seconds by which a stated length may exceed the samples
_UNKNOWN_LENGTH = 10**8  # samples: a program that writes to a pipe claims at least as many
_OGG_PAGE = struct.Struct("<14xI8xB")  # the stream's serial number, and the number of segments
_DAMAGED = "it is damaged or cut off"


@contextmanager
def open_compressed(file: BufferedReader, header: bytes) -> Iterator[Compressed]:
    # An MP4's index comes last, so one that is cut off does not even open.
    cause = _DAMAGED if header[4:8] == b"ftyp" else "it is no audio file that can be read"
    try:
        with (
            mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
            if file.seekable()
            else nullcontext(b"") as whole,
            av.open(file, "r", container_options=_OPTIONS) as container,
        ):
            audio, cause = Compressed(container, whole), _DAMAGED
            yield audio
    except av.FFmpegError as error:
        raise InputError(f"{cause} ({error.strerror})") from None


class Compressed:
    """A container's audio stream, at the rate and with the channels that it begins with."""

    def __init__(self, container: InputContainer, whole: Bytes) -> None:
        """`whole` is the file's bytes, or none of them for a pipe."""
        stream = container.streams.best("audio")
        if not (isinstance(stream, av.AudioStream) and stream.cctx and stream.cctx.channels):
            raise InputError("it holds no audio that can be read")
        self.rate, self.channels = stream.cctx.rate, stream.cctx.channels
        self._container, self._stream, self._layout = container, stream, stream.cctx.layout
        self._kind, self._whole = container.format.name.partition(",")[0], whole
        self._samples_a_tick = float(stream.time_base or 0) * self.rate
        self._origin, self._length = stream.start_time or 0, stream.duration or 0  # in ticks
        # An MP3 has a start time if it has the header that also gives its length.
        if self._kind not in _STATE_THEIR_LENGTH and not (self._kind == "mp3" and self._origin):
            self._length = 0
        self._last_frame = b""

    def blocks(self, first: int, size: int) -> Iterator[Floats]:
        early, parts, held = first - _PRE_ROLL * self.rate, [], 0
        skip: int | None = first
        if early > 0 and self._whole and not (self._kind == "ogg" and _is_chained(self._whole)):
            ticks, skip = self._origin + round(early / self._samples_a_tick), None
            self._container.seek(ticks, stream=self._stream)
            self._length *= self._kind != "mp3"  # a join, which makes it a guess, may be passed
        for time, samples in self._decode():
            if skip is None:
                skip = first - round((time - self._origin) * self._samples_a_tick)
            parts.append(samples[max(skip, 0) :])
            skip, held = skip - len(samples), held + len(parts[-1])
            if held >= size:
                yield np.concatenate(parts)
                parts, held = [], 0
        if held:
            yield np.concatenate(parts)

    def is_cut_off(self, length: int) -> bool:
        if length + _PADDING * self.rate < self._length * self._samples_a_tick < _UNKNOWN_LENGTH:
            return True
        if self._kind == "mp3":  # the parser gives back only a whole frame
            return not av.CodecContext.create(self._stream.cctx.name, "r").parse(self._last_frame)
        check = {"ogg": _ends_inside_ogg_page, "matroska": _ends_inside_element}.get(self._kind)
        return bool(check and self._whole and check(self._whole))

    def _decode(self) -> Iterator[tuple[int, Floats]]:
        """Yields each frame's time and samples. Files that were joined may differ in rate."""

        def form(frame: av.AudioFrame) -> tuple[str, str, int]:
            return frame.format.name, frame.layout.name, frame.rate

        for _, frames in groupby(self._frames(), form):
            resampler = av.AudioResampler("flt", self._layout, self.rate)
            for frame in frames:
                time = frame.pts or 0
                for converted in resampler.resample(frame):
                    yield time, np.asarray(converted.to_ndarray(), "f4").reshape(-1, self.channels)

    def _frames(self) -> Iterator[av.AudioFrame]:
        for packet in self._container.demux(self._stream):
            if self._kind == "mp3" and (data := bytes(packet)):
                if data[0] != 0xFF and (b"ID3" in data or b"TAG" in data):
                    self._length = 0  # a tag: at the end, or between files that were joined
                    continue
                self._last_frame = data
            yield from packet.decode()


def _is_chained(ogg: Bytes) -> bool:
    """Returns whether several streams follow each other, each with a clock of its own."""
    last = ogg.rfind(b"OggS", 0, len(ogg) - _OGG_PAGE.size + 4)
    return bool(_OGG_PAGE.unpack_from(ogg, last)[0] != _OGG_PAGE.unpack_from(ogg)[0])


def _ends_inside_ogg_page(ogg: Bytes) -> bool:
    """The end-of-stream flag would not do: browsers and messengers leave it out."""
    last = ogg.rfind(b"OggS", 0)
    if (table := last + _OGG_PAGE.size) > len(ogg):
        return True
    body = table + _OGG_PAGE.unpack_from(ogg, last)[1]
    return bool(body + sum(ogg[table:body]) > len(ogg))


def _ends_inside_element(matroska: Bytes) -> bool:
    """Steps over the elements, and into those of unknown size, as a live recording has."""
    place = 0
    while place < len(matroska) and matroska[place]:
        for _ in ("identifier", "size"):
            if place >= len(matroska):
                return True
            width = min(9 - matroska[place].bit_length(), 8)
            unknown = 2 ** (7 * width) - 1
            size, place = int.from_bytes(matroska[place : place + width]) & unknown, place + width
        place += size if size != unknown else 0
    return place > len(matroska)
