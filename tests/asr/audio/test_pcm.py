import io

import numpy as np
import pytest
import soundfile
from hypothesis import given
from hypothesis import strategies as st

from incremental_slu import InputError
from incremental_slu.asr.audio.pcm import Pcm

SAMPLES = np.arange(-300, 300, dtype="<i2").reshape(-1, 2)


def file_of(rate=8000, subtype="PCM_16", kind="WAV"):
    soundfile.write(file := io.BytesIO(), SAMPLES, rate, subtype, format=kind)
    return file.getvalue()


@given(
    st.lists(st.integers(0, 1300)),
    st.sampled_from([None, bytes(4), b"\xff\xff\xff\x7f"]),
    st.booleans(),
)
def test_pieces_of_any_size_with_or_without_a_header(cuts, claimed, has_header):
    data = bytearray(file_of(kind="WAV" if claimed else "WAVEX"))
    if claimed:  # as arecord writes it to a pipe
        data[4:8] = data[40:44] = claimed
    data, pcm = bytes(data) if has_header else SAMPLES.tobytes(), Pcm(8000, 2)
    edges = [0, *sorted(cuts), None]
    pieces = [pcm.accept(data[edges[n] : edges[n + 1]]) for n in range(len(cuts) + 1)]
    assert np.array_equal(np.concatenate(pieces), SAMPLES)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (file_of(rate=44100), "says 44100 Hz"),
        (file_of(subtype="PCM_24"), "24 bits"),
        (file_of(subtype="FLOAT"), "32 bits"),
        (b"RIFF" + b"junk" * 9, "damaged"),
        (file_of()[:30], "cut off"),
        (file_of(kind="FLAC"), "FLAC, not raw PCM"),
    ],
    ids=range(6),
)
def test_what_is_not_such_pcm_is_named(data, cause):
    pcm = Pcm(8000, 2)
    with pytest.raises(InputError, match=cause):
        pcm.accept(data).size or pcm.end()
