import numpy as np
import torch

from incremental_slu.recipes.encoder.run import distil, make_batches, write_encoder
from incremental_slu.recipes.encoder.transformer import Transformer
from incremental_slu.slu.encoder import MARKS, Encoder, word_pieces
from incremental_slu.slu.training.networks import EMBEDDING
from incremental_slu.slu.training.trainer import reproducibly


def test_the_exported_student_is_smaller_and_imitates_its_teacher(tmp_path):
    pieces, rng = [*MARKS, *"abcdefgh"], np.random.default_rng(0)
    ids = {piece: number for number, piece in enumerate(pieces)}
    sentences = [tuple(rng.choice(pieces[3:], rng.integers(2, 6))) for _ in range(200)]
    with reproducibly(0):
        teacher, table = Transformer(layers=1), torch.randn(len(pieces), EMBEDDING)
        student = distil(teacher, table, make_batches(sentences, ids), neurons=64, steps=3)
    assert student.layers[0].up.out_features == 64
    write_encoder(student, pieces, table, tmp_path)
    words = list("badcafe")  # longer than any that it was trained or exported with
    wanted = teacher(table[word_pieces(words, ids)][:, None])[0].detach().numpy()
    assert Encoder(tmp_path).embed(words) @ wanted > 0.98
