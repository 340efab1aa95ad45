import json
import os
import pty
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import numpy as np
import pytest
import soundfile
from click.testing import CliRunner
from distributed import Client

import incremental_slu
from incremental_slu.cli.main import main

FORMATS = soundfile.available_formats()
COMMAND = [sys.executable, "-m", "incremental_slu", "decode"]


def run(*arguments):
    arguments = ["decode", *map(str, arguments), "--json"]
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


def commits(result):
    events = map(json.loads, result.stdout.splitlines())
    return [(e["source"], e["intent"]) for e in events if e["event"] == "commit"]


@pytest.fixture(scope="module")
def files(tmp_path_factory, speech):
    """Of falling length, so that they end out of order. The third is missing."""
    folder = tmp_path_factory.mktemp("files")
    for number in (0, 1, 3, 4):
        soundfile.write(folder / f"{number}.wav", speech[20_000 * number :], 16000)
    return [str(folder / f"{number}.wav") for number in range(5)]


@pytest.fixture(scope="module")
def alone(files, decode):
    return [decode(soundfile.read(f)[0]) if f != files[2] else [] for f in files]


@pytest.mark.parametrize("jobs", [1, 2])
def test_output_is_in_order_and_as_for_each_alone(files, alone, jobs):
    result = run(*files, "--jobs", jobs)
    assert list(map(json.loads, result.stdout.splitlines())) == [
        {"source": file, **event.to_dict()}
        for file, events in zip(files, alone, strict=True)
        for event in events
    ]
    assert (result.exit_code, result.stderr) == (
        1,
        f"Error: {files[2]}: No such file or directory\n",
    )


def test_a_dask_cluster_is_an_executor(files, alone):
    local = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_kwargs": {"port": 0}}
    with Client(n_workers=2, threads_per_worker=1, **local) as client:
        decoded = list(incremental_slu.decode_files(files, client.get_executor(), jobs=2))
    assert [(d.source, d.events) for d in decoded] == list(zip(files, alone, strict=True))
    assert [bool(d.error) for d in decoded] == [False, False, True, False, False]


def test_a_worker_loads_again_for_each_call(files, home):
    with ThreadPoolExecutor(1) as pool:
        intents = [
            {e.intent for e in decoded.events if e.event == "commit"}
            for domain in ("atis", home)
            for decoded in incremental_slu.decode_files(files[:1], pool, domain=domain)
        ]
    assert intents == [{"atis_flight", "atis_ground_service"}, {None}]


def test_a_terminal_gets_a_bar_and_the_results_stay_on_standard_output(files):
    terminal, its_end = pty.openpty()
    command, environment = [*COMMAND, "--json", *files[:2]], os.environ | {"TERM": "xterm"}
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=its_end, env=environment
    ) as child:
        os.close(its_end)
        shown = b""
        with ThreadPoolExecutor() as pool, suppress(OSError):
            printed = pool.submit(child.stdout.read)
            while more := os.read(terminal, 4096):
                shown += more
    assert (b"2/2" in shown, b"commit" in shown) == (True, False)
    assert printed.result().count(b'"commit"') == 4


def test_a_data_directory_with_segments(example_file, tmp_path):
    soundfile.write(tmp_path / "a b.flac", *soundfile.read(example_file))
    (tmp_path / "wav.scp").write_text(f"\ufeffa\t{tmp_path}/a b.flac \r\n\r\ngone {tmp_path}/x\r\n")
    (tmp_path / "segments").write_text("z a 4.7 -1\nlate a 99 100\nlost gone 0 1\nb a 0 4.7\n")
    (tmp_path / "text").write_bytes(b"z caf\xe9")
    result = run("dir", tmp_path, "--jobs=1")
    assert commits(result) == [("z", "atis_ground_service"), ("b", "atis_flight")]
    late, lost = result.stderr.splitlines()
    assert late.startswith(f"Error: late: {tmp_path}/a b.flac: it ends before 99 s")
    assert (result.exit_code, lost) == (1, f"Error: lost: {tmp_path}/x: No such file or directory")


