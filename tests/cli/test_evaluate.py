import json

import pytest
from click.testing import CliRunner

from incremental_slu.cli.main import main

ROWS = """text,intent
turn [on](state) the [kitchen](room) light,switch
turn [off](state) the bedroom light,switch
stop,switch
what is the weather today,out_of_scope
"""


def run(*arguments):
    return CliRunner().invoke(main, ["evaluate", *map(str, arguments)], catch_exceptions=False)


@pytest.fixture
def table(tmp_path):
    (path := tmp_path / "test.csv").write_text(ROWS)
    return path


def test_the_figures_are_one_object(home, table):
    figures = json.loads(run(table, "--domain", home, "--json").stdout)
    assert (figures["examples"], figures["intent_accuracy"]) == (4, 0.75)
    assert (figures["slot_f1"], figures["exact_accuracy"]) == (pytest.approx(6 / 7), 0.5)
    assert (figures["rejected"], figures["out_of_scope_recall"]) == (0, 1)
    assert figures["confusions"] == [{"intent": "switch", "found_intent": "stop", "count": 1}]
    assert [e["source"] for e in figures["errors"]] == ["turn off the bedroom light", "stop"]


def test_people_are_shown_what_went_wrong(home, table):
    text = run(table, "--domain", home).stdout
    assert "switch taken for stop" in text
    assert "added room = bedroom" in text


def test_recordings_need_no_times(example_file, tmp_path):
    rows = [
        {"intent": "atis_flight", "slots": {"toloc.city_name": "San Francisco"}},
        {"intent": "atis_ground_service", "slots": {"city_name": "boston"}},
    ]
    lines = (json.dumps({"audio": str(example_file), **row}) for row in rows)
    (tmp_path / "labels.jsonl").write_text("\n".join(lines))
    figures = json.loads(run(tmp_path, "--json").stdout)
    assert (figures["examples"], figures["intent_accuracy"]) == (1, 1)
    assert figures["slot_f1"] == pytest.approx(2 * 1 / (2 + 5))
