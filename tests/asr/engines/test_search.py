"""The search, fed network outputs that spell out known phones."""

import kaldi_decoder
import kaldifst
import numpy as np
import pytest

from incremental_slu.asr.engines.search import Search
from incremental_slu.asr.graph.hclg import build_graph, remove_epsilons
from incremental_slu.asr.graph.search_graph import SearchGraph
from incremental_slu.asr.graph.source import temporary_source
from incremental_slu.asr.kaldi.fst import FstArrays
from incremental_slu.asr.kaldi.tree import Tree
from incremental_slu.asr.partial import Word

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
        search, steps = Search(pipeline.recognizer.graph), list(say("", *words, *[""] * 9))
        unasked = partials(plain := Search(pipeline.recognizer.graph), steps)
        heard = partials(search, steps[: -8 * STEPS_A_PHONE])
        assert search.final_cost() is None
        heard += partials(search, steps[len(heard) :][:1])
        costs.append(search.final_cost())
        assert heard + partials(search, steps[len(heard) :]) == unasked
        assert search.conclude() == plain.conclude()
    assert 0 <= costs[0] < costs[1] - 2


def test_concluding_just_after_the_final_cost_invents_no_word(pipeline, say):
    concluded = []
    for is_asked in (False, True):
        search = Search(pipeline.recognizer.graph)
        *steps, last = say("", "F L AY T S", "F R AH M", "")
        partials(search, steps)
        assert not is_asked or search.final_cost() is None
        partials(search, [last])
        concluded.append(search.conclude())
    assert concluded[0] == concluded[1]


def test_speech_that_is_no_word_is_unknown(pipeline, say):
    heard = partials(Search(pipeline.recognizer.graph), say("", "ZH OY NG ZH UH ZH OY", ""))
    assert [word.text for word in heard[-1].words] == ["<unk>"]


def test_a_long_silence_is_skipped_and_no_time_is_lost(pipeline, say):
    search = Search(pipeline.recognizer.graph)
    heard = partials(search, say(*[""] * 10, "F L AY T S", *[""] * 10, "T UW", ""))
    assert heard[-1].words == (Word("flights", 0.9, 1.35), Word("to", 2.25, 2.43))
    assert [partial.silence for partial in heard[45:75]] == pytest.approx(0.03 * np.arange(1, 31))
    assert search._decoder.num_frames_decoded() < len(heard) - 25


def test_a_path_is_never_left_inside_a_word(pipeline, say):
    search = Search(graph := pipeline.recognizer.graph)
    outputs = list(say("", "F L AY T S", "T UW", "D EH N V"))
    fading = outputs[-1].copy()
    fading[graph.silence_pdfs] = -0.1
    assert not partials(search, [*outputs, *[fading] * 12])[-1].silence
    assert partials(search, say(*[""] * 5))[-1].silence


def test_epsilon_removal_changes_no_path_and_no_cost(pipeline, model, say, tmp_path):
    whole = FstArrays.of(build_graph(model, pipeline.endpointer.language).fst)
    outputs = np.array(list(say("", "F L AY T S", "ZH OY NG", "T UW", "D EH N V ER", "")))
    frames = kaldi_decoder.DecodableCtc(outputs.take(model.transitions.pdf[1:], axis=1))
    paths, costs = [], []
    for arrays in (whole, shorter := remove_epsilons(whole, model)):
        arrays.write(path := tmp_path / "graph", {0: "<eps>"})
        fst = kaldifst.StdFst.read(str(path))
        decoder = kaldi_decoder.FasterDecoder(fst, kaldi_decoder.FasterDecoderOptions(beam=30))
        decoder.decode(frames)
        *labels, cost = kaldifst.get_linear_symbol_sequence(decoder.get_best_path()[1])
        paths.append(labels)
        costs.append(cost.value1 + cost.value2)
    assert (paths[0], costs[0]) == (paths[1], pytest.approx(costs[1], abs=1e-3))
    assert len(shorter.states) < 0.8 * len(whole.states)


