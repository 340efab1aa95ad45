"""Runs a compiled acoustic network over a stream of feature frames."""

import math
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import numpy as np

from incremental_slu.asr.cache import cached
from incremental_slu.asr.kaldi.io import open_kaldi
from incremental_slu.asr.kaldi.model import AcousticModel
from incremental_slu.asr.kaldi.transitions import TransitionModel
from incremental_slu.asr.units import SUBSAMPLING, Floats
from incremental_slu.errors import InputError
from incremental_slu.inference import open_onnx

_TRIAL_BATCH = 15  # kernels take rows 8, 4, 2 or 1 at a time


class Network:
    """A compiled acoustic network, loaded. It holds no state, so streams share it."""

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

    @cached_property
    def batches_exactly(self) -> bool:
        """Whether this processor gives a stream the same bits in a batch as alone."""
        rng, dims = np.random.default_rng(0), (SUBSAMPLING * self.feature_dim, self.ivector_dim)
        inputs = [rng.random((_TRIAL_BATCH, n), np.float32) for n in (*dims, self.state_dim)]
        alone = [self.step(*(x[row, None] for x in inputs))[0] for row in range(_TRIAL_BATCH)]
        return np.array_equal(self.step(*inputs)[0], np.concatenate(alone))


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
        self._network = network
        self._state = np.zeros(network.state_dim, np.float32)
        self._waiting = self._last_frame = np.empty((0, network.feature_dim), np.float32)
        self._frames_seen = 0
        span = network.left_context + network.right_context + 1
        self._next_output = 1 - math.ceil(span / SUBSAMPLING)  # below 0 while registers fill

    def accept(self, frames: Floats) -> list[Floats]:
        """Takes frames, and returns the pdf log-likelihoods of each step that is now computable."""
        return self.accept_together([self], [frames])[0]

    def finish(self) -> list[Floats]:
        missing = math.ceil(self._frames_seen / SUBSAMPLING) - self._next_output
        self._queue(self._last_frame.repeat(SUBSAMPLING * missing - len(self._waiting), 0))
        return self._run([self])[0]

    @classmethod
    def accept_together(
        cls, streams: Sequence[NetworkStream], frames: Sequence[Floats]
    ) -> list[list[Floats]]:
        """Batched `accept` for streams of one network, whose weights are read once for all."""
        for stream, own in zip(streams, frames, strict=True):
            stream._take(own)
        if len(streams) > 1 and not streams[0]._network.batches_exactly:
            return [cls._run([stream])[0] for stream in streams]
        return cls._run(streams)

    def _take(self, frames: Floats) -> None:
        if not len(frames):
            return
        if not self._frames_seen:
            first_needed = SUBSAMPLING * (self._next_output - 1) + self._network.right_context + 1
            before = frames[:1] if self.lead_in is None else self.lead_in
            self._waiting = before.repeat(-first_needed, axis=0)
        self._frames_seen += len(frames)
        self._last_frame = frames[-1:]
        self._queue(frames)

    def _queue(self, frames: Floats) -> None:
        self._waiting = np.concatenate([self._waiting, frames])

    @staticmethod
    def _run(streams: Sequence[NetworkStream]) -> list[list[Floats]]:
        results: dict[NetworkStream, list[Floats]] = {stream: [] for stream in streams}
        while ready := [stream for stream in streams if len(stream._waiting) >= SUBSAMPLING]:
            outputs, states = ready[0]._network.step(
                np.array([stream._waiting[:SUBSAMPLING].ravel() for stream in ready]),
                np.array([stream.ivector for stream in ready]),
                np.array([stream._state for stream in ready]),
            )
            for row, stream in enumerate(ready):
                stream._waiting, stream._state = stream._waiting[SUBSAMPLING:], states[row]
                if stream._next_output >= 0:
                    results[stream].append(outputs[row].copy())  # a view would keep the whole batch
                stream._next_output += 1
        return list(results.values())
