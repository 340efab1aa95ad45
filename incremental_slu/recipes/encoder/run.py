"""The stages of `./run_recipe.sh encoder`: prune all-MiniLM-L6-v2, and distil it into what is left.

The sentences are those of the base recipe's public corpora.
"""

import logging
import random
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import batched, cycle
from pathlib import Path
from typing import ClassVar

import numpy as np
import torch
import wordfreq
from huggingface_hub import hf_hub_download
from onnxruntime.quantization import quantize_dynamic
from rich.progress import Progress
from torch import Tensor, nn

from incremental_slu.recipes.base.pretraining import Sentence, choose_words, with_variants
from incremental_slu.recipes.base.run import read_sentences
from incremental_slu.recipes.encoder.pruning import prune
from incremental_slu.recipes.encoder.transformer import Transformer, read_bert
from incremental_slu.recipes.stages import Recipe
from incremental_slu.slu.encoder import MARKS, NETWORK, PIECES, word_pieces
from incremental_slu.slu.training.fine_tuning import export_onnx
from incremental_slu.slu.training.trainer import Schedule, fit, reproducibly
from incremental_slu.text_files import read_text

_CORPUS = "general"
_TEACHER = "sentence-transformers/all-MiniLM-L6-v2"
_WORDS = 30_000  # the commonest of English, whose pieces are kept
_LEVELS = 7  # on either side of zero in a piece's vector, which compress to under four bits
_PIECES_A_BATCH = 512
_PRUNING_BATCHES = 100
_RATE = 1e-4
_log = logging.getLogger(__name__)


@dataclass(frozen=True, kw_only=True)
class EncoderRecipe(Recipe):
    """The recipe that distils the sentence encoder."""

    STAGES: ClassVar = {"data": ("corpora",), "train": ("neurons", "distillation_steps")}

    neurons: int
    distillation_steps: int

    def data(self) -> None:
        """get the sentences"""
        self.get_corpora(_CORPUS)

    def train(self) -> None:
        """prune the teacher, and train what is left to imitate it"""
        sizes = self.neurons, self.distillation_steps
        self.do("train", {"encoder": partial(_train, self.corpus_folder / _CORPUS, *sizes)})
        _log.info("Wrote %s and %s in %s", NETWORK, PIECES, self.folder("train", "encoder"))


def _train(corpus: Path, neurons: int, steps: int, folder: Path) -> None:
    teacher, table = read_bert(Path(hf_hub_download(_TEACHER, "model.safetensors")))
    pieces = read_text(Path(hf_hub_download(_TEACHER, "vocab.txt"))).split("\n")
    ids = _common_pieces({piece: number for number, piece in enumerate(pieces)})
    sentences = read_sentences(corpus)
    batches = make_batches(with_variants(sentences, choose_words(sentences)), ids)
    with reproducibly(0):
        student = distil(teacher, table, batches, neurons, steps)
    write_encoder(student, list(ids), table[list(ids.values())], folder)


def _common_pieces(ids: Mapping[str, int]) -> dict[str, int]:
    """Returns the pieces of common words, and those with which any other can be spelled."""
    words = (word for word in wordfreq.top_n_list("en", _WORDS) if word.isascii())
    used = {number for word in words for number in word_pieces([word], ids)}
    return {
        piece: number
        for piece, number in ids.items()
        if number in used or piece in MARKS or (piece.startswith("##") and piece.isascii())
    }


def make_batches(sentences: Iterable[Sentence], ids: Mapping[str, int]) -> list[Tensor]:
    """Returns shuffled batches of word pieces. A batch's sentences are of one length."""
    rng, by_length = random.Random(0), defaultdict(list)
    for sentence in sentences:
        pieces = word_pieces(sentence, ids)
        by_length[len(pieces)].append(pieces)
    batches = [
        torch.tensor(some).T
        for length, own in by_length.items()
        for some in batched(rng.sample(own, len(own)), _PIECES_A_BATCH // length, strict=False)
    ]
    return rng.sample(batches, len(batches))


def distil(
    teacher: Transformer,
    table: Tensor,
    batches: Sequence[Tensor],
    neurons: int,
    steps: int,
) -> Transformer:
    """Returns the teacher pruned, and then trained to give the teacher's last hidden states."""
    student = prune(teacher, [table[ids] for ids in batches[-_PRUNING_BATCHES:]], neurons)
    codes, scales = _quantized(table)

    @torch.no_grad()
    def taught(ids: Tensor) -> tuple[Tensor, Tensor]:
        return codes[ids] * scales[ids], teacher.layers(teacher.placed(table[ids]))

    lessons = map(taught, cycle(batches))
    fit(_Imitation(student), lessons, Schedule(steps, _RATE), Progress(disable=True))
    return student


class _Imitation(nn.Module):
    """The distillation loss: of each piece's last hidden state, and of their mean."""

    def __init__(self, student: Transformer) -> None:
        super().__init__()
        self.student = student

    def forward(self, lesson: tuple[Tensor, Tensor]) -> Tensor:
        vectors, wanted = lesson
        error: Tensor = self.student.layers(self.student.placed(vectors)) - wanted
        return error.square().mean() + 4 * error.mean(dim=0).square().mean()


def _quantized(table: Tensor) -> tuple[Tensor, Tensor]:
    scales = table.abs().amax(dim=1, keepdim=True) / _LEVELS
    return (table / scales).round().to(torch.int8), scales


def write_encoder(network: Transformer, pieces: Sequence[str], table: Tensor, folder: Path) -> None:
    """Writes the files that `Encoder` reads, with the network's weights in eight bits."""
    with tempfile.TemporaryDirectory() as scratch:
        whole = Path(scratch, NETWORK)
        export_onnx(network, {"vectors": table[:3, None]}, whole, free_axes=1)
        # Without `reduce_range`, sums of products overflow on processors that have only AVX2.
        quantize_dynamic(whole, folder / NETWORK, per_channel=True, reduce_range=True)
    codes, scales = (array.numpy() for array in _quantized(table))
    names = np.frombuffer("\n".join(pieces).encode(), np.uint8)
    np.savez_compressed(folder / PIECES, codes=codes, scales=scales, pieces=names)
