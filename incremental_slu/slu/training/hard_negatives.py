"""Hard negatives: a domain's own examples, negated, called off, reported or made conditional.

A domain of many free-form examples is verified loosely, since its requests have ever new words. So
its own networks must learn that these few words undo a request.
"""

import random
from collections import Counter
from collections.abc import Sequence

from incremental_slu.slu.examples import Example, Tagged
from incremental_slu.slu.text.small_words import SmallWords
from incremental_slu.slu.training.frames import Frames
from incremental_slu.slu.training.paraphrases import Form, core_of

_WEIGHTS = {"negation": 4, "condition": 3, "cancellation": 2, "report": 2}  # of kinds of frames
_USUAL = 0.05  # the share of an intent's examples that shows a kind to be a way of asking for it


class HardNegatives:
    """Puts requests into frames, but none of a kind that their intent's own examples are in."""

    def __init__(self, examples: Sequence[Example], small: SmallWords, rng: random.Random) -> None:
        self._frames, self._rng = Frames.read(), rng
        self._sizes = Counter(example.intent for example in examples)
        self._framed = Counter[tuple[str | None, str]]()
        for example in examples:
            words = [word for word, tag in example.tagged() if tag == "O"]
            self._framed[example.intent, "negation"] += any(map(small.negates, words))
            self._framed[example.intent, "condition"] += any(
                w in small.clause_openers for w in words[1:]
            )

    def of(self, intent: str | None, said: Tagged) -> Tagged:
        """Returns the words of a request undone, or none if the kind that was drawn is unfit."""
        (kind,), (form, core) = self._rng.choices([*_WEIGHTS], [*_WEIGHTS.values()]), core_of(said)
        # A statement or a question still asks for help when it is told of somebody else.
        fits = kind == "cancellation" or form in (Form.COMMAND, Form.WISH)
        if not (core and fits) or self._framed[intent, kind] > _USUAL * self._sizes[intent]:
            return []
        is_command = form is Form.COMMAND
        return self._frames.frame(
            kind, core if is_command else said, self._rng, imperative=is_command
        )
