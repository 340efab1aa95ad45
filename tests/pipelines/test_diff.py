import numpy as np
from hypothesis import given, strategies

from incremental_slu import Add, Revoke
from incremental_slu.asr.partial import Word
from incremental_slu.pipelines.diff import OpenWords
from incremental_slu.pipelines.tracker import Tracker


def words(text):
    return [Word(word, n, n + 1) for n, word in enumerate(text.split())]


def test_growing_changing_shrinking_and_empty_partials(pipeline):
    diff = OpenWords(pipeline.understander)
    assert diff.update(words(""), 0) == []
    assert diff.update(words("show me"), 1) == [Add(1, 0, "show", 0, 1), Add(1, 1, "me", 1, 2)]
    assert diff.update([Word("show", 0, 0.5), Word("me", 0.5, 3)], 2) == []
    assert diff.update(words("show the"), 3) == [Revoke(3, 1, "me"), Add(3, 1, "the", 1, 2)]
    assert diff.update(words(""), 4) == [Revoke(4, 1, "the"), Revoke(4, 0, "show")]


def test_a_revoke_rolls_back_and_recomputes_nothing(pipeline):
    diff, direct = OpenWords(pipeline.understander), OpenWords(pipeline.understander)
    diff.update(words("show me flights to dallas on"), 0)
    before = diff.predictions
    diff.update(words("show me flights to denver"), 1)
    direct.update(words("show me flights to denver"), 0)
    assert [a is b for a, b in zip(diff.predictions, before, strict=False)] == [True] * 4 + [False]
    np.testing.assert_array_equal(diff.predictions[-1].state, direct.predictions[-1].state)


PHRASES = ["show me flights to denver", "and", "what is the fare", "to", "<unk>", "list airlines"]
MOVES = strategies.tuples(
    strategies.integers(0, 6),
    strategies.sampled_from(["", *PHRASES]),
    strategies.sampled_from(["nothing", "offer", "offer", "overtaken", "force", "commit"]),
)


@given(moves=strategies.lists(MOVES, max_size=12))
def test_any_partials_and_decisions_keep_the_promises(pipeline, check_promises, moves):
    tracker = Tracker(pipeline.verifier)
    tracker.at = 1000
    for dropped, added, action in moves:
        kept = tracker.words[: max(len(tracker.words) - dropped, 0)]
        tracker.hear([*kept, *words(added)])
        if action == "offer":
            tracker.offer()
        elif action == "commit":
            tracker.commit_all()
        elif action != "nothing" and tracker.words:
            tracker.commit_overtaken(force=action == "force")
    tracker.commit_all()
    tracker.end_turn()
    check_promises(tracker.take())
