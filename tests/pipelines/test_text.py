import pytest

import incremental_slu


def commits(pipeline, text):
    return [event for event in pipeline.decode_text(text) if event.event == "commit"]


@pytest.mark.parametrize("joint", [" ", " and ", ", and also "])
def test_joining_words_are_in_neither_request(pipeline, check_promises, joint):
    requests = [
        "show me flights from boston to denver",
        "list the airlines that fly from dallas to miami",
    ]
    found = commits(pipeline, joint.join(requests))
    assert [(c.request, c.intent, c.text) for c in found] == [
        (0, "atis_flight", requests[0]),
        (1, "atis_airline", requests[1]),
    ]
    assert found[0].at < found[1].end
    check_promises(list(pipeline.decode_text(joint.join(requests))))


def test_written_text_is_understood_as_spoken(pipeline):
    (commit,) = commits(pipeline, "Flights to St. Louis before 838 am?")
    assert {slot.text for slot in commit.slots} == {
        "saint louis",
        "before",
        "eight thirty eight am",
    }


def test_unrelated_words_commit_with_no_intent(pipeline):
    (commit,) = commits(pipeline, "he said that his mother had never seen them")
    assert (commit.intent, commit.slots) == (None, [])


@pytest.mark.parametrize(
    "text",
    [
        "uh show me flights from uh dallas to um denver please",
        "show me show me flights from dallas to to denver",
        "flights from boston uh flights from dallas to denver",
    ],
)
def test_fillers_and_restarts_do_not_break_a_request(pipeline, text):
    (commit,) = commits(pipeline, text)
    assert [(slot.name, slot.value) for slot in commit.slots] == [
        ("fromloc.city_name", "dallas"),
        ("toloc.city_name", "denver"),
    ]


def test_a_request_ends_though_other_talk_follows_it(pipeline):
    request = "show me flights from boston to denver"
    talk = "he said his mother had never seen them before she came home with her old friend"
    first, *rest = commits(pipeline, f"{request} {talk}")
    assert (first.intent, first.text) == ("atis_flight", request)
    assert first.at < rest[-1].end
    assert {commit.intent for commit in rest} == {None}


def test_no_words_no_events(pipeline):
    assert list(pipeline.decode_text(" ... ")) == []


def test_an_endless_request_is_committed_in_pieces(pipeline, check_promises):
    text = "flights " + "from " * 500
    assert max(len(commit.text.split()) for commit in commits(pipeline, text)) <= 81
    check_promises(list(pipeline.decode_text(text)))


def test_a_forced_commit_loses_no_words(pipeline):
    words = ("the weather is very nice " * 30).split()
    for count in (81, 82):
        assert (
            " ".join(c.text for c in commits(pipeline, " ".join(words[:count]))).split()
            == words[:count]
        )


def test_atis_accuracy(corpora):
    scores = incremental_slu.evaluate(corpora / "atis" / "test", "atis").to_dict()
    assert scores["intent_accuracy"] >= 0.965
    assert scores["slot_f1"] >= 0.94
    assert scores["streamed_accuracy"] >= 0.95
