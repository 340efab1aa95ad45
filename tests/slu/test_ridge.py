import numpy as np
import pytest

from incremental_slu.slu.ridge import Kernel, regress

NUMBERS = np.arange(12) % 3


@pytest.fixture(scope="module")
def similarities():
    embeddings = np.random.default_rng(0).normal(size=(len(NUMBERS), 8)).astype(np.float32)
    embeddings /= np.linalg.norm(embeddings, axis=1, keepdims=True)
    sentences = [("word", "abcdefghijkl"[n] * 3) for n in range(len(NUMBERS))]
    return np.array(list(map(Kernel(sentences, embeddings), sentences, embeddings, strict=True)))


def refitted(similarities, kept):
    return similarities[:, kept] @ regress(similarities[kept][:, kept], NUMBERS[kept], 3).weights


def test_held_out_scores_are_those_of_fitting_again(similarities):
    fitted = regress(similarities, NUMBERS, 3)
    for row, number in enumerate(NUMBERS):
        without_row = refitted(similarities, np.arange(len(NUMBERS)) != row)
        assert fitted.without_example[row] == pytest.approx(without_row[row], abs=0.01)
        without_class = refitted(similarities, number != NUMBERS)
        assert fitted.without_class[row] == pytest.approx(without_class[row], abs=0.01)


def test_examples_that_are_no_centres_still_count(similarities):
    few = similarities[:, :6]
    all_known, only_centres = (regress(few[:n], NUMBERS[:n], 3).weights for n in (12, 6))
    errors = [np.square(few @ w - np.eye(3)[NUMBERS]).sum() for w in (all_known, only_centres)]
    assert errors[0] < errors[1]


def test_one_sentence_in_two_classes_is_half_of_each():
    sentences, embeddings = [("hello",)] * 2, np.eye(4, dtype=np.float32)[[0, 0]]
    rows = np.array(list(map(Kernel(sentences, embeddings), sentences, embeddings, strict=True)))
    assert rows[0] @ regress(rows, np.arange(2), 2).weights == pytest.approx([0.5, 0.5], abs=0.05)
