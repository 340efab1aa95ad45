import json
import signal
import socket as sockets
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import psutil
import pytest
import soxr
from running_server import SERVE, WAIT, receive, serving, until
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

FINISH, RESET = '{"type": "finish"}', '{"type": "reset"}'
FINISHED = {"event": "done", "type": "finish"}
FIRST_REQUEST_SAID = 2 * 16000 * 4  # bytes; it has not been committed yet


def send(socket, data, size=960):
    for start in range(0, len(data), size):
        socket.send(data[start : start + size])


def play(server, data, size=960, query=""):
    with server.stream(query) as socket:
        send(socket, data, size)
        socket.send(FINISH)
        *events, last = until(socket, "done", "error")
        assert last == FINISHED
        return events


def close_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        until(socket)
    return closed.value.rcvd.code


def test_streams_at_once_each_get_the_offline_events(server, pcm, offline):
    sizes = [960, 961, 320, 77, 4001, 32_000, len(pcm)]
    with ThreadPoolExecutor(len(sizes)) as pool:
        assert list(pool.map(lambda size: play(server, pcm, size), sizes)) == [offline] * len(sizes)


def test_another_rate_and_stereo(server, speech, decode):
    samples = (soxr.resample(speech, 16000, 48000) * 32767).astype("<i2").repeat(2)
    expected = [event.to_dict() for event in decode(samples.reshape(-1, 2), 48000)]
    assert play(server, samples.tobytes(), 9999, "?rate=48000&channels=2") == expected


def test_a_wav_file_sent_whole(server, example_file, offline):
    assert play(server, example_file.read_bytes(), 4096) == offline


def test_push_to_talk(server, pcm):
    with server.stream() as socket:
        for message in (pcm[:64_000], RESET, pcm[:FIRST_REQUEST_SAID], FINISH):
            socket.send(message)
        dropped, kept = until(socket, "done"), until(socket, "done")
    kinds = [event["event"] for event in dropped]
    assert (kinds.count("add") > 0, "commit" in kinds) == (True, False)
    assert kinds.count("add") == kinds.count("revoke")
    assert (dropped[-1]["type"], kept[-1]) == ("reset", FINISHED)
    assert [e["intent"] for e in kept if e["event"] == "commit"] == ["atis_flight"]


@pytest.mark.parametrize(
    ("query", "message", "cause"),
    [
        ("?rate=16001", None, "rate must be one of"),
        ("?rate=fast", None, "whole numbers"),
        ("?channels=0", None, "1 to 8 channels"),
        ("?sample_rate=8000", None, "'sample_rate' is no parameter"),
        ("", "finish", "text message must be"),
        ("", '{"type": []}', "text message must be"),
        ("", "[" * 999, "text message must be"),
        ("", b"\x1aE\xdf\xa3 and so on", "WebM, not raw PCM"),
    ],
)
def test_a_mistake_is_named(server, query, message, cause):
    with server.connect(query) as socket:
        if message:
            socket.send(message)
        assert cause in until(socket, "error")[-1]["message"]
        assert close_code(socket) == 1008


def test_a_message_over_the_limit(server):
    with server.stream() as socket:
        socket.send(bytes(2**20 + 2))
        assert close_code(socket) == 1009


def test_clients_that_stall_vanish_or_talk_nonsense_harm_no_other(server, pcm, offline):
    with ExitStack() as stack:
        stalled = stack.enter_context(connect(server.url, proxy=None, max_queue=1, close_timeout=0))
        stalled.send(pcm * 3)
        vanishing = stack.enter_context(server.stream())
        vanishing.send(pcm)
        vanishing.socket.shutdown(sockets.SHUT_RDWR)
        for nonsense in (b"", b"\x16\x03\x01 hello\r\n\r\n"):
            raw = stack.enter_context(sockets.create_connection(("127.0.0.1", server.port)))
            raw.sendall(nonsense)
        assert play(server, pcm) == offline
    server.wait_until(streams=0, status="ok")


@pytest.mark.parametrize(
    ("origin", "accepted"),
    [
        ("http://127.0.0.1:{port}", True),
        ("https://friend.example:443", True),
        ("https://other.example", False),
        ("http://friend.example", False),
        ("http://127.0.0.1:1", False),
        ("null", False),
    ],
)
def test_other_sites_pages_are_refused(server, origin, accepted):
    try:
        with server.stream(origin=origin.format(port=server.port)):
            status = 101
    except InvalidStatus as refusal:
        status = refusal.response.status_code
    assert status == (101 if accepted else 403)


