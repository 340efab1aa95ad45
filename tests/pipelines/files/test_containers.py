import io
import os
import subprocess
import sys
import threading
from functools import partial

import av
import kaldiio
import numpy as np
import pytest
import soundfile
from scipy.signal import correlate

from incremental_slu import InputError
from incremental_slu.asr.audio.samples import Downmix
from incremental_slu.pipelines.files.clips import Clip
from incremental_slu.pipelines.files.data_dir import read_data_dir
from incremental_slu.pipelines.files.streaming import decode_file


class Pipe(io.BytesIO):
    def seekable(self):
        return False


def ffmpeg(container, codec, samples, piped=False, rate=16000, **options):
    with av.open(file := Pipe() if piped else io.BytesIO(), "w", container) as output:
        stream = output.add_stream(codec, rate, layout="mono", options=options)
        frame = av.AudioFrame.from_ndarray(samples[None], "flt", "mono")
        frame.rate, frame.pts = 16000, 0
        output.mux(stream.encode(frame) + stream.encode())
    return file.getvalue()


def libsndfile(container, samples):
    soundfile.write(file := io.BytesIO(), samples, 16000, format=container)
    return file.getvalue()


def joined(first, second=None):
    return lambda samples: first(samples[:75_000]) + (second or first)(samples[75_000:])


mp3, opus = partial(ffmpeg, "mp3", "libmp3lame"), partial(ffmpeg, "ogg", "libopus")
WRITERS = {
    "mp3": mp3,
    "piped mp3": partial(mp3, piped=True),
    "piped variable mp3": partial(mp3, piped=True, flags="+qscale", global_quality="400"),
    "tagged mp3": lambda x: mp3(x, piped=True) + b"APETAGEX" + bytes(56) + b"TAG" + bytes(125),
    "joined mp3": joined(mp3, partial(mp3, rate=44100)),
    "opus": opus,
    "chained opus": joined(opus),
    "chained vorbis": joined(partial(libsndfile, "OGG")),
    "webm": partial(ffmpeg, "webm", "libopus"),
    "live webm": partial(ffmpeg, "webm", "libopus", piped=True),
    "m4a": partial(ffmpeg, "ipod", "aac"),
    "aac": partial(ffmpeg, "adts", "aac"),
    "nist": partial(libsndfile, "NIST"),
    "inverted stereo": lambda x: libsndfile("WAV", np.c_[x, -x]),
}
WITH_NO_LENGTH = {
    "piped wav": partial(ffmpeg, "wav", "pcm_s16le", piped=True),
    "wav of size zero": lambda x: (wav := libsndfile("WAV", x))[:40] + bytes(4) + wav[44:],
    "piped flac": partial(ffmpeg, "flac", "flac", piped=True),
}


@pytest.mark.parametrize("kind", WRITERS | WITH_NO_LENGTH)
def test_a_whole_file_gives_the_commits_of_the_wav(kind, speech, pipeline, understands, tmp_path):
    (path := tmp_path / "a").write_bytes((WRITERS | WITH_NO_LENGTH)[kind](speech))
    understands(list(decode_file(pipeline, path)))


@pytest.mark.parametrize("kind", WRITERS)
def test_a_file_that_is_cut_off_says_so(kind, speech, tmp_path):
    data = WRITERS[kind](speech)
    for share in (0.31, 0.62, 0.87):
        (path := tmp_path / "a").write_bytes(data[: int(share * len(data)) | 1])
        with pytest.raises(InputError, match="cut off"):
            Clip(path).samples(16000)


@pytest.mark.parametrize("kind", WRITERS)
def test_a_segment_is_that_part_of_the_whole(kind, speech, tmp_path):
    (path := tmp_path / "a").write_bytes(WRITERS[kind](speech))
    whole, part = Clip(path).samples(16000), Clip(path, 7.5, 9.0).samples(16000)
    assert len(part) == 24_000
    tolerance = 0.15 if kind == "joined mp3" else 0.02  # the tag between the two has no time
    assert correlate(whole, part, "valid").argmax() / 16000 == pytest.approx(7.5, abs=tolerance)
    assert len(Clip(path, 9.0, 10.6).samples(16000)) > 19_000
    with pytest.raises(InputError, match=r"cut off after 10\.\d+ s: its segment ends at 12"):
        Clip(path, 9.0, 12.0).samples(16000)
    with pytest.raises(InputError, match="ends before 20 s"):
        Clip(path, 20.0).samples(16000)


@pytest.mark.parametrize("kind", ["opus", "nist", "wav of size zero"])
def test_a_pipe_is_read_to_its_end(kind, speech, tmp_path):
    os.mkfifo(path := tmp_path / "pipe")
    data = (WRITERS | WITH_NO_LENGTH)[kind](speech)
    threading.Thread(target=path.write_bytes, args=(data,), daemon=True).start()
    assert len(Clip(path).samples(16000)) == pytest.approx(len(speech), abs=2)


def test_a_wav_is_found_in_a_kaldi_archive(speech, tmp_path):
    parts = {"a": speech[:30_000], "b": speech[30_000:40_000], "c": speech[40_000:]}
    with kaldiio.WriteHelper(f"ark,scp:{tmp_path}/wav.ark,{tmp_path}/wav.scp") as write:
        for name, samples in parts.items():
            write(name, (16000, (samples * 32768).astype(np.int16)))
    for utterance in read_data_dir(tmp_path):
        np.testing.assert_array_equal(utterance.samples(16000), parts[utterance.name])


def test_a_playlist_opens_no_other_file(example_file, tmp_path):
    (tmp_path / "other.wav").write_bytes(example_file.read_bytes())
    (path := tmp_path / "a.ffconcat").write_text("ffconcat version 1.0\nfile other.wav\n")
    with pytest.raises(InputError, match="no audio file"):
        Clip(path).samples(16000)


def test_a_wav_does_not_load_ffmpeg(example_file):
    code = (
        "import sys, pathlib; from incremental_slu.pipelines.files.clips import Clip;"
        " Clip(pathlib.Path(sys.argv[1])).samples(16000); sys.exit('av' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code, example_file]).returncode == 0


def test_only_a_channel_that_would_cancel_is_inverted(speech):
    other = np.roll(speech, 50_000)
    channels = np.c_[speech, -0.8 * speech, other, np.zeros_like(speech)]
    mixed, downmix = Downmix().accept(channels), Downmix()
    np.testing.assert_allclose(mixed[16_000:], (1.8 * speech + other)[16_000:] / 4, atol=1e-6)
    pieces = [downmix.accept(piece) for piece in np.array_split(channels, 37)]
    np.testing.assert_array_equal(np.concatenate(pieces), mixed)
