"""How many real-time streams the server holds, and how many libvosk does on the same cores.

python benchmarks/streams.py AUDIO... [--domain DIR] [--streams 60,80,100] [--libvosk 16,18,20]

Every stream sends 30 ms at a time, on the clock. An event's added delay runs from when the audio
that it needed was due to be sent, so a late load generator counts against the server.
"""

import asyncio
import json
import pickle
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click
import numpy as np
from running_server import running_server
from websockets.asyncio.client import connect

import incremental_slu
from incremental_slu.asr.engines.vosk.folder import write_folder
from incremental_slu.asr.graph.source import GraphSource
from incremental_slu.asr.units import STEP, SUBSAMPLING
from incremental_slu.pipelines.domain import find_domain
from incremental_slu.pipelines.files.clips import Clip
from incremental_slu.processes import default_count

RATE = 16000
_DIFFERENT_STREAMS = 12
_STAGGER = 3.0  # seconds over which the streams begin
_ALLOWED_DELAY = 0.05
_Chunks = list[bytes]


def _counts(text: str) -> list[int]:
    return [int(count) for count in text.split(",") if count]


@click.command()
@click.argument("audio", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--domain", default="atis")
@click.option("--streams", default="1,60,80,100", type=_counts)
@click.option("--libvosk", default="16,18,20", type=_counts)
@click.option("--max-streams", type=int, help="The server's limit. Default: as many as are tried.")
@click.option("--seconds", default=30)
def main(
    audio: tuple[Path, ...],
    domain: str,
    streams: list[int],
    libvosk: list[int],
    max_streams: int | None,
    seconds: int,
) -> None:
    pipeline, voices = incremental_slu.load(domain), _voices(audio, seconds)
    offline = [_offline(pipeline, chunks) for chunks in voices]
    with running_server(
        "--domain", domain, "--max-streams", str(max_streams or max(streams))
    ) as server:
        for count in streams:
            used, own = server.cpu_times(), time.process_time()
            played = asyncio.run(_load(server.url, voices, count))
            used, own = server.cpu_times() - used, time.process_time() - own
            same = sum(events == offline[n % len(voices)] for n, (events, _) in enumerate(played))
            taken = [delays for _, delays in played if delays]
            name = f"server ({count - len(taken)} refused)"
            print(_report(name, len(taken), [delay for delays in taken for delay in delays]))
            print(
                f"  {same} with the offline events; cores busy: sockets {used[0] / seconds:.2f},"
                f" workers {used[1] / seconds:.2f}, load generator {own / seconds:.2f};"
                f" resident MB: {server.megabytes()}"
            )
    source = GraphSource(pipeline.recognizer.model, find_domain(domain))
    for count in libvosk:
        print(_report("libvosk", count, _libvosk_delays(source, voices, count)))


def _voices(audio: Sequence[Path], seconds: int) -> list[_Chunks]:
    """Different stretches of the recordings, laid end to end."""
    needed, size = seconds * RATE, round(STEP * RATE)
    whole = np.concatenate([Clip(path).samples(RATE) for path in audio])
    pcm = (whole * 32767).astype("<i2")
    starts = np.linspace(0, len(pcm), _DIFFERENT_STREAMS, endpoint=False).astype(int)
    stretches = (pcm.take(range(start, start + needed), mode="wrap") for start in starts)
    return [[x[n : n + size].tobytes() for n in range(0, needed, size)] for x in stretches]


def _offline(pipeline: incremental_slu.Pipeline, chunks: _Chunks) -> list[dict[str, Any]]:
    session = pipeline.session(RATE)
    events = session.feed(np.frombuffer(b"".join(chunks), "<i2")) + session.finish()
    return [event.to_dict() for event in events]


def _offsets(count: int) -> list[float]:
    rng = random.Random(0)
    return [rng.uniform(0, _STAGGER) for _ in range(count)]


async def _load(url: str, voices: list[_Chunks], count: int) -> list[tuple[list[Any], list[float]]]:
    plays = (_play(url, voices[n % len(voices)], wait) for n, wait in enumerate(_offsets(count)))
    return await asyncio.gather(*plays)


async def _play(url: str, chunks: _Chunks, wait: float) -> tuple[list[Any], list[float]]:
    """Its events and their delays. A stream that is refused has none."""
    await asyncio.sleep(wait)
    events, delays = [], []
    async with connect(url, proxy=None) as socket:
        if json.loads(await socket.recv())["event"] != "ready":
            return [], []
        begun = time.monotonic()

        async def speak() -> None:
            for number, chunk in enumerate(chunks, 1):
                await asyncio.sleep(begun + number * STEP - time.monotonic())
                await socket.send(chunk)
            await socket.send('{"type": "finish"}')

        speaking = asyncio.create_task(speak())
        while (event := json.loads(await socket.recv()))["event"] != "done":
            events.append(event)
            delays.append(time.monotonic() - begun - event["at"])
        await speaking
    return events, delays


def _libvosk_delays(source: GraphSource, voices: list[_Chunks], count: int) -> list[float]:
    """It has every advantage: no sockets, no load generator and no understanding."""
    script, cores = Path(__file__).with_name("libvosk_streams.py"), default_count()
    plays = [(wait, voices[n % len(voices)]) for n, wait in enumerate(_offsets(count))]
    with tempfile.TemporaryDirectory() as scratch:
        (model := Path(scratch) / "model").mkdir()
        write_folder(source, model, endpointed=True, chunk=SUBSAMPLING)
        children = []
        for core in range(cores):
            (work := Path(scratch) / f"{core}").write_bytes(pickle.dumps(plays[core::cores]))
            command = [sys.executable, "-P", str(script), str(model), str(work)]
            children.append(subprocess.Popen(command, stdout=subprocess.PIPE))
        return [delay for child in children for delay in json.loads(child.communicate()[0])]


def _report(name: str, count: int, delays: list[float]) -> str:
    p50, p95, p99 = np.percentile(delays, (50, 95, 99), method="higher")
    verdict = "held" if p95 < _ALLOWED_DELAY else "NOT held"
    return (
        f"{name}, {count} streams: {verdict}; added delay of {len(delays)} events,"
        f" p50/p95/p99: {1000 * p50:.0f} / {1000 * p95:.0f} / {1000 * p99:.0f} ms"
    )


if __name__ == "__main__":
    main()
