"""Rasa's files, and the tables whose sentences are marked in the same way."""

import pytest

from incremental_slu import InputError
from incremental_slu.slu.formats import read_dataset
from incremental_slu.slu.values import Values

CSV = 'text,intent\n"don\'t call [Mary-Ann](who), please",refuse\nyes,yes\n'


@pytest.fixture
def read(tmp_path):
    def write_and_read(text, name="data.csv", **options):
        (tmp_path / name).write_bytes(text.encode())
        return read_dataset([tmp_path / name], **options)

    return write_and_read


@pytest.fixture
def rasa(read):
    def of(*sentences, rest=""):
        lines = "".join(f"    - {sentence}\n" for sentence in sentences)
        return read(f"nlu:\n- intent: act\n  examples: |\n{lines}{rest}", "nlu.yml")

    return of


def understood(dataset):
    spoken = [example.spoken() for example in dataset.examples]
    return [
        (e.intent, " ".join(e.words), *((s.name, e.phrase(s)) for s in e.spans)) for e in spoken
    ]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (CSV, "a.csv"),
        ("\ufeff" + CSV.replace("\n", "\r\n"), "A.CSV"),
        (
            "Commands;\n;\nText;INTENT\ndon\u2019t call [Mary-Ann](who), please;refuse\n\nyes;yes",
            "a.csv",
        ),
        ("sep=,\n" + CSV + ",\ntext,intent\n", "a.csv"),
        (
            "label\tid\tutterance\nrefuse\t1\tdon't call [Mary-Ann](who), please\nyes \t2\t yes",
            "a.tsv",
        ),
        (
            '{"text": "don\'t call [Mary-Ann](who), please", "intent": "refuse"}\n\n'
            '{"Intent": "yes", "Text": "yes"}',
            "a.jsonl",
        ),
        (
            "nlu:\n- intent: refuse\n  examples:\n  - text: don't call [Mary-Ann](who), please\n"
            "- intent: yes\n  examples:\n  - yes",
            "a.yml",
        ),
    ],
)
def test_every_format_as_people_save_it_gives_the_same(read, text, name):
    dataset = read(text, name)
    assert understood(dataset) == [
        ("refuse", "don't call mary ann please", ("who", "mary ann")),
        ("yes", "yes"),
    ]
    assert dataset.values == {"who": {"mary ann": "Mary-Ann"}}


@pytest.mark.parametrize(
    ("sentence", "words", "span"),
    [
        ("when did [it](x) quit", "when did it quit", (2, 3)),
        ("is it [it](x)?", "is it it", (2, 3)),
        ("add [5](x)kg", "add five kg", (1, 2)),
        ('say "[hello there](x)",now', "say hello there now", (1, 3)),
        ("open [Bob](x)'s door", "open bob's door", (1, 2)),
        ('show [PM2.5]{"entity": "x"}', "show pm two point five", (1, 5)),
        ('to [a - b][{"entity": "x"}, {"entity": "y"}]', "to a b", (1, 3)),
    ],
)
def test_a_slot_is_the_marked_words(rasa, sentence, words, span):
    example = rasa(sentence).examples[0].spoken()
    assert " ".join(example.words) == words
    assert [(s.name, s.start, s.end) for s in example.spans] == [("x", *span)]


def test_values_are_canonical_forms_or_as_written(rasa):
    rest = (
        "- synonym: New York\n  examples: |\n    - the big apple\n    - NYC\n"
        "- lookup: city\n  examples: |\n    - kitchen_downlights\n    - Stoke - on - Trent\n"
        "- lookup: unused\n  examples: |\n    - thing\n- regex: zip\n  examples: |\n    - \\d+\n"
    )
    dataset = rasa(
        'from [nyc]{"entity": "city", "role": "from"}',
        'to [LA]{"entity": "city", "value": "Los Angeles"} or [Frisco](city:San Francisco)',
        rest=rest,
    )
    assert dataset.values["city"] == dataset.values["from.city"] == {
        "nyc": "New York",
        "the big apple": "New York",
        "new york": "New York",
        "la": "Los Angeles",
        "los angeles": "Los Angeles",
        "frisco": "San Francisco",
        "san francisco": "San Francisco",
        "kitchen downlights": "kitchen_downlights",
        "stoke on trent": "Stoke - on - Trent",
    }  # fmt: skip
    assert [("`zip`" in note, "`unused`" in note) for note in dataset.notes] == [(1, 0), (0, 1)]


def test_a_slot_of_numbers_takes_other_numbers(rasa):
    values = rasa("pay [$50](sum)", "pay [two](sum)", "pay [250](sum)", "pay [007](sum)").values
    said = ("fifty dollars", "seventy dollars", "two", "two fifty", "zero", "zero zero seven")
    assert [values["sum"][phrase] for phrase in said] == [50, 70, 2, 250, 0, "007"]


def test_a_slot_of_ordinals_takes_other_ordinals(rasa):
    assert rasa("the [third](floor) floor").values["floor"]["twenty first"] == 21


