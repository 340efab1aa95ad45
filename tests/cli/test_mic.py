import json

from click.testing import CliRunner

from incremental_slu.cli.main import main


def run(*arguments):
    return CliRunner().invoke(main, ["decode", "mic", *arguments], catch_exceptions=False)


def test_ctrl_c_ends_the_open_request_and_exits_cleanly(microphone, speech):
    microphone(speech[: round(8.35 * 16000)])
    result = run("--json", "--device", "1")
    events = [json.loads(line) for line in result.stdout.splitlines()]
    assert [e["intent"] for e in events if e["event"] == "commit"] == [
        "atis_flight",
        "atis_ground_service",
    ]
    assert (result.exit_code, events[-1]["event"], events[-1]["source"]) == (0, "turn_end", "mic")


def test_only_devices_that_record_are_listed(microphone, speech):
    microphone(speech)
    assert run("--list-devices").stdout == "  1  Headset\n"
    assert "microphone USB cannot be used" in run("--device", "USB").stderr
