"""The papers' measures, on cases small enough to count by eye."""

import numpy as np
import pytest

from incremental_slu.recipes.barista import mix
from incremental_slu.recipes.corpora import read_mixed, read_split
from incremental_slu.recipes.intent.corpus import Corpus
from incremental_slu.recipes.intent.jobs import word_errors
from incremental_slu.recipes.intent.scores import Reading, count, read_by_pipeline, score, stitch
from incremental_slu.recipes.intent.systems import PRESETS, SYSTEMS, train_system
from incremental_slu.recipes.segmentation.queries import FOLDS, Fold, make_queries
from incremental_slu.slu.examples import Dataset, Example

A, B = Example("a", ("one", "two", "three")), Example("b", ("four", "five"))


def test_ends_are_counted_by_kind():
    reading = Reading(["a", "a", "b", "a", "b"], [False, True, True, False, False], {2: 2})
    assert count([[A, B]], [reading]) == {
        "words": 5,
        "oracle": 2, "oracle_right": 1, "oracle_inner": 1,
        "predicted": 2, "predicted_right": 1, "predicted_inner": 2,
        "true": 1, "true_right": 0, "true_inner": 1,
        "false": 1, "false_right": 1, "false_inner": 1,
        "waits": [0, 0, 1],
    }  # fmt: skip


def test_an_intent_is_detected_when_it_stays_right():
    def early(intents):
        return score([A], lambda _: {"system": [Reading(intents, [])]})["system"]["early"][0][1]

    assert [early(list(x)) for x in ("aaa", "baa", "aba", "aab")] == [1 / 3, 2 / 3, 1, 1]


def test_streams_hold_each_sentence_once():
    streams = stitch(list(range(10)), 3)
    assert [len(stream) for stream in streams] == [3, 3, 3, 1]
    assert sorted(n for stream in streams for n in stream) == list(range(10))


def test_the_pipeline_is_read_at_the_words_that_it_commits(pipeline):
    texts = "show me flights from boston to denver", "which airlines fly from dallas to miami"
    stream = [Example(None, tuple(text.split())) for text in texts]
    (reading,) = read_by_pipeline(pipeline, [stream])["ours"]
    assert reading.intents == ["atis_flight"] * 7 + ["atis_airline"] * 7
    assert list(np.flatnonzero(reading.ends)) == list(reading.waits) == [6, 13]
    assert reading.waits[6] >= 2


@pytest.mark.parametrize("name", ["online3", "feedback"])
def test_the_papers_own_settings_learn_streams(name):
    system = train_system(SYSTEMS[name], PRESETS["paper"], Dataset([A, B] * 8), 0, None)
    assert [table.table.shape[1] for table in system.vectors] == [556] * (2 - (name == "feedback"))
    counts = count(streams := [[A, B, B, A]], system.read(streams))
    assert (counts["oracle_right"], counts["true"], counts["false"]) == (4, 4, 0)


def test_letters_in_a_row_are_one_word():
    errors = word_errors(["to b w i at six a m", "go home"], ["to bwi at six pm", ""])
    assert errors == {"words": 7, "substitutions": 1, "deletions": 2, "insertions": 0}


def test_no_sentence_is_on_both_sides_of_a_fold(corpora):
    fold = Fold(corpora / "snips", FOLDS - 1)
    test, train = fold.test(), {example.spoken().words for example in fold.train().examples}
    assert train.isdisjoint(example.words for example in test)
    assert len(train) == pytest.approx((FOLDS - 1) * len(test), abs=FOLDS)


def test_no_sampled_sentence_is_in_two_splits(example_file):
    corpus = Corpus("home", example_file.with_name("home.yaml"))
    assert len(corpus.test()) > 50
    assert {e.words for e in corpus.train().examples}.isdisjoint(e.words for e in corpus.test())


def test_half_of_the_queries_are_joined_and_half_of_those_by_a_conjunction():
    queries = make_queries([A, B] * 200, (1, 2))
    pairs = [query for query in queries if len(query.segments) == 2]
    assert len(pairs) == 200
    assert 80 < sum(q.segments[0].stop < q.segments[1].start for q in pairs) < 120
    assert {q.words[s.start : s.stop] for q in queries for s in q.segments} == {A.words, B.words}


def test_corpora_are_read_without_their_punctuation(corpora):
    thai = read_split(corpora / "fmtod/th/test").examples
    assert (len(thai), thai[0].language) == (1692, "th")
    english = read_split(corpora / "fmtod/en/valid").examples
    assert not {"?", ".", ":"} & {word for e in english for word in e.spoken().words}
    assert len(read_mixed(corpora / "mixsnips/dev.txt")) == 2198


def test_noise_is_mixed_at_the_level_of_the_loudest_frames():
    speech, noise = np.repeat([0.0, 1.0], 2048), np.full(9000, 3.0)
    mixed = mix(speech, noise, 20, np.random.default_rng(0))
    assert (mixed[0], mixed[-1]) == pytest.approx((0.5 * 0.1 / 1.1, 0.5))
