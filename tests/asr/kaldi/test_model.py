import re
import shutil

import pytest

import incremental_slu
from incremental_slu import InputError
from incremental_slu.asr.kaldi.model import AcousticModel
from incremental_slu.asr.kaldi.phones import ARPABET, POSITIONS, PhoneSet
from incremental_slu.asr.lm.language import Language
from incremental_slu.asr.lm.vocabulary import plain_word
from incremental_slu.asr.nnet3.descriptors import Source, parse_descriptor
from incremental_slu.pipelines.domain import find_domain


@pytest.fixture
def folder(model, tmp_path):
    return shutil.copytree(model.folder, tmp_path / "model")


def test_embedded_model_is_within_its_limits(model, pipeline):
    assert sum(file.stat().st_size for file in model.files.values()) <= 16_000_000
    assert pipeline.recognizer.network.right_context <= 15


@pytest.mark.parametrize(
    ("name", "change", "message"),
    [
        ("final.mdl", lambda data: data[:5000], "final.mdl: the file is damaged"),
        ("final.mdl", lambda data: data[:-5000], "final.mdl: the file is damaged"),
        ("final.mdl", lambda data: b"<TransitionModel>", "not a binary Kaldi file"),
        (
            "final.mdl",
            lambda data: data.replace(b"NoOpComp", b"LstmComp"),
            "LstmComponent is not supported by the fast engine; use --engine vosk",
        ),
        ("final.mdl", lambda data: data.replace(b"=Sum(", b"=Failover("), "Failover is not"),
        ("final.mdl", lambda data: data.replace(b"input=floor", b"input=prefinal"), "recurrent"),
        ("conf/fbank.conf", lambda data: data.replace(b"=40", b"=23"), "takes 40 features"),
        ("conf/fbank.conf", lambda data: data + b"--vtln-low=3\n", "--vtln-low is not supported"),
        ("conf/fbank.conf", lambda data: data + b"--low-freq=9000\n", "--low-freq and --high"),
        ("conf/fbank.conf", lambda data: data + b"--dither=some\n", "--dither cannot be 'some'"),
        ("phones.txt", lambda data: data.replace(b"AA_", b"A_"), "phones are not ARPAbet"),
        ("phones.txt", lambda data: data[:300], "phones.txt: each line|that matches final.mdl"),
        ("tree", lambda data: data[:300], "tree: the file is damaged"),
    ],
)
def test_what_cannot_run_is_refused_by_name(folder, name, change, message):
    (folder / name).write_bytes(change((folder / name).read_bytes()))
    with pytest.raises(InputError, match=message):
        incremental_slu.load("atis", folder)


def test_a_missing_file_is_named(folder):
    (folder / "tree").unlink()
    with pytest.raises(InputError, match="has no tree"):
        incremental_slu.load("atis", folder)


def test_a_configuration_as_an_editor_saves_it(folder, model):
    config = folder / "conf/fbank.conf"
    lines = (
        f"  {line.replace('l-b', 'l_b')}\t# a note" for line in config.read_text().splitlines()
    )
    config.write_bytes("\r\n\r\n".join(lines).encode("utf-8-sig"))
    assert AcousticModel.read(folder).features == model.features


def test_a_model_with_other_phones_speaks_through_its_own_lexicon(
    folder, speech, understands, caplog
):
    table = folder / "phones.txt"
    table.write_text(re.sub(r"(\w+)(_[BIES])", r"\1'\2", table.read_text()))
    entries = Language.read(find_domain("atis")).pronunciations
    rows = (
        " ".join([word.upper(), *(f"{phone.rstrip('012')}'" for phone in phones)])
        for word in entries.keys() - {"toronto"}
        for phones in entries[word]
    )
    (folder / "lexicon.txt").write_text("\n".join(rows))
    session = incremental_slu.load("atis", folder).session()
    understands(session.feed(speech))
    assert re.search(r"lacks 1 of the domain's \d+ words: toronto", caplog.text)

    (folder / "lexicon.txt").write_text("FLIGHTS F' L' AY' T' S'")
    with pytest.raises(InputError, match="is it for another language"):
        incremental_slu.load("atis", folder)


def test_stress_marks_are_kept_for_a_model_that_has_them():
    names = [p + s for p in ARPABET for s in (("", "0", "1", "2") if p[0] in "AEIOU" else ("",))]
    phones = PhoneSet({f"{name}{p}": f"{name}{p}" for name in names for p in POSITIONS})
    assert phones.spell(["AH0", "B", "AW", "T"]) == ("AH0_B", "B_I", "AW1_I", "T_E")


def test_word_boundaries_stand_in_for_a_stale_list_of_phones(korean):
    named, phones = PhoneSet.read(korean / "graph/phones.txt"), AcousticModel.read(korean).phones
    assert (len(named.ids), len(phones.ids)) == (166, 194)
    assert named.silences == phones.silences == set(range(1, 11))
    assert named.word_endings < phones.word_endings


@pytest.mark.parametrize(
    ("symbol", "word"),
    [
        ("BOSTON", "boston"),
        ("a._m.", "am"),
        ("[unk]", "<unk>"),
        ("[noise]", ""),
        ("!SIL", ""),
        ("[17]", "17"),
    ],
)
def test_a_models_words_are_written_as_a_domains(symbol, word):
    assert plain_word(symbol) == word


def test_descriptors_flatten_to_sums_side_by_side():
    text = "Append(Offset(Sum(Scale(0.5, a.b), Offset(c-d, 3)), -6), input)"
    assert parse_descriptor(text) == (
        (Source("a.b", -6, 0.5), Source("c-d", -3)),
        (Source("input"),),
    )
