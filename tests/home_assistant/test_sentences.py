"""The embedded domain of Home Assistant's sentences, given a home that it was not trained on."""

import json
import socket
from pathlib import Path

import pytest
import yaml
from running_server import serving
from wyoming.asr import Transcript
from wyoming.event import read_event, write_event

import incremental_slu
from incremental_slu import InputError
from incremental_slu.pipelines.home_assistant.client import Client
from incremental_slu.pipelines.home_assistant.home import _names
from incremental_slu.pipelines.home_assistant.sentences import order_of

HOME = yaml.safe_load(Path(__file__).with_name("home.yaml").read_bytes())


@pytest.fixture(scope="module")
def house():
    return incremental_slu.load_text("home-assistant").with_home(HOME)


def commits(house, text, expect=None):
    return [event for event in house.decode_text(text, expect) if event.event == "commit"]


@pytest.mark.parametrize(
    ("text", "intent", "slots", "context"),
    [
        ("turn on the lights", "HassTurnOn", {"domain": "light"}, ["area"]),
        ("turn off all the lights everywhere", "HassTurnOff", {"domain": "light"}, []),
        ("can you unlock my cellar door", "HassTurnOff", {"name": "Cellar Door"}, []),
        ("green lamp to 40%", "HassLightSet", {"name": "Banker's Lamp", "brightness": 40}, []),
        ("cancel my toaster oven timer", "HassCancelTimer", {"name": "toaster oven"}, []),
        ("is the main gate open", "HassGetState", {"name": "Main Gate", "state": "open"}, []),
        ("turn the volume down by 5%", "HassSetVolumeRelative", {"volume_step": -5}, ["area"]),
        ("supper time", "HassTurnOn", {"name": "Supper Time"}, []),
    ],
)
def test_a_request(house, text, intent, slots, context):
    (commit,) = commits(house, text)
    assert (commit.intent, commit.requires_context) == (intent, context)
    assert {slot.name: slot.value for slot in commit.slots} == slots


@pytest.mark.parametrize(
    "text",
    [
        "turn off the cellar door",
        "open the cellar door",
        "close the greenhouse window",
        "switch on the main gate",
        "turn on the boiler",
        "turn on the desk lamp",  # which it was trained on
        "turn on the lights in the shed",
        "lights are expensive",
        "I burnt my hand on the toaster",
        "don't turn off the toaster in 5 minutes",
        "I'm leaving in 5 minutes",
        "turn off the toaster and supper time",
        "unlock the cellar door, never mind",
        "open the main gate stop",
        "unlock the cellar door in five minutes never mind",
        "turn off the toaster and the worktop in five seconds",
        "in ten minutes turn on the toaster and open the main gate",
        "turn on the toaster in five minutes I mean the worktop",
        "raise the temperature ten degrees",
        "lower the brightness 10 percent",
        "the toaster's on",
        "I'm going to open the main gate",
        "play jazz but not in the kitchen",
        "turn on no lights",
    ],
)
def test_what_is_not_acted_on(house, text):
    assert not any(commit.intent for commit in commits(house, text))


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("turn on window spot two", ["turn on Window Spot 2"]),
        ("turn on the toaster sorry the worktop", ["turn on the Worktop"]),
        ("turn off window spot two in ten minutes", ["turn off Window Spot 2 in 10 minutes"]),
        ("set a timer for half an hour", ["set a timer for half an hour"]),
    ],
)
def test_the_sentence_that_is_sent(house, text, sentences):
    assert [order_of(c, house.verifier).sentence for c in commits(house, text)] == sentences


def test_a_name_after_and_shares_the_verb(house):
    """Alone, a name would switch the thing on."""
    found = commits(house, "turn off the toaster and the worktop")
    assert [commit.intent for commit in found] == ["HassTurnOff"] * 2
    again = commits(house, order_of(found[1], house.verifier).sentence)
    assert (again[0].intent, again[0].slots) == ("HassTurnOff", found[1].slots)


def test_an_answer_is_bound_by_the_questions_context(house):
    (asked,) = commits(house, "unlock the")
    assert [c.intent for c in commits(house, "cellar door", asked.candidate)] == ["HassTurnOff"]
    (asked,) = commits(house, "turn off the")
    assert not any(c.intent for c in commits(house, "cellar door", asked.candidate))


@pytest.mark.parametrize(
    ("home", "cause"),
    [
        (None, "a mapping with `entities`"),
        ({"entity": []}, "a mapping with `entities`"),
        ({"entities": [{"name": "Lamp", "domain": "light.lamp"}]}, "a domain is one word"),
        ({"entities": [{"name": False, "domain": "scene"}]}, "put it in quotes"),
    ],
)
def test_a_home_that_cannot_be_used(house, home, cause):
    with pytest.raises(InputError, match=cause):
        house.with_home(home)


def test_names_cannot_be_given_without_their_domains(house):
    with pytest.raises(InputError, match="use `with_home`"):
        house.with_values("name", ["Cellar Door"])


def test_with_no_token_the_intent_service_speaks_and_never_guesses_a_room():
    def answer(text):
        address = "127.0.0.1", server.wyoming_port
        with socket.create_connection(address) as own, own.makefile("rwb") as file:
            write_event(Transcript(text).event(), file)
            return read_event(file)

    with serving("--workers=1", "--domain=home-assistant") as server:
        named, here = answer("turn on the kitchen lights"), answer("turn on the lights")
    assert (named.type, named.data["text"]) == ("intent", "Turned on the lights")
    assert (here.type, here.data["text"]) == ("not-recognized", "Sorry, please say which room")
    assert json.dumps(named.data["entities"]).count("Kitchen") == 1


def test_an_entitys_names_are_its_aliases_and_null_is_its_devices_name_with_its_own():
    devices = {"d": {"name": "Hue 7", "name_by_user": "Porch", "next_name_part": "area"}}
    entry = {"name": None, "original_name": "Light", "device_id": "d", "next_name_part": "device"}
    assert _names(entry | {"aliases": [None, "Lantern"]}, "?", devices) == [
        "Porch Light",
        "Lantern",
    ]
    assert _names(entry | {"aliases": []}, "?", devices) == []
    assert _names(None, "Sun", devices) == ["Sun"]


@pytest.mark.parametrize("url", ["ftp://127.0.0.1", "http://me:secret@127.0.0.1", "http://"])
def test_an_address_that_is_none(url):
    with pytest.raises(InputError, match="as in a browser"):
        Client(url, "token")
