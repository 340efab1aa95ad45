import hashlib
import threading
from dataclasses import dataclass, replace
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path
from typing import ClassVar

import pytest
from rich.progress import Progress

from incremental_slu import InputError
from incremental_slu.recipes import corpora, stages
from incremental_slu.recipes.stages import Recipe


@dataclass(frozen=True, kw_only=True)
class Toy(Recipe):
    STAGES: ClassVar = {"first": (), "second": ("size",)}
    size: int = 1

    def first(self):
        """one"""
        self.do("first", {"job": str})

    def second(self):
        """two"""
        self.do("second", {"job": Path(self.result("first", "job")).is_relative_to})


@pytest.fixture
def toy(tmp_path):
    common = {"name": "toy", "command": "", "seeds": 1, "jobs": 1}
    return Toy(**common, work=tmp_path, out=tmp_path, progress=Progress(disable=True))


def test_finished_work_is_kept_until_its_settings_change(toy):
    toy.run()
    marks = [toy.folder(stage, "job") / "mark" for stage in toy.STAGES]
    for mark in marks:
        mark.touch()
    replace(toy).run()
    assert [mark.exists() for mark in marks] == [True, True]
    replace(toy, size=2).run()
    assert [mark.exists() for mark in marks] == [True, False]


def test_a_stage_says_which_must_run_before_it(toy):
    with pytest.raises(InputError, match="start from --stage 1"):
        toy.run(2)


def test_a_skipped_stage_must_have_had_the_same_settings(toy):
    toy.run()
    with pytest.raises(InputError, match="stage 2 has not been run with these settings"):
        replace(toy, size=2).run(3)


def test_what_was_built_on_older_code_is_done_again(toy, monkeypatch):
    toy.run()
    monkeypatch.setattr(stages, "digest", lambda files: "newer")
    replace(toy).run(2)
    (mark := toy.folder("second", "job") / "mark").touch()
    replace(toy).run()
    assert not mark.exists()


def test_a_folder_of_the_users_is_left_alone(toy):
    (toy.work / "first").mkdir()
    (mine := toy.work / "first" / "notes.txt").touch()
    with pytest.raises(InputError, match="no recipe made this folder"):
        toy.run()
    assert mine.exists()


@pytest.fixture
def site(tmp_path, monkeypatch):
    """Serves one pinned file, and returns where it is kept."""
    (served := tmp_path / "site/owner/name/abc/data.txt").parent.mkdir(parents=True)
    served.write_text("hello")
    row = ["toy/train", "owner/name", "abc", "data.txt", hashlib.sha256(b"hello").hexdigest()]
    header = corpora.SOURCES.read_text().splitlines()[0]
    (table := tmp_path / "corpora.tsv").write_text(header + "\n" + "\t".join(row))
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "site")
    with HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setattr(corpora, "SOURCES", table)
        monkeypatch.setattr(corpora, "SITE", f"http://127.0.0.1:{server.server_port}")
        yield served
        server.shutdown()


def test_a_corpus_is_downloaded_once(toy, site):
    toy.get_corpora("toy")
    site.unlink()
    toy.get_corpora("toy")
    assert (toy.corpus_folder / "toy/train").read_text() == "hello"


@pytest.mark.parametrize(
    ("spoil", "message"),
    [(Path.unlink, "status 404.*--corpora"), (lambda f: f.write_text("other"), "checksum differs")],
)
def test_a_failed_download_says_what_to_do_and_leaves_no_corpus(toy, site, spoil, message):
    spoil(site)
    with pytest.raises(InputError, match=message):
        toy.get_corpora("toy")
    assert not (toy.corpus_folder / "toy/train").exists()


def test_the_pinned_checksums_are_those_of_the_corpora(request):
    folder = request.getfixturevalue("corpora")
    for name in ("atis", "snips", "fmtod", "mixsnips"):
        assert corpora.sources(name)
        for row in corpora.sources(name):
            assert hashlib.sha256((folder / row["file"]).read_bytes()).hexdigest() == row["sha256"]
