import asyncio
from asyncio import run
from ipaddress import ip_network

import pytest

from incremental_slu.pipelines.serving.access import WyomingAccess
from incremental_slu.pipelines.serving.rounds import About, Answer, Command, Settings
from incremental_slu.pipelines.serving.stream import Stream, UnavailableError
from incremental_slu.pipelines.serving.workers import Worker, Workers

SECOND = 32_000  # bytes


def test_a_stream_that_sends_too_fast_gets_only_what_it_earned():
    stream = Stream(Settings(16000), bool, bool)
    run(stream.send(bytes(20 * SECOND)))
    run(stream.send(Command.RESET))
    assert len(stream.take().audio) == SECOND // 2
    stream.earn(0.03)
    job = stream.take()
    assert (len(job.audio), job.command, stream.take().audio) == (960, None, b"")


def test_commands_are_paid_for_too():
    stream = Stream(Settings(16000), bool, bool)
    for _ in range(4):
        run(stream.send(Command.RESET))
    assert [stream.take().command for _ in range(4)] == [Command.RESET] * 2 + [None] * 2


@pytest.mark.parametrize("unread", [False, True])
def test_a_client_waits_when_it_is_far_ahead_or_reads_nothing(unread):
    async def waits():
        stream = Stream(Settings(16000), bool, bool)
        for _ in range(300 * unread):
            stream.answer(stream.take(), Answer(["an event"]))
        sending = asyncio.create_task(stream.send(bytes(2 if unread else 40 * SECOND)))
        await asyncio.sleep(0)
        waited = not sending.done()
        stream.close()
        await sending
        return waited

    assert run(waits())


def test_a_worker_that_has_fallen_behind_takes_no_more_streams():
    workers = Workers([worker := Worker({})], most_streams=100, about=About("en", False))
    worker.stop()
    worker.running = True
    workers.open(Settings(16000), bool)
    for _ in range(20):
        worker.note_round(took=0.2, elapsed=0.2)
    with pytest.raises(UnavailableError, match="full"):
        workers.open(Settings(16000), bool)
    for _ in range(5):
        worker.note_round(took=0.001, elapsed=1)
    assert workers.health()["status"] == "ok"
    worker.running = False
    with pytest.raises(UnavailableError, match="restarting"):
        workers.open(Settings(16000), bool)


def test_wyoming_clients_are_known_by_address():
    access = WyomingAccess("0.0.0.0", [ip_network("192.0.2.0/28")])
    clients = "192.0.2.7", "127.0.0.1", "::1", "192.0.2.16", "2001:db8::1"
    assert list(map(access.accepts, clients)) == [True, True, True, False, False]


def test_a_worker_with_no_streams_takes_one_however_slow_it_was():
    workers = Workers([worker := Worker({})], most_streams=100, about=About("en", False))
    worker.stop()
    worker.running = True
    worker.note_round(took=5, elapsed=5)
    assert not workers.open(Settings(16000), bool).closed
