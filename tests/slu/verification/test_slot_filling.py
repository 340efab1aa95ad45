from incremental_slu.slu.examples import Example, Span
from incremental_slu.slu.verification.patterns import intent_wording
from incremental_slu.slu.verification.slot_filling import fill_slots
from incremental_slu.slu.verification.value_lists import ValueList


def test_a_span_in_another_intents_role_takes_this_ones():
    ports = ValueList(frozenset({"cork"}), closed=False, numeric=False, language="en")
    examples = [
        Example("tides", ("tides", "in", "cork"), (Span("port", 2, 3),)),
        Example("tides", ("tides", "towards", "cork"), (Span("to.port", 2, 3),)),
    ]
    intent = intent_wording(examples, {"to.port": ports, "port": ports})
    words = "tides", "in", "bergen"
    assert fill_slots(words, [Span("via.port", 2, 3)], intent) == (Span("port", 2, 3),)
    assert fill_slots(words, [Span("vessel", 2, 3)], intent) == ()


def test_numerals_that_make_no_number_are_no_value_of_an_open_slot():
    floors = ValueList(frozenset({"two", "ten"}), closed=False, numeric=True, language="en")
    phrases = "forty one", "zero zero seven", "top", "eleven four"
    assert [floors.forbids(phrase) for phrase in phrases] == [False, False, False, True]
