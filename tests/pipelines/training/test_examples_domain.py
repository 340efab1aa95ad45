"""A help desk given as ten model-written examples an intent, of which one is mislabelled."""

import shutil

import numpy as np
import pytest
from click.testing import CliRunner

import incremental_slu
from incremental_slu.cli.main import main
from incremental_slu.pipelines.domain import write_manifest
from incremental_slu.pipelines.training.train import train_on
from incremental_slu.slu.examples import Dataset, Example, Span
from incremental_slu.slu.understander import ARRAYS

EXAMPLES = {
    "track": """where is my parcel; my order has not arrived; track my delivery; when will my
        package come; is my order on its way; I am still waiting for my parcel; has my order been
        shipped; my delivery is late; what is the status of my order; give me my money back now""",
    "refund": """I want a refund; can I get my money back; refund my order; I'd like my money back;
        how do I get a refund; please pay me back; give me a refund; I need to be reimbursed; can
        you return my money; send my money back""",
    "password": """I forgot my password; reset my password; I can't log in; my password doesn't
        work; help me sign in; I am locked out of my account; how do I change my password; send me
        a new password; my login fails; I can't get into my account""",
    "hours": """when do you open; what are your opening hours; are you open on sunday; what time do
        you close; how late are you open; is the shop open today; when does the store close; are
        you open at the weekend; what time does the shop open; tell me your hours""",
    "closing": "what time do you close today; when does the shop close; how late is the store open",
    "out_of_scope": "I want to buy a gift card; do you sell gift vouchers",
}


@pytest.fixture(scope="module")
def desk(built_once):
    def build(folder):
        rows = (
            f"{' '.join(t.split())},{i}\n" for i, own in EXAMPLES.items() for t in own.split(";")
        )
        (table := folder / "desk.csv").write_text("text,intent\n" + "".join(rows))
        result = CliRunner().invoke(main, ["train", str(table), "--out", str(folder / "domain")])
        assert result.exit_code == 0, result.output
        (folder / "printed").write_text(result.stderr)

    return built_once("desk", build)


def done(domain, text):
    events = incremental_slu.load_text(domain).decode_text(text)
    return [event.intent for event in events if event.event == "commit" and event.intent]


@pytest.mark.parametrize(
    ("text", "intents"),
    [
        ("where is my shipment", ["track"]),
        ("reset my pasword", ["password"]),
        ("I forgot my password I can't sign in", ["password"]),
        ("where is my package and when do you open", ["track", "hours"]),
        ("can I buy a gift card", []),
        ("how do I change my address", []),
        ("don't reset my password", []),
        ("dont reset my password", []),
        ("reset my password no wait forget it", []),
        ("track my delivery unless it is raining", []),
        ("who won the match last night", []),
    ],
)
def test_only_what_the_examples_ask_for_is_done_and_once(desk, text, intents):
    assert done(desk / "domain", text) == intents


def test_only_a_word_that_is_no_word_is_a_typing_error(desk):
    speller = incremental_slu.load_text(desk / "domain").verifier.speller
    assert speller.spoken("wont cant") == ["won't", "can't"]
    assert speller.spoken("refnud parcle clock xlocked") == ["refund", "parcel", "clock", "xlocked"]


def test_train_says_what_is_weak(desk):
    printed = (desk / "printed").read_text()
    assert "Of 43 examples, each held out in turn" in printed
    assert "confused:\n  closing and hours: " in printed
    assert '"give me my money back now" is track, but is like refund' in printed
    assert "password" not in printed.partition("confused:")[2]


def test_a_domain_outlives_the_encoder(desk, tmp_path):
    older = shutil.copytree(desk / "domain", tmp_path / "older")
    arrays = dict(np.load(older / ARRAYS))
    np.savez(older / ARRAYS, **arrays | {"encoder": 0, "embeddings": -arrays["embeddings"]})
    write_manifest(older)
    assert done(older, "where is my shipment") == ["track"]


def test_one_example_is_a_domain_with_nothing_to_hold_out(tmp_path):
    dataset = Dataset([Example("open", ("open", "the", "gate"))])
    assert train_on(dataset, tmp_path / "gate", steps=20).diagnosis.judged == 0
    assert incremental_slu.load_text(tmp_path / "gate").understander.classifier is None


def test_examples_that_mostly_have_slots_are_left_to_the_networks(tmp_path):
    names = (first + rest for first in "bdjlmnrst" for rest in ("an", "en", "im", "on", "ay"))
    examples = [Example("call", ("call", name), (Span("name", 1, 2),)) for name in names]
    assert train_on(Dataset(examples), tmp_path / "phone", steps=2).diagnosis.judged == 0
    assert incremental_slu.load_text(tmp_path / "phone").understander.classifier is None
