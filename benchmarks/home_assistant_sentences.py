"""The English sentence tests of OHF-Voice/intents: is each given its intent and its slots?

python benchmarks/home_assistant_sentences.py INTENTS/tests/en [--spoken DIR --every N] [--errors]

Each file of tests has its own entities. When spoken, the home is filled up to 200 from home.yaml.
`--errors` lists the failures of every second file alone, so that the others stay unseen.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import click
import soundfile
import yaml
from actions import Case, recording

import incremental_slu
from incremental_slu import Commit, Pipeline, TextPipeline
from incremental_slu.evaluation.metrics import plain
from incremental_slu.recipes.synthesis import VOICES
from incremental_slu.slu.text.normaliser import spoken_words

HOME = Path(__file__).with_name("home_assistant") / "home.yaml"
_SECTIONS = "entities", "areas", "floors"


def _filled(own: Mapping[str, Any]) -> dict[str, Any]:
    usual = yaml.safe_load(HOME.read_bytes())
    home, said = {}, str(own["tests"]).lower()
    for section in _SECTIONS:
        things = own.get(section) or []
        taken = {thing["name"].lower() for thing in things}
        # A name that is in a test's sentences would rightly change what they mean.
        others = [
            thing | {"area": None}
            for thing in usual[section]
            if thing["name"].lower() not in taken
            and not any(name.lower() in said for name in (thing["name"], *thing.get("aliases", ())))
        ]
        home[section] = [*things, *others][: max(len(usual[section]), len(things))]
    return home


def _is_right(commit: Commit, intent: str, slots: Mapping[str, Any]) -> bool:
    def same(heard: object, wanted: Any) -> bool:
        return plain(heard) == plain(wanted) or spoken_words(str(heard)) == spoken_words(
            str(wanted)
        )

    # Most tests leave out the `domain` that a template fixes, though Home Assistant is given it.
    found = {s.name: s.value for s in commit.slots if s.name != "domain" or "domain" in slots}
    wanted = {name: own for name, own in slots.items() if name not in commit.requires_context}
    return (
        commit.intent == intent
        and found.keys() == wanted.keys()
        and all(
            any(same(found[name], one) for one in (own if isinstance(own, list) else [own]))
            for name, own in wanted.items()
        )
    )


def _commits(pipeline: TextPipeline, text: str, audio: Path | None, number: int) -> list[Commit]:
    events: Iterator[object] = pipeline.decode_text(text)
    if audio and isinstance(pipeline, Pipeline):
        voice = VOICES[number % len(VOICES)]
        samples, rate = soundfile.read(recording(Case("", text, []), voice, audio), dtype="float32")
        session = pipeline.session(rate)
        events = iter(session.feed(samples) + session.finish())
    return [event for event in events if isinstance(event, Commit)]


@click.command()
@click.argument("tests", type=click.Path(exists=True, path_type=Path))
@click.option("--domain", default="home-assistant")
@click.option("--spoken", "audio", type=click.Path(path_type=Path), help="Keeps the speech.")
@click.option("--every", default=1)
@click.option("--second-pass")
@click.option("--errors", is_flag=True)
def main(
    tests: Path, domain: str, audio: Path | None, every: int, second_pass: str | None, errors: bool
) -> None:
    general = (
        incremental_slu.load(domain, second_pass=second_pass)
        if audio
        else incremental_slu.load_text(domain)
    )
    counts: dict[str, Counter[str]] = {"seen": Counter(), "unseen": Counter()}
    number = 0
    for place, path in enumerate(sorted(tests.glob("*/*.yaml"))):
        document, pipeline = yaml.safe_load(path.read_bytes()), None
        for text, test in ((s, own) for own in document["tests"] for s in own["sentences"]):
            if (number := number + 1) % every:
                continue
            pipeline = pipeline or general.with_home(
                _filled(document) if audio else {"entities": []} | document
            )
            commits = _commits(pipeline, text, audio, number // every)
            acted = [commit for commit in commits if commit.intent]
            is_right = len(acted) == 1 and _is_right(
                acted[0], path.parent.name, test.get("slots", {})
            )
            outcome = "right" if is_right else "wrong" if acted else "missed"
            counts["unseen" if place % 2 else "seen"][outcome] += 1
            if errors and not is_right and not place % 2:
                print(f"{outcome}: {text} -> {path.parent.name} {test.get('slots')}")
                for c in commits:
                    print(f'    "{c.text}": {c.intent or c.reason}', [s.value for s in c.slots])
    for name, own in (*counts.items(), ("all", counts["seen"] + counts["unseen"])):
        print(
            name, *(f"{key} {n}/{own.total()} = {n / own.total():.1%};" for key, n in own.items())
        )


if __name__ == "__main__":
    main()