def test_a_sound_too_faint_for_any_word_is_unknown_once_it_is_over(pipeline, say):
    search = Search(graph := pipeline.recognizer.graph)
    faint = list(say("ZH OY NG ZH OY ZH"))[::STEPS_A_PHONE]
    for row in faint:
        row[graph.silence_pdfs] = -1.7
    heard = partials(search, [*say(""), *faint, *say(*[""] * 5)])
    assert not heard[12].words
    assert heard[-1].words == search.conclude().words == (Word("<unk>", 0.09, 0.27),)


def test_a_first_word_that_is_broken_off_is_unknown(pipeline, say):
    search = Search(pipeline.recognizer.graph)
    assert not partials(search, list(say("", "B AO L T AH M AO R"))[:12])[-1].words
    assert search.conclude().words


def test_silence_concludes_with_no_word(pipeline, say):
    partials(search := Search(pipeline.recognizer.graph), say(*[""] * 8))
    assert not search.conclude().words


def test_an_unlisted_value_takes_the_decoy(pipeline, say):
    words = "F L AY T S", "F R AH M", "ZH OY NG G UW SH", "T UW", "D EH N V ER"
    last = partials(Search(pipeline.recognizer.graph), say("", *words, ""))[-1]
    assert [word.text for word in last.words] == ["flights", "from", "<unk>", "to", "denver"]


def test_the_alignment_is_that_of_the_last_path_even_after_the_final_cost(pipeline, say):
    search = Search(graph := pipeline.recognizer.graph, origin=2.0)
    partials(search, say(*[""] * 6, "T UW", ""))
    search.final_cost()
    partials(search, list(say(""))[-1:])
    start, outputs, transition_ids, _ = search.alignment()
    assert (start, len(outputs), len(transition_ids)) == (2.0, 28, 28)
    begun = [graph.phone_begun[n] for n in transition_ids[18:24:STEPS_A_PHONE]]
    assert tuple(begun) == graph.model.phones.spell(["T", "UW"])


def with_cities(pipeline, *cities):
    return pipeline.with_values("toloc.city_name", cities)


def test_a_spliced_class_costs_what_a_compiled_one_does(pipeline, model, say):
    """Even the phones at the joins have their true left context."""
    mine = with_cities(pipeline, "Zurich", "Oslo", "Old Harbor")
    with temporary_source(model, mine.endpointer.language) as source:
        compiled = SearchGraph.load(source)
    for city in (["Z UH R IH K"], ["", "AA Z L OW", ""], ["OW L D", "", "HH AA R B ER"]):
        outputs = list(say("", "F L AY T S", "T UW", *city, "AA N", "M AH N D IY", ""))
        searches = Search(mine.recognizer.graph), Search(compiled)
        spliced, whole = (partials(search, outputs)[-1] for search in searches)
        assert spliced == whole
        assert spliced.words[2].text in ("zurich", "oslo", "old")
        assert searches[0].alignment().transition_ids == searches[1].alignment().transition_ids
        assert searches[0]._cost() == pytest.approx(searches[1]._cost(), abs=0.02)


def test_splices_replace_each_other_and_leave_other_slots(pipeline, say):
    mine = with_cities(with_cities(pipeline, "Zurich"), "Oslo")
    mine = mine.with_values("fromloc.city_name", ["Uppsala"])

    def heard(city):
        outputs = say("", "F R AH M", "AH P S AA L AH", "T UW", city, "")
        return [word.text for word in partials(Search(mine.recognizer.graph), outputs)[-1].words]

    assert heard("AA Z L OW") == ["from", "uppsala", "to", "oslo"]
    assert "zurich" not in heard("Z UH R IH K")


@pytest.mark.parametrize("cities", [(), ("東京",)])
def test_a_class_may_be_left_with_nothing_to_say(pipeline, say, cities):
    search = Search(with_cities(pipeline, *cities).recognizer.graph)
    assert partials(search, say("", "F L AY T S", ""))[-1].words[0].text == "flights"
