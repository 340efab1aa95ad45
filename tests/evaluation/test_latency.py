"""The rules by which latency is measured, and `profile`."""

import json
import math
import re
import sys
from dataclasses import replace
from pathlib import Path

import pytest
import soundfile
from click.testing import CliRunner
from playwright.sync_api import sync_playwright

from incremental_slu import Commit, InputError, Result, Retract, Slot
from incremental_slu.cli.main import main
from incremental_slu.evaluation.metrics import Outcome, accepts, summary
from incremental_slu.evaluation.pipecat import play_with_pipecat
from incremental_slu.evaluation.plots import trade_off
from incremental_slu.evaluation.profile import outcomes, profile
from incremental_slu.evaluation.recordings import Recording, Request, read_recordings
from incremental_slu.evaluation.report import conclusion
from incremental_slu.evaluation.runs import Run
from incremental_slu.evaluation.timeouts import SilenceTimeout, tune_timeouts

ORDER = Request("order", {"drink": "latte"}, 1.0, 3.0)
FLIGHT = {"intent": "atis_flight", "slots": {"toloc.city_name": "san francisco"}}
FLIGHT |= {"speech_start": 0.45, "speech_end": 3.93}


def said(at, start, end, intent="order", drink="latte", number=0):
    """A result, and its commit 0.2 s later."""
    fields = number, intent, 1.0, [Slot("drink", drink, drink)] * bool(intent), "", start, end
    return [Result(at, *fields), Commit(at + 0.2, *fields)]


def outcome(*events):
    run = Run(
        Recording(Path(), requests=(ORDER,)), list(events), [e.at + 0.01 for e in events], 6, 0
    )
    return run.outcome(ORDER)


def test_latency_runs_from_the_reference_to_the_result_that_stood():
    found = outcome(said(2.2, 1, 2)[0], Retract(2.4, 0), *said(3.3, 1, 3.1))
    assert found == Outcome(True, True, False, False, 1, pytest.approx(0.31), pytest.approx(0.51))


@pytest.mark.parametrize(
    ("events", "accepted", "cut_off", "latency"),
    [
        (said(2.72, 1, 2.6), True, False, 0),  # early, but within the reference's error
        (said(2.6, 1, 2.4), True, True, math.inf),
        (said(3.2, 1, 3, drink="mocha"), False, False, math.inf),
        (said(3.2, 1, 3, intent=None), False, False, math.inf),
        ([], False, False, math.inf),
        (said(3.0, 1, 2) + said(3.2, 2, 3, intent=None, number=1), True, True, math.inf),
        (said(3.2, 1, 3) + said(5, 4, 4.5, number=1), False, True, math.inf),
        (said(0.5, 0, 0.3, intent=None) + said(3.2, 1, 3, number=1), True, False, 0.41),
    ],
)
def test_what_is_missed_wrong_or_cut_off_is_infinitely_late(events, accepted, cut_off, latency):
    found = outcome(*events)
    assert (found.accepted, found.cut_off) == (accepted, cut_off)
    assert found.commit_latency == pytest.approx(latency)


def test_a_label_is_the_same_however_it_was_typed():
    assert accepts(Request(" Order", {"Drink": "Latte."}, 1, 3), said(3, 1, 3)[1:])
    assert not accepts(Request("order", {"drink": "iced latte"}, 1, 3), said(3, 1, 3)[1:])


def test_percentiles_count_the_failures():
    good = [Outcome(True, True, False, False, 0, n / 10, n / 10) for n in range(1, 9)]
    figures = summary([*good, *[Outcome(False, False, True, False, 2, math.inf, math.inf)] * 2])
    assert [figures["commit"][key] for key in ("p50", "p90", "mean")] == [500, None, 450]
    assert (figures["with_retraction"], figures["retractions"]) == (2, 4)