def test_a_segment_may_name_its_channel(speech, tmp_path):
    soundfile.write(tmp_path / "a.wav", np.c_[speech[:80_000], speech[-80_000:]], 16000)
    (tmp_path / "wav.scp").write_text(f"a {tmp_path}/a.wav")
    (tmp_path / "segments").write_text("l a 0 -1 0\nempty a 2 2\nthird a 0 1 2\nr a 0 -1 1")
    result = run("dir", tmp_path, "--jobs=1")
    assert commits(result) == [("l", "atis_flight"), ("r", "atis_ground_service")]
    assert [line.split(": ")[1] for line in result.stderr.splitlines()] == ["empty", "third"]


def test_commands_run_only_when_asked_and_once(example_file, tmp_path):
    (tmp_path / "wav.scp").write_text(
        f"a echo >> {tmp_path}/ran; cat {example_file} |\nb echo sorry >&2; false |\n"
    )
    (tmp_path / "segments").write_text("one a 0 4.7\ntwo a 4.7 -1\nthree b 0 1\n")
    assert "--run-commands" in run("dir", tmp_path).stderr
    assert not (tmp_path / "ran").exists()
    with ThreadPoolExecutor(1) as pool:
        *good, bad = incremental_slu.decode_data_dir(tmp_path, pool, jobs=3, run_commands=True)
    intents = [e.intent for decoded in good for e in decoded.events if e.event == "commit"]
    assert intents == ["atis_flight", "atis_ground_service"]
    assert bad.error == "three: `echo sorry >&2; false` failed: sorry"
    assert (tmp_path / "ran").read_text() == "\n"


@pytest.mark.parametrize(
    ("tables", "cause"),
    [
        ({}, "wav.scp: No such file"),
        ({"wav.scp": ""}, "lists no utterances"),
        ({"wav.scp": "a"}, "a has no file"),
        ({"wav.scp": "a x\0y"}, "NUL byte"),
        ({"wav.scp": "a x\na y"}, "a is listed twice"),
        *(
            ({"wav.scp": "a x", "segments": row}, "u needs a recording")
            for row in ("u b 0 1", "u a 0 1 left", "u a 0,5 1,5", "u a nan 1", "u")
        ),
    ],
)
def test_a_bad_directory_is_named(tmp_path, tables, cause):
    for name, text in tables.items():
        (tmp_path / name).write_text(text)
    result = run("dir", tmp_path)
    assert (result.exit_code, [cause in line for line in result.stderr.splitlines()]) == (1, [True])


@pytest.mark.parametrize("others", [0, 1])
@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("empty", "it is empty"),
        ("mp4", "damaged or cut off"),
        ("header alone", "cut off after 0.00 s"),
        ("wav", "cut off after 2."),
        ("ogg", "cut off after"),
        ("mp3", "cut off after"),
        ("rf64", "cut off after"),
        ("flac", "damaged or cut off"),
        ("nist", "cut off after"),
        ("nan", "not a number"),
    ],
)
def test_a_damaged_file_gets_one_line_and_no_intent(speech, tmp_path, fault, cause, others):
    path = tmp_path / "a.wav"
    if fault == "nan":
        soundfile.write(path, np.insert(speech, 40_000, np.nan), 16000, "FLOAT")
    else:
        soundfile.write(path, speech, 16000, format=fault if fault.upper() in FORMATS else "WAV")
        data = path.read_bytes()
        kept = {"empty": b"", "mp4": b"\0\0\0 ftypisom" + data[44:], "header alone": data[:44]}
        path.write_bytes(kept.get(fault, data[: len(data) // 4]))
    result = run(*[path] * (1 + others))
    assert [cause in line for line in result.stderr.splitlines()] == [True] * (1 + others)
    assert (result.exit_code, commits(result)) == (1, [])


def test_a_header_that_claims_gigabytes(example_file, tmp_path):
    data = bytearray(example_file.read_bytes())
    data[4:8] = data[40:44] = b"\xf0\xff\xff\xff"
    (tmp_path / "a.wav").write_bytes(data)
    result = run(tmp_path / "a.wav")
    assert (result.exit_code, len(commits(result))) == (0, 2)
