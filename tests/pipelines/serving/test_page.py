import json
import re

import pytest
from playwright.sync_api import expect, sync_playwright
from running_server import WAIT, serving

expect.set_options(timeout=1000 * WAIT)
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
        page.fill("#token", "wrong")
        page.click("#speak")
        expect(page.locator("#status")).to_contain_text("Is the token right?")
        page.fill("#token", "a&b")
        page.evaluate(DROP, ["<b>.wav", list(b"not audio")])
        expect(page.locator("#status")).to_have_text(re.compile("^<b>.wav is not audio"))
        page.evaluate(DROP, ["a.wav", list(example_file.read_bytes()[:140_000])])
        expect(page.locator("#requests .commit .intent")).to_have_text("atis_flight")
        expect(page.locator("#status")).to_contain_text("Stopped")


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
