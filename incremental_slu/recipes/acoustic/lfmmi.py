"""Lattice-free MMI (Povey et al. 2016) for left biphones, with dense tensors in place of graphs.

The objective is log p(the aligned phones, give or take a frame or two) - log p(any phones). The
second term sums over a phone trigram, whose states are simply the pairs (phone, phone before).
"""

from typing import NamedTuple

import torch
from torch import Tensor

from incremental_slu.recipes.acoustic.batches import Batch
from incremental_slu.recipes.acoustic.speech import Integers

_CROSS_ENTROPY_WEIGHT = 0.2
_OUTPUT_L2 = 5e-5
_LEAK = 1e-3  # the chance of a jump to any state, which keeps every path's probability above 0
_OUT_OF_PLACE = 1e-8  # the weight of a frame outside the tolerance: fast speech may need one
_LARGEST_OUTPUT = 25.0


class Objective(NamedTuple):
    surrogate: Tensor  # a loss with the right gradient, whose own value means nothing
    log_probability: Tensor  # the MMI objective a frame, without the numerator's trigram weights


class LatticeFreeMmi:
    def __init__(self, units: Integers, trigram_counts: Integers, device: torch.device) -> None:
        counts = torch.from_numpy(trigram_counts).float().to(device)
        bigram = counts.sum(dim=0) + 0.1
        smoothed = counts + 5 * bigram / bigram.sum(dim=1, keepdim=True)
        trigram = smoothed / smoothed.sum(dim=2, keepdim=True)
        self._units = torch.from_numpy(units).to(device)
        self._unit_of_state = self._units.T.flatten()
        self._step = trigram.permute(1, 2, 0).contiguous()  # [phone, next, before]
        self._step_back = trigram.permute(1, 0, 2).contiguous()  # [phone, before, next]
        self._prior = (bigram / bigram.sum()).T[:, :, None].contiguous()

    def __call__(self, chain: Tensor, cross_entropy: Tensor, batch: Batch) -> Objective:
        """Both outputs are [frames, windows, pdfs]."""
        chain, trusted = chain.float(), batch.trusted[:, :, None]
        with torch.no_grad():
            likelihoods = (chain * trusted).clamp_(-_LARGEST_OUTPUT, _LARGEST_OUTPUT).exp_()
            wanted, numerator = self._numerator(likelihoods, batch)
            expected, denominator = self._denominator(likelihoods)
            wanted *= trusted
            gradient = (expected * trusted).sub_(wanted).add_(chain, alpha=_OUTPUT_L2)
        regulariser = -(cross_entropy.float().log_softmax(dim=-1) * wanted).sum()
        frames = batch.trusted.numel()
        surrogate = ((chain * gradient).sum() + _CROSS_ENTROPY_WEIGHT * regulariser) / frames
        return Objective(surrogate, (numerator - denominator) / frames)

    def _numerator(self, likelihoods: Tensor, batch: Batch) -> tuple[Tensor, Tensor]:
        """Each pdf's posterior over the aligned phones, and their total log-likelihood."""
        frames = len(likelihoods)
        pdfs = (2 * self._units[batch.previous_phones, batch.phones]).T.expand(frames, -1, -1)
        segments = torch.arange(pdfs.shape[2], device=pdfs.device)
        allowed = (segments >= batch.earliest[:, :, None]) & (segments <= batch.latest[:, :, None])
        weights = torch.where(allowed, 1.0, _OUT_OF_PLACE).double()
        enter, stay = (likelihoods.gather(2, pdfs + n) * weights for n in (0, 1))
        entered, stayed = torch.zeros_like(enter), torch.zeros_like(stay)
        alpha, scales = allowed[0].double(), []
        for t in range(frames):
            torch.mul(alpha[:, :-1], enter[t, :, 1:], out=entered[t, :, 1:])
            torch.mul(alpha, stay[t], out=stayed[t])
            alpha = entered[t] + stayed[t]
            scales.append(alpha.sum(dim=1, keepdim=True))
            alpha /= scales[-1]
        beta = torch.ones_like(alpha)
        for t in reversed(range(frames)):
            beta /= scales[t]
            entered[t] *= beta
            stayed[t] *= beta
            onward = (beta * enter[t])[:, 1:]
            beta *= stay[t]
            beta[:, :-1] += onward
        posteriors = torch.zeros_like(likelihoods).scatter_add_(2, pdfs, entered.float())
        posteriors.scatter_add_(2, pdfs + 1, stayed.float())
        return posteriors, torch.cat(scales).log().sum()

    def _denominator(self, likelihoods: Tensor) -> tuple[Tensor, Tensor]:
        """Each pdf's posterior over all phone sequences, and their total log-likelihood."""
        frames, windows, _ = likelihoods.shape
        # Windows go last, so that looking up a state's pdf copies a row.
        emit = likelihoods.view(frames, windows, -1, 2).permute(0, 3, 2, 1).contiguous()
        shape = (*self._prior.shape[:2], windows)
        states, leak = self._unit_of_state, _LEAK * self._prior

        def by_state(t: int) -> tuple[Tensor, ...]:
            return tuple(half.index_select(0, states).view(shape) for half in emit[t])

        alphas, arrivals, scales = [self._prior.expand(shape)], [], []
        for t in range(frames):
            enter, stay = by_state(t)
            arrivals.append(enter.mul_(torch.bmm(self._step, alphas[-1]).transpose(0, 1)))
            alpha = torch.addcmul(arrivals[-1], stay, alphas[-1])
            scales.append(alpha.view(-1, windows).sum(dim=0))
            alphas.append(torch.addcdiv(leak, alpha, scales[-1]))
        posteriors = torch.zeros_like(emit)
        beta = emit.new_full(shape, 1 / (1 + _LEAK))
        for t in reversed(range(frames)):
            enter, stay = by_state(t)
            leaked = leak.flatten() @ beta.view(-1, windows)
            beta = beta.add_(leaked).div_(scales[t])
            posteriors[t, 0].index_add_(0, states, arrivals[t].mul_(beta).view(-1, windows))
            posteriors[t, 1].index_add_(0, states, (stay.mul_(beta) * alphas[t]).view(-1, windows))
            beta = stay.baddbmm_(self._step_back, enter.mul_(beta).transpose(0, 1))
        total = torch.cat(scales).log().sum()
        return posteriors.permute(0, 3, 2, 1).reshape(likelihoods.shape), total
