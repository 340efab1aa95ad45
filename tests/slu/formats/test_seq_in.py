import pytest

from incremental_slu import InputError
from incremental_slu.slu.examples import Example, Span
from incremental_slu.slu.formats import read_dataset
from incremental_slu.slu.values import Values

CLEAN = {
    "seq.in": "fly to new york\nfares\n",
    "seq.out": "O O B-to I-to\nO\n",
    "label": "fly\nfare\n",
}
EXAMPLES = [
    Example("fly", ("fly", "to", "new", "york"), (Span("to", 2, 4),)),
    Example("fare", ("fares",)),
]


@pytest.fixture
def read(tmp_path):
    def write_and_read(files):
        for name, text in files.items():
            (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return read_dataset([tmp_path])

    return write_and_read


@pytest.mark.parametrize(
    "change",
    [
        str,
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace(" ", "  ").replace("\n", " \n\n"),
        str.rstrip,
    ],
)
def test_files_as_people_save_them(read, change):
    assert read({name: change(text) for name, text in CLEAN.items()}).examples == EXAMPLES


def test_a_name_is_returned_as_written_and_oos_is_no_intent(read):
    dataset = read({"seq.in": "show PM2.5\nhm", "seq.out": "O B-x\nO", "label": "show\noos"})
    assert Values.of(dataset).value("x", "pm two point five") == "PM2.5"
    assert [example.intent for example in dataset.examples] == ["show", None]


def test_tags_are_optional(read):
    assert read({"seq.in": "fares", "label": "fare"}).examples == EXAMPLES[1:]


def test_the_commonest_of_joined_intents_is_kept(read):
    dataset = read({**CLEAN, "label": "fare#fly\nfly\n"})
    assert [example.intent for example in dataset.examples] == ["fly", "fly"]
    assert "1 joined by #" in dataset.notes[0]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"label": "fly\n"}, "label: 1 lines, but seq.in has 2"),
        ({"label": ""}, "label: it is empty"),
        ({"seq.out": "O O B-to\nO\n"}, "seq.out, line 1: 3 tags for the 4 words"),
        ({"seq.out": "O O to to\nO\n"}, "line 1: 'to' is not O"),
        ({"seq.in": "fly to new york\n?\n"}, "seq.in, line 2: 0 spoken words"),
        ({"seq.in": "café\n".encode("cp1252")}, "seq.in: not UTF-8"),
    ],
)
def test_faults_are_named(read, files, message):
    with pytest.raises(InputError, match=message):
        read({**CLEAN, **files})
