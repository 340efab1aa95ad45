"""Runs a compiled acoustic network over a stream of feature frames."""

import math

import numpy as np

from incremental_slu.asr.features import FRAME_SHIFT, Floats
from incremental_slu.inference import open_onnx

SUBSAMPLING = 3
STEP = SUBSAMPLING * FRAME_SHIFT  # seconds from one output to the next


class Network:
    """What `compile_network` made, loaded. It holds no state, so streams share it."""

    def __init__(self, model: bytes) -> None:
        self._session = open_onnx(model)
        metadata = self._session.get_modelmeta().custom_metadata_map
        self.left_context = int(metadata["left_context"])
        self.right_context = int(metadata["right_context"])
        dims: dict[str, int] = {value.name: value.shape[1] for value in self._session.get_inputs()}
        self.feature_dim = dims["frames"] // SUBSAMPLING
        self.ivector_dim, self.state_dim = dims.get("ivector", 0), dims["state"]
        self.output_dim: int = self._session.get_outputs()[0].shape[1]

    def step(self, frames: Floats, ivector: Floats, state: Floats) -> tuple[Floats, Floats]:
        inputs = {"frames": frames, "state": state}
        if self.ivector_dim:
            inputs["ivector"] = ivector
        output, state = self._session.run(None, inputs)
        return output, state


class NetworkStream:
    """Like Kaldi, it repeats the first and the last frame to supply their missing context."""

    def __init__(self, network: Network) -> None:
        self.ivector = np.zeros(network.ivector_dim, np.float32)  # for the frames to come
        self._network = network
        self._state = np.zeros((1, network.state_dim), np.float32)
        self._waiting = self._last_frame = np.empty((0, network.feature_dim), np.float32)
        self._frames_seen = 0
        span = network.left_context + network.right_context + 1
        self._next_output = 1 - math.ceil(span / SUBSAMPLING)  # below 0 while registers fill

    def accept(self, frames: Floats) -> list[Floats]:
        """The log-likelihoods, one vector of pdfs a step, that `frames` make possible."""
        if not len(frames):
            return []
        if not self._frames_seen:
            first_needed = SUBSAMPLING * (self._next_output - 1) + self._network.right_context + 1
            self._waiting = frames[:1].repeat(-first_needed, axis=0)
        self._frames_seen += len(frames)
        self._last_frame = frames[-1:]
        return self._run(frames)

    def finish(self) -> list[Floats]:
        missing = math.ceil(self._frames_seen / SUBSAMPLING) - self._next_output
        return self._run(self._last_frame.repeat(SUBSAMPLING * missing - len(self._waiting), 0))

    def _run(self, frames: Floats) -> list[Floats]:
        frames = np.concatenate([self._waiting, frames])
        usable = len(frames) - len(frames) % SUBSAMPLING
        self._waiting = frames[usable:]
        outputs = []
        for block in frames[:usable].reshape(-1, 1, SUBSAMPLING * frames.shape[1]):
            output, self._state = self._network.step(block, self.ivector[None], self._state)
            if self._next_output >= 0:
                outputs.append(output[0])
            self._next_output += 1
        return outputs
