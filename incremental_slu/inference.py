"""Runs ONNX models the way a stream needs them run."""

import onnxruntime


def open_onnx(model: bytes) -> onnxruntime.InferenceSession:
    """A session on the caller's thread alone: the steps are too small for a thread pool to pay."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
