"""What is acted on, and what is refused and why, in a domain that the verifier never met."""

import numpy as np
import pytest
from hypothesis import given, settings, strategies

import incremental_slu
from incremental_slu import Candidate, Slot
from incremental_slu.slu.verification.resolution import Resolver
from incremental_slu.slu.verification.sentences import Breath

TEMPLATES = """
intents:
  Lock: {data: [{sentences: ["lock [the] {hatch}"]}]}
  Unlock: {data: [{sentences: ["unlock [the] {hatch}"]}]}
  Pump: {data: [{sentences: ["(turn|switch) {state} [the] {tank} pump"]}]}
  Fill: {data: [{sentences: ["fill the {tank} tank to {level} [percent]"]}]}
  Drain: {data: [{sentences: ["drain the {small:tank} tank"]}]}
  IsLocked: {data: [{sentences: ["is the {hatch} locked"]}]}
  Brew: {data: [{sentences: ["brew a [{size}] {beer} [with {hop} [and {hop}]]"]}]}
lists:
  hatch: {values: [cellar, loft, side door]}
  state: {values: ["on", "off"]}
  tank: {values: [copper, steel, glass]}
  small: {values: [glass]}
  level: {range: {from: 10, to: 60}}
  size: {values: [small, large]}
  beer: {values: [lager, stout]}
  hop: {values: [ginger, honey, lemon]}
"""
EXAMPLES = """text,intent
lock the cellar,out_of_scope
play [jazz](genre) now,out_of_scope
my badge doesn't work,Badge
I can't get in with my badge,Badge
the badge is broken,Badge
page [Alice](person),Page
send for [Bob Miller](person),Page
"""


@pytest.fixture(scope="module")
def brewery(tmp_path_factory):
    folder = tmp_path_factory.mktemp("brewery")
    (folder / "a.yaml").write_text(TEMPLATES)
    (folder / "b.csv").write_text(EXAMPLES)
    incremental_slu.train(folder, folder.with_name("brewery-domain"))
    return incremental_slu.load(folder.with_name("brewery-domain"))


def commits(events):
    return [event for event in events if event.event == "commit"]


def actions(events):
    done = (commit for commit in commits(events) if commit.intent)
    return [" ".join([c.intent, *(str(slot.value) for slot in c.slots)]) for c in done]


def hear(pipeline, *pieces):
    """Pieces are samples, or seconds of faint noise."""
    rng, session = np.random.default_rng(0), pipeline.session()
    audio = [rng.normal(0, 3e-4, round(16000 * p)) if np.isscalar(p) else p for p in pieces]
    return session.feed(np.concatenate(audio)) + session.finish()


@pytest.fixture(scope="module")
def trimmed(say):
    def speech_of(text):
        loud = np.flatnonzero(abs(samples := say(text)) > 0.01)
        return samples[loud[0] - 300 : loud[-1] + 300]

    return speech_of


@pytest.mark.parametrize(
    ("text", "asked"),
    [
        ("unlock the side door", ["Unlock side door"]),
        ("could you please lock the loft for me", ["Lock loft"]),
        ("okay put the steel pump on thanks", ["Pump steel on"]),
        ("is the loft locked", ["IsLocked loft"]),
        ("my badge is broken", ["Badge"]),
        ("please send for Alice", ["Page Alice"]),
        ("page Susan", ["Page susan"]),
        ("unlock the loft no not the loft the cellar", ["Unlock cellar"]),
        ("lock the loft and then drain the glass tank when I leave", ["Lock loft"]),
        ("fill the glass tank to twenty no thirty five", ["Fill glass 35"]),
        ("turn on the copper sorry the steel pump", ["Pump on steel"]),
        ("lock I mean unlock the loft", ["Unlock loft"]),
        ("unlock the loft no wait lock it", ["Lock loft"]),
        ("brew a large lager actually a stout", ["Brew large stout"]),
        ("turn off the copper and steel pumps", ["Pump off copper", "Pump off steel"]),
        (
            "unlock the loft the cellar and the side door",
            ["Unlock loft", "Unlock cellar", "Unlock side door"],
        ),
        ("lock both the loft and the side door", ["Lock loft", "Lock side door"]),
        ("unlock the loft as well as the cellar", ["Unlock loft", "Unlock cellar"]),
        ("fill the steel and glass tanks to ten", ["Fill steel 10", "Fill glass 10"]),
        ("brew a large lager and a stout", ["Brew large lager", "Brew stout"]),
        ("brew a stout with honey and lemon", ["Brew stout honey lemon"]),
        ("lock the loft and drain the glass tank", ["Lock loft", "Drain glass"]),
        ("lock the loft and tell me a funny story", ["Lock loft"]),
    ],
)
def test_what_is_asked_for_is_done(brewery, check_promises, text, asked):
    events = list(brewery.decode_text(text))
    assert actions(events) == asked
    assert all(c.reason is c.candidate is None for c in commits(events) if c.intent)
    check_promises(events)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("please do not unlock the loft", "not_a_request"),
        ("who unlocked the side door", "not_a_request"),
        ("the foreman said unlock the loft", "not_a_request"),
        ("unlock the loft no never mind", "not_a_request"),
        ("did you actually unlock the loft", "not_a_request"),
        ("unlock the loft once the van arrives", "unsupported"),
        ("tomorrow at noon drain the glass tank", "unsupported"),
        ("brew a stout with honey no lemon", "unsupported"),
        ("fill the steel tank by twenty percent", "unsupported"),
        ("unlock the garage", "unknown_value"),
        ("fill the steel tank to ninety five percent", "unknown_value"),
        ("fill the steel tank to twenty no ninety", "unknown_value"),
        ("fill the steel tank to", "incomplete"),
        ("brew a stout with honey and", "incomplete"),
        ("who won the football last night", "unrelated"),
        ("lock the cellar", "unrelated"),
        ("play jazz now", "unrelated"),
    ],
)
def test_anything_else_is_refused_with_its_reason(brewery, text, reason):
    (refusal,) = commits(brewery.decode_text(text))
    assert (refusal.intent, refusal.slots, refusal.reason) == (None, [], reason)
    assert refusal.text == text


