import re
import shlex
import signal
from pathlib import Path

import numpy as np
from click.testing import CliRunner

from incremental_slu.cli.main import main

PAGE = (Path(__file__).parents[1] / "docs/tutorial.md").read_text("utf-8")


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)


def test_each_step_does_what_it_says(tmp_path, monkeypatch, microphone, say, capsys):
    monkeypatch.chdir(tmp_path)
    for name, table in zip(re.findall(r"as `(\w+\.csv)`", PAGE), blocks("csv"), strict=True):
        Path(name).write_text(table)
    microphone(say("Set a timer for fifteen minutes."))
    trained, typed, measured, spoken = (
        CliRunner().invoke(main, shlex.split(command)[1:], catch_exceptions=False).output
        for command in blocks("sh")
    )
    assert "12 examples" in trained
    found = re.findall(r"COMMIT +(\w+)|(\w+ = \w+)", typed + spoken)
    assert list(map("".join, found)) == [
        *("set_timer", "minutes = 12", "call", "contact = Alice"),
        *("set_timer", "minutes = 15"),
    ]
    assert re.search(r"Intent and every slot right +100.0%", measured)

    microphone(np.pad(say("Call Grandpa Joe."), (0, 16000)))
    before = signal.signal(signal.SIGINT, signal.SIG_IGN)  # the program ends by itself
    try:
        exec(*blocks("python"), {})
    finally:
        signal.signal(signal.SIGINT, before)
    assert capsys.readouterr().out == "call {'contact': 4}\n"
