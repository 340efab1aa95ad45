"""Files as other tools save them, and what is said about their faults."""

import json

import pytest

from incremental_slu import InputError
from incremental_slu.slu.formats import read_dataset


@pytest.fixture
def read(tmp_path):
    def write_and_read(files, named=None):
        for name, content in files.items():
            (path := tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_text(content if isinstance(content, str) else json.dumps(content), "utf-8")
        return read_dataset([tmp_path / (named or "")])

    return write_and_read


def wordings(dataset):
    """Each sentence with its intent, and its slots' names in place of their words."""
    found = set()
    for example in (e.spoken() for e in dataset.enumerated or dataset.examples):
        words = list(example.words)
        for span in reversed(example.spans):
            words[span.start : span.end] = [f"{{{span.name}}}"]
        found.add((example.intent, " ".join(words), *example.fixed))
    return found


NLU = "nlu:\n- intent: ring\n  examples: |\n    - ring the bell\n"


def test_a_rasa_project_is_read_from_its_root(read):
    dataset = read(
        {
            "config.yml": "language: en",
            "domain.yml": "intents:\n- ring",
            "results/errors.csv": "text,intent\nring it,wrong",
            "data/nlu.yml": NLU,
            "data/prices.csv": "bell,4\ngong,4\nhorn,4\n",
            "data/chart.yaml": "{{ if .Values }}: [",
            "data/README.md": "## Data\n- all of it",
        }
    )
    assert wordings(dataset) == {("ring", "ring the bell")}


def test_rasas_older_formats_give_what_its_yaml_does(read):
    entity = {"start": 7, "end": 15, "entity": "boat", "value": "ferry"}
    files = {
        "a.yml": "nlu:\n- intent: board\n  examples: |\n    - take a [big boat](boat:ferry) now\n"
        "- synonym: ferry\n  examples: [ship]\n- lookup: boat\n  examples: [canoe]",
        "a.md": "<!-- one\n- two -->\n## intent: board\n* take a [big boat](boat:ferry) now\n"
        "## synonym:ferry\n- ship\n\n## lookup:boat\n- canoe <!-- small -->\n## Notes\nanything",
        "a.json": {
            "rasa_nlu_data": {
                "common_examples": [
                    {"text": "take a big boat now", "intent": "board", "entities": [entity]}
                ],
                "entity_synonyms": [{"value": "ferry", "synonyms": ["ship"]}],
                "lookup_tables": [{"name": "boat", "elements": ["canoe"]}],
            }
        },
    }
    usual, *older = (read(files, name) for name in files)
    assert usual.values["boat"].keys() == {"big boat", "ferry", "ship", "canoe"}
    assert [(d.examples, d.values) for d in older] == [(usual.examples, usual.values)] * 2


@pytest.mark.parametrize("row", ["{1},{0}", "{0}\t{1}", "{1};{0};"])
def test_a_table_needs_no_header_if_its_labels_repeat(read, row):
    rows = [("up", "higher please"), ("up", "raise it"), ("down", "lower"), ("down", "drop it")]
    dataset = read({"a.csv": "\n".join(row.format(*cells) for cells in rows)})
    assert wordings(dataset) == set(rows)
    with pytest.raises(InputError, match="needs a header row"):
        read({"a.csv": "\n".join(row.format(*cells) for cells in [("tag", "said"), *rows])})


def test_an_alexa_model(read):
    slots = [{"name": "tea", "type": "TEA"}, {"name": "day", "type": "AMAZON.City"}]
    slots.append({"name": "cups", "type": "AMAZON.NUMBER"})
    model = {
        "intents": [
            {"name": "Brew", "slots": slots, "samples": ["brew {cups} of {tea}", "brew on {day}"]},
            {"name": "AMAZON.FallbackIntent", "samples": ["sing"]},
            {"name": "AMAZON.HelpIntent", "samples": []},
        ],
        "types": [
            {"name": "TEA", "values": [{"name": {"value": "green", "synonyms": ["sencha"]}}]}
        ],
    }
    dataset = read({"en-US.json": {"interactionModel": {"languageModel": model}}})
    assert wordings(dataset) == {("Brew", "brew {cups} of {tea}"), (None, "sing")}
    assert (dataset.values["tea"]["sencha"], dataset.types) == ("green", {"cups": "number"})
    assert any("Brew that need AMAZON.City" in note for note in dataset.notes)


def test_a_rhino_context(read):
    context = """context:
      expressions:
        lift:
          - "@go (the) $pv.SingleDigitOrdinal:floor [floor, level] ($side:door)"
      slots:
        side: [front, back]
      macros:
        go: [take me to]
    """
    dataset = read({"lift.yml": context})
    assert len(found := wordings(dataset)) == 8
    assert {
        ("lift", "take me to {floor} level"),
        ("lift", "take me to the {floor} floor {door}"),
    } < found
    assert dataset.values["floor"]["third"] == 3


def test_a_rhasspy_profile(read):
    sentences = """; a comment
        [Pump]
        speed = (slow:1 | very: fast:2){speed!int}
        \\[please] run the ($tanks){tank} pump <speed> (){on:true!bool}

        [Drain]
        (drain | empty):drain (10..30,10){litres} [<Pump.speed> | $rhasspy/number,1,1]
    """
    files = {"sentences.ini": sentences, "slots/tanks": "[big] rain\n(well water):well"}
    dataset = read(
        files | {"profile.json": {}, "intents/more.ini": "[Stop]\nstop [(it){what}] # now"}
    )
    endings = "", " {speed}", " one"
    assert wordings(dataset) == {
        *(("Pump", f"{p}run the {{tank}} pump {{speed}}", ("on", True)) for p in ("", "please ")),
        *(("Drain", f"{v} {{litres}}{e}") for v in ("drain", "empty") for e in endings),
        ("Stop", "stop"),
        ("Stop", "stop {what}"),
    }
    assert dataset.values["speed"] == {"slow": 1, "very fast": 2}
    assert dataset.values["tank"] == {"big rain": "big rain", "rain": "rain", "well water": "well"}
    assert dataset.values["litres"] == {"ten": 10, "twenty": 20, "thirty": 30}


def test_every_problem_is_reported_with_its_line(read):
    files = {
        "a.csv": "text,intent\nfine,a\nlonely,\ncall [bob](who,a",
        "b.yml": NLU + "    no dash\n- intent: empty\n",
        "c.yaml": 'intents:\n x:\n  data:\n  - sentences:\n    - "(a"\n    - ok\n    - <b>',
        "d.yml": "nlu: [",
        "e/sentences.ini": "[A]\nr = <r>\n(a | b\nuse $../secret\n<r>\n(a){x!cube}",
    }
    with pytest.raises(InputError, match="11 problems") as raised:
        read(files)
    places = ["a.csv, line 3", "a.csv, line 4", "b.yml, line 5", "b.yml, line 6", "d.yml: not"]
    places += ["c.yaml, line 5", "c.yaml, line 7", *(f"ini, line {n}" for n in (3, 4, 5, 6))]
    assert [place for place in places if place not in str(raised.value)] == []


def test_likely_slips_in_labels_are_named(read):
    rows = "go,move\nwalk,move\nrun,Move.\nhop,\uff4dove\nGo!,halt\nstop,halt"
    dataset = read({"a.csv": f"text,intent\n{rows}"})
    assert {example.intent for example in dataset.examples} == {"move", "halt"}
    assert dataset.notes == [
        "took the intent Move. for move",
        "took the intent \uff4dove for move",
        "'go' is under both halt and move",
    ]


@pytest.mark.parametrize(
    "lists",
    [
        'lists: {x: {values: ["((' + "(a|b|c|d)" * 20 + '|e) f|g)"]}}',
        "k0: &k0 [a, b]\n" + "".join(f"k{n + 1}: &k{n + 1} [*k{n}, *k{n}]\n" for n in range(40)),
    ],
)
def test_nesting_does_not_get_round_the_limits(read, lists, monkeypatch):
    monkeypatch.setattr("incremental_slu.slu.values.MOST_PHRASES", 1000)
    with pytest.raises(InputError, match="limit"):
        read({"a.yaml": f'intents: {{a: {{data: [{{sentences: ["use {{x}}"]}}]}}}}\n{lists}'})


def test_excels_separator_line_is_no_row(read):
    rows = [("up", "higher please"), ("up", "raise it"), ("down", "lower"), ("down", "drop it")]
    assert wordings(read({"a.csv": "\r\n".join(["sep=;", *map(";".join, rows)])})) == set(rows)


@pytest.mark.parametrize(
    ("entity", "message"),
    [
        ({"start": 7, "end": 10, "entity": "pet"}, "'ten' begins inside a word"),
        ({"start": "4", "end": 10, "entity": "pet"}, "offsets whole numbers"),
        ({"end": 10, "entity": "pet"}, "`start` is missing"),
    ],
)
def test_a_faulty_entity_in_rasas_json_is_named(read, entity, message):
    example = {"text": "pat kitten", "intent": "pat", "entities": [entity]}
    with pytest.raises(InputError, match=f"item 1 of common_examples: .*{message}"):
        read({"a.json": json.dumps({"rasa_nlu_data": {"common_examples": [example]}})})


def test_marked_slots_are_typed_by_their_names_or_their_zeros(read):
    rows = [
        "from [7:30](from.time) on [May 3](date) for [0042](pin) in room [412](room)",
        "until [noon](to.time) on [payday](date) for [7310](pin) in room [305](room)",
    ]
    dataset = read({"a.csv": "text,intent\n" + "".join(f"{row},book\n" for row in rows)})
    assert dataset.types == {"from.time": "time", "to.time": "time", "pin": "4"}
    assert dataset.values.keys() == {"date", "room"}
    assert "the slot pin has the type 4 digits" in dataset.notes


def test_a_range_with_negatives_has_its_positives_with_a_sign_too(read):
    lists = "lists: {tilt: {range: {from: -2, to: 2}}, pan: {range: {from: 0, to: 2}}}"
    dataset = read(
        {"a.yaml": f"intents: {{Aim: {{data: [{{sentences: ['{{tilt}} {{pan}}']}}]}}}}\n{lists}"}
    )
    assert (dataset.values["tilt"]["plus two"], "plus two" in dataset.values["pan"]) == (2, False)
