"""Reads a model's front end: its feature options, CMVN statistics and i-vector extractor."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np

from incremental_slu.asr.audio.cmvn import Cmvn, CmvnOptions
from incremental_slu.asr.audio.features import FeatureOptions, MfccOptions
from incremental_slu.asr.audio.ivectors import IvectorExtractor, SpliceOptions
from incremental_slu.asr.kaldi.config import read_options, write_config
from incremental_slu.asr.kaldi.io import open_kaldi, read_matrix, symmetric_places
from incremental_slu.asr.units import FRAME_SHIFT, INT16_SCALE, Floats
from incremental_slu.errors import InputError, UnsupportedError

_WINDOWS = ("povey", "hamming", "hanning", "rectangular", "sine", "blackman")
_LONGEST_CMVN_WINDOW = 100_000


def read_feature_options(path: Path, *, mfcc: bool, strict: bool = True) -> FeatureOptions:
    """Reads and validates feature options: kaldi-native-fbank exits the process on bad ones."""
    options = read_options(path, MfccOptions if mfcc else FeatureOptions, strict=strict)
    nyquist = options.sample_frequency / 2
    high = options.high_freq if options.high_freq > 0 else nyquist + options.high_freq
    for sound, names in (
        (2000 <= nyquist <= 96_000, "--sample-frequency is"),
        (0 <= options.low_freq < high <= nyquist, "--low-freq and --high-freq are"),
        (3 <= options.num_mel_bins <= 256, "--num-mel-bins is"),
        (0 < options.dim <= options.num_mel_bins + (not mfcc), "--num-ceps is"),
        (10 <= options.frame_length <= 100, "--frame-length is"),
        (0 <= options.dither <= INT16_SCALE, "--dither is"),
        (0 <= options.preemphasis_coefficient <= 1, "--preemphasis-coefficient is"),
        (options.window_type in _WINDOWS, "--window-type is"),
    ):
        if not sound:
            raise InputError(f"{path}: {names} out of range")
    if strict and options.frame_shift != 1000 * FRAME_SHIFT:
        raise UnsupportedError(f"{path}: a --frame-shift other than 10 is not supported")
    return options


def write_feature_options(path: Path, options: FeatureOptions) -> None:
    """Writes the feature options that differ from Kaldi's defaults."""
    defaults = vars(type(options)())
    changed = {name: value for name, value in vars(options).items() if value != defaults[name]}
    write_config(path, {name.replace("_", "-"): value for name, value in changed.items()})


def read_cmvn(statistics: Path, config: Path | None, dim: int) -> Cmvn:
    options = read_options(config, CmvnOptions)
    if options.norm_vars:
        raise UnsupportedError(f"{config}: --norm-vars is not supported")
    if not 0 <= options.global_frames <= options.cmn_window <= _LONGEST_CMVN_WINDOW:
        raise InputError(f"{config}: --cmn-window and --global-frames are out of range")
    sums = read_matrix(statistics)
    if sums.shape != (2, dim + 1) or not sums[0, -1] > 0:
        raise InputError(f"{statistics}: not the statistics of {dim} features")
    return Cmvn(sums[0, :-1] / sums[0, -1], options)


def read_ivector_extractor(files: Mapping[str, Path], feature_dim: int) -> IvectorExtractor:
    splice = read_options(files["ivector/splice.conf"], SpliceOptions)
    spliced = (splice.left_context + 1 + splice.right_context) * feature_dim
    lda = read_matrix(files["ivector/final.mat"]).T
    if len(lda) == spliced:
        lda = np.pad(lda, ((0, 1), (0, 0)))
    gmm = _read_gmm(files["ivector/final.dubm"])
    linear, quadratic, prior_offset = _read_projections(files["ivector/final.ie"])
    gaussians, dim, ivector_dim = linear.shape
    if (lda.shape, gmm.shape) != ((spliced + 1, dim), (2 * dim + 1, gaussians)):
        raise InputError(
            f"{files['ivector/final.ie'].parent}: the i-vector extractor's files do not fit"
            f" each other, or features of {feature_dim} numbers"
        )
    cmvn = read_cmvn(
        files["ivector/global_cmvn.stats"], files.get("ivector/online_cmvn.conf"), feature_dim
    )
    normalises, places = "ivector/online_cmvn_iextractor" in files, symmetric_places(ivector_dim)
    return IvectorExtractor(
        cmvn, splice, lda, gmm, linear, quadratic, places, prior_offset, normalises
    )


def _read_gmm(path: Path) -> Floats:
    with open_kaldi(path) as reader:
        reader.expect("<DiagGMM>")
        parts = {reader.token(): reader.array() for _ in range(4)}
        return np.vstack(
            [parts["<MEANS_INVVARS>"].T, parts["<INV_VARS>"].T / -2, parts["<GCONSTS>"]]
        )


def _read_projections(path: Path) -> tuple[Floats, Floats, float]:
    with open_kaldi(path) as reader:
        reader.expect("<IvectorExtractor>", "<w>")
        reader.array()
        reader.expect("<w_vec>")
        reader.array()
        reader.expect("<M>")
        means = np.array([reader.array() for _ in range(reader.integer())], np.float64)
        reader.expect("<SigmaInv>")
        linear = np.array([reader.array() for _ in means]) @ means
        reader.expect("<IvectorOffset>")
        rows, columns = np.tril_indices(means.shape[2])
        quadratic = [
            (m.T @ weighted)[rows, columns] for m, weighted in zip(means, linear, strict=True)
        ]
        return linear.astype(np.float32), np.array(quadratic, np.float32), reader.real()
