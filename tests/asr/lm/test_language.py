import math

import pytest

from incremental_slu.asr.lm.language import Language, Trigram
from incremental_slu.asr.lm.ngrams import END, Ngrams
from incremental_slu.asr.lm.pronunciations import guess, look_up

SENTENCES = [s.split() for s in ("turn on {x}", "turn off {x} now", "turn on {x} now", "stop")]


@pytest.fixture
def ngrams():
    return Ngrams.estimate(SENTENCES, ["unseen"], {"{x}"})


def test_every_history_has_a_distribution_over_all_words(ngrams):
    words = {END, "unseen", *(word for sentence in SENTENCES for word in sentence)}
    for history in [(), *ngrams.backoffs]:
        assert sum(math.exp(-ngrams.cost(history, word)) for word in words) == pytest.approx(1)


def test_what_is_pruned_goes_to_the_back_off():
    sentences = [*SENTENCES * 3, ["turn", "left"], ["turn", "<unk>"]]
    pruned = Ngrams.estimate(sentences, [], {"{x}"}, fewest=(1, 2, 4))
    assert {("left",), ("turn", "off"), ("turn", "on", "{x}")} <= pruned.costs.keys()
    assert pruned.costs.keys().isdisjoint({("<unk>",), ("turn", "left"), ("turn", "off", "{x}")})
    whole = Ngrams.estimate(sentences, [], {"{x}"})
    assert pruned.backoffs["<s>", "turn"] < whole.backoffs["<s>", "turn"]


def test_no_history_reaches_back_past_a_class(ngrams):
    assert [history for history in ngrams.backoffs if history[-1] == "{x}"] == [("{x}",)]


def test_a_sentence_ends_as_its_slots_and_words_allow(ngrams):
    completion = Trigram(Language(ngrams, {"{x}": {"the fan": 1, "it": 1}}, [], {}))
    ends = [completion.ending(s.split()) for s in ("turn on", "turn on the fan", "turn on it now")]
    assert ends == sorted(ends)
    assert ends[1] == pytest.approx(math.exp(-ngrams.cost(("{x}",), END)), rel=0.01)
    assert 0 < completion.ending(["never", "heard"] * 40) < 1


def test_arpa_round_trip(ngrams):
    again = Ngrams.from_arpa(ngrams.to_arpa())
    assert again.costs == pytest.approx(ngrams.costs, abs=1e-3)
    assert again.backoffs == pytest.approx(ngrams.backoffs, abs=1e-3)


@pytest.mark.parametrize(
    ("word", "phones"),
    [
        ("café", "K AH0 F EY1"),
        ("americano's", "AH0 M EH2 R IH0 K AA1 N OW0 Z"),
        ("sfo", "EH1 S EH1 F OW1"),
        ("downlight", "D AW1 N L AY2 T"),
        ("hdmi", "EY1 CH D IY1 EH1 M AY1"),
        ("legoland", "L EH1 G AH0 L AH0 N D"),
    ],
)
def test_pronunciations(word, phones):
    assert tuple(phones.split()) in (look_up(word) or guess([word])[word])
