"""Word vectors as they are stored: a byte a number, and a scale a word."""

import numpy as np

from incremental_slu.slu.crf import Scores


def pack(table: Scores) -> dict[str, np.ndarray]:
    scales = abs(table).max(axis=1, keepdims=True) / 127 + np.float32(1e-9)
    return {"codes": (table / scales).round().astype(np.int8), "scales": scales}


def unpack(codes: np.ndarray, scales: Scores) -> Scores:
    return np.asarray(codes * scales)
