import hashlib
import io
import json
import shutil
import tarfile
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from click.testing import CliRunner
from stand_ins.aspire import ONLINE, SENTENCES

from incremental_slu.asr.store import library as store
from incremental_slu.cli.main import main

WITH_GRAPH, WITHOUT = "0001_aspire_chain_model_with_hclg.tar.bz2", "0001_aspire_chain_model.tar.gz"
GERMAN = "vosk-model-small-de-0.15"


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def requests_heard(example_file, *options):
    events = map(json.loads, run("decode", "--json", example_file, *options).stdout.splitlines())
    return [event["text"] for event in events if event["event"] == "commit"]


@pytest.fixture(autouse=True)
def library(tmp_path, monkeypatch):
    monkeypatch.setenv("INCREMENTAL_SLU_MODELS", str(folder := tmp_path / "library"))
    folder.mkdir()
    return folder


@pytest.fixture(scope="module")
def published(aspire, tmp_path_factory):
    """Both of ASpIRE's tarballs, and the same model as a zip of Vosk's."""
    folder = tmp_path_factory.mktemp("published")
    for name, left_out in (WITH_GRAPH, "nothing"), (WITHOUT, ONLINE):
        with tarfile.open(folder / name, "w:" + name.rpartition(".")[2]) as tar:
            for part in ("data", "exp"):
                tar.add(
                    aspire / part, part, filter=lambda m, x=left_out: None if m.name == x else m
                )
            link = tarfile.TarInfo("steps")
            link.type, link.linkname = tarfile.SYMTYPE, "../../wsj/s5/steps"
            tar.addfile(link)
    online = aspire / ONLINE
    files = {"am/final.mdl": "final.mdl", "conf/mfcc.conf": "conf/mfcc.conf"}
    files |= {
        f"graph/{n}": f"graph_pp/{n}" for n in ("HCLG.fst", "words.txt", "phones/word_boundary.int")
    }
    files |= {f"ivector/{p.name}": p for p in (online / "ivector_extractor").iterdir()}
    files["ivector/splice.conf"] = files.pop("ivector/splice_opts")
    with zipfile.ZipFile(folder / f"{GERMAN}.zip", "w", zipfile.ZIP_DEFLATED) as zipped:
        zipped.writestr(f"{GERMAN}/conf/model.conf", "--beam=13.0\n--max-active=3000\n")
        for name, path in files.items():
            zipped.write(online / path, f"{GERMAN}/{name}")
    return folder


