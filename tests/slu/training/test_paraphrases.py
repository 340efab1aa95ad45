import random

import pytest
from hypothesis import given, strategies

from incremental_slu.slu.training.frames import Frames
from incremental_slu.slu.training.paraphrases import Paraphraser, untagged, words_of

FRAMES = Frames.read()


def rewrites(method, text):
    rewrite = getattr(Paraphraser(FRAMES, random.Random(0)), method)
    return {" ".join(words_of(rewrite(untagged(text.split())))) for _ in range(400)}


@pytest.mark.parametrize(
    ("text", "same", "other"),
    [
        ("turn on the fan", "turn the fan on", "is the fan on"),
        ("please close the gate", "i'd like the gate closed", "the gate is closed"),
        ("can i have some tea", "i'll have some tea", "no more tea"),
        ("when does the shop open", "tell me when the shop opens", "i know when the shop opens"),
        ("is the gate locked", "do you know if the gate is locked", "the gate is locked"),
        ("my badge isn't working", "i think my badge isn't working", "my badge is working"),
        ("i'm lost", "i'm really lost", "i'm not lost"),
    ],
)
def test_a_request_is_kept_or_undone(text, same, other):
    kept, undone = rewrites("same_request", text), rewrites("no_request", text)
    assert same in kept
    assert other in undone
    assert kept & undone <= {""}


WORDS = "turn on the fan is not i'm do does what please can i have to isn't my"


@given(
    strategies.lists(strategies.sampled_from(WORDS.split()), max_size=5),
    strategies.integers(0, 5),
    strategies.randoms(use_true_random=True),
)
def test_a_slot_survives_whatever_surrounds_it(words, place, rng):
    said, paraphraser = untagged(words), Paraphraser(FRAMES, rng)
    said[place:place] = [("side", "B-door"), ("door", "I-door")]
    for rewritten in filter(None, (paraphraser.same_request(said), paraphraser.no_request(said))):
        start = rewritten.index(("side", "B-door"))
        assert rewritten[start + 1] == ("door", "I-door")
