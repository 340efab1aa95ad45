"""What a small domain's recognizer expects beside its examples."""

import math

import pytest

from incremental_slu.pipelines.training.language_model import common_words, estimate_language
from incremental_slu.slu.formats import read_dataset
from incremental_slu.slu.training.base import Base

TEMPLATES = """
intents:
  Close: {data: [{sentences: ["close the {hatch}"]}]}
  Fill: {data: [{sentences: ["fill the tank to {level}"]}]}
lists:
  hatch: {values: [cellar, loft]}
  level: {range: {from: 10, to: 20}}
"""
EXAMPLES = "text,intent\nbring me a [coffee](drink),Bring\nI'd like a [beer](drink),Bring\n"


@pytest.fixture(scope="module")
def language(tmp_path_factory):
    folder = tmp_path_factory.mktemp("examples")
    (folder / "a.yaml").write_text(TEMPLATES)
    (folder / "b.csv").write_text(EXAMPLES)
    return estimate_language(read_dataset([folder]), common_words(), Base.read(), 0)


def perplexity(language, text):
    tokens, ngrams = ["<s>", *text.split(), "</s>"], language.ngrams
    histories = (ngrams.history_after(tuple(tokens[:n][-2:])) for n in range(1, len(tokens)))
    return math.exp(sum(map(ngrams.cost, histories, tokens[1:], strict=True)) / (len(tokens) - 1))


@pytest.mark.parametrize(
    "text",
    [
        "could you shut the {hatch} for me",
        "i'd like the {hatch} closed",
        "is the {hatch} closed",
        "don't fill the tank to {level}",
        "hi can we have a {drink}",
    ],
)
def test_other_wordings_are_likely_but_less_so_than_the_examples(language, text):
    assert perplexity(language, "close the {hatch}") < perplexity(language, text) < 100


def test_an_open_slot_has_more_things_of_its_kind_and_a_list_has_none(language):
    drinks = language.classes["{drink}"]
    assert 0 < drinks["tea"] < drinks["beer"] / 10
    assert language.classes["{hatch}"].keys() == {"cellar", "loft"}


def test_a_number_out_of_range_can_be_heard(language):
    levels = language.classes["{level}"]
    assert 0 < levels["fifty"] < levels["fifteen"] / 10
