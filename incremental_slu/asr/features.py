"""Kaldi's filterbank features, computed as the samples arrive."""

from dataclasses import dataclass
from pathlib import Path

import kaldi_native_fbank as knf
import numpy as np
from numpy.typing import NDArray

from incremental_slu.errors import InputError

Floats = NDArray[np.float32]

INT16_SCALE = 32768.0
FRAME_SHIFT = 0.01
FRAME_LENGTH = 0.025


@dataclass(frozen=True)
class FeatureOptions:
    """The options of `fbank.conf`, under Kaldi's names and with Kaldi's defaults."""

    sample_frequency: int = 16000
    num_mel_bins: int = 23
    low_freq: float = 20.0
    high_freq: float = 0.0
    dither: float = 1.0

    @classmethod
    def read(cls, path: Path) -> "FeatureOptions":
        options = read_config(path)
        defaults = vars(cls())
        values = {}
        for option, text in options.items():
            name = option.replace("-", "_")
            if name not in defaults:
                raise InputError(f"{path}: the option --{option} is not supported")
            try:
                values[name] = type(defaults[name])(float(text))
            except ValueError:
                raise InputError(f"{path}: --{option} must be a number, not {text!r}") from None
        return cls(**values)

    def write(self, path: Path) -> None:
        lines = (f"--{name.replace('_', '-')}={value:g}\n" for name, value in vars(self).items())
        path.write_text("".join(lines), encoding="utf-8")


def read_config(path: Path) -> dict[str, str]:
    """A Kaldi option file: one `--name=value` a line, and comments after `#`."""
    lines = (line.partition("#")[0].strip() for line in path.read_text("utf-8-sig").splitlines())
    options = (line.removeprefix("--").partition("=") for line in lines if line)
    return {name.replace("_", "-"): value for name, _, value in options}


class FeatureStream:
    """Samples in [-1, 1] at the model's rate in, one row of log-mel energies every 10 ms out."""

    def __init__(self, options: FeatureOptions) -> None:
        fbank = knf.FbankOptions()
        fbank.frame_opts.samp_freq = options.sample_frequency
        fbank.frame_opts.dither = 0
        fbank.mel_opts.num_bins = options.num_mel_bins
        fbank.mel_opts.low_freq = options.low_freq
        fbank.mel_opts.high_freq = options.high_freq
        self._options = options
        self._fbank = knf.OnlineFbank(fbank)
        self._frames_read = 0
        # Kaldi's dither is random. Seeded noise does the same job and lets a stream be replayed.
        self._noise = np.random.default_rng(0)

    def accept(self, samples: Floats) -> Floats:
        scaled = samples * INT16_SCALE
        if self._options.dither:
            scaled += self._noise.normal(0, self._options.dither, len(scaled))
        self._fbank.accept_waveform(self._options.sample_frequency, scaled.tolist())
        first, self._frames_read = self._frames_read, self._fbank.num_frames_ready
        rows = [self._fbank.get_frame(frame) for frame in range(first, self._frames_read)]
        # The rows are views of the library's memory: copy them before it is released.
        frames = np.array(rows, np.float32).reshape(-1, self._options.num_mel_bins)
        self._fbank.pop(len(rows))
        return frames
