"""Word confidence, on network outputs that spell out known phones, and on synthetic speech."""

from types import SimpleNamespace

import numpy as np
import pytest

from incremental_slu.asr.engines.recognizer import load_recognizer
from incremental_slu.asr.engines.search import Search
from incremental_slu.asr.kaldi.model import AcousticModel
from incremental_slu.asr.kaldi.tree import Tree
from incremental_slu.asr.lm.language import Language
from incremental_slu.asr.lm.ngrams import Ngrams
from incremental_slu.asr.lm.pronunciations import pronounce
from incremental_slu.evaluation.recordings import RATE, speech_edges
from incremental_slu.pipelines.confidence import WordConfidence

BLOCK = 480
SENTENCES = "lock the {door}", "unlock the {door}", "open the {door}", "wait {number} minutes"
CLASSES = {
    "{door}": dict.fromkeys(["gate", "grate", "cellar", "front door"], 1.0),
    "{number}": dict.fromkeys(["ten", "fifteen"], 1.0),
}


@pytest.fixture(scope="module")
def language():
    ngrams = Ngrams.estimate([s.split() for s in SENTENCES * 20], [], CLASSES)
    words = Language(ngrams, CLASSES, ["hello"], {}).words
    return Language(ngrams, CLASSES, ["hello"], pronounce(words, {}))


@pytest.fixture(scope="module")
def recognizer(language, model, tmp_path_factory):
    language.write(folder := tmp_path_factory.mktemp("language"))
    return load_recognizer(model.folder, folder)


@pytest.fixture(scope="module")
def confidence(language, model):
    return WordConfidence(language, model)


@pytest.fixture
def posteriors(recognizer, confidence, model):
    """Decodes sentences of phones, all of one length, that the network finds equally likely."""
    tree = Tree.read(model.folder / "tree")

    def decode(*sentences, confidence=confidence):
        rows = []
        for sentence in sentences:
            spelled = (model.phones.spell(word.split()) for word in sentence.split(","))
            phones = [model.phones.silence, *sum(spelled, ()), model.phones.silence]
            windows = list(zip([0, *phones], phones, strict=False))
            pdfs = np.column_stack([tree.pdfs(windows, n) for n in (0, 1, 1)])
            for place, (left, phone) in enumerate(windows):
                if left == phone:  # written twice, it lasts twice as long
                    pdfs[place] = pdfs[place - 1, -1]
            rows.append(np.eye(model.transitions.pdf.max() + 1, dtype=np.float32)[pdfs.ravel()] * 3)
        search = Search(recognizer.graph)
        for row in np.max(rows, axis=0):
            search.advance(row)
        words = search.conclude().words
        return dict(zip((word.text for word in words), confidence.of(search, words), strict=True))

    return decode


def listen(recognizer, samples):
    stream = recognizer.stream()
    for first in range(0, len(samples) - BLOCK, BLOCK):
        stream.accept(samples[first : first + BLOCK].astype(np.float32))
    return stream, stream.conclude().words


def test_clear_words_are_sure(posteriors):
    found = posteriors("L AA K, DH AH, S EH L ER")
    assert list(found) == ["lock", "the", "cellar"]
    assert min(found.values()) > 0.98


def test_an_unlisted_number_is_not_taken_for_the_listed_one(posteriors):
    assert posteriors("W EY T, F IH F T IY N, M IH N AH T S")["fifteen"] > 0.99
    assert posteriors("W EY T, S IH K S T IY N, M IH N AH T S").get("fifteen", 0) < 0.5


def test_a_word_that_sounds_as_much_like_its_rival_is_less_sure(posteriors):
    found = posteriors("L AA K, DH AH, G R EY T", "L AA K, DH AH, G EY EY T")
    assert found["lock"] > 0.98
    assert found.get("gate", found.get("grate")) < 0.95


def test_a_model_with_no_biphone_tree_is_rescored_without_context(posteriors, language, model):
    treeless = AcousticModel(model.folder, {k: v for k, v in model.files.items() if k != "am/tree"})
    found = posteriors("L AA K, DH AH, S EH L ER", confidence=WordConfidence(language, treeless))
    assert min(found.values()) > 0.9


def test_an_engine_with_no_alignment_gives_the_defaults(confidence):
    assert confidence.of(SimpleNamespace(alignment=lambda: None), ["any"]) == [1.0]


@pytest.mark.parametrize("verb", ["lock", "unlock", "open"])
def test_audio_may_start_on_the_first_syllable(recognizer, say, verb):
    samples = say(f"{verb} the front door.")
    _, words = listen(recognizer, samples[round((speech_edges(samples)[0] + 0.02) * RATE) :])
    assert [word.text for word in words] == [verb, "the", "front", "door"]
