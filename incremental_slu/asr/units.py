"""Array and time types, and frame timing constants, shared by the recognizer."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Seconds = float

INT16_SCALE = 32768.0
FRAME_SHIFT = 0.01
FRAME_LENGTH = 0.025
SUBSAMPLING = 3
STEP = SUBSAMPLING * FRAME_SHIFT  # seconds from one output of the network to the next