@pytest.fixture
def labelled(tmp_path, speech, example_file):
    """The first request alone, cut short; both; the first wrongly labelled; and backwards talk."""
    soundfile.write(tmp_path / "one.wav", speech[:72000], 16000)
    soundfile.write(tmp_path / "$<b>$.wav", speech[:72000], 16000)
    soundfile.write(tmp_path / "other.wav", speech[:72000][::-1], 16000)
    second = {"intent": "atis_ground_service", "speech_end": 8.46}
    rows = [
        {"audio": "one.wav", **FLIGHT},
        {"audio": str(example_file), **second},
        {"audio": str(example_file), **FLIGHT},
        {"audio": "$<b>$.wav", **FLIGHT, "slots": {"<script>": "x"}},
        {"audio": "other.wav", "intent": None, "speech_start": 0.5, "speech_end": 4.1},
    ]
    (tmp_path / "labels.jsonl").write_bytes(
        "\r\n\r\n".join(map(json.dumps, rows)).encode("utf-8-sig")
    )
    return tmp_path


def test_a_recording_runs_on_in_its_own_noise(pipeline, labelled):
    assert Run.play(pipeline, read_recordings(labelled)[0]).seconds == pytest.approx(3.93 + 3.5)


def test_a_recording_that_is_cut_off_is_named(labelled):
    (labelled / "one.wav").write_bytes((labelled / "one.wav").read_bytes()[:-9000])
    with pytest.raises(InputError, match=r"one\.wav: it is cut off"):
        read_recordings(labelled)[0].read()


def test_profile_writes_a_page_that_stands_alone_and_its_figures(labelled, chromium):
    page = labelled / "new" / "report.html"
    result = CliRunner().invoke(
        main, ["profile", str(labelled), "--out", str(page)], catch_exceptions=False
    )
    assert "of 4, 3 accepted, 1 done wrongly, 0 cut off" in result.stdout
    figures, html = json.loads(page.with_suffix(".json").read_text()), page.read_text()
    assert figures["endpointed"]["accepted"] == 3
    assert figures["unrelated"] == {"sentences": 1, "with_intent": 0}
    assert figures["costs"]["look_ahead"] == 150
    assert min(figures["costs"]["step"].values()) > 0
    assert figures["early_guess"]["median_lead"] > 1000
    best = figures["best_timeout"]
    assert best["with_early_result"]["accepted"] == best["accepted"]
    assert html.count("<svg") == 2 + 3 + 1
    assert "&lt;script&gt;" in html
    assert not re.search(r"<script|\$<b>|(src|href)=\"(?!#)", html)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        (shown := browser.new_page(viewport={"width": 320, "height": 640})).set_content(html)
        assert "ms after the speech: " in shown.locator("h1 + p").inner_text()
        assert "Cut off" in shown.locator("dt").all_inner_texts()
        assert shown.evaluate("document.documentElement.scrollWidth") == 320


@pytest.mark.parametrize(
    ("ours", "theirs", "said"),
    [
        (
            300,
            420,
            "120 ms sooner than the best-tuned silence timeout. Of 9 requests, it has 1 cut",
        ),
        (420, 300, "120 ms later than"),
        (
            300,
            None,
            "speech. Of 9 requests, it has 1 cut off, 7 accepted and 2 done wrongly; the best",
        ),
        (None, 300, "too few requests"),
    ],
)
def test_the_conclusion_says_who_is_faster(ours, theirs, said):
    counts = {"requests": 9, "cut_off": 1, "accepted": 7, "wrong_actions": 2}
    best = counts | {"commit": {"p50": theirs}, "timeout": 360}
    assert said in conclusion(
        {"incremental": counts | {"commit": {"p50": ours}}, "best_timeout": best}
    )


def test_labels_of_points_that_are_close_do_not_overlap():
    def point(timeout, mean):
        return {"timeout": timeout, "commit": {"mean": mean}, "cut_off": 1, "requests": 20}

    svg = trade_off({"sweep": {"timeouts": [point(111, 400), point(222, 402), point(333, 900)]}})
    assert [f">{label}<" in svg for label in (111, 222, 333)] == [False, True, True]


