"""From audio to an entity's state, through the real Home Assistant on loopback."""

import asyncio
import os
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import wyoming.zeroconf
import yaml
from running_home_assistant import running_home_assistant, running_voice

from incremental_slu.pipelines.serving.server import _announce

QUIET = np.random.default_rng(0).normal(0, 2e-4, 32_000)


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def test_a_home_is_run_by_voice(has_home_assistant, say, tmp_path):
    """One test, since Home Assistant and the graph take half a minute to start."""
    described = yaml.safe_load(Path(__file__).with_name("home.yaml").read_bytes())
    described["entities"] = [e for e in described["entities"] if e["domain"] != "script"]
    (path := tmp_path / "home.yaml").write_text(yaml.safe_dump(described))
    with (
        running_home_assistant(path, tmp_path / "config") as home,
        running_voice(home) as (port, _),
    ):
        stt, agent = home.add_wyoming(port)
        pipeline = home.pipeline(stt)

        def hear(text, area="Kitchen"):
            samples = (np.concatenate([say(text), QUIET]) * 32767).astype(np.int16)
            return home.hear(pipeline, samples, area, real_time=False)

        def state(name):
            return home.states()[home.entity_id(name)][0]

        lit = hear("turn on the lights")
        assert lit.changed == {"Worktop": "on", "Window Spot 2": "on"}
        assert lit.answer == "Turned on the lights"
        for text in ("turn off the cellar door", "don't turn off the lights", "turn on the boiler"):
            refused = hear(text)
            assert (refused.changed, refused.transcript[:7]) == ({}, "I spoke")

        hear("turn on the toaster and turn on the lights", "Study")
        eventually(lambda: state("Banker's Lamp") == "on")
        assert state("Toaster") == "on"

        typed = home.ask("switch off the toaster, sorry, the lights", "Study", agent)
        assert (typed.changed, typed.answer) == ({"Banker's Lamp": "off"}, "Turned off the lights")

        home.rename("Toaster", "Waffle Iron")
        eventually(lambda: hear("turn off the waffle iron").changed)
        home.restart()
        home.rename("Waffle Iron", "Popcorn Machine")
        eventually(lambda: hear("turn on the popcorn machine").changed)

        command = [sys.executable, "-m", "incremental_slu", "home-assistant", home.url, "--port=0"]
        environment = os.environ | {"HOME_ASSISTANT_TOKEN": "not-the-token"}
        wrong = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=90)
        assert wrong.returncode == 1
        assert wrong.stderr.strip().endswith("refused the token")


def test_the_service_is_announced_at_its_port(monkeypatch):
    announced = []

    class Zeroconf:
        def __init__(self, port, name, host):
            self.service = port, name[:15], host

        async def register_server(self):
            announced.append(self.service)

    monkeypatch.setattr(wyoming.zeroconf, "HomeAssistantZeroconf", Zeroconf)
    asyncio.run(_announce("0.0.0.0", 10300))
    assert announced == [(10300, "incremental-slu", None)]
