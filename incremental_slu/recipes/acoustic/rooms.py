"""Measured rooms, as the way in which the energy of each mel band dies away."""

import numpy as np
from scipy.signal import fftconvolve

from incremental_slu.asr.units import Floats
from incremental_slu.recipes.acoustic.corpus import Corpus

_LONGEST_TAIL = 80  # frames


def decays(responses: Corpus) -> list[Floats]:
    """For each impulse response, the energy [delay, band] that follows a unit of direct sound.

    A frame of speech already spans 25 ms, so the frames that overlap the peak count as direct.
    """
    found = []
    for index in range(len(responses)):
        power = np.exp(responses.frames[responses.span(index)].astype(np.float32))
        late = power.sum(axis=1).argmax() + 2
        tail = power[late : late + _LONGEST_TAIL] / power[:late].sum(axis=0)
        found.append(np.pad(tail, ((2, 0), (0, 0))))
    return found


def reverberation(power: Floats, decay: Floats) -> Floats:
    """The energy [frame, band] that a room adds to `power`."""
    # In single precision, the transform's rounding errors would be louder than the pauses.
    tail = fftconvolve(power.astype(np.float64), decay.astype(np.float64), axes=0)
    return np.asarray(tail[: len(power)].clip(0), np.float32)
