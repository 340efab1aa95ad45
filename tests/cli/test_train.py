import json
import shutil
import signal
import sys
import tempfile

import pytest
from click.testing import CliRunner

import incremental_slu
from incremental_slu.cli.main import main
from incremental_slu.pipelines.domain import find_domain
from incremental_slu.pipelines.training.destination import install


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture(scope="module")
def templates(example_file):
    return example_file.with_name("home.yaml")


def test_a_trained_domain_gives_its_intents_and_values(home):
    text = "turn off the lounge lights and set the heating to 22 degrees"
    lines = run("decode", "text", "--json", "--domain", home, text).stdout.splitlines()
    commits = [event for event in map(json.loads, lines) if event["event"] == "commit"]
    assert [(c["intent"], {s["name"]: s["value"] for s in c["slots"]}) for c in commits] == [
        ("switch", {"state": "off", "room": "living_room"}),
        ("setTemperature", {"degrees": 22}),
    ]


def test_speech_of_another_domain_is_no_request(home, speech):
    session = incremental_slu.load(home).session()
    assert {e.intent for e in session.feed(speech) + session.finish() if e.event == "commit"} == {
        None
    }


def test_training_again_replaces_a_domain_with_the_same_one(home, templates, tmp_path):
    again = shutil.copytree(home, tmp_path / "again")
    (again / "labels.json").write_text("stale")
    result = run("train", templates, "--out", again)
    assert (result.exit_code, result.stdout) == (0, "")
    assert "setTemperature 1333" in result.stderr
    assert {f.name: f.read_bytes() for f in again.iterdir()} == {
        f.name: f.read_bytes() for f in home.iterdir()
    }
    assert list(tmp_path.iterdir()) == [again]


def test_other_files_are_never_overwritten(home, templates, tmp_path):
    for folder in (tmp_path, shutil.copytree(home, tmp_path / "domain")):
        (folder / "notes.txt").write_text("mine")
        result = run("train", templates, "--out", folder)
        assert result.exit_code == 1
        assert "no part of a domain" in result.stderr
        assert (folder / "notes.txt").read_text() == "mine"


def test_files_that_only_have_a_domains_names_are_kept(templates, tmp_path):
    mine = {"domain.json": '{"intents": []}', "labels.json": "mine"}
    for name, text in mine.items():
        (tmp_path / name).write_text(text)
    assert "no part of a domain" in run("train", templates, "--out", tmp_path).stderr
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == mine
    assert (
        "cannot be written" in run("train", templates, "--out", tmp_path / "labels.json/a").stderr
    )


def test_a_domain_is_installed_without_renaming_its_folder(home, tmp_path):
    (tmp_path / "lost+found").mkdir()
    (tmp_path / ".incremental-slu-killed").mkdir()
    before = tmp_path.stat().st_ino
    install(home, tmp_path)
    assert tmp_path.stat().st_ino == before
    assert {f.name for f in tmp_path.iterdir()} == {"lost+found", *(f.name for f in home.iterdir())}


def test_a_terminated_run_leaves_nothing(templates, tmp_path, monkeypatch):
    (scratch := tmp_path / "tmp").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    monkeypatch.setattr(
        "incremental_slu.pipelines.training.train.train_networks",
        lambda *_: signal.raise_signal(signal.SIGTERM),
    )
    assert run("train", templates, "--out", tmp_path / "new/domain").exit_code == 143
    assert list(tmp_path.rglob("*")) == [scratch]


@pytest.mark.parametrize("ends", [(b"\n", b"\r\n"), (b"\r\n", b"\n")])
def test_a_network_whose_line_ends_were_changed_is_damaged(tmp_path, ends):
    folder = shutil.copytree(find_domain("atis"), tmp_path / "domain")
    (file := folder / "tagger.onnx").write_bytes(file.read_bytes().replace(*ends))
    assert "tagger.onnx is damaged" in run("decode", "text", "--domain", folder, "stop").stderr


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("tagger.onnx", "cut short", "tagger.onnx is damaged"),
        ("trigram.arpa", "", "trigram.arpa is damaged"),
        ("labels.json", "{", "labels.json is damaged"),
        ("domain.json", "[", "domain.json is damaged"),
        ("domain.json", '{"format": 99}', "made by a newer"),
    ],
)
def test_a_damaged_domain_is_named(home, tmp_path, name, text, message):
    folder = shutil.copytree(home, tmp_path / "domain")
    (folder / name).write_text(text)
    assert message in run("decode", "text", "--domain", folder, "stop").stderr


def test_a_domain_survives_having_its_line_ends_changed(home, tmp_path):
    folder = shutil.copytree(home, tmp_path / "domain")
    for file in folder.iterdir():
        if file.suffix in (".json", ".txt", ".arpa"):
            file.write_bytes(file.read_bytes().replace(b"\n", b"\r\n"))
    assert "COMMIT  stop" in run("decode", "text", "--domain", folder, "stop").stdout


def test_without_torch_it_says_what_to_install(templates, tmp_path, monkeypatch):
    for name in ("pipelines.training.train", "slu.training.base"):
        monkeypatch.delitem(sys.modules, f"incremental_slu.{name}", raising=False)
    monkeypatch.delattr(incremental_slu.pipelines.training, "train", raising=False)
    monkeypatch.setitem(sys.modules, "torch", None)
    assert "incremental-slu[train]" in run("train", templates, "--out", tmp_path).stderr


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("zork Z AO R QQ", "line 2: QQ is no ARPAbet phone"),
        ("zork", "line 2: zork has no phones"),
        ("pm2.5 P IY", "give each word a line"),
    ],
)
def test_a_faulty_pronunciation_is_named(templates, tmp_path, line, message):
    (lexicon := tmp_path / "words.txt").write_text(f"# mine\n{line}\n")
    result = run("train", templates, "--out", tmp_path / "out", "--pronunciations", lexicon)
    assert message in result.stderr
    assert not (tmp_path / "out").exists()