def test_a_slot_of_times_takes_other_times(rasa):
    values = Values.of(rasa("at [7:30](when)", "at [7](when)", "at [6](when)"))
    said = ("eight thirty", "ten oh five", "eight thirty seven")
    assert [values.value("when", p) for p in said] == ["8:30", "10:05", "eight thirty seven"]


def test_a_marks_value_is_its_own_slots_alone(rasa):
    values = rasa("a [large](size:L) one", 'a [large]{"entity": "bold", "value": true} font').values
    assert values == {"size": {"large": "L", "l": "L"}, "bold": {"large": True}}


def test_a_name_that_ends_in_an_abbreviation_is_found_however_it_is_read(rasa):
    dataset = rasa("go to [Oak Dr](street) please")
    ((*_, (_, trained)),) = understood(dataset)
    assert [dataset.values["street"][phrase] for phrase in (trained, "oak drive")] == ["Oak Dr"] * 2


def test_other_languages_keep_a_numbers_sign_and_fraction(read):
    values = Values.of(read("text,intent\n[-5](n),a\n[5](n),a\n[3.5](n),a", language="es"))
    assert [values.value("n", p) for p in ("menos cinco", "cinco", "tres punto cinco")] == [
        -5,
        5,
        3.5,
    ]


def test_out_of_scope_examples_have_no_intent_and_case_makes_no_new_one(read):
    dataset = read("text,intent\na,Greet\nb,greet\nc,greet\nd,out_of_scope\n?!,greet")
    assert [example.intent for example in dataset.examples] == ["greet", "greet", "greet", None]
    assert "line 6: ignored" in dataset.notes[0]


def test_another_language_has_its_own_numbers(read):
    dataset = read("text,intent\npon [22](grados) %,poner", language="es-MX")
    assert understood(dataset) == [("poner", "pon veintidós", ("grados", "veintidós"))]
    assert dataset.values["grados"]["treinta"] == 30


def test_a_folder_gives_all_its_examples_and_names_the_rest(tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/more.csv").write_text(CSV)
    (tmp_path / "test_nlu.csv").write_text(CSV)
    (tmp_path / "domain.yml").write_text("intents:\n- greet")
    (tmp_path / "nlu.yml").write_text("nlu:\n- intent: greet\n  examples: |\n    - hi")
    dataset = read_dataset([tmp_path, tmp_path / "nlu.yml"])
    assert [example.intent for example in dataset.examples] == ["refuse", "yes", "greet"]
    assert "test_nlu.csv: ignored" in dataset.notes[0]
    assert "domain.yml: ignored" in dataset.notes[1]


def test_a_folder_of_splits_is_not_trained_on_whole(tmp_path):
    for name in ("train.csv", "test.csv"):
        (tmp_path / name).write_text(CSV)
    with pytest.raises(InputError, match=r"several splits.*train\.csv"):
        read_dataset([tmp_path])


@pytest.mark.parametrize(
    ("text", "name", "message"),
    [
        ("hello,greet", "a.csv", "needs a header row"),
        ("text,intent\nhello, you,greet", "a.csv", "line 2: more cells"),
        ("text,intent\n\nhello,", "a.csv", "line 3: it has no intent"),
        ('text,intent\n"hi,a\nyo,b\nho,c\n', "a.csv", "line 2: a quotation mark"),
        ("text,intent\ncall [bob](who,a", "a.csv", "line 2: a mark must be"),
        ("text,intent\ncall [bob] (who),a", "a.csv", "line 2: a mark must be"),
        ("text,intent\n" + "go " * 81 + ",a", "a.csv", "81 spoken words"),
        ("text,intent\n", "a.csv", "no examples"),
        ('{"text": "hi"}', "a.jsonl", 'line 1: it needs "text" and "intent"'),
        ("hi", "a.jsonl", "line 1: not JSON"),
        ("nlu:\n- intent: a\n  examples: |\n    - hi\n    yo", "a.yml", "line 5: an example must"),
        ("nlu:\n- intent: a\n  examples: |\n    - [x]{oops}", "a.yml", "line 4: .* is not JSON"),
        ("nlu:\n- intent: a", "a.yml", "line 2: intent a has no `examples`"),
        ("nlu:\n- intent: a\n  intent: b", "a.yml", "`intent` is given twice at line 3"),
        ('text\tintent\n"12 inch\torder\nit is 12"\tsize', "a.tsv", "line 2: a quotation mark"),
        ("stories: []", "a.yml", "by its contents"),
        ("hello", "a.docx", "by its name"),
    ],
)
def test_faults_are_named(read, text, name, message):
    with pytest.raises(InputError, match=message):
        read(text, name)


def test_a_real_assistant_is_read_whole(corpora):
    dataset = read_dataset([corpora / "formats/rasa-financial-demo/nlu.yml"])
    assert len(dataset.examples) == 578
    assert dataset.values["account_type"]["credit cards"] == "credit"
