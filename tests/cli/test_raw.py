import json
import signal
import subprocess
import sys

import pytest
from click.testing import CliRunner

from incremental_slu.cli.main import main


def run(data, *options):
    return CliRunner().invoke(main, ["decode", "raw", "--json", *options], data)


def start(*arguments):
    pipe = subprocess.PIPE
    command = [sys.executable, "-m", "incremental_slu", "decode", *map(str, arguments)]
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe)


@pytest.mark.parametrize("form", ["plain", "odd", "wav"])
def test_it_gives_the_events_of_the_file(pcm, example_file, offline, form):
    data = {"plain": pcm, "odd": pcm + b"x", "wav": example_file.read_bytes()}[form]
    printed = list(map(json.loads, run(data, "--rate=16000").stdout.splitlines()))
    assert printed == [{"source": "stdin", **event} for event in offline]


@pytest.mark.parametrize(("rate", "cause"), [(8000, "header says 16000 Hz"), (16, "16 Hz is not")])
def test_a_wrong_rate_is_named(example_file, rate, cause):
    result = run(example_file.read_bytes(), f"--rate={rate}")
    assert (result.exit_code, result.stdout, cause in result.stderr) == (1, "", True)


def test_events_come_while_the_pipe_is_open_and_ctrl_c_finishes(pcm):
    with start("raw", "--rate=16000", "--json") as child:
        child.stdin.write(pcm[:128_000])
        child.stdin.flush()
        while json.loads(child.stdout.readline()).get("word") != "morning":
            pass
        child.send_signal(signal.SIGINT)
        events = [json.loads(line) for line in child.stdout]
        assert [e["intent"] for e in events if e["event"] == "commit"] == ["atis_flight"]
        assert (child.wait(), child.stderr.read()) == (0, b"")


@pytest.mark.parametrize("options", [["--json", "--jobs=2"], ["--jobs=1"]])
def test_a_closed_pipe_ends_it_quietly(example_file, options):
    with start(*[example_file] * 3, *options) as child:
        child.stdout.close()
        assert (child.stderr.read(), child.wait()) == (b"", 1)
