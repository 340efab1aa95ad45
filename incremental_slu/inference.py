"""Opens ONNX Runtime sessions for streaming inference."""

import os

# Or ONNX Runtime would store an identifier of this machine, and report its use to Microsoft.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

import onnxruntime
from onnxruntime import InferenceSession as Onnx

__all__ = ["CPU", "Onnx", "open_onnx", "session_options"]

CPU = ["CPUExecutionProvider"]


def open_onnx(model: bytes) -> Onnx:
    """Returns a single-threaded CPU session: steps are too small for a thread pool to pay."""
    return Onnx(model, session_options(threads=1), providers=CPU)


def session_options(threads: int) -> onnxruntime.SessionOptions:
    """With no `threads`, there is one for each core."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.inter_op_num_threads = threads, 1
    options.log_severity_level = 3
    return options
