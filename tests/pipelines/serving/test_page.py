import io
import json
import re
import signal

import numpy as np
import pytest
import soundfile
from playwright.sync_api import expect, sync_playwright
from running_server import WAIT, serving

expect.set_options(timeout=1000 * WAIT)
ELSEWHERE = "elsewhere.test"  # the browser takes it for another machine, and finds it on loopback
DROP = """([name, bytes]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
  document.dispatchEvent(new DragEvent("drop", { dataTransfer }));
}"""


@pytest.fixture(scope="module")
def browser(chromium, example_file):
    flags = [
        "--use-fake-ui-for-media-stream",
        "--use-fake-device-for-media-stream",
        f"--use-file-for-fake-audio-capture={example_file}%noloop",
        "--disable-background-networking",
        "--no-proxy-server",
        f"--host-resolver-rules=MAP {ELSEWHERE} 127.0.0.1",
    ]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=flags)


@pytest.fixture
def page(browser):
    page, errors, requests = browser.new_page(), [], []
    page.on("pageerror", lambda error: errors.append(error))
    page.on("request", lambda request: requests.append(request.url))
    yield page
    page.close()
    assert not errors
    assert all(url.startswith("http://127.0.0.1:") for url in requests)


def test_the_microphone_is_understood_as_it_speaks(page, server):
    page.goto(f"http://127.0.0.1:{server.port}")
    page.click("#speak")
    expect(page.locator("#words")).to_contain_text("flights from")
    commits = page.locator("#requests .commit:not(.rejected)")
    expect(commits.locator(".intent")).to_have_text(["atis_ground_service", "atis_flight"])
    expect(commits.first.locator(".slot")).to_have_text(["city_name denver"])
    expect(commits.first.locator(".latency")).to_have_text(re.compile(r"result \d+ ms, commit \d+"))
    page.click("#speak")
    expect(page.locator("#status")).to_contain_text("Stopped")
    server.wait_until(streams=0)


def test_a_dropped_file_with_a_token(page, example_file):
    with serving("--workers=1", "--token=a&b") as server:
        page.goto(f"http://127.0.0.1:{server.port}")
        expect(page.locator("#status")).to_contain_text("needs a token")
        expect(page.locator("#examples")).to_be_hidden()
        page.fill("#token", "a&b")
        page.press("#token", "Enter")
        expect(page.locator("#domain")).to_have_text("atis")
        expect(page.locator("#examples q")).to_have_count(4)
        page.evaluate(DROP, ["<b>.wav", list(b"not audio")])
        expect(page.locator("#status")).to_have_text(re.compile("^<b>.wav is not audio"))
        page.evaluate(DROP, ["a.wav", list(example_file.read_bytes()[:140_000])])
        page.wait_for_function("() => document.querySelector('progress').value > 0.2")
        expect(page.locator("#requests .commit .intent")).to_have_text("atis_flight")
        expect(page.locator("#status")).to_contain_text("Stopped")
        page.fill("#token", "wrong")
        page.click("#speak")
        expect(page.locator("#status")).to_have_text("The token is wrong.")
        expect(page.locator("#requests .commit")).to_have_count(1)


def test_over_plain_http_a_file_plays_and_the_microphone_says_why_not(browser):
    soundfile.write(silence := io.BytesIO(), np.zeros((1600, 2)), 16000, format="WAV")
    with serving("--workers=1", "--token=t") as server:
        (page := browser.new_page()).goto(f"http://{ELSEWHERE}:{server.port}")
        page.fill("#token", "t")
        page.click("#speak")
        expect(page.locator("#status")).to_contain_text("only to https or localhost")
        page.evaluate(DROP, ["a.wav", list(silence.getvalue())])
        expect(page.locator("#status")).to_contain_text("Stopped, and no speech was heard")
        page.close()