def test_a_site_that_points_its_own_name_here_is_refused(server):
    sock, site = sockets.create_connection(("127.0.0.1", server.port)), "other.example:8300"
    with pytest.raises(InvalidStatus, match="403"):
        connect(f"ws://{site}/stream", sock=sock, origin=f"http://{site}")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--host 0.0.0.0", "a token is needed"),
        ("--host 0.0.0.0 --token=", "a token is needed"),
        ("--wyoming-host 0.0.0.0", "--wyoming-allow"),
        ("--allow-origin example.org", "not an origin"),
        ("--domain nowhere --workers 1", "nowhere: not a folder made by `train`"),
        ("--port {port} --workers 1", "cannot listen"),
    ],
)
def test_it_does_not_start_unsafe_or_broken(server, options, cause):
    command = [*SERVE, *options.format(port=server.port).split()]
    done = subprocess.run(command, capture_output=True, text=True, timeout=WAIT)
    assert (done.returncode, [cause in line for line in done.stderr.splitlines()]) == (1, [True])


def test_the_token_the_limit_and_the_idle_time(pcm):
    options = "--workers=1", "--token=sésame", "--max-streams=2", "--idle-timeout=2"
    with serving(*options) as server:
        for query in ("", "?token=", "?token=sesame"):
            with pytest.raises(InvalidStatus, match="401"):
                server.connect(query)
        with server.stream(token := "?token=s%C3%A9same") as idle, server.stream(token):
            with server.connect(token) as refused:
                assert "full" in receive(refused)["message"]
                assert close_code(refused) == 1013
            assert server.health().items() >= {"status": "full", "streams": 2}.items()
            idle.send(pcm[:FIRST_REQUEST_SAID])
            *events, error = until(idle, "error")
            assert "too long" in error["message"]
            assert {e["event"] for e in events} & {"add", "revoke", "commit"} == {"add", "revoke"}
        server.wait_until(streams=0, status="ok")


def test_a_dead_worker_is_replaced_and_shutdown_commits_nothing(pcm, offline):
    bearer = {"additional_headers": {"Authorization": "Bearer secret"}}
    with serving("--workers=2", "--token=secret") as server:
        children = psutil.Process(server.process.pid).children
        with server.stream(**bearer) as lost, server.stream(**bearer) as spared:
            workers = [child for child in children() if "spawn_main" in str(child.cmdline())]
            min(workers, key=lambda worker: worker.pid).kill()
            assert "worker failed" in receive(lost)["message"]
            spared.send(pcm)
            spared.send(FINISH)
            assert until(spared, "done")[:-1] == offline
        server.wait_until(workers=2)
        family = children()
        with server.stream(**bearer) as socket:
            socket.send(pcm[:FIRST_REQUEST_SAID])
            until(socket, "add")
            for process in (*family, server.process):  # as a service manager does
                process.send_signal(signal.SIGTERM)
            events = until(socket, "error")
            assert {e["event"] for e in events} & {"commit", "turn_end"} == {"turn_end"}
            assert close_code(socket) == 1001
        server.process.wait(WAIT)


def test_the_health_check_and_what_is_not_served(server):
    assert json.load(server.get("/health?x")).items() >= {"workers": 2, "status": "ok"}.items()
    for path in ("/../web.py", "/page/app.js", "//etc"):
        with pytest.raises(OSError, match="404"):
            server.get(path)


def test_a_client_says_what_it_expects(server, pcm):
    with server.stream() as socket:
        socket.send(json.dumps({"type": "expect", "intents": ["atis_airfare"]}))
        assert receive(socket) == {"event": "done", "type": "expect"}
        socket.send(pcm)
        socket.send(json.dumps({"type": "finish"}))
        commits = [event for event in until(socket, "done") if event["event"] == "commit"]
        assert [c["intent"] or c["reason"] for c in commits] == [
            "unsupported",
            "atis_ground_service",
        ]
        socket.send(json.dumps({"type": "expect", "candidate": commits[0]["candidate"]}))
        assert receive(socket) == {"event": "done", "type": "expect"}
        socket.send(json.dumps({"type": "expect", "intents": ["fly"]}))
        assert receive(socket) == {"event": "error", "message": "the domain has no intent 'fly'"}


def test_each_client_has_its_own_values(server, pcm, offline):
    cities = {"San Francisco": "SFO", **{f"gate {n}": n for n in range(500)}}
    with server.stream() as socket:
        socket.send(pcm[:32_000])  # the request has begun
        socket.send(json.dumps({"type": "values", "slot": "toloc.city_name", "values": cities}))
        assert play(server, pcm, 4096) == offline
        socket.send(pcm[32_000:])
        socket.send(FINISH)
        assert until(socket, "done")[-1] == {"event": "done", "type": "values"}
        first, _ = (event for event in until(socket, "done") if event["event"] == "commit")
        assert [slot["value"] for slot in first["slots"][:2]] == ["boston", "SFO"]


@pytest.mark.parametrize(
    ("slot", "values", "cause"),
    [
        ("town", ["Oslo"], "the domain has no slot 'town'"),
        ("city_name", "Oslo", "a text message must be"),
        ("city_name", {"Oslo": [1]}, "a text message must be"),
        ("city_name", ["a"] * 10_001, "may be sent 10000 values"),
    ],
)
def test_values_that_cannot_be_used(server, slot, values, cause):
    with server.stream() as socket:
        socket.send(json.dumps({"type": "values", "slot": slot, "values": values}))
        assert cause in receive(socket)["message"]
