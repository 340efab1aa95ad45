"""Gathers the policy's evidence from the recognizer, the speech detector and the words."""

import json
import random
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from incremental_slu.asr.completion import Completion
from incremental_slu.asr.detector import Hearing
from incremental_slu.asr.language import Language
from incremental_slu.asr.partial import Partial, Seconds, Word
from incremental_slu.pipelines.diff import OpenWords
from incremental_slu.pipelines.policy import Evidence, calibrate, word_evidence
from incremental_slu.slu.examples import Example
from incremental_slu.slu.understander import Understander

POLICY = "policy.json"
_LAST_SOUND = 0.06  # the search need not have heard this much of a word's end to know the word
_FADING = 0.12  # the search may count this much of a silence as part of the word before it
_CALIBRATION_EXAMPLES = 400


class Ending:
    """Constant, like the language that it is made from."""

    def __init__(self, language: Language) -> None:
        self.language = language
        self._trigram = lru_cache(64)(Completion(language).probability)

    def words(self, words: Sequence[Word], complete: float) -> float:
        return word_evidence(complete, self._trigram(tuple(word.text for word in words)))

    def evidence(
        self, partial: Partial, hearing: Hearing, complete: float, at: Seconds
    ) -> Evidence:
        """The detector hears a silence first. But one that the search does not hear is quiet
        speech, and a sound in which the search finds no words is noise."""
        lag = at - partial.end
        silence = max(min(hearing.silence, partial.silence + lag + _FADING), partial.silence)
        return Evidence(
            words=self.words(partial.words, complete) if silence else 0.0,
            voice=hearing.finished if hearing.silence else 0.0,
            inside_word=not partial.silence and partial.end - partial.words[-1].end > 0.01,
            silence=silence,
            heard=silence >= lag - _LAST_SOUND or partial.silence > _FADING,
            settled=partial.silence > 0 and silence >= min(lag, _FADING + _LAST_SOUND),
        )


def write_policy(domain: Path, examples: Sequence[Example], seed: int) -> None:
    """Calibrate the wait of a domain whose networks and language model have been written."""
    rng, ending, understander = (
        random.Random(seed),
        Ending(Language.read(domain)),
        Understander(domain),
    )
    requests = []
    for example in rng.choices(examples, k=_CALIBRATION_EXAMPLES):
        words = [Word(text, 0, 0) for text in example.spoken(rng).words[:-1]]
        (heard := OpenWords(understander)).update(words, 0)
        requests.append(
            [ending.words(words[:n], p.complete) for n, p in enumerate(heard.predictions, 1)]
        )
    (domain / POLICY).write_text(json.dumps({"usual_wait": calibrate(requests)}) + "\n", "utf-8")


def read_usual_wait(domain: Path) -> Seconds:
    return float(json.loads((domain / POLICY).read_text("utf-8"))["usual_wait"])
