"""Divides words between the speaker and a background talker, by Viterbi search.

The sound alone leaves a word or two in doubt at each end of a request. So the speaker's words must
also follow the domain's trigram, from a sentence's start to its end, and the other's may be any.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from incremental_slu.asr.lm.language import Trigram
from incremental_slu.asr.lm.ngrams import END, START, Gram

# All in nats, but for the weights.
_CHANGE = 0.6  # of voice
_LANGUAGE_WEIGHT, _MOST_FOR, _MOST_AGAINST = 0.8, 3.0, 1.3  # the limits are for one word
_END_WEIGHT, _MOST_END = 0.55, 3.8
_FINAL = 0.6  # the share of that cost at the last word, after which more may come
_BEAM = 8.0


class _State(NamedTuple):
    history: Gram  # of the speaker's words
    in_background: bool


class _Path(NamedTuple):
    cost: float
    flags: tuple[bool, ...]


def divide(words: Sequence[str], odds: Sequence[float], trigram: Trigram) -> tuple[bool, ...]:
    """Returns whether each word is the other talker's, given the log-odds of that by its sound."""
    paths = [{_State((START,), True): _Path(0.0, ())}]
    for end in range(1, len(words) + 1):
        reached = defaultdict(list)
        for state, path in _extended(paths, trigram.tokens(words, end), words, odds, trigram):
            reached[state].append(path)
        best = {state: min(own) for state, own in reached.items()}
        limit = min(best.values()).cost + _BEAM
        paths.append({state: path for state, path in best.items() if path.cost < limit})
    return min((p.cost + _FINAL * _ending(s, trigram), p.flags) for s, p in paths[-1].items())[1]


def _extended(
    paths: Sequence[dict[_State, _Path]],
    tokens: Sequence[tuple[int, str, float]],
    words: Sequence[str],
    odds: Sequence[float],
    trigram: Trigram,
) -> Iterator[tuple[_State, _Path]]:
    """Yields the paths through one more word. `paths` has those after each number of words."""
    end, ngrams = len(paths), trigram.ngrams
    for state, (cost, flags) in paths[-1].items():
        dropped = _Path(cost - odds[end - 1] + _ending(state, trigram), (*flags, True))
        yield _State(state.history, True), dropped  # the speaker hesitates
        yield _State((START,), True), dropped
        unknown = cost + _CHANGE * state.in_background + _MOST_AGAINST
        yield _State((), False), _Path(unknown, (*flags, False))
    for start, token, within in tokens:
        size, general = end - start, sum(map(trigram.general_cost, words[start:end]))
        for (history, in_background), (cost, flags) in paths[start].items():
            against = _LANGUAGE_WEIGHT * (within + ngrams.cost(history, token) - general)
            cost += _CHANGE * in_background + max(against, -size * _MOST_FOR)
            after = _State(ngrams.history_after((*history, token)), False)
            yield after, _Path(cost, flags + (False,) * size)


def _ending(state: _State, trigram: Trigram) -> float:
    """Returns the cost of the speaker's stopping in a state."""
    if state.in_background:
        return 0.0
    return _CHANGE + min(_END_WEIGHT * trigram.ngrams.cost(state.history, END), _MOST_END)
