"""The silence-timeout baseline, at its best: tuned on other recordings than it is scored on.

A timeout is a policy like ours, so it runs through the same session and is scored by the same code.
"""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from incremental_slu.asr.units import Seconds
from incremental_slu.pipelines.policy import SHORTEST_RESULT_WAIT, Decision, Evidence

_TIMEOUTS = range(90, 1501, 30)  # milliseconds: silence is heard in steps of 30
_ROUNDING = 0.001


@dataclass(frozen=True)
class SilenceTimeout:
    """The usual rule. Like any other, it must wait for the recognizer to hear the last word."""

    timeout: Seconds
    early_result: bool = False  # as soon as ours could give one

    def decide(self, evidence: Evidence) -> Decision:
        if evidence.heard and evidence.silence > self.timeout - _ROUNDING:
            return Decision.COMMIT
        is_early = self.early_result and evidence.silence >= SHORTEST_RESULT_WAIT
        return Decision.RESULT if is_early else Decision.WAIT


def tune_timeouts(cut_offs: Callable[[int], Sequence[int]], allowed: Sequence[int]) -> list[int]:
    """Returns a timeout for each recording, in milliseconds, by leave-one-out cross-validation.

    It is the shortest that cuts off no more requests than are `allowed` in the other recordings,
    or else the longest. `cut_offs` counts those of a timeout in each recording, and is asked only
    about the few that a binary search needs.
    """

    def tuned_without(left_out: int) -> int:
        def is_safe(timeout: int) -> bool:
            counts = cut_offs(timeout)
            return sum(counts) - counts[left_out] <= sum(allowed) - allowed[left_out]

        return _TIMEOUTS[bisect_left(_TIMEOUTS[:-1], True, key=is_safe)]

    return list(map(tuned_without, range(len(allowed))))
