"""Sets a domain's objections against what its own examples do.

A help desk's requests are statements, and a travel agent's have ever new words. Each example is
judged by the wording of the others, and an objection that too many of them raise is discounted.
"""

import math
import random
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from incremental_slu.slu.examples import Example
from incremental_slu.slu.labels import Labels
from incremental_slu.slu.verification.features import Aligner
from incremental_slu.slu.verification.objections import SEPARATE, objections
from incremental_slu.slu.verification.patterns import intent_wording
from incremental_slu.slu.verification.wording import Wording

_FOLDS = 10
_MOST_JUDGED = 3000
# Of so few examples, any number may be refused by the others: they were written to differ. Of more,
# a share that falls with this power may be, for each objection.
FEW, _POWER = 40, 1.5
_MARGIN = 0.6  # nats for each doubling of the examples: objections add up, and new speakers differ


def with_tolerances(wording: Wording, examples: Sequence[Example], labels: Labels) -> Wording:
    """Returns the wording with its `tolerances`: the nats to take off each objection."""
    distinct = list(dict.fromkeys(e.spoken() for e in examples if e.intent and not e.templated))
    if len(distinct) <= FEW:
        return wording
    random.Random(0).shuffle(distinct)
    odds = []
    for number, whole in enumerate(wording.intents):
        own = [example for example in distinct if labels.number_of(example) == number]
        for fold in range(min(_FOLDS, len(own)) if len(own) > 1 else 0):
            others = [example for n, example in enumerate(own) if n % _FOLDS != fold]
            intents = list(wording.intents)
            intents[number] = intent_wording(others, whole.slots)
            aligner = Aligner(intents[number], replace(wording, intents=intents))
            judged = own[fold::_FOLDS][: 1 + _MOST_JUDGED * len(own) // len(distinct) // _FOLDS]
            odds += [objections(aligner.align(e.words, e.spans, spoken=False)) for e in judged]
    if not odds:
        return wording
    highest = np.quantile(odds, 1 - (FEW / len(distinct)) ** _POWER, axis=0)
    tolerances = (highest + _MARGIN * math.log2(len(distinct) / FEW)).clip(0).reshape(SEPARATE + 1)
    return replace(wording, tolerances=[round(x, 2) for x in tolerances.tolist()])
