from hypothesis import given, strategies

from incremental_slu.pipelines.policy import Decision, decide

ORDER = [Decision.WAIT, Decision.RESULT, Decision.COMMIT]
PAIRS = strategies.lists(strategies.floats(0, 1), min_size=2, max_size=2).map(sorted)


def test_the_words_set_how_much_silence_it_takes():
    assert decide(1.0, 0.0) is Decision.WAIT
    assert decide(0.99, 0.24) is Decision.COMMIT
    assert decide(0.5, 0.03) is Decision.RESULT
    assert decide(0.001, 0.8) is Decision.WAIT
    assert decide(0.0, 1.5) is Decision.COMMIT


@given(PAIRS, PAIRS)
def test_more_evidence_never_means_more_waiting(complete, silence):
    less, more = (decide(p, 2 * s) for p, s in zip(complete, silence, strict=True))
    assert ORDER.index(less) <= ORDER.index(more)
