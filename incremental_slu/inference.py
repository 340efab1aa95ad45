"""Opens ONNX Runtime sessions for streaming inference."""

import os

# Or ONNX Runtime would store an identifier of this machine, and report its use to Microsoft.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

import onnxruntime
from onnxruntime import InferenceSession as Onnx

__all__ = ["Onnx", "open_onnx"]


def open_onnx(model: bytes) -> Onnx:
    """Returns a single-threaded CPU session: steps are too small for a thread pool to pay."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 3
    return Onnx(model, options, providers=["CPUExecutionProvider"])