def test_each_timeout_in_a_profile_has_the_events_of_a_session_with_it(
    pipeline, labelled, monkeypatch
):
    played, play = [], Run.play

    def on_the_audio_clock(pipeline, recording):
        run = play(pipeline, recording)
        played.append((pipeline.policy, run))
        return replace(run, times=[event.at for event in run.events])

    monkeypatch.setattr(Run, "play", on_the_audio_clock)
    recordings = read_recordings(labelled)[:2]
    figures = profile(recordings, pipeline).figures
    assert len(figures["sweep"]["timeouts"]) >= 5
    for point in figures["sweep"]["timeouts"]:
        policy, waits = SilenceTimeout(point["timeout"] / 1000), []
        timed = replace(pipeline, policy=policy)
        for recording, run in zip(recordings, (r for p, r in played if p == policy), strict=True):
            session = timed.session()
            events = session.feed(recording.read()[0]) + session.finish()
            assert run.events == events
            waits += outcomes([replace(run, times=[event.at for event in events])])
        assert point == {"timeout": point["timeout"], **summary(waits)}


def test_a_timeout_waits_so_long_and_gives_an_early_result_only_if_asked(pipeline, labelled):
    recording = read_recordings(labelled)[0]
    for early, result_wait in (False, 0.9), (True, 0.09):
        events = Run.play(replace(pipeline, policy=SilenceTimeout(0.9, early)), recording).events
        waits = {event.event: event.at - 3.93 for event in events}
        assert (waits["result"], waits["commit"]) == pytest.approx((result_wait, 0.9), abs=0.1)


def stand_in_python(folder, script):
    (python := folder / "python").write_text(f"#!/bin/sh\n{script}\n")
    python.chmod(0o755)
    return python


@pytest.mark.parametrize(("ends", "cut_off"), [("[4.2, 4.5]", 0), ("[2, 2.1], [4.2, 4.5]", 1)])
def test_pipecat_decides_when_and_is_scored_like_the_rest(pipeline, labelled, ends, cut_off):
    python = stand_in_python(labelled, f"test -s $3 && echo '[[{ends}]]'")
    figures = summary(outcomes(play_with_pipecat(python, pipeline, read_recordings(labelled)[:1])))
    assert (figures["cut_off"], figures["accepted"]) == (cut_off, 1 - cut_off)
    assert cut_off or figures["commit"]["p50"] >= 4500 - 3930
    assert "Pipecat" in trade_off({"pipecat": figures})


def test_a_python_without_pipecat_is_named(labelled):
    arguments = ["profile", labelled, "--out", labelled / "a.html", "--pipecat", sys.executable]
    result = CliRunner().invoke(main, [*map(str, arguments), "--no-endpointer"])
    assert "could not run Pipecat's detector: ModuleNotFoundError" in result.stderr


def test_a_timeout_is_tuned_on_the_other_recordings():
    def cut_offs(timeout):
        return [timeout <= pause for pause in (100, 310, 700)]

    assert tune_timeouts(cut_offs, [0, 0, 0]) == [720, 720, 330]
    assert tune_timeouts(cut_offs, [0, 1, 0]) == [330, 720, 120]


def test_the_figures_never_replace_another_file(labelled):
    mine = (labelled / "labels.jsonl").rename(labelled / "mine.json")
    before = mine.read_bytes()
    result = CliRunner().invoke(main, ["profile", str(mine), "--out", str(labelled / "mine.html")])
    assert (result.exit_code, mine.read_bytes()) == (1, before)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("", "it lists no recordings"),
        ("{'audio': 1}", "line 1: not JSON"),
        ('{"audio": "one.wav", "intent": "a"}', "line 1: it has no 'speech_end'"),
        ('{"audio": "one.wav", "intent": "a", "speech_end": -1}', "speech_end must be after"),
        ('{"audio": "one.wav", "intent": "a", "speech_end": 3930}', "in seconds, is past its end"),
        ('{"audio": "none.wav", "intent": "a", "speech_end": 1}', "none.wav: No such file"),
    ],
)
def test_bad_labels_are_named(labelled, line, message):
    (labelled / "labels.jsonl").write_text(line)
    with pytest.raises(InputError, match=message):
        read_recordings(labelled)[0].read()
