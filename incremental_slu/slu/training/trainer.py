"""The one training loop, and the batches that it takes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import batched, islice
from typing import NamedTuple

import numpy as np
import torch
from rich.progress import Progress
from torch import Tensor, nn

from incremental_slu.slu.labels import END, OUTSIDE, SINGLE, Labels
from incremental_slu.slu.training.streams import Stream

_WARM_UP_STEPS = 30
_WORDS_READ_AT_ONCE = 4096


class Batch(NamedTuple):
    """The lists of `Stream`, each as [length, streams]."""

    words: Tensor
    boundaries: Tensor
    tags: Tensor
    intents: Tensor

    @property
    def ends(self) -> Tensor:
        return (self.boundaries == END) | (self.boundaries == SINGLE)

    def sums(self, parts: Tensor) -> Tensor:
        """`parts` summed over each whole request, in the order of `parts[self.ends]`."""
        ends = self.ends
        request = (ends.cumsum(dim=0) - ends.long()).masked_fill(self.boundaries == OUTSIDE, -1)
        places = torch.arange(int(ends.sum(dim=0).max()))
        members = (request.T[:, None] == places[:, None]).to(parts.dtype)
        return (members @ parts.transpose(0, 1))[ends.nonzero()[:, 1], request[ends]]


@dataclass(frozen=True)
class Schedule:
    """The number of training steps, the learning rates and the optimiser's settings."""

    steps: int
    rate: float = 6e-3
    # The share of `rate` for parameters whose names begin so. The first match counts.
    shares: Mapping[str, float] = field(default_factory=dict)
    # Otherwise the rate rises and falls, and weights decay and gradients are clipped.
    plain_adam: bool = False


def fit(model: nn.Module, inputs: Iterable[object], schedule: Schedule, progress: Progress) -> None:
    """Trains `model`, whose output is the loss, on `inputs`. Call it within `reproducibly`."""
    groups = defaultdict(list)
    for name, parameter in model.named_parameters():
        shares = (share for prefix, share in schedule.shares.items() if name.startswith(prefix))
        groups[next(shares, 1.0)].append(parameter)
    optimiser = torch.optim.AdamW(
        [{"params": group, "lr": share * schedule.rate} for share, group in groups.items()],
        betas=(0.9, 0.999 if schedule.plain_adam else 0.98),
        weight_decay=0 if schedule.plain_adam else 0.05,
        fused=True,
    )
    rates = torch.optim.lr_scheduler.LambdaLR(
        optimiser,
        lambda n: (
            1 if schedule.plain_adam else min((n + 1) / _WARM_UP_STEPS, 1.02 - n / schedule.steps)
        ),
    )
    model.train()
    for batch in progress.track(
        islice(inputs, schedule.steps), schedule.steps, description="Training"
    ):
        model(batch).backward()
        if not schedule.plain_adam:
            nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimiser.step()
        optimiser.zero_grad()
        rates.step()
    model.eval()


@contextmanager
def reproducibly(seed: int) -> Iterator[None]:
    """Seeds torch and runs it on one thread.

    More threads gain little on networks so small, and stall when the cores are busy.
    """
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)  # the optimiser's memory of a rare word fades into them
    try:
        with torch.random.fork_rng():
            torch.manual_seed(seed)
            yield
    finally:
        torch.set_flush_denormal(False)
        torch.set_num_threads(threads)


def of_one_length(
    texts: Sequence[Sequence[str]], labels: Labels
) -> Iterator[tuple[list[int], Tensor]]:
    """Yields batches of equal-length texts: their indexes in `texts`, and their word ids."""
    by_length = defaultdict(list)
    for number, text in enumerate(texts):
        by_length[len(text)].append(number)
    for length, numbers in by_length.items():
        size = _WORDS_READ_AT_ONCE // length + 1
        for some in map(list, batched(numbers, size, strict=False)):
            yield some, torch.tensor([labels.encode(texts[number]) for number in some]).T


def batches(streams: Iterable[Stream], words: int) -> Iterator[Batch]:
    """Yields batches of at least `words` words, in equal-length streams that need no padding."""
    by_length: dict[int, list[Stream]] = defaultdict(list)
    for stream in streams:
        by_length[length := len(stream.words)].append(stream)
        if length * len(by_length[length]) >= words:
            lists = np.array([list(vars(stream).values()) for stream in by_length.pop(length)])
            yield Batch(*torch.from_numpy(lists).permute(1, 2, 0))
