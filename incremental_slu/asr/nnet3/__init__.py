"""The acoustic network: reading it, compiling it to ONNX, and running it."""
