"""A background talker: on made-up posteriors, and through a session on synthetic speech."""

import numpy as np
import pytest

import incremental_slu
from incremental_slu.asr.audio.talkers import Talkers
from incremental_slu.asr.lm.language import Language, Trigram
from incremental_slu.asr.lm.ngrams import Ngrams
from incremental_slu.asr.partial import Partial, Word
from incremental_slu.pipelines.foreground import Foreground
from incremental_slu.slu.text.small_words import ENGLISH, SMALL_WORDS
from incremental_slu.slu.verification.resolution import Resolver
from incremental_slu.slu.verification.sentences import Breath

SPANS_A_WORD, WORD = 6, 0.36
SHARES = {"": 0.02, "?": 0.45, "-": 0.95}  # the background's, by the mark after a word
CLASSES = {"{door}": dict.fromkeys(["gate", "front door"], 1.0)}
SENTENCES = [s.split() for s in ("open the {door}", "open the {door} halfway")] * 20
TRIGRAM = Trigram(Language(Ngrams.estimate(SENTENCES, [], CLASSES), CLASSES, ["the", "of"], {}))
TALK = "the old king rode slowly over the hills, and nobody knew what he was looking for there."


def heard(said):
    """Returns the filter, and what it leaves of the words. `_` is speech with no word."""
    texts = [word.rstrip("?-") for word in said.split()]
    shares = [SHARES[word[len(text) :]] for word, text in zip(said.split(), texts, strict=True)]
    posteriors = np.repeat([[0, 1 - share, share] for share in shares], SPANS_A_WORD, axis=0)
    words = tuple(Word(t, n * WORD, (n + 1) * WORD) for n, t in enumerate(texts) if t != "_")
    foreground, end = Foreground(lambda _: Talkers(0, posteriors), SMALL_WORDS[ENGLISH]), len(texts)
    partial = Partial(words, end * WORD - words[-1].end, 0, end * WORD)
    return foreground, foreground.of(partial, partial.end, TRIGRAM, is_final=True)


@pytest.mark.parametrize(
    ("said", "kept"),
    [
        ("king- rode- open the gate over- hills-", "open the gate"),
        ("king- rode- slowly? open the gate over? hills-", "open the gate"),
        ("king- rode- open? the front? door? halfway? hills-", "open the front door halfway"),
        ("king- rode- open the over- hills- gate", "open the gate"),
        ("king- rode- over- hills-", ""),
        ("king- rode- don't open the gate hills-", "don't open the gate"),
        ("open the gate tomorrow- morning-", "open the gate tomorrow morning"),  # a voice fades
        ("never- open the gate", "never open the gate"),
    ],
)
def test_only_the_speakers_words_are_kept(said, kept):
    assert " ".join(word.text for word in heard(said)[1].words) == kept


def test_the_other_voice_counts_as_silence():
    foreground, partial = heard("king- rode- open the gate over- hills-")
    assert (partial.silence, partial.background) == (pytest.approx(2 * WORD), True)
    assert foreground.completeness == 1


@pytest.mark.parametrize(
    "said", ["king- rode- open the gate _ _", "open the _ _ gate", "king- rode- _ _ open the gate"]
)
def test_speech_of_the_speakers_that_has_no_words_casts_doubt(said):
    assert heard(said)[0].completeness < 0.5
    assert heard(said.replace("_", "_-"))[0].completeness == 1


def test_a_little_of_another_voice_before_the_speaker_is_kept_but_suspected():
    foreground, partial = heard("king- open the gate")
    assert (len(partial.words), foreground.is_mixed, foreground.may_be_mixed) == (4, False, True)
    assert not heard("open the gate tomorrow-")[0].may_be_mixed


def test_under_another_voice_a_request_is_not_parted_from_what_follows_it(assistant):
    text = "set a timer for ten minutes and who won the match last night"
    resolver = Resolver(incremental_slu.load_text(assistant).verifier, tuple(text.split()))
    alone, overlapped = (Breath(resolver, (), flag).sentences(range(13)) for flag in (False, True))
    assert (alone[0], overlapped) == (range(6), [range(13)])


def test_a_request_is_committed_while_a_television_goes_on(home, say, check_promises):
    request, talk = say("turn on the kitchen lights."), np.tile(say(TALK)[8000:-12000], 2)
    # Played slower, it is another voice.
    talk = np.interp(np.arange(0, len(talk), 0.8), np.arange(len(talk)), talk)[: 16000 * 8]
    mixed = talk * request[8000:-12000].std() / talk.std() * 10 ** (-14 / 20)
    mixed[32000 : 32000 + len(request)] += request
    pipeline, end = incremental_slu.load(home), 2 + len(request) / 16000 - 0.8

    def events_of(blocks):
        session = pipeline.session(16000)
        return [e for block in np.array_split(mixed, blocks) for e in session.feed(block)] + (
            session.finish()
        )

    check_promises(events := events_of(1))
    (commit,) = (event for event in events if event.event == "commit" and event.intent)
    assert commit.text.removesuffix("s") == "turn on the kitchen light"
    assert commit.at < end + 1.2
    assert events_of(301) == events
