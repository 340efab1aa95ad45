"""The embedded network: a factorised TDNN (Povey et al. 2018) with little look-ahead."""

import torch
from torch import Tensor, nn

from incremental_slu.asr.units import SUBSAMPLING
from incremental_slu.recipes.acoustic.inventory import FEATURES

WIDTH = 512
BOTTLENECK = 128
PREFINAL = 256
BYPASS_SCALE = 0.66
BATCH_NORM_EPSILON = 1e-3
# Offsets are in 10 ms frames. Only the input layer sees frames that are not multiples of three.
INPUT_OFFSETS = tuple(range(-3, 4))
_AHEAD, _BEHIND, _FAR_BEHIND = ((-3, 0), (0, 3)), ((-3, 0), (-3, 0)), ((-6, 0), (-3, 0))
BLOCK_OFFSETS = (*[_AHEAD, _BEHIND] * 4, *[_FAR_BEHIND] * 4)
LEFT_CONTEXT = -INPUT_OFFSETS[0] - sum(first[0] + second[0] for first, second in BLOCK_OFFSETS)
RIGHT_CONTEXT = INPUT_OFFSETS[-1] + sum(second[1] for _, second in BLOCK_OFFSETS)


class Block(nn.Module):
    def __init__(self, offsets: tuple[tuple[int, int], tuple[int, int]]) -> None:
        super().__init__()
        self.offsets = offsets
        # Its two halves multiply the earlier and the later frame: no wide input is ever copied.
        self.narrow = nn.Linear(WIDTH, 2 * BOTTLENECK, bias=False)
        self.widen = nn.Linear(2 * BOTTLENECK, WIDTH)
        self.norm = nn.BatchNorm1d(WIDTH, eps=BATCH_NORM_EPSILON, affine=False)

    def forward(self, x: Tensor) -> Tensor:
        """[frames, windows, WIDTH] to the same, less the frames that lack their context."""
        first, second = ((late - early) // SUBSAMPLING for early, late in self.offsets)
        earlier, later = self.narrow(x).chunk(2, dim=-1)
        narrow = earlier[:-first] + later[first:]
        wide = self.widen(torch.cat([narrow[:-second], narrow[second:]], dim=-1))
        skipped = -(self.offsets[0][0] + self.offsets[1][0]) // SUBSAMPLING
        return BYPASS_SCALE * x[skipped : skipped + len(wide)] + _activate(wide, self.norm)


class Tdnnf(nn.Module):
    whitening: Tensor
    mean: Tensor

    def __init__(self, pdfs: int) -> None:
        super().__init__()
        bands = FEATURES.num_mel_bins
        self.register_buffer("mean", torch.zeros(bands))
        self.register_buffer("whitening", torch.eye(bands))
        self.input = nn.Linear(bands * len(INPUT_OFFSETS), WIDTH)
        self.input_norm = nn.BatchNorm1d(WIDTH, eps=BATCH_NORM_EPSILON, affine=False)
        self.blocks = nn.Sequential(*map(Block, BLOCK_OFFSETS))
        self.prefinal = nn.Linear(WIDTH, PREFINAL, bias=False)
        self.output = nn.Linear(PREFINAL, pdfs)
        self.cross_entropy = nn.Linear(PREFINAL, pdfs)  # a regulariser, never exported
        for head in (self.output, self.cross_entropy):
            nn.init.zeros_(head.weight)

    def fit_input(self, features: Tensor) -> None:
        """Fix the input transform, which decorrelates the bands and narrows their variances."""
        frames = features.flatten(0, -2).relu()
        variances, axes = torch.linalg.eigh(frames.T.cov())
        self.mean = frames.mean(dim=0)
        self.whitening = axes * variances**-0.35

    def forward(self, features: Tensor) -> tuple[Tensor, Tensor]:
        """Log-mel [frames, windows, bands] to chain and cross-entropy [outputs, windows, pdfs]."""
        with torch.autocast(features.device.type, enabled=False):
            white = (features.relu() - self.mean) @ self.whitening
        spliced = white.unfold(0, len(INPUT_OFFSETS), SUBSAMPLING).transpose(2, 3).flatten(2)
        hidden = self.prefinal(self.blocks(_activate(self.input(spliced), self.input_norm)))
        return self.output(hidden), self.cross_entropy(hidden)


def _activate(x: Tensor, norm: nn.BatchNorm1d) -> Tensor:
    normalised: Tensor = norm(x.relu().flatten(0, 1))
    return normalised.view_as(x)
