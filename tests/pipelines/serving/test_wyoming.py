import asyncio
import socket
from types import SimpleNamespace
from unittest.mock import AsyncMock

import pytest
from running_server import WAIT, serving
from wyoming.asr import Transcribe, Transcript
from wyoming.audio import AudioChunk, AudioStart, AudioStop
from wyoming.client import AsyncTcpClient
from wyoming.event import Event, read_event
from wyoming.info import Describe, Info
from wyoming.intent import Intent, Recognize
from wyoming.ping import Ping

from incremental_slu.pipelines.serving import wyoming_speech
from incremental_slu.pipelines.serving.assist import Assist
from incremental_slu.pipelines.serving.rounds import About, Settings
from incremental_slu.pipelines.serving.stream import Stream

FIRST = "show me flights from boston to san francisco on tuesday morning"
SECOND = "what ground transportation is available in denver"
START = AudioStart(16000, 2, 1)


def chunks(pcm, size=2048):
    return [AudioChunk(16000, 2, 1, pcm[n : n + size]) for n in range(0, len(pcm), size)]


def exchange(server, messages, *last, then=None):
    """Sends all before it reads, as Home Assistant used to. Gives the events up to a `last`."""

    async def talk():
        async with AsyncTcpClient("127.0.0.1", server.wyoming_port) as client:
            for message in messages:
                await client.write_event(message if isinstance(message, Event) else message.event())
            events = [await client.read_event()]
            while events[-1].type not in last:
                if then:
                    then(events[-1])
                events.append(await client.read_event())
            return events

    return asyncio.run(asyncio.wait_for(talk(), WAIT))


def test_it_describes_both_services(server):
    info = Info.from_event(*exchange(server, [Describe()], "info"))
    (speech,), (intents,) = info.asr, info.intent
    assert (speech.requires_external_vad, speech.supports_transcript_streaming) == (False, True)
    assert [(m.name, m.languages) for m in speech.models + intents.models] == [("atis", ["en"])] * 2


def test_a_file_is_transcribed_whole(server, pcm):
    messages = [Transcribe(context={"id": 7}), START, *chunks(bytes(20 * 32000) + pcm), AudioStop()]
    start, *partials, whole, _ = exchange(server, messages, "transcript-stop")
    assert Transcript.from_event(whole) == Transcript(f"{FIRST} {SECOND}", {"id": 7}, "en")
    assert (start.type, {event.type for event in partials}) == (
        "transcript-start",
        {"transcript-chunk"},
    )
    assert partials[-1].data["text"] == whole.data["text"]


def test_a_live_turn_of_two_requests_ends_with_no_audio_stop(server, pcm, offline):
    first, second = (event for event in offline if event["event"] == "commit")
    cuts = first["end"] + 0.2, second["start"] - 0.15
    pause_starts, pause_ends = (2 * round(16000 * time) for time in cuts)
    audio = pcm[:pause_starts] + pcm[pause_ends:]
    events = exchange(server, [START, *chunks(audio)], "transcript")
    assert events[-1].data["text"] == f"{FIRST} {SECOND}"


def test_a_live_silence_is_not_listened_to_for_ever(monkeypatch):
    monkeypatch.setattr(wyoming_speech, "_LONGEST_SILENCE", 0.001)
    stream, commands = Stream(Settings(16000), bool, bool), []
    workers = SimpleNamespace(about=About("en", False), open=lambda *_: stream)

    async def listen():
        transcription = wyoming_speech.Transcription(
            Assist(workers), bool, START, Transcribe(), AsyncMock()
        )
        await asyncio.sleep(0.01)
        for size in (2, 2048):
            await transcription.hear(AudioChunk(16000, 2, 1, bytes(size)))
            commands.append(stream.take().command)

    asyncio.run(listen())
    assert commands == [None, "reset"]


def test_a_connection_can_be_used_again(server, pcm):
    twice = [START, AudioStop(), START, *chunks(pcm[:130_000]), AudioStop(), Ping()]
    texts = [e.data["text"] for e in exchange(server, twice, "pong") if e.type == "transcript"]
    assert texts == ["", FIRST]


@pytest.mark.parametrize("kind", [Recognize, Transcript])
def test_one_intent(server, kind):
    (event,) = exchange(server, [kind("Flights to Denver, please.", context={"a": 1})], "intent")
    intent = Intent.from_event(event)
    assert (intent.name, intent.context, intent.text) == ("atis_flight", {"a": 1}, "Okay")
    assert [(entity.name, entity.value) for entity in intent.entities] == [
        ("toloc.city_name", "denver")
    ]


def test_several_intents(server):
    events = exchange(server, [Transcript(f"{FIRST} and {SECOND}")], "intents-stop")
    assert [event.data.get("name", event.type) for event in events] == [
        *("intents-start", "atis_flight", "atis_ground_service", "intents-stop")
    ]


@pytest.mark.parametrize("text", ["", "<unk>", "my grandmother bakes wonderful bread"])
def test_no_intent(server, text):
    assert len(exchange(server, [Recognize(text)], "not-recognized")) == 1


@pytest.mark.parametrize(
    ("messages", "cause"),
    [
        ([AudioStart(16000, 4, 1)], "width of 2 bytes"),
        ([AudioStart(12345, 2, 1)], "rate must be one of"),
        ([START, AudioChunk(8000, 2, 1, b"ab")], "format differs"),
        ([START, AudioChunk(16000, 2, 1, b"OggS")], "Ogg, not raw PCM"),
        ([Event("audio-start")], "malformed audio-start"),
        ([Recognize("x" * 1001)], "at most 1000"),
        ([Recognize("777777 " * 20)], "100 spoken words"),
        (chunks(bytes(9999)), "audio-start must come"),
        ([Recognize(5)], "must be a string"),
    ],
)
def test_a_mistake_is_named(server, messages, cause):
    assert cause in exchange(server, messages, "error")[-1].data["text"]
    server.wait_until(streams=0)


@pytest.mark.parametrize(
    "sent", [b'{"type": "x", "payload_length": 99999999999}\n', b"POST / HTTP/1.1\r\n", b"[]\n"]
)
def test_nonsense_ends_the_connection(server, sent):
    with socket.create_connection(("127.0.0.1", server.wyoming_port), WAIT) as raw:
        raw.sendall(sent)
        event = read_event(replies := raw.makefile("rb"))
        assert (event.type, replies.read()) == ("error", b"")


@pytest.mark.parametrize("stopped", [False, True])
def test_shutdown_sends_a_transcript_only_of_audio_that_the_client_ended(pcm, stopped):
    with serving("--workers=1") as server:
        messages = [START, AudioChunk(16000, 2, 1, pcm * 2), Ping(), *[AudioStop()] * stopped]

        def stop_once_it_is_read(event):
            if event.type == "pong":
                server.process.terminate()

        events = exchange(
            server, messages, "transcript" if stopped else "error", then=stop_once_it_is_read
        )
    if stopped:
        assert events[-1].data["text"].count(SECOND) == 2
    else:
        assert "shutting down" in events[-1].data["text"]
        assert "transcript" not in [event.type for event in events]