@pytest.fixture
def server(published):
    """Serves `files`. Those named in `cut` stop halfway."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            if (data := site.files.get(name := self.path[1:])) is None:
                return self.send_error(404)
            self.send_response(200)
            self.send_header("Content-Length", str(len(data)))
            self.end_headers()
            return self.wfile.write(data[: len(data) // 2] if name in site.cut else data)

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as site:
        site.files, site.cut = {path.name: path.read_bytes() for path in published.iterdir()}, set()
        site.get = lambda name: run(
            "models", "get", name, "--mirror", f"http://127.0.0.1:{site.server_port}"
        )
        threading.Thread(target=site.serve_forever, args=(0.01,), daemon=True).start()
        yield site
        site.shutdown()


def test_aspire_is_imported_and_decodes_on_both_engines_and_graphs(published, example_file):
    assert run("models", "import", published / WITH_GRAPH).exit_code == 0
    assert ["aspire", "installed"] in [
        line.split()[:2] for line in run("models", "list").stdout.splitlines()
    ]
    for options in (
        "",
        "--open-vocabulary",
        "--engine vosk",
        "--engine vosk --open-vocabulary",
        "--endpointed",
    ):
        assert requests_heard(example_file, "--asr", "aspire", *options.split()) == SENTENCES


def test_the_tarball_with_no_graph_or_configuration_serves_domains(published, example_file):
    run("models", "import", published / WITHOUT, "--name", "small")
    assert requests_heard(example_file, "--asr", "small") == SENTENCES
    assert (
        "no HCLG.fst" in run("decode", example_file, "--asr", "small", "--open-vocabulary").stderr
    )


def test_a_vosk_zip_has_no_tree_and_so_only_its_own_graph(published, example_file):
    run("models", "import", published / f"{GERMAN}.zip", "--name", "zipped")
    assert requests_heard(example_file, "--asr", "zipped", "--open-vocabulary") == SENTENCES
    assert "--open-vocabulary uses its own" in run("decode", example_file, "--asr", "zipped").stderr


def test_an_imported_folder_is_a_copy(model, example_file, tmp_path):
    run("models", "import", folder := shutil.copytree(model.folder, tmp_path / "my model"))
    assert "there is such a model already" in run("models", "import", folder).stderr
    shutil.rmtree(folder)
    assert requests_heard(example_file, "--asr", "my-model")[:2] == SENTENCES


def test_a_model_of_a_later_format_is_refused(model, library, example_file):
    run("models", "import", model.folder)
    (library / "model/model.json").write_text('{"format": 2}')
    assert "upgrade to open it" in run("decode", example_file, "--asr", "model").stderr


def test_a_model_that_is_not_installed_says_how_to_get_it(example_file):
    assert (
        "`models get aspire` downloads it" in run("decode", example_file, "--asr", "aspire").stderr
    )


def test_get_downloads_once(server, library):
    assert server.get("aspire").exit_code == 0
    server.files.clear()
    assert server.get("aspire").exit_code == 0
    assert [path.name for path in library.iterdir()] == ["aspire"]
    assert (library / "aspire/graph/HCLG.fst").is_file()


def test_a_download_that_breaks_off_leaves_nothing(server, library):
    server.cut.add(WITH_GRAPH)
    result = server.get("aspire")
    assert (result.exit_code, list(library.iterdir())) == (1, [])
    assert "the download failed" in result.stderr
    assert "status 404" in server.get("librispeech").stderr


def test_a_download_that_cannot_be_imported_is_kept(server, library):
    server.files[WITH_GRAPH] = b"no archive"
    assert f"kept in {library / '.downloads'}" in server.get("aspire").stderr
    assert [path.name for path in library.glob("*/*")] == [WITH_GRAPH]


def test_checksums_are_checked(server, library):
    server.files["vosk-model-small-en-us-0.15.zip"] = data = server.files[f"{GERMAN}.zip"]
    assert "its checksum differs" in server.get("vosk-small-en").stderr
    for md5, installed in ("0" * 32, []), (hashlib.md5(data).hexdigest(), ["vosk-small-de"]):
        server.files["model-list.json"] = json.dumps([{"name": GERMAN, "md5": md5}]).encode()
        server.get("vosk-small-de")
        assert [path.name for path in library.iterdir()] == installed


@pytest.mark.parametrize("name", [WITH_GRAPH, WITHOUT, f"{GERMAN}.zip"])
@pytest.mark.parametrize("damage", [lambda d: d[:-20], lambda d: d[:9000] + bytes(9) + d[9009:]])
def test_a_damaged_archive_leaves_nothing(published, library, tmp_path, name, damage):
    (tmp_path / name).write_bytes(damage((published / name).read_bytes()))
    result = run("models", "import", tmp_path / name)
    assert (result.exit_code, list(library.iterdir())) == (1, [])
    assert f"{name}: not a whole tar or zip archive" in result.stderr


@pytest.mark.parametrize("kind", ["tar", "zip"])
@pytest.mark.parametrize("name", ["../../../outside", "a/../../../../outside", "{tmp}/outside"])
def test_an_archive_cannot_write_outside_its_folder(library, tmp_path, kind, name):
    name, archive = name.format(tmp=tmp_path), tmp_path / f"model.{kind}"
    if kind == "zip":
        with zipfile.ZipFile(archive, "w") as zipped:
            zipped.writestr(name, "")
    else:
        with tarfile.open(archive, "w") as tar:
            tar.addfile(tarfile.TarInfo(name), io.BytesIO())
    assert "would be written outside its folder" in run("models", "import", archive).stderr
    assert set(tmp_path.rglob("*")) == {archive, library}


@pytest.mark.parametrize("kind", [tarfile.SYMTYPE, tarfile.LNKTYPE])
def test_links_lead_nowhere_outside(tmp_path, kind):
    (tmp_path / "secret").write_text("mine")
    with tarfile.open(tmp_path / "a.tar", "w") as tar:
        for name, target in ("door", tmp_path), ("copy", tmp_path / "secret"), ("up", "../secret"):
            link = tarfile.TarInfo(name)
            link.type, link.linkname = kind, str(target)
            tar.addfile(link)
        tar.addfile(tarfile.TarInfo("door/secret"), io.BytesIO())
    store.unpack(tmp_path / "a.tar", out := tmp_path / "out", store.Progress(disable=True))
    assert (tmp_path / "secret").read_text() == "mine"
    assert set(out.rglob("*")) == {out / "door", out / "door/secret"}


def test_an_archive_past_the_limit_is_refused(published, monkeypatch):
    monkeypatch.setattr(store, "_MOST_BYTES", 1000)
    assert "GB or 200,000 files" in run("models", "import", published / WITHOUT).stderr
