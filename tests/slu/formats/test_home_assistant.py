"""The parts of hassil that Home Assistant's sentences use, and its files."""

import json

import hassil
import pytest
from hassil.sample import sample_expression

from incremental_slu import InputError
from incremental_slu.slu.formats import read_dataset
from incremental_slu.slu.formats.templates.automaton import TemplateAutomaton

HOME = """
entities:
  - {name: Lamp (old), domain: light, aliases: [Uplighter], area: Snug}
  - {name: Hatch, domain: lock}
  - {name: Blind, domain: cover, device_class: shade}
"""


def read(tmp_path, blocks, home=HOME, **rest):
    intents = {name: {"data": [block]} for name, block in blocks.items()}
    (sentences := tmp_path / "en.json").write_text(json.dumps({"intents": intents, **rest}))
    (tmp_path / "home.yaml").write_text(home)
    return read_dataset([sentences, tmp_path / "home.yaml"])


def allowed(dataset, intent, slot="name"):
    return next(own[slot] for (name, _), own in dataset.declared.items() if name == intent)


def test_contexts_bind_names(tmp_path):
    dataset = read(
        tmp_path,
        {
            "On": {
                "sentences": ["turn on {name}"],
                "excludes_context": {"domain": ["lock", "cover"]},
            },
            "Lock": {"sentences": ["lock {name}"], "requires_context": {"domain": "lock"}},
            "Shade": {"sentences": ["draw {name}"], "requires_context": {"device_class": "shade"}},
            "Mow": {"sentences": ["start {name}"], "requires_context": {"domain": "lawn_mower"}},
            "Here": {
                "sentences": ["lights", "{floor} lights"],
                "requires_context": {"area": {"slot": True}},
            },
        },
    )
    assert [allowed(dataset, name) for name in ("On", "Lock", "Shade")] == [
        {"lamp old", "uplighter"},
        {"hatch"},
        {"blind"},
    ]
    assert dataset.values["name"]["uplighter"] == "Lamp (old)"
    assert "Mow" not in {example.intent for example in dataset.examples}
    assert [own.from_caller for own in dataset.variants.values()][-1] == ["area"]


def test_lists_that_disagree_captures_and_rules_in_values(tmp_path):
    lists = {
        "up": {"range": {"from": 1, "to": 3}},
        "down": {"range": {"from": 1, "to": 3, "multiplier": -1}},
        "mood": {"values": [{"in": "<very> calm", "out": "calm"}]},
    }
    blocks = {
        "Step": {
            "sentences": ["up {up:step}", "down {down:step}"],
            "slots": {"domain": ["a", "b"]},
        },
        "Say": {"sentences": ["be {mood:@how}"]},
    }
    dataset = read(tmp_path, blocks, lists=lists, expansion_rules={"very": "[very]"})
    assert (dataset.values["step"]["two"], dataset.values["step@down"]["two"]) == (2, -2)
    assert dataset.values["@how"] == {"very calm": "calm", "calm": "calm"}
    assert dataset.examples[0].fixed == (("domain", ("a", "b")),)


@pytest.mark.parametrize(
    "template",
    ["(turn|switch) [the] light[s] (on;[in] here)", "[a[n] ]hour( |-)long <x>", "(a;b;c)[ d]"],
)
def test_the_automaton_has_hassils_own_wordings(template):
    rules = {"x": "(nap|[deep] sleep)"}
    automaton = TemplateAutomaton("en")
    automaton.add(template, "meant", rules.__getitem__, str)
    states = automaton.compile()

    def wordings(number):
        arcs, meanings = states[number]
        yield from [()] * bool(meanings)
        yield from ((word, *rest) for word, to in arcs.items() for rest in wordings(to))

    parsed = {name: hassil.parse_sentence(text) for name, text in rules.items()}
    texts = sample_expression(hassil.parse_sentence(template).expression, expansion_rules=parsed)
    assert set(wordings(-1)) == {tuple(text.replace("-", " ").split()) for text in texts}


def test_a_folder_for_each_intent(tmp_path):
    files = {
        "intents.yaml": "On: {slot_combinations: {here: {context_area: true},"
        " named: {name_domain_groups: {default: [light]}}}}",
        "sentences/en/On/here.yaml": "data: [{sentences: [<lit> on], inferred_domain: light}]",
        "sentences/en/On/named.yaml": "data: [{sentences: ['{name} on'], name_domains: default}]",
        "sentences/de/On/here.yaml": "data: [{sentences: [licht an]}]",
        "rules/en/all.yaml": "expansion_rules: {lit: lights}",
        "responses/en/On.yaml": "responses: {intents: {On: {default: Done}}}",
    }
    for name, text in files.items():
        (path := tmp_path / "intents" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    (home := tmp_path / "home.yaml").write_text(HOME)
    dataset = read_dataset([tmp_path / "intents", home])
    said = {" ".join(example.words) for example in dataset.examples}
    assert said == {"lights on", "lamp old on", "uplighter on"}
    assert [(v.from_caller, v.response) for v in dataset.variants.values()] == [
        (["area"], "Done"),
        ([], "Done"),
    ]
    (tmp_path / "intents/intents.yaml").unlink()
    with pytest.raises(InputError, match="must declare the slot combination here"):
        read_dataset([tmp_path / "intents/sentences/en/On/here.yaml"])


@pytest.mark.parametrize(
    ("home", "cause"),
    [("entities: [{name: Lamp}]", "has no `domain`"), ("lists: {}", "name a home file too")],
)
def test_a_home_that_cannot_be_used(tmp_path, home, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, {"On": {"sentences": ["turn on {name}"]}}, home)
