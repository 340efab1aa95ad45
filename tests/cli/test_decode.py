import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from incremental_slu import Add, Commit, Guess, Retract, Revoke, Slot
from incremental_slu.cli.display import Display
from incremental_slu.cli.main import main

REQUEST = {"request", "intent", "confidence", "slots", "text", "start", "end"}
REQUEST |= {"reason", "candidate"}
FIELDS = {
    "turn_start": set(),
    "turn_end": set(),
    "add": {"index", "word", "start", "end"},
    "revoke": {"index", "word"},
    "guess": {"request", "intent", "confidence", "complete"},
    "result": REQUEST,
    "retract": {"request"},
    "commit": REQUEST,
}


def run(*arguments, stdin=None):
    return CliRunner().invoke(main, ["decode", *map(str, arguments)], stdin, catch_exceptions=False)


def events(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_json_has_the_documented_fields_and_the_apis_events(example_file, decode, speech):
    printed = events(run("--json", example_file))
    assert printed == [{"source": str(example_file), **e.to_dict()} for e in decode(speech)]
    for event in printed:
        assert set(event) == {"event", "source", "at"} | FIELDS[event["event"]]


def test_the_display_tells_the_story(example_file):
    shown = run("wav", example_file).stdout
    for part in ("+flights", "atis_flight? ", "ms after the speech", "city_name = denver"):
        assert part in shown
    assert shown.count("COMMIT") == 2


def test_the_display_shows_revokes_and_keeps_text_as_text(capsys):
    commit = Commit(4, 0, "[red]x", 1.0, [Slot("a", "[b]", "[b]")], "[b]", 0, 1)
    add = Add(1, 0, "[b]", 0, 1), Add(1, 1, "to", 1, 2), Guess(1, 0, None, 0.5, 0.1)
    Display("[i]", timed=False).show([*add, Revoke(2, 1, "to"), Retract(2, 0), commit])
    shown = capsys.readouterr().out
    for part in ("[i]", "+[b] +to", "[b] -to", "retract", "[red]x", "a = [b]"):
        assert part in shown


def test_each_line_of_standard_input_is_a_stream():
    printed = events(run("text", "--json", "-", stdin="\ufefflist airlines\r\n\r\nfares to boston"))
    commits = [
        (e["source"], e["request"], e["at"], e["intent"]) for e in printed if e["event"] == "commit"
    ]
    assert commits == [(1, 0, 2, "atis_airline"), (3, 0, 3, "atis_airfare")]


@pytest.mark.parametrize("content", [None, b"", b"not audio" * 99])
def test_a_bad_file_is_named_and_the_rest_are_decoded(example_file, tmp_path, content):
    if content is not None:
        (tmp_path / "bad.wav").write_bytes(content)
    result = run("--json", tmp_path / "bad.wav", example_file)
    assert result.exit_code == 1
    assert [str(tmp_path / "bad.wav") in line for line in result.stderr.splitlines()] == [True]
    assert sum(event["event"] == "commit" for event in events(result)) == 2


def test_an_unknown_domain_is_named():
    result = run("text", "--domain", "nowhere", "hello")
    assert result.exit_code == 1
    assert "nowhere: not a folder made by `train`, nor an embedded domain (assi" in result.stderr


def test_decoding_needs_nothing_from_the_extras(example_file, tmp_path, monkeypatch):
    monkeypatch.setenv("INCREMENTAL_SLU_CACHE", str(tmp_path))
    extras = "torch", "hassil", "wordfreq", "scipy", "soxr", "kaldiio", "websockets", "wyoming"
    code = (
        f"import sys; sys.modules.update(dict.fromkeys({extras})); import incremental_slu.__main__"
    )
    done = subprocess.run(
        [sys.executable, "-c", code, "decode", example_file], capture_output=True, text=True
    )
    assert (done.returncode, done.stderr, done.stdout.count("COMMIT")) == (0, "", 2)


def test_onnx_runtimes_telemetry_never_starts(example_file, tmp_path, monkeypatch):
    for name in ("HOME", "XDG_CACHE_HOME", "TMPDIR"):
        monkeypatch.setenv(name, str(tmp_path))
    for name in ("ORT_DISABLE_TELEMETRY", "CI"):
        monkeypatch.delenv(name, raising=False)
    command = [sys.executable, "-m", "incremental_slu", "decode", example_file]
    subprocess.run(command, check=True, capture_output=True)
    assert list(tmp_path.iterdir()) == []
