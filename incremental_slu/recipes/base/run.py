"""The stages of `./run_recipe.sh base`: gather sentences, embed them with a teacher, distil it.

The sentences are requests and questions on every subject but those of the project's own tests.
Dialogues about flights and fast food are left out, as are all the corpora that are scored, and
those that share their text: SLURP's is HWU64's.
"""

import json
import logging
import random
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import batched
from pathlib import Path
from typing import ClassVar

import numpy as np
import onnx
from huggingface_hub import hf_hub_download
from rich.progress import Progress
from tokenizers import Tokenizer

from incremental_slu.asr.units import Floats
from incremental_slu.inference import open_onnx
from incremental_slu.recipes.base import pretraining
from incremental_slu.recipes.stages import Recipe
from incremental_slu.recipes.verifier.seeds import Seeds
from incremental_slu.slu.text.general import BASE
from incremental_slu.slu.text.normaliser import spoken_words
from incremental_slu.slu.training.networks import EMBEDDING, WIDTH
from incremental_slu.text_files import read_text

_CORPUS = "general"
_TARGETS = "targets.npz"
_log = logging.getLogger(__name__)
_LENGTHS = range(2, 25)
_ABSENT = {"flight", "flights", "airline", "airlines", "airfare", "latte", "espresso", "cappuccino"}
_WELL_FORMED = 0.6  # the share of raters who found it so
_SMALL_TALK = ("contentonly", "confirmation", "rejection", "thankyou", "greeting")
_SENTENCE_END = re.compile(r"(?<=[a-z]{3}[.?!])\s+|(?<=[?!])\s+|(?<=\b[Nn]o\.)\s+")
_TEACHER = "Xenova/all-MiniLM-L6-v2"
_BATCH = 32


@dataclass(frozen=True, kw_only=True)
class BaseRecipe(Recipe):
    """The recipe that pretrains the base networks."""

    STAGES: ClassVar = {"data": ("corpora",), "teach": (), "train": ("pretraining_steps",)}

    templates: Path  # the folder of seeds
    pretraining_steps: int

    def data(self) -> None:
        """get the sentences"""
        self.get_corpora(_CORPUS)

    def teach(self) -> None:
        """ask the teacher about every sentence and word"""
        self.do("teach", {"targets": partial(_teach, *self._sources)})

    def train(self) -> None:
        """train the networks"""
        targets, steps = self.folder("teach", "targets") / _TARGETS, self.pretraining_steps
        self.do("train", {"base": partial(_train, *self._sources, targets, steps)})
        _log.info("Wrote %s", self.folder("train", "base") / BASE.name)

    @property
    def _sources(self) -> tuple[Path, Path]:
        return self.corpus_folder / _CORPUS, self.templates


def _teach(corpus: Path, seeds: Path, folder: Path) -> None:
    words = pretraining.choose_words(sentences := _with_commands(corpus, seeds))
    texts = [" ".join(sentence) for sentence in pretraining.with_variants(sentences, words)]
    np.savez(folder / _TARGETS, embeddings=_embed_sentences(texts), vectors=_embed_words(words))


def _train(corpus: Path, seeds: Path, targets: Path, steps: int, folder: Path) -> None:
    with np.load(targets) as taught:
        base = pretraining.pretrain(
            _with_commands(corpus, seeds),
            taught["embeddings"],
            taught["vectors"],
            steps,
            Progress(disable=True),
        )
    base.write(folder / BASE.name)


def _with_commands(corpus: Path, seeds: Path) -> list[tuple[str, ...]]:
    commands = Seeds.split(seeds, held_out=False).sentences(random.Random(0))
    return list(dict.fromkeys([*read_sentences(corpus), *commands]))


def read_sentences(folder: Path) -> list[tuple[str, ...]]:
    """Returns the distinct sentences in spoken form. `folder` has a folder for each corpus."""
    texts = (
        text
        for corpus, read in _READERS.items()
        for file in sorted((folder / corpus).iterdir())
        for text in read(read_text(file))
    )
    sentences = dict.fromkeys(tuple(spoken_words(text)) for text in dict.fromkeys(texts))
    return [words for words in sentences if len(words) in _LENGTHS and _ABSENT.isdisjoint(words)]


def _multidogo(table: str) -> Iterator[str]:
    for row in (line.split("\t") for line in table.splitlines()[1:]):
        if len(row) == 7 and not any(kind in row[6] for kind in _SMALL_TALK):
            yield row[4]


def _wellformed(table: str) -> Iterator[str]:
    rows = (line.split("\t") for line in table.splitlines())
    return (text for text, rating in rows if float(rating) >= _WELL_FORMED)


def _sgd(dialogues: str) -> Iterator[str]:
    for dialogue in json.loads(dialogues):
        for turn in dialogue["turns"]:
            if turn["speaker"] == "USER":
                yield from _SENTENCE_END.split(turn["utterance"])


_READERS: dict[str, Callable[[str], Iterator[str]]] = {
    "multidogo": _multidogo,
    "wellformed": _wellformed,
    "disfl-qa": lambda text: (pair["original"] for pair in json.loads(text).values()),
    "nq-open": lambda text: (json.loads(line)["question"] for line in text.splitlines()),
    "sgd": _sgd,
}


def _embed_sentences(texts: Sequence[str]) -> Floats:
    """Returns the teacher's sentence embeddings, mean-centred and of unit length."""
    network = open_onnx(Path(hf_hub_download(_TEACHER, "onnx/model_quantized.onnx")).read_bytes())
    tokens, by_length = _tokens(texts, marked=True), defaultdict(list)
    for number, ids in enumerate(tokens):
        by_length[len(ids)].append(number)
    found = np.empty((len(texts), EMBEDDING), np.float32)
    for numbers in by_length.values():
        for some in batched(numbers, _BATCH, strict=False):
            batch = np.array([tokens[n] for n in some])
            inputs = {"input_ids": batch, "attention_mask": batch**0, "token_type_ids": 0 * batch}
            found[list(some)] = network.run(None, inputs)[0].mean(axis=1)
    return _directions(found)


def _embed_words(words: Sequence[str]) -> Floats:
    """Returns word vectors: the teacher's input and output embeddings, reduced to `WIDTH`."""
    weights = onnx.load(hf_hub_download(_TEACHER, "onnx/model.onnx")).graph.initializer
    table = onnx.numpy_helper.to_array(next(w for w in weights if "word_embeddings" in w.name))
    inputs = np.array([table[ids].mean(axis=0) for ids in _tokens(words, marked=False)])
    both = np.concatenate([_directions(inputs), _embed_sentences(words)], axis=1)
    return _directions(both @ np.linalg.eigh(both.T @ both)[1][:, -WIDTH:])


def _tokens(texts: Sequence[str], *, marked: bool) -> list[list[int]]:
    tokenizer = Tokenizer.from_file(hf_hub_download(_TEACHER, "tokenizer.json"))
    tokenizer.padding = None
    return [one.ids for one in tokenizer.compile().encode_batch(texts, add_special_tokens=marked)]


def _directions(rows: Floats) -> Floats:
    centred = rows - rows.mean(axis=0)
    return np.asarray(centred / np.linalg.norm(centred, axis=1, keepdims=True), np.float32)
