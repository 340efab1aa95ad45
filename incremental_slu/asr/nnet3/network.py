"""Runs a compiled acoustic network over a stream of feature frames."""

import math
from functools import lru_cache
from pathlib import Path

import numpy as np

from incremental_slu.asr.cache import cached
from incremental_slu.asr.kaldi.io import open_kaldi
from incremental_slu.asr.kaldi.model import AcousticModel
from incremental_slu.asr.kaldi.transitions import TransitionModel
from incremental_slu.asr.units import SUBSAMPLING, Floats
from incremental_slu.errors import InputError
from incremental_slu.inference import open_onnx

State = dict[str, Floats]

_MOST_STEPS = 32  # of one call: more are no cheaper, and would share one 8-bit scale
_KEPT_STATES = 32


class Network:
    """A compiled acoustic network, loaded. It holds no state, so streams share it."""

    def __init__(self, model: bytes) -> None:
        self._session = open_onnx(model)
        metadata = self._session.get_modelmeta().custom_metadata_map
        self.left_context = int(metadata["left_context"])
        self.right_context = int(metadata["right_context"])
        shapes = {value.name: value.shape for value in self._session.get_inputs()}
        self.feature_dim: int = shapes.pop("frames")[1] // SUBSAMPLING
        self.ivector_dim: int = shapes.pop("ivector", (0, 0))[1]
        self.output_dim: int = self._session.get_outputs()[0].shape[1]
        self.first_state = {name: np.zeros(shape, np.float32) for name, shape in shapes.items()}
        self.filled = lru_cache(_KEPT_STATES)(self._fill)

    def run(self, frames: Floats, ivector: Floats, state: State) -> tuple[Floats, State]:
        """Returns an output for each row of three frames, and the state after the last."""
        inputs = {"frames": frames, **state}
        if self.ivector_dim:
            inputs["ivector"] = ivector[None].repeat(len(frames), axis=0)
        outputs, *after = self._session.run(None, inputs)
        return outputs, dict(zip(state, after, strict=True))

    def _fill(self, frame: bytes, ivector: bytes, steps: int) -> State:
        """Returns the state after a frame has been repeated for so many steps."""
        frames = np.tile(np.frombuffer(frame, np.float32), (steps, SUBSAMPLING))
        return self.run(frames, np.frombuffer(ivector, np.float32), self.first_state)[1]


def load_network(model: AcousticModel, *, int8: bool = True) -> Network:
    """Returns the model's network, which is compiled on first use and cached."""
    path = model.files["am/final.mdl"]

    def build(output: Path) -> None:
        # Importing onnx takes longer than all the rest of a warm start.
        from incremental_slu.asr.nnet3.compiler import compile_network
        from incremental_slu.asr.nnet3.reader import Nnet3

        with open_kaldi(path) as reader:
            TransitionModel.read(reader)
            output.write_bytes(compile_network(Nnet3.read(reader), int8=int8))

    made = model.features.dim, model.extractor.dim if model.extractor else 0
    pdfs = int(model.transitions.pdf.max()) + 1
    kind = "network-int8" if int8 else "network-fp32"
    network = cached(kind, [path], build, lambda file: Network(file.read_bytes()))
    if (taken := (network.feature_dim, network.ivector_dim)) != made:
        raise InputError(
            "{}: the network takes {} features a frame and an i-vector of {},"
            " but its configuration makes {} and {}".format(model.folder, *taken, *made)
        )
    if network.output_dim < pdfs:
        raise InputError(f"{path}: the network has {network.output_dim} outputs of {pdfs}")
    return network


class NetworkStream:
    """One stream's network state. Like Kaldi, it repeats the edge frames for missing context."""

    def __init__(self, network: Network) -> None:
        self.ivector = np.zeros(network.ivector_dim, np.float32)  # for the frames to come
        self.lead_in: Floats | None = None  # a frame to repeat before the first, in its place
        self.network = network
        self._state = network.first_state
        self._waiting = self._last_frame = np.empty((0, network.feature_dim), np.float32)
        self._frames_seen = 0
        span = network.left_context + network.right_context + 1
        self._next_output = 1 - math.ceil(span / SUBSAMPLING)  # below 0 while registers fill

    def accept(self, frames: Floats) -> list[Floats]:
        """Takes frames, and returns the pdf log-likelihoods of each step that is now computable."""
        self._take(frames)
        return self._run()

    def finish(self) -> list[Floats]:
        missing = math.ceil(self._frames_seen / SUBSAMPLING) - self._next_output
        self._queue(self._last_frame.repeat(SUBSAMPLING * missing - len(self._waiting), 0))
        return self._run()

    def _take(self, frames: Floats) -> None:
        if not len(frames):
            return
        if not self._frames_seen:
            first_needed = SUBSAMPLING * (self._next_output - 1) + self.network.right_context + 1
            before = frames[:1] if self.lead_in is None else self.lead_in
            steps = min(-first_needed // SUBSAMPLING, -self._next_output)
            self._waiting = before.repeat(-first_needed - SUBSAMPLING * steps, axis=0)
            if steps:
                given = (x.astype(np.float32).tobytes() for x in (before, self.ivector))
                self._state = self.network.filled(*given, steps)
                self._next_output += steps
        self._frames_seen += len(frames)
        self._last_frame = frames[-1:]
        self._queue(frames)

    def _queue(self, frames: Floats) -> None:
        self._waiting = np.concatenate([self._waiting, frames])

    def _run(self) -> list[Floats]:
        results: list[Floats] = []
        while steps := min(len(self._waiting) // SUBSAMPLING, _MOST_STEPS):
            rows = self._waiting[: SUBSAMPLING * steps].reshape(steps, -1)
            self._waiting = self._waiting[SUBSAMPLING * steps :]
            outputs, self._state = self.network.run(rows, self.ivector, self._state)
            results.extend(outputs[max(-self._next_output, 0) :])
            self._next_output += steps
        return results
