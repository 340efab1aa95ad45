"""Adapts the base networks to a domain, and exports them."""

import json
import math
import warnings
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import numpy as np
import onnx
import torch
from rich.progress import Progress
from torch import Tensor, nn
from torch.nn import functional

from incremental_slu.slu import understander
from incremental_slu.slu.examples import Dataset
from incremental_slu.slu.labels import Labels
from incremental_slu.slu.text.small_words import ENGLISH
from incremental_slu.slu.training.base import Base
from incremental_slu.slu.training.model import Model
from incremental_slu.slu.training.networks import (
    EMBEDDING,
    WIDTH,
    SubwordVectors,
    Tagger,
    WordVectors,
)
from incremental_slu.slu.training.streams import StreamMaker
from incremental_slu.slu.training.trainer import Schedule, batches, fit, of_one_length, reproducibly
from incremental_slu.slu.understander import pack
from incremental_slu.slu.values import Values

_DROPOUT = 0.15
_WORDS_A_BATCH = 1024
_RATE = 1e-2
# What was pretrained learns more slowly, so that less of it is forgotten.
SHARES = {
    "tagger.embedding": 0.1,
    "tagger.intent": 0.2,
    "tagger.gru": 0.5,
    "online.eos_lstm": 0.5,
    "online.intent_lstm": 0.5,
}
_MOST_STEPS = 2000
_NO_INTENT = 0.3  # the cosine that an intent must beat, to begin with
_SAME_SUBJECT = 0.5  # the cosine with an example at which a negative may be in-domain
_MOST_COMPARED = 5000  # examples


def train_networks(
    maker: StreamMaker,
    dataset: Dataset,
    base: Base,
    folder: Path,
    seed: int,
    steps: int | None,
    progress: Progress,
) -> None:
    """Fine-tunes the networks, and writes into `folder` the files that `Understander` reads."""
    labels = maker.labels
    # More words take longer to learn, and few examples are soon learnt by heart.
    enough = 400 + 12 * math.sqrt(labels.own), 200 + len(set(dataset.examples)) / 5, _MOST_STEPS
    steps = steps or round(min(enough))
    with reproducibly(seed):
        model, negatives = starting_point(maker, base)
        if maker.is_large:
            dropout = torch.tensor(maker.correction_dropout())
            model.vectors = SubwordVectors(model.vectors.table, labels.own, labels.words, dropout)
        schedule = Schedule(steps, _RATE, SHARES)
        fit(model, batches(maker.streams(negatives), _WORDS_A_BATCH), schedule, progress)
    _export(model, folder)
    (folder / understander.LABELS).write_text(
        json.dumps({**asdict(labels), "values": asdict(Values.of(dataset))}, indent=0),
        encoding="utf-8",
    )


@torch.no_grad()
def starting_point(maker: StreamMaker, base: Base) -> tuple[Model, list[tuple[str, ...]]]:
    """Returns the initial model, and the out-of-domain negatives that are near no example.

    The model gives a sentence the intent whose mean sentence embedding is nearest.
    """
    labels = maker.labels
    vectors = WordVectors(base.vectors(labels.words), labels.own)
    model = Model(vectors, labels.tags, len(labels.intents), _DROPOUT).eval()
    weights = dict(base.weights)
    to_embedding = weights.pop("online.intent.weight"), weights.pop("online.intent.bias")
    model.load_state_dict(weights, strict=False)

    distinct = list(dict.fromkeys(example for example in maker.examples if example.intent))
    examples = distinct[:: math.ceil(len(distinct) / _MOST_COMPARED)]
    embeddings = _embeddings(model, labels, [example.words for example in examples])
    intents = torch.tensor([labels.number_of(example) for example in examples])
    means = functional.normalize(
        torch.zeros(len(labels.intents), EMBEDDING).index_add(0, intents, embeddings)
    )
    thresholds = _NO_INTENT * (torch.arange(len(means)) == 0)
    model.tagger.intent.weight.copy_(means)
    model.tagger.intent.bias.copy_(thresholds)
    model.online.intent.weight.copy_(Tagger.SHARPNESS * means @ to_embedding[0])
    model.online.intent.bias.copy_(Tagger.SHARPNESS * (means @ to_embedding[1] + thresholds / 2))

    if labels.language != ENGLISH:
        return model, []
    nearest = torch.cat(
        [
            (some @ embeddings.T).amax(dim=1)
            for some in torch.split(_embeddings(model, labels, base.negatives), 1000)
        ]
    )
    return model, [s for s, c in zip(base.negatives, nearest, strict=True) if c < _SAME_SUBJECT]


def _embeddings(model: Model, labels: Labels, sentences: Sequence[Sequence[str]]) -> Tensor:
    embeddings = torch.empty(len(sentences), EMBEDDING)
    for numbers, words in of_one_length(sentences, labels):
        embeddings[numbers] = model.tagger.embed(
            model.tagger.read(model.vectors(words))[2].sum(dim=0)
        )
    return embeddings


def _export(model: Model, folder: Path) -> None:
    inputs = {"vectors": torch.zeros(1, 1, WIDTH), "state": model.online.start(1)}
    export_onnx(model.online, inputs, folder / understander.ONLINE)
    del inputs["state"]
    export_onnx(model.tagger, inputs, folder / understander.TAGGER, free_axes=1)
    # It runs after every word, and without the other heads takes half the time.
    whole = onnx.load(folder / understander.TAGGER)
    segmenter = onnx.utils.Extractor(onnx.shape_inference.infer_shapes(whole))
    onnx.save(
        segmenter.extract_model(["vectors"], [whole.graph.output[0].name]),
        folder / understander.SEGMENTER,
    )
    boundaries, slots = (
        crf.transitions().detach().numpy() for crf in (model.boundary_crf, model.slot_crf)
    )
    arrays = pack(model.vectors.everything().numpy()) | {"boundaries": boundaries, "slots": slots}
    if isinstance(vectors := model.vectors, SubwordVectors):
        packed = pack(vectors.SCALE * vectors.subwords.detach().numpy())
        arrays |= {f"subword_{name}": array for name, array in packed.items()}
    np.savez(folder / understander.ARRAYS, allow_pickle=False, **arrays)


def export_onnx(
    network: nn.Module, inputs: dict[str, Tensor], path: Path, *, free_axes: int = 0
) -> None:
    """Exports a network whose inputs may have any length, and with two `free_axes` any batch."""
    axes = dict(enumerate(("length", "batch")[:free_axes]))
    varying = [name for name in inputs if axes and name != "state"]
    with warnings.catch_warnings():
        # The tracing exporter is deprecated, but it is the one that keeps a GRU's length free.
        warnings.simplefilter("ignore")
        torch.onnx.export(
            network, tuple(inputs.values()), path, dynamo=False, input_names=list(inputs),
            dynamic_axes=dict.fromkeys(varying, axes), opset_version=17,
        )  # fmt: skip
