"""Speech through a real Home Assistant, to the state of its entities.

python benchmarks/home_assistant_live.py --work DIR [--domain DIR] MEASURE...

The measures are awkward, paraphrases, latency, rename and start. The speech is synthetic.
$INCREMENTAL_SLU_HOME_ASSISTANT is the Python of Home Assistant's own environment.
"""

import os
import statistics
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from itertools import product
from pathlib import Path

import click
import numpy as np
import psutil
import soundfile
import yaml
from actions import Case, recording
from numpy.typing import NDArray
from running_home_assistant import (
    HomeAssistant,
    Outcome,
    instant_recognizer,
    running_home_assistant,
    running_voice,
)

from incremental_slu.evaluation.recordings import speech_edges
from incremental_slu.recipes.synthesis import VOICES

_DATA = Path(__file__).with_name("home_assistant")
_HOME = _DATA / "home.yaml"
_TIMED = (
    "the lights",
    "the kitchen lights",
    "the sink light",
    "the coffee maker",
    "the pantry light",
)
_SERVICES = {
    "on": "turn_off",
    "off": "turn_on",
    "locked": "unlock",
    "unlocked": "lock",
    "open": "close_{}",
    "closed": "open_{}",
}


@dataclass(frozen=True)
class Bench:
    home_assistant: HomeAssistant
    pipeline: str
    agent: str
    audio: Path

    def speech(self, text: str, number: int) -> NDArray[np.int16]:
        path = recording(Case("", text, []), VOICES[number % len(VOICES)], self.audio)
        return np.asarray(soundfile.read(path, dtype="int16")[0])

    def say(self, text: str, number: int, area: str = "Kitchen") -> Outcome:
        """The audio is sent at once. A failure must not pass for a refusal."""
        heard = self.home_assistant.hear(self.pipeline, self.speech(text, number), area, False)
        if heard.error == "stt-stream-failed":
            raise click.ClickException(f"speech to text failed on {text!r}")
        return heard

    def awkward(self) -> None:
        """Each is said with all switched on and with all off, since either may hide a fault."""
        lines = (_DATA / "awkward.txt").read_text("utf-8").splitlines()
        texts, changed = [t for t in lines if not t.startswith("#")], dict[str, set[str]]()
        home = self.home_assistant
        ways: dict[str, Callable[[str, int], Outcome]] = {
            "spoken": self.say,
            "typed": lambda t, _: home.ask(t, "Kitchen", self.agent),
            "typed, to Home Assistant's own agent": lambda t, _: home.ask(t, "Kitchen"),
        }
        for voice, wanted in enumerate((("on", "unlocked", "open"), ("off", "locked", "closed"))):
            self._reset(wanted)
            for text, (name, way) in product(texts, ways.items()):
                found = changed.setdefault(name, set())
                if way(text, voice).changed:
                    found.add(text)
                    self._reset(wanted)
        for name, found in changed.items():
            print(f"awkward, {name}: {len(found)} of {len(texts)} changed a state")

    def paraphrases(self) -> None:
        cases, home = (
            yaml.load((_DATA / "paraphrases.yaml").read_bytes(), yaml.BaseLoader),
            self.home_assistant,
        )
        counts = {
            name: Counter[str]() for name in ("spoken", "typed", "Home Assistant's own agent")
        }
        for number, (text, case) in enumerate(cases.items()):
            for name, own in counts.items():
                for entity, state in case["states"].items():
                    self._set_against(home.entity_id(entity), state)
                before = home.states()
                if name == "spoken":
                    heard = self.say(text, number, case["area"])
                    time.sleep(0.3 * (not heard.error))  # later requests follow the pipeline's run
                else:
                    home.ask(text, case["area"], *[self.agent] * (name == "typed"))
                changed = {key: now[0] for key, now in home.states().items() if now != before[key]}
                changed = {
                    key: now
                    for key, now in changed.items()
                    if not key.startswith(("stt.", "conversation."))
                }
                wanted = {home.entity_id(entity): state for entity, state in case["states"].items()}
                is_asked = changed.items() <= wanted.items()
                own["right" if changed == wanted else "missed" if is_asked else "wrong"] += 1
        for name, own in counts.items():
            print(f"paraphrases, {name}: {dict(own)}")

    def latency(self) -> None:
        home, waits = self.home_assistant, dict[str, list[float]]()
        text = ""
        with instant_recognizer(lambda: text) as port:
            pipelines = {
                "ours": self.pipeline,
                "its own": home.pipeline(home.add_wyoming(port).stt),
            }
            for number, thing in enumerate(_TIMED):
                for text in (f"turn on {thing}", f"turn {thing} off"):
                    samples = self.speech(text, number)
                    end = speech_edges(samples.astype(np.float32) / 2**15)[1]
                    for name, pipeline in pipelines.items():
                        home.ask(f"turn {'off' if ' on ' in text else 'on'} {thing}", "Kitchen")
                        at = home.hear(pipeline, samples, "Kitchen").changed_at
                        waits.setdefault(name, []).append(np.inf if at is None else at - end)
        for name, own in waits.items():
            print(
                f"to the changed state, {name}: median {statistics.median(own):.3f} s of {len(own)}"
            )

    def rename(self) -> None:
        home, speech = self.home_assistant, self.speech("turn on the aquarium lantern", 0)
        begun = time.monotonic()
        home.rename("Sink Light", "Aquarium Lantern")
        # A typed question shows when the names have changed, for speech too, and takes no time.
        while home.ask("is the aquarium lantern on", "Kitchen", self.agent).error:
            if time.monotonic() - begun > 20:
                raise click.ClickException("the new name was not understood")
        took = time.monotonic() - begun
        home.ask("turn off the aquarium lantern")
        heard = home.hear(self.pipeline, speech, "Kitchen", False).changed
        print(f"from a rename until it is understood: {took:.2f} s; then spoken: {heard}")
        home.rename("Aquarium Lantern", "Sink Light")

    def _reset(self, states: tuple[str, ...]) -> None:
        for key, (state, _) in self.home_assistant.states().items():
            if state in _SERVICES and state not in states:
                self._set_against(key, state)

    def _set_against(self, key: str, state: str) -> None:
        domain = key.partition(".")[0]
        if domain in ("light", "switch", "fan", "lock", "cover", "valve"):
            service = _SERVICES[state].format(domain)
            self.home_assistant.call(
                "call_service", domain=domain, service=service, target={"entity_id": key}
            )


