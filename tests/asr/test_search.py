"""The search, fed network outputs that spell out known phones."""

import numpy as np
import pytest

from incremental_slu.asr.partial import Word
from incremental_slu.asr.search import Search
from incremental_slu.asr.tree import Tree

STEPS_A_PHONE = 3


@pytest.fixture
def say(model):
    tree = Tree.read(model.folder / "tree")

    def outputs(*words):
        spelled = [model.phones.spell(w.split()) if w else [model.phones.silence] for w in words]
        phones = [phone for word in spelled for phone in word]
        for window in zip([0, *phones], phones, strict=False):
            for step in range(STEPS_A_PHONE):
                row = np.full(model.transitions.pdf.max() + 1, -12, np.float32)
                row[tree.pdfs([window], min(step, 1))] = 0
                yield row

    return outputs


def partials(search, outputs):
    return [search.advance(row) or search.best_path() for row in outputs]


def test_a_word_appears_with_its_last_phone_and_no_sooner(pipeline, say):
    heard = partials(
        Search(pipeline.recognizer.graph), say("", "F L AY T S", "T UW", "D EH N V ER", "", "")
    )
    with_denver = [
        n for n, partial in enumerate(heard) if "denver" in [w.text for w in partial.words]
    ]
    assert with_denver[0] == 12 * STEPS_A_PHONE
    assert heard[with_denver[0] - 1].silence == 0
    assert heard[-1].words == (
        Word("flights", 0.09, 0.54),
        Word("to", 0.54, 0.72),
        Word("denver", 0.72, 1.17),
    )


def test_trailing_silence_counts_from_the_last_word(pipeline, say):
    last = partials(Search(pipeline.recognizer.graph), say("", "F L AY T S", ""))[-1]
    assert (last.silence, last.end) == (pytest.approx(0.09), 0.63)


def test_a_restart_forgets_what_is_before_and_keeps_the_clock(pipeline, say):
    search = Search(pipeline.recognizer.graph, origin=10.0)
    partials(search, say("", "F L AY T S", "SH OW", "M IY", ""))
    search.restart(10.54)
    assert search.best_path().words == (Word("show", 10.54, 10.72), Word("me", 10.72, 10.9))


def test_concluding_drops_a_word_that_was_never_finished(pipeline, say):
    search = Search(pipeline.recognizer.graph)
    partials(search, list(say("", "F L AY T S", "", "D EH N V ER"))[: 7 * STEPS_A_PHONE + 1])
    assert [word.text for word in search.conclude().words] == ["flights"]


def test_the_final_cost_tells_whole_from_unfinished_and_changes_nothing(pipeline, say):
    costs = []
    for words in (["F L AY T S", "T UW", "D EH N V ER"], ["F L AY T S", "F R AH M"]):
        search = Search(pipeline.recognizer.graph)
        before = partials(search, say("", *words, ""))[-1]
        costs.append(search.final_cost())
        assert search.best_path() == before
    assert 0 <= costs[0] < costs[1] - 2


def test_speech_that_is_no_word_is_unknown(pipeline, say):
    heard = partials(Search(pipeline.recognizer.graph), say("", "ZH OY NG ZH UH ZH OY", ""))
    assert [word.text for word in heard[-1].words] == ["<unk>"]
