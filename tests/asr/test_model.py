import shutil

import pytest

from incremental_slu import InputError
from incremental_slu.asr.descriptors import Source, parse_descriptor
from incremental_slu.asr.model import AcousticModel


@pytest.fixture
def folder(model, tmp_path):
    return shutil.copytree(model.folder, tmp_path / "model")


def test_embedded_model_is_within_its_limits(model, pipeline):
    assert sum(file.stat().st_size for file in model.files) <= 16_000_000
    assert pipeline.recognizer.network.right_context <= 15


@pytest.mark.parametrize(
    ("name", "change", "message"),
    [
        ("final.mdl", lambda data: data[:5000], "final.mdl: the file is damaged"),
        ("final.mdl", lambda data: data[:-5000], "final.mdl: .* damaged"),
        ("final.mdl", lambda data: b"<TransitionModel>", "not a binary Kaldi file"),
        ("final.mdl", lambda data: data.replace(b"NoOpComp", b"LstmComp"), "LstmComponent is not"),
        ("final.mdl", lambda data: data.replace(b"=Sum(", b"=Failover("), "Failover is not"),
        ("final.mdl", lambda data: data.replace(b"input=floor", b"input=prefinal"), "recurrent"),
        ("conf/fbank.conf", lambda data: data.replace(b"=40", b"=23"), "takes 40 features"),
        ("conf/fbank.conf", lambda data: data + b"--vtln-low=3\n", "--vtln-low is not supported"),
        ("phones.txt", lambda data: data.replace(b"AA_B", b"A_B"), "no phone AA_B"),
    ],
)
def test_what_cannot_run_is_refused_by_name(folder, name, change, message):
    (folder / name).write_bytes(change((folder / name).read_bytes()))
    with pytest.raises(InputError, match=message):
        AcousticModel.read(folder).network()


def test_a_missing_file_is_named(folder):
    (folder / "tree").unlink()
    with pytest.raises(InputError, match="has no tree"):
        AcousticModel.read(folder)


def test_descriptors_flatten_to_sums_side_by_side():
    text = "Append(Offset(Sum(Scale(0.5, a.b), Offset(c-d, 3)), -6), input)"
    assert parse_descriptor(text) == (
        (Source("a.b", -6, 0.5), Source("c-d", -3)),
        (Source("input"),),
    )
