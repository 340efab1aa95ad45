import numpy as np
import pytest

from incremental_slu.constants import UNKNOWN
from incremental_slu.slu.encoder import MOST_PIECES, encoder, word_pieces

PIECES = ["[CLS]", "[SEP]", "[UNK]", "un", "##lock", "##l", "##ed", "cafe", "'", "s"]
IDS = {piece: number for number, piece in enumerate(PIECES)}


@pytest.mark.parametrize(
    ("words", "pieces"),
    [
        (["unlocked"], ["un", "##lock", "##ed"]),
        (["café's"], ["cafe", "'", "s"]),
        (["문", UNKNOWN, "un"], ["[UNK]", "un"]),
        ([], []),
    ],
)
def test_words_are_cut_into_their_longest_pieces(words, pieces):
    assert [PIECES[n] for n in word_pieces(words, IDS)] == ["[CLS]", *pieces, "[SEP]"]


def test_a_paraphrase_is_nearer_than_a_sentence_with_the_same_words():
    texts = "how much does it cost", "what is the price", "how much does it weigh"
    first, paraphrase, other = (encoder().embed(text.split()) for text in texts)
    assert first @ paraphrase > first @ other


def test_any_length_gives_a_unit_embedding():
    for words in ([], ["antidisestablishmentarianism"] * MOST_PIECES):
        assert np.linalg.norm(encoder().embed(words)) == pytest.approx(1, abs=1e-4)
