import random
from itertools import product

import incremental_slu
from incremental_slu.pipelines.training.train import train_on
from incremental_slu.slu.examples import Dataset, Example, Span
from incremental_slu.slu.formats import read_dataset
from incremental_slu.slu.text.small_words import ENGLISH, SMALL_WORDS
from incremental_slu.slu.training.hard_negatives import HardNegatives


def undone(*texts):
    """Returns many hard negatives of the first text, in a domain of them all."""
    examples = [Example("intent", tuple(text.split())) for text in texts]
    maker = HardNegatives(examples, SMALL_WORDS[ENGLISH], random.Random(0))
    made = (maker.of("intent", examples[0].tagged()) for _ in range(400))
    return {" ".join(word for word, _ in said) for said in made if said}


def test_a_command_is_negated_made_conditional_and_called_off():
    made = undone("please water the ferns")
    assert "don't water the ferns" in made
    for ending in ("if", "never mind"):
        assert any(text.startswith(f"water the ferns {ending}") for text in made)


def test_what_the_examples_ask_by_is_no_negative():
    made = undone("remind me", "remind me when i get home", "don't let me forget")
    assert made
    assert not any(text.startswith(("remind me when", "don't remind")) for text in made)


def test_a_statement_is_only_called_off():
    made = undone("my card is broken")
    assert made
    assert not any(" if " in text or " said my " in text for text in made)


def test_a_large_domain_tells_unseen_names_apart_by_their_spelling(tmp_path):
    stems = ["".join(letters) for letters in product("bdfgklmnprst", "aeiou", "bdfgklmnp")]
    examples = [
        Example("find", ("find", stem + ending), (Span(slot, 1, 2),))
        for stem in stems
        for slot, ending in (("town", "ville"), ("person", "owski"))
    ]
    train_on(Dataset(examples), tmp_path / "names", steps=60)
    understander = incremental_slu.load_text(tmp_path / "names").understander
    for name, slot in (("zorchville", "town"), ("zorchowski", "person")):
        assert understander.interpret(("find", name)).spans == (Span(slot, 1, 2),)
    before = understander.predict(("find", "zorchville"))
    assert (understander.predict(("find", "zorchowski"), before)[1].state != before[1].state).any()


def test_requests_run_together_in_another_language_are_parted(tmp_path):
    openings = {"alarma": "pon una alarma para", "tiempo": "qué tiempo hace"}
    days = "hoy", "mañana", "el lunes", "el martes", "el domingo", "esta noche"
    rows = (f"{start} {day},{intent}\n" for (intent, start), day in product(openings.items(), days))
    (table := tmp_path / "es.csv").write_text("text,intent\n" + "".join(rows), "utf-8")
    train_on(read_dataset([table], language="es"), tmp_path / "es", steps=80)
    text = "qué tiempo hace el lunes pon alarma para el martes"
    events = incremental_slu.load_text(tmp_path / "es").decode_text(text)
    assert [event.intent for event in events if event.event == "commit"] == ["tiempo", "alarma"]
