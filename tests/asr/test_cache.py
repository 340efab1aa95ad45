import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from incremental_slu.asr import cache
from incremental_slu.asr.cache import cached


@pytest.fixture
def compile_upper(tmp_path, monkeypatch):
    monkeypatch.setenv("INCREMENTAL_SLU_CACHE", str(tmp_path / "cache"))
    builds = []

    def run(text, name="source"):
        (source := tmp_path / name).write_text(text)

        def build(output):
            builds.append(text)
            output.write_text(text.upper())

        return cached("upper", [source], build, Path.read_text), len(builds)

    return run


def test_entries_are_found_by_content(compile_upper):
    assert compile_upper("one") == ("ONE", 1)
    assert compile_upper("one", name="elsewhere") == ("ONE", 1)
    assert compile_upper("two") == ("TWO", 2)


def test_a_damaged_entry_is_built_again(compile_upper, tmp_path):
    compile_upper("one")
    next((tmp_path / "cache").iterdir()).write_text("ON")
    assert compile_upper("one") == ("ONE", 2)
    assert compile_upper("one") == ("ONE", 2)


def test_entries_unused_for_a_month_make_way(compile_upper, tmp_path):
    compile_upper("old"), compile_upper("used")
    (tmp_path / "cache/notes.txt").touch()
    for path in (tmp_path / "cache").iterdir():
        os.utime(path, (0, 0))
    compile_upper("used"), compile_upper("new")
    assert sorted(path.read_text() for path in (tmp_path / "cache").iterdir()) == [
        "",
        "NEW",
        "USED",
    ]


def test_a_cache_that_cannot_be_written_only_costs_time(compile_upper, tmp_path):
    (tmp_path / "cache").write_text("a file is in the way")
    assert [compile_upper("one"), compile_upper("one")] == [("ONE", 1), ("ONE", 2)]


def test_processes_that_compile_the_same_entries_at_once(example_file, tmp_path, monkeypatch):
    monkeypatch.setenv("INCREMENTAL_SLU_CACHE", str(tmp_path))
    command = [sys.executable, "-m", "incremental_slu", "decode", "--json", example_file]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    first, second = [subprocess.Popen(command, **pipes) for _ in range(2)]
    printed = first.communicate()[0]
    assert (printed.count(b'"commit"'), second.communicate()[0]) == (2, printed)
    assert (first.returncode, len(list(tmp_path.iterdir()))) == (0, 2)


@pytest.mark.parametrize("module", ["graph/hclg.py", "nnet3/compiler.py", "lm/grammar.py"])
def test_a_change_of_code_changes_the_key(compile_upper, tmp_path, monkeypatch, module):
    code = shutil.copytree(Path(cache.__file__).parent, tmp_path / "asr")
    monkeypatch.setattr(cache, "__file__", str(code / "cache.py"))
    assert [compile_upper("one")[1], compile_upper("one")[1]] == [1, 1]
    (code / module).write_text((code / module).read_text() + "# changed")
    assert compile_upper("one")[1] == 2
