"""What a domain's examples teach the recognizer: its trigram, slot classes and pronunciations."""

import random
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace

import wordfreq

from incremental_slu.asr.language import Language
from incremental_slu.asr.ngrams import Ngrams
from incremental_slu.asr.pronunciations import guess, look_up
from incremental_slu.slu.examples import Dataset
from incremental_slu.slu.labels import JOINING_PHRASES

_COMMON_WORDS = 3000
_JOINED_SHARE = 0.03  # of requests that begin with joining words


def common_words() -> list[str]:
    """English words by falling frequency, from wordfreq. Lone letters would match any noise."""
    words = wordfreq.top_n_list("en", 2 * _COMMON_WORDS, ascii_only=True)
    return [w for w in words if look_up(w) and (len(w) > 1 or w in "ai")][:_COMMON_WORDS]


def estimate_language(dataset: Dataset, common: list[str], seed: int) -> Language:
    classes = {
        f"{{{'_'.join(slot.split())}}}": phrases for slot, phrases in dataset.slot_phrases().items()
    }
    tokens = dict(zip(dataset.slot_phrases(), classes, strict=True))
    sentences = list(_sentences(dataset, tokens, random.Random(seed)))
    # A slot's words can be heard outside the slot too, and a long list does not swamp the rest.
    slot_words = {
        word
        for phrases in classes.values()
        for phrase in list(phrases)[:200]
        for word in phrase.split()
    }
    ngrams = Ngrams.estimate(
        sentences, sorted(slot_words | {*" ".join(JOINING_PHRASES).split()}), classes
    )
    language = Language(ngrams, classes, common, {})
    found = ((word, look_up(word) or guess(word)) for word in language.words)
    return replace(
        language, pronunciations={word: variants for word, variants in found if variants}
    )


def _sentences(
    dataset: Dataset, tokens: Mapping[str, str], rng: random.Random
) -> Iterator[list[str]]:
    """The examples with each slot as its class token.

    A value seen only once stays as words too. It stands for the values never seen, such as other
    flight numbers, which no class holds.
    """
    examples = [example.spoken(rng) for example in dataset.examples]
    seen = Counter(example.phrase(span) for example in examples for span in example.spans)
    for example in examples:
        joining = rng.choice(JOINING_PHRASES).split() if rng.random() < _JOINED_SHARE else []
        usual = [
            s for s in example.spans if seen[example.phrase(s)] > 1 or s.name in dataset.values
        ]
        for spans in dict.fromkeys((example.spans, tuple(usual))):
            words = list(example.words)
            for span in reversed(spans):
                words[span.start : span.end] = [tokens[span.name]]
            yield joining + words
