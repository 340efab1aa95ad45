import pytest

from incremental_slu import InputError
from incremental_slu.slu.formats import read_dataset


@pytest.fixture
def read(tmp_path):
    def write_and_read(sentence, rest=""):
        path = tmp_path / "templates.yaml"
        text = f"intents:\n  act:\n    data:\n      - sentences:\n          - {sentence}\n{rest}"
        path.write_text(text, encoding="utf-8")
        return read_dataset([path])

    return write_and_read


def readings(dataset):
    return {
        (" ".join(e.words), *((span.name, e.phrase(span)) for span in e.spans))
        for e in dataset.examples
    }


def test_alternatives_options_permutations_and_rules(read):
    dataset = read('"<verb> light[s] (now;here)"', 'expansion_rules: {verb: "(dim|Kill)"}')
    assert readings(dataset) == {
        (f"{verb} {noun} {rest}",)
        for verb in ("dim", "kill")
        for noun in ("light", "lights")
        for rest in ("now here", "here now")
    }


def test_a_slot_is_the_marked_words_even_beside_the_same_ones(read):
    dataset = read('"on {state:power}%"', "lists: {state: {values: [on]}}")
    assert {(e.words, e.spans[0].start) for e in dataset.examples} == {(("on", "on", "percent"), 1)}
    assert dataset.values == {"power": {"on": "on"}}


def test_values_are_returned_as_the_list_gives_them(read):
    lists = "lists: {x: {values: [PM2.5, 7:30, no, 12, {in: (max|full), out: 100}]}}"
    assert read('"set {x}"', lists).values["x"] == {
        "pm two point five": "PM2.5",
        "seven thirty": "7:30",
        "no": "no",
        "twelve": 12,
        "max": 100,
        "full": 100,
    }


def test_a_range_has_every_reading_of_its_numbers(read):
    values = read('"set {n}"', "lists: {n: {range: {from: -1, to: 120}}}").values["n"]
    assert [values[p] for p in ("minus one", "zero", "one twenty", "one hundred and twenty")] == [
        -1,
        0,
        120,
        120,
    ]


def test_a_huge_template_is_sampled(read):
    assert len(read('"' + "(a|b|c|d) " * 30 + '"').examples) == 4000


@pytest.mark.parametrize(
    ("sentence", "rest", "message"),
    [
        ('"<verb> it"', "", "intent act: <verb> is not defined"),
        ('"set {x}"', "", "{x} is not defined in `lists`"),
        ('"set {x}"', "lists: {x: {range: {from: 1}}}", "list x: `to` is missing"),
        ('"set {x}"', "lists: {x: {values: []}}", "list x: it has no values"),
        ('"[set] {x}"', "lists: {x: {wildcard: true}}", "can be a wildcard alone"),
        ('"set {x}"', "lists: {x: {range: {from: 1, to: 1000000000}}}", "more than the limit"),
        ('"<a>"', 'expansion_rules: {a: "go <a>"}', "<a> refers to itself"),
        ('"(on|off"', "", r"unbalanced \(\)"),
        ("[turn] on", "", "not valid YAML.*line 5"),
        ("{x}", "lists: {x: {values: [a]}}", "in quotes"),
        ("[please]", "", "in quotes"),
    ],
)
def test_faults_are_named(read, sentence, rest, message):
    with pytest.raises(InputError, match=message):
        read(sentence, rest)


def test_fixed_slots_skip_words_and_the_language_are_read(read):
    rest = "        slots: {state: on, level: 5}\nskip_words: [Bitte, kannst du]\nlanguage: de-CH"
    dataset = read('"Licht 2"', rest)
    assert {(e.words, e.fixed) for e in dataset.examples} == {
        (("licht", "zwei"), (("state", "on"), ("level", 5)))
    }
    assert "kannst du" in dataset.small_words.courtesies
