"""Kaldi's `OnlineSilenceWeighting`: what the best path takes for silence counts for less in the
i-vector, which should describe the speaker."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from incremental_slu.asr.kaldi.config import read_config
from incremental_slu.asr.kaldi.model import AcousticModel
from incremental_slu.errors import InputError

_PREFIX = "ivector-silence-weighting."


@dataclass(frozen=True)
class SilenceWeighting:
    """The options of `online.conf` that begin `--ivector-silence-weighting`."""

    weight: float
    silent: frozenset[int]  # transition-ids, with 0 for a step that was too quiet to be searched
    max_state_duration: float  # steps: a transition-id that lasts so long is as good as silence

    @classmethod
    def read(cls, model: AcousticModel) -> SilenceWeighting | None:
        """Returns the model's weighting, if it asks for any."""
        config = read_config(path := model.files.get("conf/model.conf"))
        try:
            weight = float(config.get(f"{_PREFIX}silence-weight", 1))
            longest = float(config.get(f"{_PREFIX}max-state-duration", -1))
            listed = config.get(f"{_PREFIX}silence-phones", "").replace(",", ":").split(":")
            phones = set(map(int, filter(None, listed)))
            if not 0 <= weight <= 1:
                raise ValueError
        except ValueError:
            raise InputError(f"{path}: an option of --{_PREFIX[:-1]} is out of range") from None
        if not (model.extractor and phones and weight < 1):
            return None
        transitions = model.transitions
        silent = (
            first + n
            for (phone, state, *_), first in transitions.first_id.items()
            if phone in phones
            for n in range(len(transitions.topology[phone][state].targets))
        )
        return cls(weight, frozenset([0, *silent]), longest if longest > 0 else math.inf)

    def weights(self, transition_ids: Sequence[int]) -> list[float]:
        """Returns the weight of each step of a path."""
        found: list[float] = []
        for transition_id, run in groupby(transition_ids):
            length = len(list(run))
            is_silent = transition_id in self.silent or length >= self.max_state_duration
            found += [self.weight if is_silent else 1.0] * length
        return found
