"""Every feature through each interface that has it, on a small input and a large one.

python benchmarks/interfaces.py CORPORA --domain BARISTA [--only decode]

Times are of the wall clock. A command's includes starting Python, and a Python call's does not.
"""

import asyncio
import json
import os
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import click
import numpy as np
import soundfile
from running_server import COMMAND, Running, running_server
from websockets.sync.client import connect
from wyoming.audio import AudioChunk, AudioStart, AudioStop
from wyoming.client import AsyncTcpClient
from wyoming.event import Eventable
from wyoming.intent import Recognize

import incremental_slu
from incremental_slu.constants import DATA
from incremental_slu.evaluation.recordings import LABELS, RATE, read_recordings
from incremental_slu.pipelines.files.clips import Clip
from incremental_slu.processes import default_count, process_pool
from incremental_slu.slu.formats import read_dataset
from incremental_slu.text_files import read_json_lines

_CHUNK = 3200  # bytes
_Case = tuple[str, str, str, Callable[[], object]]  # feature, interface, input, and the work
_HOME = Path(__file__).parents[1] / "examples/home.yaml"


@dataclass(frozen=True)
class Bench:
    barista: Path
    domain: str
    scratch: Path
    server: Running

    def decode(self) -> Iterator[_Case]:
        pipeline = incremental_slu.load(self.domain)
        for count in (1, 80):
            whole = np.concatenate([Clip(file).samples(RATE) for file in self._files[:count]])
            samples, size = (32767 * whole).astype("<i2"), f"{len(whole) / RATE:.0f} s"
            soundfile.write(file := self.scratch / "audio.wav", samples, RATE)
            pcm = samples.tobytes()
            chunks = [pcm[n : n + _CHUNK] for n in range(0, len(pcm), _CHUNK)]
            sent: list[Eventable] = [AudioChunk(RATE, 2, 1, chunk) for chunk in chunks]
            sent = [AudioStart(RATE, 2, 1), *sent, AudioStop()]
            raw = partial(self._run, "decode", "raw", f"--rate={RATE}", "--json", given=pcm)
            yield "audio", "decode wav", size, partial(self._run, "decode", file)
            yield "audio", "decode raw --json", size, raw
            yield "audio", "Python", size, partial(pipeline.session().feed, samples)
            yield "audio", "WebSocket", size, partial(self._websocket, chunks)
            yield "audio", "Wyoming", size, partial(self._wyoming, "transcript", *sent)

    def many(self) -> Iterator[_Case]:
        for files in (self._files[:4], self._files):
            size = f"{len(files)} files, {sum(soundfile.info(f).duration for f in files):.0f} s"
            table = "".join(f"{file.stem} {file}\n" for file in files)
            (self.scratch / "wav.scp").write_text(table, "utf-8")
            command = partial(self._run, "decode", "dir", self.scratch)
            yield "many files", "decode dir", size, command
            yield "many files", "decode dir --json", size, partial(command, "--json")
            yield "many files", "Python, a process a core", size, self._decode_dir

    def text(self) -> Iterator[_Case]:
        pipeline = incremental_slu.load_text(self.domain)
        examples = read_dataset([self.barista / "barista.yaml"], seed=1).examples
        for count in (1, 1000):
            lines = [" ".join(example.spoken().words) for example in examples[:count]]
            size, given = f"{count} lines", "\n".join(lines).encode()
            command = partial(self._run, "decode", "text", "-", given=given)
            asked = [Recognize(line) for line in lines]
            yield "text", "decode text", size, command
            yield "text", "decode text --json", size, partial(command, "--json")
            yield "text", "Python", size, partial(list, map(list, map(pipeline.decode_text, lines)))
            yield "text", "Wyoming", size, partial(self._wyoming, None, *asked)

    def values(self) -> Iterator[_Case]:
        pipeline = incremental_slu.load(self.domain)
        words = pipeline.endpointer.language.common_words
        for count in (10, 1000):
            names = [f"{words[n % 97]} {words[n // 97 + 100]}" for n in range(count)]
            work = partial(pipeline.with_values, "coffeeDrink", names)
            yield "with_values", "Python", f"{count} names", work

    def train(self) -> Iterator[_Case]:
        for data in (_HOME, self.barista / "barista.yaml"):
            out = self.scratch / "trained"
            yield "train", "train", data.name, partial(_run, "train", data, "--out", out)
            yield "train", "Python", data.name, partial(incremental_slu.train, data, out)

    def evaluate(self) -> Iterator[_Case]:
        for data, size in map(self._labelled, (2, 207)):
            call = partial(incremental_slu.evaluate, data, self.domain)
            yield "evaluate", "evaluate", size, partial(self._run, "evaluate", data)
            yield "evaluate", "Python", size, call

    def profile(self) -> Iterator[_Case]:
        for data, size in map(self._labelled, (2, 30)):
            out = f"--out={self.scratch}/report.html"
            yield "profile", "profile", size, partial(self._run, "profile", data, out)

    def models(self) -> Iterator[_Case]:
        os.environ["INCREMENTAL_SLU_MODELS"] = str(self.scratch / "models")
        yield "models", "models import", "15 MB", partial(_run, "models", "import", DATA / "model")
        yield "models", "models list", "", partial(_run, "models", "list")

    @property
    def _files(self) -> list[Path]:
        return [recording.audio.resolve() for recording in read_recordings(self.barista)]

    def _labelled(self, count: int) -> tuple[Path, str]:
        rows = [row for _, row in read_json_lines(self.barista / LABELS)][:count]
        moved = (row | {"audio": str((self.barista / row["audio"]).resolve())} for row in rows)
        (path := self.scratch / LABELS).write_text("\n".join(map(json.dumps, moved)), "utf-8")
        return path, f"{len(rows)} recordings"

    def _run(self, *arguments: object, given: bytes = b"") -> None:
        _run(*arguments, "--domain", self.domain, given=given)

    def _decode_dir(self) -> None:
        with process_pool(jobs := default_count()) as pool:
            list(incremental_slu.decode_data_dir(self.scratch, pool, jobs=jobs, domain=self.domain))

    def _websocket(self, chunks: list[bytes]) -> None:
        with connect(self.server.url, proxy=None, max_queue=None) as socket:
            for chunk in chunks:
                socket.send(chunk)
            socket.send('{"type": "finish"}')
            while json.loads(socket.recv())["event"] != "done":
                pass

    def _wyoming(self, last: str | None, *messages: Eventable) -> None:
        """Waits for an event of the type `last` or, with none, for an answer to each message."""

        async def talk() -> None:
            async with AsyncTcpClient("127.0.0.1", self.server.wyoming_port) as client:
                for message in messages:
                    await client.write_event(message.event())
                    if not last:
                        await client.read_event()
                while last and (event := await client.read_event()) and event.type != last:
                    pass

        asyncio.run(talk())


def _run(*arguments: object, given: bytes = b"") -> None:
    subprocess.run([*COMMAND, *map(str, arguments)], input=given, capture_output=True, check=True)


_FEATURES = "decode", "many", "text", "values", "train", "evaluate", "profile", "models"


@click.command()
@click.argument("corpora", type=click.Path(path_type=Path))
@click.option("--domain", required=True, help="One trained on the barista templates.")
@click.option("--only", multiple=True, default=_FEATURES, type=click.Choice(_FEATURES))
def main(corpora: Path, domain: str, only: tuple[str, ...]) -> None:
    with tempfile.TemporaryDirectory() as scratch, running_server("--domain", domain) as server:
        bench = Bench(corpora / "barista", domain, Path(scratch), server)
        for name in only:
            for feature, interface, size, work in getattr(bench, name)():
                begun = time.perf_counter()
                work()
                took = time.perf_counter() - begun
                print(f"{feature:12} {interface:25} {size:20} {took:8.3f} s", flush=True)


if __name__ == "__main__":
    main()