def _start(work: Path, domain: str) -> None:
    """With an empty cache, for 200 entities and for ten times as many."""
    home = yaml.safe_load(_HOME.read_bytes())
    for wings in ([""], ["", *"North South East West Annex Studio Cabin Loft Barn".split()]):  # noqa: SIM905
        named = [(f"{wing} {e['name']}".strip(), e) for wing in wings for e in home["entities"]]
        entities = [
            {**own, "name": name} if name == own["name"] else {**own, "name": name, "aliases": []}
            for name, own in named
        ]
        (path := work / "large.yaml").write_text(
            yaml.safe_dump(home | {"entities": entities}), "utf-8"
        )
        with (
            tempfile.TemporaryDirectory() as scratch,
            running_home_assistant(path, Path(scratch) / "config") as running,
        ):
            os.environ["INCREMENTAL_SLU_CACHE"], begun = (
                str(Path(scratch) / "cache"),
                time.monotonic(),
            )
            for start in ("first", "second"):
                with running_voice(running, f"--domain={domain}") as (_, pid):
                    took, family = (
                        time.monotonic() - begun,
                        psutil.Process(pid).children(recursive=True),
                    )
                    size = sum(p.memory_info().rss for p in (psutil.Process(pid), *family))
                    print(
                        f"{start} start, {len(entities)} entities: {took:.1f} s, {size >> 20} MiB"
                    )
                begun = time.monotonic()


@click.command()
@click.argument(
    "measures",
    nargs=-1,
    type=click.Choice(["awkward", "paraphrases", "latency", "rename", "start"]),
)
@click.option("--work", required=True, type=click.Path(path_type=Path), help="Keeps the speech.")
@click.option("--domain", default="home-assistant")
def main(measures: tuple[str, ...], work: Path, domain: str) -> None:
    work.mkdir(parents=True, exist_ok=True)
    with (
        tempfile.TemporaryDirectory() as config,
        running_home_assistant(_HOME, Path(config)) as home,
        running_voice(home, f"--domain={domain}") as (port, _),
    ):
        stt, agent = home.add_wyoming(port)
        bench = Bench(home, home.pipeline(stt), agent or "", work)
        for measure in (measure for measure in measures if measure != "start"):
            getattr(bench, measure)()
    if "start" in measures:
        _start(work, domain)


if __name__ == "__main__":
    main()
