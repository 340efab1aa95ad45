"""Is the request over? The surer the words are of it, the less silence it takes.

Silence here is the search's, which trails the audio by the acoustic network's look-ahead.
"""

import math
from enum import Enum

from incremental_slu.asr.partial import Seconds

_SHORTEST_WAIT = 0.2  # for a request that cannot go on
_WAIT_PER_NAT = 0.22  # of -ln P(complete)
_LONGEST_WAIT = 1.5  # for one that is plainly unfinished
_RESULT_LEAD = 0.5  # a result can be undone, so it may come this long before the commit


class Decision(Enum):
    WAIT = "wait"
    RESULT = "result"
    COMMIT = "commit"


def decide(complete: float, silence: Seconds) -> Decision:
    """`complete` is P(the last word ends a request), and `silence` has followed that word."""
    wait = min(_SHORTEST_WAIT - _WAIT_PER_NAT * math.log(max(complete, 1e-9)), _LONGEST_WAIT)
    if silence >= wait:
        return Decision.COMMIT
    return Decision.RESULT if silence > max(wait - _RESULT_LEAD, 0) else Decision.WAIT
