import io
import runpy
import sys
from pathlib import Path

import numpy as np
import pytest
import soundfile

import incremental_slu

EXAMPLES = Path(__file__).parents[1] / "examples"


def example(name):
    return runpy.run_path(str(EXAMPLES / f"{name}.py"))


@pytest.fixture
def run(monkeypatch, capsys):
    def lines(name, *arguments):
        monkeypatch.setattr(sys, "argv", [name, *map(str, arguments)])
        runpy.run_path(str(EXAMPLES / f"{name}.py"), run_name="__main__")
        return capsys.readouterr().out.splitlines()

    return lines


def blocks(samples, size=1280):
    return [samples[start : start + size] for start in range(0, len(samples), size)]


@pytest.mark.parametrize("name", ["after_wake_word", "start_early"])
def test_an_example_runs_as_its_first_line_says(run, example_file, name):
    first, second = (line for line in run(name, example_file) if not line.startswith("undone"))
    assert ("boston" in first, "denver" in second) == (True, True)


def test_the_websocket_client(run, example_file, server):
    assert run("websocket_client", example_file, server.url)[1] == (
        "atis_ground_service {'city_name': 'denver'}"
    )


def test_pre_roll_keeps_the_first_word_and_nothing_is_heard_unwoken(home, say):
    def trimmed(text):
        loud = np.flatnonzero(abs(samples := say(text)) > 0.02)
        return samples[loud[0] : loud[-1]]

    before = np.concatenate([say("Turn on the bedroom lights."), trimmed("Hey Jarvis")])
    after = trimmed("Turn off the kitchen lights."), np.zeros(40_000), say("Cancel that.")
    audio = blocks(np.concatenate([before, *after]).astype(np.float32))
    fired = audio[(len(before) + 5600) // 1280]  # 350 ms late
    found = example("after_wake_word")["requests"](
        incremental_slu.load(home), audio, 16000, lambda block: block is fired
    )
    assert [commit.text[-27:] for commit in found] == ["turn off the kitchen lights"]


def test_work_on_a_retracted_result_is_undone(pipeline, decode, speech):
    result = next(event for event in decode(speech) if event.event == "result")
    session, made, undone = pipeline.session(), [], []

    def prepare(result):
        made.append(f"{result.intent} at {result.at}")
        return made[-1]

    def events():
        yield from session.feed(speech[: round(16000 * result.at)])
        while not made:  # or the work would merely be cancelled
            pass
        yield from session.reset() + session.feed(speech) + session.finish()

    answers = list(example("start_early")["answers"](events(), prepare, undone.append))
    assert [answer.split()[0] for answer in answers] == ["atis_flight", "atis_ground_service"]
    assert made[0] in undone
    assert sorted(answers + undone) == sorted(made)


def test_only_rejected_speech_is_passed_on(home, say, speech):
    audio = np.concatenate([say("Turn off the kitchen lights."), speech[80_000:]])
    passed = []
    command, *others = example("pass_on_rejected")["understand"](
        incremental_slu.load(home), blocks(audio), 16000, lambda x: passed.append(x) or "text"
    )
    assert (command.intent, set(others)) == ("switch", {"text"})
    session = incremental_slu.load("atis").session()
    events = session.feed(np.concatenate(passed)) + session.finish()
    assert [e.intent for e in events if e.event == "commit"] == ["atis_ground_service"]


def test_a_larger_model_transcribes_what_is_passed_on(run, aspire, say, speech, tmp_path):
    transcribe = example("pass_on_rejected")["transcriber"](str(aspire), 16000)
    assert "denver" in transcribe(speech)
    soundfile.write(tmp_path / "a.wav", say("My grandmother bakes wonderful bread."), 16000)
    assert run("pass_on_rejected", tmp_path / "a.wav", aspire)[0].startswith("passed on:")


def test_the_dialogue_asks_back_and_takes_the_answer(run, assistant, say, monkeypatch):
    turns = [np.r_[say(text), np.zeros(40_000)] for text in ("Set a timer.", "Twelve minutes.")]
    pcm = (32767 * np.concatenate(turns)).astype("<i2").tobytes()
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(pcm)))
    assert run("dialogue", assistant) == ["For how long?", "SetTimer {'duration': 720}"]
