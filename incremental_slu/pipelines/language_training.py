"""What a domain's examples teach the recognizer: its trigram, slot classes and pronunciations."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace

import wordfreq

from incremental_slu.asr.language import Language
from incremental_slu.asr.ngrams import Ngrams
from incremental_slu.asr.pronunciations import guess, look_up
from incremental_slu.slu.examples import Dataset
from incremental_slu.slu.labels import COURTESY, FILLERS, JOINING_PHRASES

_COMMON_WORDS = 3000
# Noise can be misheard as any common word, and users' programs show what was heard.
_OBSCENE = re.compile(r"\w*(fuck|shit|bitch|porn)\w*|ass|cock|cunt|dick|pussy|rape")
_MOST_ALIKE = 30
_JOINED_SHARE = 0.03  # of requests that begin with joining words
_FILLED_SHARE = 0.03  # that have a filler, and that have a "please"


def common_words() -> list[str]:
    """English words by falling frequency, from wordfreq. Lone letters would match any noise."""
    words = wordfreq.top_n_list("en", 2 * _COMMON_WORDS, ascii_only=True)
    usable = (w for w in words if look_up(w) and (len(w) > 1 or w in "ai"))
    return [word for word in usable if not _OBSCENE.fullmatch(word)][:_COMMON_WORDS]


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
        sentences,
        sorted(slot_words | {*" ".join(JOINING_PHRASES).split(), *FILLERS, COURTESY}),
        classes,
    )
    language = Language(ngrams, classes, common, {})
    found = ((word, look_up(word) or guess(word)) for word in language.words)
    return replace(
        language, pronunciations={word: variants for word, variants in found if variants}
    )


def sound_alikes(language: Language) -> dict[str, list[str]]:
    """For each of the domain's words, the words that the recognizer has a phone or so away."""
    by_sound: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for word, (spelled, *_) in language.pronunciations.items():
        phones = tuple(phone.rstrip("012") for phone in spelled)
        for left_out in range(len(phones) + 1):
            by_sound[phones[:left_out] + phones[left_out + 1 :]].append(word)
    own = set(language.own_words)
    alike: dict[str, list[str]] = defaultdict(list)
    for words in by_sound.values():
        for word in own.intersection(words):
            alike[word] += [other for other in words[:_MOST_ALIKE] if other != word]
    return {word: others for word, others in alike.items() if others}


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
            if rng.random() < _FILLED_SHARE and words:
                words.insert(rng.randrange(len(words)), rng.choice(FILLERS))
            if rng.random() < _FILLED_SHARE:
                words.insert(rng.choice((0, len(words))), COURTESY)
            yield joining + words
