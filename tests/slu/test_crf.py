import itertools

import numpy as np
import pytest
import torch

from incremental_slu.slu.crf import best_tags, total_score
from incremental_slu.slu.training.networks import Crf


@pytest.mark.parametrize("length", [1, 2, 5])
def test_decoding_and_the_training_loss_agree_with_trying_every_path(length):
    rng = np.random.default_rng(length)
    scores, transitions = (rng.normal(size=(n, 3)).astype(np.float32) for n in (length, 4))
    paths = {
        path: scores[range(length), path].sum() + transitions[[-1, *path[:-1]], path].sum()
        for path in itertools.product(range(3), repeat=length)
    }
    best, total = max(paths, key=paths.get), np.logaddexp.reduce(list(paths.values()))
    assert best_tags(scores, transitions) == (list(best), pytest.approx(paths[best], abs=1e-5))
    assert total_score(scores, transitions) == pytest.approx(total, abs=1e-5)

    crf = Crf([[True] * 3] * 4)
    crf.weights.data = torch.from_numpy(transitions)
    loss = crf(torch.from_numpy(scores)[:, None], torch.tensor(best)[:, None])
    assert loss.item() == pytest.approx(total - paths[best], abs=1e-5)