@pytest.mark.parametrize(
    "text",
    [
        "drain the copper tank",  # a value of the slot, but in another intent's list
        "unlock the loft and the garage",
        "is no need to unlock the loft",
        "when I leave unlock the loft and drain the glass tank",
        "unlock the loft and drain the glass tank when I leave",
        "unlock the loft and lock the side door and drain the glass tank at noon",
        "unlock the loft and drain the glass tank no never mind",
        "page everyone",
        "they said unlock the loft and drain the glass tank and lock the side door",
        "unlock the loft or drain the glass tank",
        "turn on the steel heater",
        "and",
    ],
)
def test_no_part_of_what_cannot_be_done_is_done(brewery, text):
    events = list(brewery.decode_text(text))
    assert commits(events)
    assert actions(events) == []


def test_a_refusal_carries_its_candidate(brewery):
    (refusal,) = commits(brewery.decode_text("fill the steel tank to"))
    assert refusal.candidate == Candidate("Fill", [Slot("tank", "steel", "steel")], ["level"])
    assert refusal.to_dict()["candidate"] == {
        "intent": "Fill",
        "slots": [{"name": "tank", "text": "steel", "value": "steel"}],
        "missing": ["level"],
    }


def test_run_time_values_take_the_trained_ones_away(brewery):
    mine = brewery.with_values("person", {"Zorro Vega": 7})
    assert actions(mine.decode_text("page Zorro Vega")) == ["Page 7"]
    assert [c.reason for c in commits(mine.decode_text("page Alice"))] == ["unknown_value"]
    assert actions(brewery.decode_text("page Alice")) == ["Page Alice"]


def test_a_run_time_value_of_several_words_reaches_the_online_network(brewery):
    mine = brewery.with_values("person", ["Zorro Vega"])
    guesses = [e for e in mine.decode_text("page Zorro Vega") if e.event == "guess"]
    typical = brewery.understander.labels.typical["person"]
    assert (
        guesses[-1]
        == [e for e in mine.decode_words(["page", typical, typical]) if e.event == "guess"][-1]
    )


def test_a_slot_marked_only_out_of_scope_does_not_break_speech(brewery, say):
    assert actions(hear(brewery, say("Play jazz now."), 1)) == []


@pytest.mark.parametrize(
    ("text", "asked"),
    [
        ("Could you unlock the side door?", ["Unlock side door"]),
        ("Turn off the copper and steel pump.", ["Pump off copper", "Pump off steel"]),
        ("Don't unlock the side door.", []),
        ("Unlock the side door if nobody is there.", []),
        ("Unlock the garage.", []),
    ],
)
def test_speech_is_verified_too(brewery, say, check_promises, text, asked):
    events = hear(brewery, say(text), 2)
    assert actions(events) == asked
    assert commits(events)
    check_promises(events)


def test_a_value_that_could_go_on_is_waited_for(brewery, trimmed):
    first, rest = trimmed("Fill the steel tank to twenty,"), trimmed("five.")
    assert actions(hear(brewery, 0.5, first, 0.55, rest, 2)) == ["Fill steel 25"]


def test_a_fragment_that_comes_too_late_amends(brewery, trimmed):
    first, rest = trimmed("Fill the steel tank to fifteen."), trimmed("Sorry, thirty percent.")
    found = commits(hear(brewery, 0.5, first, 1.2, rest, 2))
    assert (found[0].intent, {c.reason for c in found[1:]}) == ("Fill", {"amends"})


def test_many_corrections_do_not_multiply_the_work(brewery, monkeypatch):
    verify, judged = brewery.verifier.verify, []
    monkeypatch.setattr(
        brewery.verifier,
        "verify",
        lambda words, **how: judged.append(words) or verify(words, **how),
    )
    assert commits(brewery.decode_text("lock the loft " + "no unlock lock " * 11 + "banana"))
    assert len(judged) < 1000


WORDS = "lock unlock the loft cellar and no sorry fill steel glass tank to twenty five it don't a"


@settings(max_examples=150)
@given(strategies.lists(strategies.sampled_from(WORDS.split()), min_size=1, max_size=14))
def test_any_words_end_in_commits_that_keep_the_promises(brewery, check_promises, words):
    check_promises(events := list(brewery.decode_words(words)))
    said = " ".join(commit.text for commit in commits(events)).split()
    assert [word for word in said if word != "and"] == [word for word in words if word != "and"]
    assert all(bool(c.intent) != bool(c.reason) and 0 <= c.confidence <= 1 for c in commits(events))


def test_a_template_is_not_split_where_talk_after_it_misleads_the_segmenter(brewery, monkeypatch):
    def at_and(words, *_):
        place = words.index("and") if "and" in words[1:] else len(words)
        return [part for part in (range(place), range(place, len(words))) if part]

    monkeypatch.setattr(type(brewery.verifier.understander), "segment", staticmethod(at_and))
    said = "brew a stout with honey and lemon it is such a lovely day outside today"
    words = tuple(said.split())
    breath = Breath(Resolver(brewery.verifier, words), [float(w == "and") for w in words])
    assert breath.sentences(range(len(words)))[0].stop > words.index("lemon")
