"""Kaldi's filterbank and MFCC features, computed as the samples arrive."""

from dataclasses import dataclass

import kaldi_native_fbank as knf
import numpy as np

from incremental_slu.asr.units import FRAME_LENGTH, FRAME_SHIFT, INT16_SCALE, Floats


@dataclass(frozen=True)
class FeatureOptions:
    """The options of `fbank.conf`, under Kaldi's names and with Kaldi's defaults."""

    sample_frequency: int = 16000
    frame_shift: float = 1000 * FRAME_SHIFT
    frame_length: float = 1000 * FRAME_LENGTH
    dither: float = 1.0
    preemphasis_coefficient: float = 0.97
    remove_dc_offset: bool = True
    window_type: str = "povey"
    snip_edges: bool = True
    num_mel_bins: int = 23
    low_freq: float = 20.0
    high_freq: float = 0.0
    use_energy: bool = False
    energy_floor: float = 0.0
    raw_energy: bool = True
    htk_compat: bool = False
    allow_downsample: bool = False  # these two change nothing: audio comes at the model's rate
    allow_upsample: bool = False

    @property
    def dim(self) -> int:
        return self.num_mel_bins + self.use_energy


@dataclass(frozen=True)
class MfccOptions(FeatureOptions):
    """The options of `mfcc.conf`."""

    use_energy: bool = True
    num_ceps: int = 13
    cepstral_lifter: float = 22.0

    @property
    def dim(self) -> int:
        return self.num_ceps


class FeatureStream:
    """Online feature extraction: samples in [-1, 1] at the model's rate, to a frame per 10 ms."""

    def __init__(self, options: FeatureOptions) -> None:
        self.options = options
        self.latest = np.empty((0, options.dim), np.float32)  # the frames last given
        self._computer = _online_computer(options)
        self.frames_read = 0
        # Kaldi's dither is random. Seeded noise does the same job and lets a stream be replayed.
        self._noise = np.random.default_rng(0)

    def accept(self, samples: Floats) -> Floats:
        scaled = samples * INT16_SCALE
        if self.options.dither:
            scaled += self._noise.normal(0, self.options.dither, len(scaled))
        self._computer.accept_waveform(self.options.sample_frequency, scaled.data)
        return self._take()

    def finish(self) -> Floats:
        """Returns the frames that reach past the last sample, if edges are not snipped."""
        self._computer.input_finished()
        return self._take()

    def _take(self) -> Floats:
        first, self.frames_read = self.frames_read, self._computer.num_frames_ready
        rows = [self._computer.get_frame(frame) for frame in range(first, self.frames_read)]
        # The rows are views of the library's memory: copy them before it is released.
        self.latest = np.array(rows, np.float32).reshape(-1, self.options.dim)
        self._computer.pop(len(rows))
        return self.latest


def _online_computer(options: FeatureOptions) -> knf.OnlineFbank | knf.OnlineMfcc:
    settings = knf.MfccOptions() if isinstance(options, MfccOptions) else knf.FbankOptions()
    frame, mel = settings.frame_opts, settings.mel_opts
    frame.samp_freq, frame.frame_length_ms = options.sample_frequency, options.frame_length
    frame.dither, frame.preemph_coeff = 0, options.preemphasis_coefficient
    frame.remove_dc_offset, frame.snip_edges = options.remove_dc_offset, options.snip_edges
    frame.window_type = options.window_type
    mel.num_bins = options.num_mel_bins
    mel.low_freq, mel.high_freq = options.low_freq, options.high_freq
    settings.use_energy, settings.energy_floor = options.use_energy, options.energy_floor
    settings.raw_energy, settings.htk_compat = options.raw_energy, options.htk_compat
    if isinstance(options, MfccOptions):
        settings.num_ceps, settings.cepstral_lifter = options.num_ceps, options.cepstral_lifter
        return knf.OnlineMfcc(settings)
    return knf.OnlineFbank(settings)
