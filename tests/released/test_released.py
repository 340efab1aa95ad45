"""What version 0.1.0 (commit ccfd573) stored, and the import paths that its docs show.

The domain is that commit's `train` on examples/home.yaml, with the 1,500 first pretrained words so
that it is small. The manifest is its `models import` of the embedded model. Never make them again.
"""

import importlib
import json
import re
import shutil
from pathlib import Path

import pytest

import incremental_slu

HERE = Path(__file__).parent


@pytest.fixture(scope="module")
def domain(tmp_path_factory):
    shutil.unpack_archive(HERE / "domain-format-1.tar.xz", folder := tmp_path_factory.mktemp("old"))
    return folder / "home"


def commits(events):
    found = (event for event in events if event.event == "commit" and event.intent)
    return [(commit.intent, {slot.name: slot.value for slot in commit.slots}) for commit in found]


def test_a_domain_of_format_1_understands_text_and_speech(domain, say):
    text = "Turn off the lounge lights and set the heating to 22."
    asked = [
        ("switch", {"state": "off", "room": "living_room"}),
        ("setTemperature", {"degrees": 22}),
    ]
    pipeline = incremental_slu.load(domain)
    session = pipeline.session()
    assert commits(pipeline.decode_text(text)) == asked
    assert commits(session.feed(say(text)) + session.finish()) == asked


def test_a_network_of_format_1_whose_line_ends_were_changed_is_damaged(domain, tmp_path):
    file = shutil.copytree(domain, tmp_path / "copy") / "online.onnx"
    file.write_bytes(re.sub(rb"\r?\n", b"\r\n", file.read_bytes()))
    with pytest.raises(incremental_slu.InputError, match=r"online\.onnx is damaged"):
        incremental_slu.load_text(file.parent)


def test_a_domain_of_format_1_takes_values_at_run_time(domain):
    pipeline = incremental_slu.load(domain).with_values("room", {"garden shed": 7})
    found = commits(pipeline.decode_text("turn on the garden shed lights"))
    assert found == [("switch", {"state": "on", "room": 7})]


def test_an_imported_model_of_format_1_decodes(model, speech, understands, tmp_path, monkeypatch):
    monkeypatch.setenv("INCREMENTAL_SLU_MODELS", str(tmp_path))
    manifest = HERE / "model-format-1.json"
    for name, origin in json.loads(manifest.read_bytes())["parts"].items():
        (tmp_path / "mine" / name).parent.mkdir(parents=True, exist_ok=True)
        (model.folder / origin).copy(tmp_path / "mine" / name)
    manifest.copy(tmp_path / "mine/model.json")
    session = incremental_slu.load(asr="mine").session()
    understands(session.feed(speech) + session.finish())


@pytest.mark.parametrize(
    ("module", "name"),
    [
        ("pipelines.microphone", "decode_microphone"),
        ("asr.store.download", "get_model"),
        ("asr.store.library", "import_model"),
    ],
)
def test_documented_import_paths_stay(module, name):
    function = getattr(importlib.import_module(f"incremental_slu.{module}"), name)
    assert function.__module__ == f"incremental_slu.{module}"


@pytest.mark.parametrize(
    "text",
    ["don't turn on the kitchen light", "turn on the kitchen light at nine", "set the heating to"],
)
def test_a_domain_of_format_1_is_verified(domain, text):
    assert commits(incremental_slu.load_text(domain).decode_text(text)) == []
