import math

import pytest
from hypothesis import given, strategies

from incremental_slu.asr.audio.vad import VadState
from incremental_slu.asr.partial import Partial, Word
from incremental_slu.pipelines.policy import Decision, Evidence, PauseModel, PredictivePolicy

ORDER = [Decision.WAIT, Decision.RESULT, Decision.COMMIT]
PAUSES = PauseModel(bias=-0.6, silence=-2.9, voice=-0.6)
POLICY = PredictivePolicy(pauses=PAUSES)


def pairs(low, high):
    return strategies.lists(strategies.floats(low, high), min_size=2, max_size=2).map(sorted)


def after(silence, words, voice=0.0):
    return Evidence(words, voice, inside_word=False, silence=silence, heard=True, settled=True)


@pytest.mark.parametrize(
    ("evidence", "decision"),
    [
        (after(0.03, words=9, voice=9), Decision.WAIT),
        (after(0.06, words=3, voice=3)._replace(settled=False, heard=False), Decision.RESULT),
        (after(0.18, words=3, voice=4), Decision.COMMIT),
        (after(0.18, words=3, voice=4)._replace(settled=False), Decision.RESULT),
        (after(0.18, words=3, voice=4)._replace(resumed=True), Decision.RESULT),
        (after(0.48, words=3, voice=4)._replace(resumed=True), Decision.COMMIT),
        (after(0.48, words=9), Decision.RESULT),  # a correction may follow
        (after(0.6, words=9), Decision.COMMIT),
        (after(0.69, words=9, voice=3)._replace(extendable=True), Decision.RESULT),
        (after(0.75, words=9)._replace(extendable=True), Decision.COMMIT),
        (after(0.69, words=9, voice=3)._replace(overlapped=True), Decision.RESULT),
        (after(0.75, words=9)._replace(overlapped=True), Decision.COMMIT),
        (after(1.5, words=9, voice=9)._replace(inside_value=True), Decision.RESULT),
        (after(0.18, words=0, voice=1), Decision.RESULT),
        (after(0.21, words=0, voice=4), Decision.COMMIT),
        (after(0.21, words=0, voice=4)._replace(inside_word=True), Decision.RESULT),
        (after(0.9, words=0, voice=-9), Decision.COMMIT),  # a question may end on a rise
        (after(0.6, words=-6, voice=1), Decision.WAIT),
        (after(1.2, words=-6, voice=5), Decision.RESULT),
        (after(1.6, words=-13), Decision.COMMIT),
    ],
)
def test_words_and_voice_set_how_much_silence_it_takes(evidence, decision):
    assert POLICY.decide(evidence) is decision


@given(pairs(0, 4), pairs(-14, 14), pairs(-9, 9), pairs(0, 1))
def test_more_evidence_and_less_patience_never_mean_more_waiting(silence, words, voice, patience):
    less, more = (
        PredictivePolicy(p).decide(after(*evidence))
        for p, *evidence in zip(patience[::-1], silence, words, voice, strict=True)
    )
    assert ORDER.index(less) <= ORDER.index(more)


def test_patience_scales_the_longest_wait_from_a_half_to_twice():
    for patience, wait in (0, 0.8), (1, 3.2):
        decide = PredictivePolicy(patience).decide
        assert decide(after(wait - 0.01, words=-20)) is Decision.WAIT
        assert decide(after(wait, words=-20)) is Decision.COMMIT


@pytest.mark.parametrize(
    ("vad", "search", "silence", "settled"),
    [
        (0.15, 0.0, 0.15, False),  # the search is still behind
        (0.21, 0.03, 0.21, True),
        (0.9, 0.0, 0.3, False),  # speech too quiet for the VAD
        (0.0, 0.6, 0.6, True),  # a noise with no words in it
        (0.0, 0.09, 0.09, False),  # the speaker has gone on, and the search has yet to hear it
        (0.0, math.inf, math.inf, True),
    ],
)
def test_the_vad_and_the_search_check_each_other(pipeline, vad, search, silence, settled):
    partial = Partial((Word("denver", 1, 2),), search, 0, 2 + min(search, 1))
    evidence = pipeline.endpointer.evidence(partial, VadState(vad, 0), 0.5, partial.end + 0.18)
    assert (evidence.silence, evidence.settled) == (pytest.approx(silence), settled)


@pytest.mark.parametrize(
    ("onset", "search", "decision"),
    [
        (math.inf, 0.57, Decision.COMMIT),
        (0.15, 0.57, Decision.RESULT),  # the search has not got that far
        (0.33, 0.57, Decision.COMMIT),  # it has, and found no word
        (0.15, 0.87, Decision.COMMIT),  # one sound after another
    ],
)
def test_a_commit_waits_for_a_sound_that_has_just_begun(pipeline, onset, search, decision):
    partial = Partial((Word("denver", 1, 2),), search, 0, 2 + search)
    vad = VadState(0, 0, onset)
    evidence = pipeline.endpointer.evidence(partial, vad, 0.99, partial.end + 0.18)
    assert POLICY.decide(evidence) is decision
