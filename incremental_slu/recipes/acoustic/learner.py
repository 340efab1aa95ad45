"""One step of training, on the CPU or on a GPU: the objective, its gradient and the update."""

from collections.abc import Callable

import torch
from torch import Tensor, nn

from incremental_slu.recipes.acoustic.batches import Batch
from incremental_slu.recipes.acoustic.lfmmi import LatticeFreeMmi, Objective

_WARM_UP_RUNS = 2  # before a CUDA graph is captured, so that it holds no first-time set-up
_MOMENTUM, _WEIGHT_DECAY = 0.95, 0.1
_NEWTON_SCHULZ, _ITERATIONS = (3.4445, -4.775, 2.0315), 5
_ADAM_RMS = 0.2  # of an update, which Muon's matches so that both can have one learning rate


class Muon(torch.optim.Optimizer):
    """Orthogonalised Nesterov momentum (Jordan et al. 2024), in a precision of the caller's.

    torch's own always works in bfloat16, which is forty times slower on a processor without it.
    """

    def __init__(self, matrices: list[Tensor], precision: torch.dtype) -> None:
        super().__init__(matrices, {"lr": 0.0})
        self._precision = precision

    @torch.no_grad()
    def step(self) -> None:  # type: ignore[override]
        (group,), (a, b, c) = self.param_groups, _NEWTON_SCHULZ
        for matrix in group["params"]:
            momentum = self.state[matrix].setdefault("momentum", torch.zeros_like(matrix))
            update = matrix.grad.lerp(momentum.lerp_(matrix.grad, 1 - _MOMENTUM), _MOMENTUM)
            is_tall = len(matrix) > len(matrix.T)
            x = (update.T if is_tall else update).to(self._precision)
            x = x / x.norm().clamp(min=1e-7)
            for _ in range(_ITERATIONS):
                gram = x @ x.T
                x = x.addmm(gram.addmm(gram, gram, beta=b, alpha=c), x, beta=a)
            size = group["lr"] * _ADAM_RMS * max(matrix.shape) ** 0.5
            matrix.mul_(1 - group["lr"] * _WEIGHT_DECAY).sub_(x.T if is_tall else x, alpha=size)


class Learner:
    """A network with its criterion and optimisers."""

    def __init__(self, network: nn.Module, criterion: LatticeFreeMmi) -> None:
        self.network, self._criterion = network, criterion
        self._device = next(network.parameters()).device
        on_gpu = self._device.type == "cuda"
        self._in_bfloat16 = on_gpu or torch.cpu.get_capabilities().get("avx512_bf16", False)
        self.optimisers = _optimisers(network, in_bfloat16=self._in_bfloat16)
        self._gradient: Callable[[Batch], Tensor] = self._capture if on_gpu else self._backward

    def step(self, batch: Batch, learning_rate: float) -> Tensor:
        """Learns from a batch. Returns its log-probability a frame, without waiting for a GPU."""
        log_probability = self._gradient(batch)
        for optimiser in self.optimisers:
            optimiser.param_groups[0]["lr"] = learning_rate
            optimiser.step()
        return log_probability.clone()

    @torch.no_grad()
    def log_probability(self, batch: Batch) -> float:
        self.network.eval()
        found = float(self._objective(self._moved(batch)).log_probability)
        self.network.train()
        return found

    def _moved(self, batch: Batch) -> Batch:
        return Batch(*(part.to(self._device) for part in batch))

    def _objective(self, batch: Batch) -> Objective:
        with torch.autocast(self._device.type, torch.bfloat16, self._in_bfloat16, False):
            chain, cross_entropy = self.network(batch.features)
        return self._criterion(chain, cross_entropy, batch)

    def _backward(self, batch: Batch) -> Tensor:
        self.network.zero_grad()
        surrogate, log_probability = self._objective(batch)
        surrogate.backward()  # type: ignore[no-untyped-call]
        nn.utils.clip_grad_norm_(self.network.parameters(), 1.0)
        return log_probability

    def _capture(self, first: Batch) -> Tensor:
        """Records `_backward` as a CUDA graph: LF-MMI's thousands of small kernels in one call."""
        inputs, graph = self._moved(first), torch.cuda.CUDAGraph()
        stream = torch.cuda.Stream()  # type: ignore[no-untyped-call]
        stream.wait_stream(torch.cuda.current_stream())
        with torch.cuda.stream(stream):
            for _ in range(_WARM_UP_RUNS):
                self._backward(inputs)
        # The data loader pins memory in a thread of its own, which must not end the capture.
        with torch.cuda.graph(graph, stream=stream, capture_error_mode="thread_local"):
            output = self._backward(inputs)

        def replay(batch: Batch) -> Tensor:
            for held, new in zip(inputs, batch, strict=True):
                held.copy_(new, non_blocking=True)
            graph.replay()
            return output

        self._gradient = replay
        return replay(first)


def _optimisers(network: nn.Module, *, in_bfloat16: bool) -> list[torch.optim.Optimizer]:
    """Muon for the hidden matrices, where it learns in far fewer steps, and Adam for the rest."""
    hidden: list[Tensor] = []
    rest: list[Tensor] = []
    for name, parameter in network.named_parameters():
        is_head = "output" in name or "cross_entropy" in name
        (hidden if parameter.ndim == 2 and not is_head else rest).append(parameter)
    return [
        Muon(hidden, torch.bfloat16 if in_bfloat16 else torch.float32),
        torch.optim.AdamW(rest, betas=(0.9, 0.98), weight_decay=0.02, fused=True),
    ]
