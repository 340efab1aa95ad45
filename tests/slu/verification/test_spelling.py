import pytest

import incremental_slu
from incremental_slu.evaluation.accuracy import judge_text
from incremental_slu.slu.examples import Example, Span

TEMPLATES = """
intents:
  Start: {data: [{sentences: ["start [the] {machine}", "start [the] {machine} for me"]}]}
  Unload: {data: [{sentences: ["unload [the] {machine}"]}]}
  Order: {data: [{sentences: ["order {goods}"]}]}
  Page: {data: [{sentences: ["page {person}"]}]}
  Seat: {data: [{sentences: ["book seat {row} {place}"]}]}
  Warm: {data: [{sentences: ["warm the tank to {degrees} [degrees]"]}]}
lists:
  machine: {values: [Hi-Fi, sandblaster, wood chipper, SAT scanner, CD burner, O'Hara's kiln, shed]}
  goods:
    values: [crème brûlée, loaf, cherries, meat, gray paint, fiber, flour, flower, 2 pears,
      two pears]
  person: {values: [Luca, Nicolas]}
  row: {values: [c, e]}
  place: {values: [d, f]}
  degrees: {range: {from: 5, to: 99}}
"""


@pytest.fixture(scope="module")
def workshop(built_once):
    def build(folder):
        (folder / "workshop.yaml").write_text(TEMPLATES, "utf-8")
        report = incremental_slu.train([folder / "workshop.yaml"], folder / "domain")
        (folder / "notes").write_text("\n".join(report.dataset.notes), "utf-8")

    return built_once("workshop", build)


@pytest.fixture(scope="module")
def reader(workshop):
    return incremental_slu.load_text(workshop / "domain")


def actions(events):
    commits = (event for event in events if event.event == "commit" and event.intent)
    return [(commit.intent, *(slot.value for slot in commit.slots)) for commit in commits]


@pytest.mark.parametrize(
    ("text", "action"),
    [
        ("start the hifi", ("Start", "Hi-Fi")),
        ("start the sand blaster", ("Start", "sandblaster")),
        ("could you start the woodchipper please", ("Start", "wood chipper")),
        ("start the C/D burner", ("Start", "CD burner")),
        ("start the s a t scanner", ("Start", "SAT scanner")),
        ("start Oharas kiln", ("Start", "O'Hara's kiln")),
        ("un-load the wood chippers", ("Unload", "wood chipper")),
        ("order creme brulee", ("Order", "crème brûlée")),
        ("order loaves", ("Order", "loaf")),
        ("order cherry", ("Order", "cherries")),
        ("order grey paint", ("Order", "gray paint")),
        ("order fibre", ("Order", "fiber")),
        ("book seat c d", ("Seat", "c", "d")),
        ("warm the tank to 24°C", ("Warm", 24)),
        ("warm the tank to 78 degrees Fahrenheit", ("Warm", 78)),
    ],
)
def test_another_spelling_is_the_same_request(reader, text, action):
    assert actions(reader.decode_text(text)) == [action]


@pytest.mark.parametrize(
    "text",
    ["page Lucas", "page Nicola", "order me at", "start she'd", "warm the tank to 24°F"],
)
def test_what_only_looks_alike_is_refused(reader, text):
    assert actions(reader.decode_text(text)) == []


def test_values_given_at_run_time_are_respelled_too(reader):
    mine = reader.with_values("machine", ["jack hammer"])
    assert actions(mine.decode_text("start the jackhammers")) == [("Start", "jack hammer")]
    assert actions(mine.decode_text("start the hifi")) == []


def test_evaluation_reads_text_as_decoding_does(reader):
    example = Example("Unload", ("un-load", "the", "sand", "blaster"), (Span("machine", 2, 4),))
    (judgement,) = judge_text(reader, [example]).judgements
    assert (judgement.found_intent, judgement.found_slots) == (
        "Unload",
        [("machine", "sandblaster")],
    )


def test_training_names_values_that_sound_or_read_alike(workshop):
    notes = (workshop / "notes").read_text("utf-8").splitlines()
    assert notes == [
        "list goods: 'two pears' reads as '2 pears' does, which wins",
        "slot goods: 'flour' and 'flower' sound alike",
    ]


def test_an_acronym_that_is_also_a_word_can_be_spelled_out(workshop):
    listener = incremental_slu.load(workshop / "domain")
    mine = listener.with_values("machine", (name for name in ["RAM tester"]))
    for pipeline, word, spelled in (
        (listener, "sat", "EH1 S EY1 T IY1"),
        (mine, "ram", "AA1 R EY1 EH1 M"),
    ):
        said, *others = pipeline.endpointer.language.pronunciations[word]
        assert (len(said), others) == (3, [tuple(spelled.split())])