def test_a_server_that_stalls_stops_or_comes_back_with_a_token(page):
    with serving("--workers=1") as server:
        page.goto(f"http://127.0.0.1:{server.port}")
        page.click("#speak")
        expect(page.locator("#status")).to_have_text("Listening")
        server.process.send_signal(signal.SIGSTOP)
        try:
            expect(page.locator("#status")).to_have_text("The server has stopped answering.")
        finally:
            server.process.send_signal(signal.SIGCONT)
    page.click("#speak")
    expect(page.locator("#status")).to_have_text("The server is not running.")
    with serving("--workers=1", "--token=t", f"--port={server.port}"):
        page.click("#reconnect")
        expect(page.locator("#token")).to_be_focused()
        expect(page.locator("#reconnect")).to_be_hidden()


def test_another_sites_name_for_this_machine_is_not_told_the_domain(browser, server):
    page = browser.new_page()
    assert page.goto(f"http://{ELSEWHERE}:{server.port}/domain").status == 403
    page.close()


def test_a_phone_keeps_names_whole_and_the_timeline_is_drawn_again(page, server):
    def send(event, end):
        slots = [{"name": "depart_time.period_of_day", "text": "early", "value": "early"}]
        fields = {"intent": "atis_ground_service", "confidence": 1, "text": "go", "start": 0}
        sockets[0].send(
            json.dumps({"event": event, "request": 0, "end": end, "slots": slots} | fields)
        )

    sockets = []
    page.route_web_socket(
        "**/stream?*", lambda r: sockets.append(r) or r.send('{"event": "ready"}')
    )
    page.goto(f"http://127.0.0.1:{server.port}")
    page.click("#speak")
    expect(page.locator("#status")).to_have_text("Listening")
    send("result", end=-9)
    send("commit", end=0)
    latencies = re.findall(r"-?\d+", page.locator(".commit .latency").inner_text())
    assert int(latencies[0]) <= int(latencies[1])
    sockets[0].close()
    expect(page.locator("#reconnect")).to_be_visible()

    page.set_viewport_size({"width": 320, "height": 640})
    page.wait_for_function("() => document.querySelector('canvas').width < 320")
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    assert page.locator(".intent").bounding_box()["height"] < 30  # one line
    picture = "document.querySelector('canvas').toDataURL()"
    light = page.evaluate(picture)
    page.emulate_media(color_scheme="dark")
    page.wait_for_function(f"light => {picture} !== light", arg=light)


def test_revokes_and_retracts_are_shown_and_text_stays_text(page, server):
    markup, sockets = "<img src=x onerror=alert(1)>", []
    request = {"intent": markup, "confidence": 1, "text": markup, "start": 0, "end": 1}
    request["slots"] = [{"name": markup, "text": markup, "value": markup}]

    def send(event, **fields):
        sockets[0].send(json.dumps({"event": event, **fields}))

    page.route_web_socket("**/stream?*", lambda route: sockets.append(route) or send("ready"))
    page.clock.install()
    page.goto(f"http://127.0.0.1:{server.port}")
    page.click("#speak")
    expect(page.locator("#status")).to_have_text("Listening")
    page.clock.pause_at("2100-01-01")
    for index in (0, 1):
        send("add", index=index, word=markup, start=0, end=1)
    send("guess", request=0, intent=markup, confidence=1, complete=0.75)
    send("result", request=0, **request)
    expect(page.locator(".slot")).to_have_text(f"{markup} {markup}")
    expect(page.locator("#percent")).to_have_text("75%")
    send("revoke", index=1, word=markup)
    expect(page.locator("#words del")).to_have_text(markup)
    assert page.locator("img").count() == 0
    send("retract", request=0)
    expect(page.locator("#requests li")).to_have_count(0)


def test_what_a_request_lacks_is_asked_for_and_taken(page, assistant, say):
    turns = [np.r_[say(text), np.zeros(36_000)] for text in ("Set a timer.", "Twelve minutes.")]
    soundfile.write(file := io.BytesIO(), np.concatenate(turns), 16000, format="FLAC")
    with serving("--workers=1", f"--domain={assistant}") as server:
        page.goto(f"http://127.0.0.1:{server.port}")
        expect(page.locator("#examples q")).to_have_count(4)
        page.evaluate(DROP, ["a.flac", list(file.getvalue())])
        expect(page.locator("#requests .question")).to_have_text("Now say the duration.")
        expect(page.locator("#requests .commit .slot")).to_have_text("duration 720")
