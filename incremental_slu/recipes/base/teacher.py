"""all-MiniLM-L6-v2, whose sentence embeddings the base networks learn to imitate."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import batched
from pathlib import Path

import numpy as np
import onnx
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

from incremental_slu.asr.features import Floats
from incremental_slu.inference import open_onnx
from incremental_slu.slu.networks import GIST, WIDTH

_MODEL = "Xenova/all-MiniLM-L6-v2"
_BATCH = 32


def gists(texts: Sequence[str]) -> Floats:
    """Embeddings of unit length, taken about the mean of all."""
    network = open_onnx(Path(hf_hub_download(_MODEL, "onnx/model_quantized.onnx")).read_bytes())
    tokens, by_length = _tokens(texts, marked=True), defaultdict(list)
    for number, ids in enumerate(tokens):
        by_length[len(ids)].append(number)
    found = np.empty((len(texts), GIST), np.float32)
    for numbers in by_length.values():
        for some in batched(numbers, _BATCH, strict=False):
            batch = np.array([tokens[n] for n in some])
            inputs = {"input_ids": batch, "attention_mask": batch**0, "token_type_ids": 0 * batch}
            found[list(some)] = network.run(None, inputs)[0].mean(axis=1)
    return _directions(found)


def word_vectors(words: Sequence[str]) -> Floats:
    """What goes into the teacher for each word alone, and what comes out, reduced to `WIDTH`."""
    weights = onnx.load(hf_hub_download(_MODEL, "onnx/model.onnx")).graph.initializer
    table = onnx.numpy_helper.to_array(next(w for w in weights if "word_embeddings" in w.name))
    inputs = np.array([table[ids].mean(axis=0) for ids in _tokens(words, marked=False)])
    both = np.concatenate([_directions(inputs), gists(words)], axis=1)
    return _directions(both @ np.linalg.eigh(both.T @ both)[1][:, -WIDTH:])


def _tokens(texts: Sequence[str], *, marked: bool) -> list[list[int]]:
    tokenizer = Tokenizer.from_file(hf_hub_download(_MODEL, "tokenizer.json"))
    tokenizer.padding = None
    return [one.ids for one in tokenizer.compile().encode_batch(texts, add_special_tokens=marked)]


def _directions(rows: Floats) -> Floats:
    centred = rows - rows.mean(axis=0)
    return np.asarray(centred / np.linalg.norm(centred, axis=1, keepdims=True), np.float32)
