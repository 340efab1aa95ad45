"""Send a file to `incremental-slu serve`: python examples/websocket_client.py FILE [URL]"""

import asyncio
import json
import sys

import soundfile
from websockets.asyncio.client import connect


async def main(path: str, url: str = "ws://127.0.0.1:8300/stream") -> None:
    with soundfile.SoundFile(path) as file:
        url += f"?rate={file.samplerate}&channels={file.channels}"
        async with connect(url, ping_interval=None) as socket:  # a ping would wait behind the file

            async def speak() -> None:
                for block in file.blocks(file.samplerate // 10):
                    await socket.send((32767 * block.clip(-1, 1)).astype("<i2").tobytes())
                await socket.send(json.dumps({"type": "finish"}))

            speaking = asyncio.create_task(speak())  # read while sending, or both sides will wait
            while (event := json.loads(await socket.recv()))["event"] != "done":
                if event["event"] == "error":
                    sys.exit(event["message"])
                if event["event"] == "commit":
                    print(event["intent"], {slot["name"]: slot["value"] for slot in event["slots"]})
            await speaking


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
