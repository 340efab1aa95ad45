"""Generates labelled sentences for the verifier. The labels follow from the model-written seeds.

An *episode* is a domain as some user might write it: a few of its wordings, as templates or as
examples. Its sentences are requests in the other wordings, and everything that only looks like one.
"""

import random
import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np
import wordfreq

from incremental_slu.constants import UNKNOWN
from incremental_slu.recipes.verifier.seeds import Seeds, fill, phrases
from incremental_slu.slu.examples import Example, Tagged, bio_tags, spans_of
from incremental_slu.slu.text.small_words import ENGLISH, SMALL_WORDS
from incremental_slu.slu.training.frames import inflect
from incremental_slu.slu.verification.features import Aligned, Aligner, vectors
from incremental_slu.slu.verification.slot_filling import fill_slots
from incremental_slu.slu.verification.thesaurus import opposites, senses, stems, synonym_sets
from incremental_slu.slu.verification.verifier import OBJECTIONS, SEPARATE, Reason
from incremental_slu.slu.verification.wording import ValueList, Wording, intent_wording

HOLDS, APART = 0, 1 + SEPARATE  # the labels between are those of the objections
UNRELATED, NO_REQUEST, INCOMPLETE, UNKNOWN_VALUE, UNSUPPORTED = (
    1 + OBJECTIONS.index(reason) for reason in tuple(Reason)[:5]
)
_FRAME_LABELS = {
    **dict.fromkeys(("negation", "question", "remark", "report", "cancellation"), NO_REQUEST),
    **dict.fromkeys(("condition", "time", "exception", "amount"), UNSUPPORTED),
    "dangling": INCOMPLETE,
}
_SMALL = SMALL_WORDS[ENGLISH]
_DETERMINERS = ("the", "the", "my", "a", "our", "that", "this", "those", "some", "")
_LINKS = _SMALL.function_words - {"one", "ones"} | {
    "of",
    "with",
    "from",
    "by",
    "me",
    "i",
    "you",
    "is",
    "can",
    "this",
}
_NOISE = (
    "the",
    "a",
    "and",
    "oh",
    "uh",
    "i",
    "it",
    "huh",
    "ah",
    "hi",
    "he",
    "eh",
    "um",
    "hmm",
    "at",
    "to",
    "of",
    "in",
)
_NEAR, _COMMONEST = 0.35, 250  # a cosine, and a rank
_WISHES = "i want", "i need", "i'd like", "can i have", "we need", "could we get", "let's have"
_NOT = {"is": "isn't", "are": "aren't", "can": "can't", "will": "won't", "has": "hasn't"}
_NEGATED = (
    _NOT
    | {"not": "", "don't": "", "didn't": "did", "doesn't": "does"}
    | {b: a for a, b in _NOT.items()}
)
_MODIFIERS = [
    "other",
    "new",
    "old",
    "big",
    "little",
    "extra",
    "back",
    "front",
    "left",
    "right",
    "top",
    "upper",
    "lower",
    "main",
    "spare",
    "second",
    "third",
    "outside",
    "inside",
    "north",
    "red",
    "blue",
    "green",
    "black",
    "white",
    "hot",
    "cold",
    "half",
    "two",
    "three",
    "four",
    "five",
    "ten",
    "every",
    "next",
    "last",
    "neighbor's",
    "mum's",
    "his",
    "her",
    "their",
    "wrong",
    "double",
    "mini",
]
_SENTENCES = 60  # of an episode
_Labelled = tuple[Tagged, int]


class Sample(NamedTuple):
    kind: str
    label: int
    aligned: Aligned
    text: str


def samples(
    seeds: Seeds, real: Sequence[Sequence[Sequence[Example]]], rng: random.Random
) -> Iterator[Sample]:
    """Yields samples without end. `real` has people's own requests, by domain and intent."""
    while True:
        if real and rng.random() < 0.1:
            yield from _real_episode(seeds, rng.choice(real), rng)
        else:
            episode = _Episode(seeds, rng.choice(list(seeds.domains.values())), rng)
            yield from filter(None, (episode.sample() for _ in range(_SENTENCES)))


class _Episode:
    def __init__(self, seeds: Seeds, domain: dict[str, Any], rng: random.Random) -> None:
        self._seeds, self._domain, self._rng = seeds, domain, rng
        self._templated = rng.random() < 0.6
        self._lists = {slot: phrases(values) for slot, values in domain.get("lists", {}).items()}
        specs = list(domain["intents"].values())
        self._specs = rng.sample(specs, rng.choice((1, *[len(specs)] * 5)))
        # Some intents ask for a thing by a negation, a question or a remark of their own.
        kinds = "negation", "question", "remark"
        self._own_frames = [
            rng.choice(seeds.kinds[rng.choice(kinds)])
            if "kind" not in spec and rng.random() < 0.08
            else "{it}"
            for spec in self._specs
        ]
        written = list(map(self._write, self._specs, self._own_frames, strict=True))
        lists = {slot: self._value_list(slot, written) for slot in self._lists}
        intents = [
            intent_wording(own, {s.name: lists[s.name] for e in own for s in e.spans})
            for own in written
        ]
        self._wording = Wording([intent_wording([], {}), *intents])
        self._aligners = [Aligner(intent, self._wording) for intent in intents]
        self._makers: dict[Callable[[], _Labelled], float] = {
            self._request: 44,
            self._framed: 30,
            self._near_miss: 10,
            self._remark: 4,
            self._passive: 3,
            self._changed_word: 6,
            self._other_value: 7,
            self._broken_off: 5,
            self._two_values: 2,
            self._elsewhere: 7,
            self._beside_talk: 8,
            self._stray_words: 3,
        }

    def sample(self) -> Sample | None:
        rng = self._rng
        number = rng.randrange(len(self._specs))
        self._spec, self._own_frame = self._specs[number], self._own_frames[number]
        self._intent, self._spoken = self._wording.intents[number + 1], rng.random() < 0.5
        self._aligner = self._aligners[number]
        (make,) = rng.choices(list(self._makers), list(self._makers.values()))
        said, label = make()
        if not said or (
            label != HOLDS and any(n == number + 1 for n, _ in self._wording.parses(_words(said)))
        ):
            return None
        for kind in ("before", "after"):
            if rng.random() < 0.15 and not (kind == "after" and label == INCOMPLETE):
                said = self._seeds.frame(kind, said, rng, imperative=False)
        said = self._disfluent(said)
        words = _words(said)
        spans = fill_slots(words, spans_of(tag for _, tag in said), self._intent)
        aligned = self._aligner.align(words, spans, spoken=self._spoken)
        return Sample(make.__name__.strip("_"), label, aligned, " ".join(words))

    def _write(self, spec: dict[str, Any], frame: str) -> list[Example]:
        """Returns what the episode's user wrote for an intent."""
        rng, asks = self._rng, spec["asks"]
        if self._templated:
            chosen = (
                rng.sample(asks, rng.choice((1, 1, 2, 3)))
                if rng.random() < 0.5
                else asks[: rng.choice((1, 1, 2))]
            )
            texts = [text for text in chosen for _ in range(rng.choice((1, 6)))]
        else:
            texts = rng.choices(asks * 2 + spec.get("also", []), k=rng.randint(2, 10))
        examples = []
        is_polite = rng.random() < (0.1 if self._templated else 0.7) and "kind" not in spec
        for text in texts:
            said = self._say(text)
            if text in asks and frame != "{it}":
                said = self._seeds.wrap(frame, said, rng)
            elif text in asks and is_polite and rng.random() < 0.5:
                said = self._seeds.frame("request", said, rng, imperative=True)
            spans = spans_of(tag for _, tag in said)
            examples.append(Example("", _words(said), spans, templated=self._templated))
        return examples

    def _value_list(self, slot: str, written: list[list[Example]]) -> ValueList:
        marked = (e.phrase(s) for own in written for e in own for s in e.spans if s.name == slot)
        known = frozenset(self._lists[slot] if self._templated else marked)
        return ValueList(
            known, self._templated, isinstance(self._domain["lists"][slot], dict), ENGLISH
        )

    def _say(self, template: str, domain: dict[str, Any] | None = None) -> Tagged:
        lists = (
            {s: phrases(v) for s, v in domain.get("lists", {}).items()} if domain else self._lists
        )
        return fill(self._seeds.tokens(template, self._rng), lists, self._rng)

    def _written(self) -> Tagged:
        return fill(list(self._rng.choice(self._intent.patterns)), self._lists, self._rng)

    def _core(self, paraphrased: float = 0.5) -> Tagged:
        """Returns a plain way to ask for the intent: an imperative, if it is a command."""
        rng, asks = self._rng, self._spec["asks"]
        is_paraphrase = rng.random() < paraphrased
        for _ in range(10):
            said = self._say(rng.choice(asks))
            if not self._new_words(said) or (is_paraphrase and self._is_near(said)):
                break
        if rng.random() < 0.15:
            said = self._swap(said, lambda own: own) or said
        varied: Tagged = []
        for place, (word, tag) in enumerate(said):
            if tag == "O" and word in _DETERMINERS and place and rng.random() < 0.2:
                word = rng.choice(_DETERMINERS)
            elif tag == "O" and place and word not in _LINKS and rng.random() < 0.04:
                word = word.removesuffix("s") if word.endswith("s") else word + "s"
            varied += [(word, tag)] * bool(word)
        return varied

    def _new_words(self, said: Tagged) -> list[str]:
        return [word for word, tag in said if tag == "O" and word not in self._intent.shares]

    def _is_near(self, said: Tagged) -> bool:
        """Whether anything ties each new word to the wording. If not, it could only be a guess."""
        new, own = self._new_words(said), vectors().of(list(self._intent.shares))
        nearness = (vectors().of(new) @ own.T).max(axis=1)
        return all(
            cosine > _NEAR or 0 < row < _COMMONEST or self._aligner.relates_to(word)
            for word, row, cosine in zip(new, vectors().rows(new), nearness, strict=True)
        )

    def _asked(self, core: Tagged, chance: float = 0.4) -> Tagged:
        """Returns a core in the intent's own frame, or perhaps in a polite one."""
        if self._own_frame != "{it}":
            return self._seeds.wrap(self._own_frame, core, self._rng)
        kind = {"command": "request", "question": "asking"}.get(self._spec.get("kind", "command"))
        if kind and self._rng.random() < chance:
            return self._seeds.frame(kind, core, self._rng, imperative=True)
        return core

    def _request(self) -> _Labelled:
        rng = self._rng
        if rng.random() < 0.18 and self._own_frame == "{it}" and self._spec.get("also"):
            said = self._say(rng.choice(self._spec["also"]))
            return said if self._is_near(said) else [], HOLDS
        core = self._core(0.6)
        return self._asked(core, 0.5) if self._is_near(core) else [], HOLDS

    def _framed(self) -> _Labelled:
        rng = self._rng
        if self._own_frame != "{it}" and rng.random() < 0.3:
            return self._core(), UNSUPPORTED
        (kind,) = rng.choices(list(_FRAME_LABELS), (4, 4, 5, 2, 2, 3, 3, 1, 3, 1))
        core, is_plain = self._core(0.25), "kind" not in self._spec and self._own_frame == "{it}"
        is_adjunct = _FRAME_LABELS[kind] != NO_REQUEST or kind == "cancellation"
        if not is_plain or (is_adjunct and rng.random() < 0.3):
            core, is_plain = self._asked(core, 0.5), False
        said = self._seeds.frame(kind, core, rng, imperative=is_plain)
        slotted = [n for n, (_, tag) in enumerate(said) if tag != "O"]
        if slotted and not self._templated and rng.random() < 0.3:  # an open slot swallows more
            more = range(slotted[-1] + 1, min(slotted[-1] + rng.randint(2, 4), len(said)))
            said = [
                (w, f"I{said[slotted[-1]][1][1:]}" if n in more else t)
                for n, (w, t) in enumerate(said)
            ]
        return ([] if _words(said) == _words(core) else said), _FRAME_LABELS[kind]

    def _near_miss(self) -> _Labelled:
        said = self._say(self._rng.choice(self._spec["other"]))
        return said if "kind" in self._spec else self._asked(said, 0.25), UNSUPPORTED

    def _remark(self) -> _Labelled:
        return self._say(self._rng.choice(self._spec["remarks"])), NO_REQUEST

    def _passive(self) -> _Labelled:
        """A command's words as a state, a question or a wish; a statement with its "not" turned."""
        rng, said = self._rng, self._core(0.1)
        if "kind" in self._spec or self._own_frame != "{it}":
            words = list(_words(said))
            place = next((n for n, word in enumerate(words) if word in _NEGATED), None)
            if place is None or self._spec.get("kind") == "question":
                return [], HOLDS
            return said[:place] + _untagged(_NEGATED[words[place]].split()) + said[
                place + 1 :
            ], NO_REQUEST
        (verb, _), *rest = said
        if not rest or rest[0][0] not in _DETERMINERS or len(rest) > 4:
            return [], HOLDS
        done = _untagged([verb if rng.random() < 0.2 else inflect(verb, "done")])
        if rest[-1][0] in ("on", "off", "up", "down") and rng.random() < 0.6:
            done = []
        elif rest[-1][0] in ("on", "off", "up", "down"):
            rest, done = rest[:-1], done + rest[-1:]
        if rng.random() < 0.3:
            return _untagged(rng.choice(_WISHES).split()) + rest + done, HOLDS
        verb = rng.choice(("is", "are", "is", "are", "was", "were", "isn't", "aren't"))
        if rng.random() < 0.5:
            return _untagged(
                [*rng.choice(("", "", "", "why", "when")).split(), verb]
            ) + rest + done, NO_REQUEST
        return rest + _untagged(
            [verb, *rng.choice(("", "", "still", "already")).split()]
        ) + done, NO_REQUEST

    def _changed_word(self) -> _Labelled:
        """An antonym, a word of the same field, or any other, for one that bears the meaning."""
        rng, said = self._rng, self._core(0.1)
        if rng.random() < 0.35 and (opposite := self._swap(said, opposites)):
            return self._asked(opposite, 0.25), UNSUPPORTED
        if not (places := [n for n, (w, tag) in enumerate(said) if tag == "O" and w not in _LINKS]):
            return [], HOLDS
        word = said[place := rng.choice(places)][0]
        other = rng.choice(_neighbours(word)) if rng.random() < 0.6 else self._content_word()
        if other in self._intent.shares:
            return [], HOLDS
        said[place] = other, "O"
        return self._asked(said, 0.25), UNKNOWN_VALUE if place else UNSUPPORTED

    def _other_value(self) -> _Labelled:
        """A value that is not listed, or a modifier that makes another of a value or an object."""
        rng, said = self._rng, self._core(0.15)
        spans = [
            s
            for s in spans_of(tag for _, tag in said)
            if s.name in self._domain.get("unlisted", {})
        ]
        nouns = [n for n in range(1, len(said)) if said[n - 1][0] in _DETERMINERS]
        if spans and rng.random() < 0.65:
            span = rng.choice(spans)
            words = rng.choice(self._domain["unlisted"][span.name]).split()
            if self._templated and self._spoken and rng.random() < 0.2:
                words = [UNKNOWN]
            said[span.start : span.end] = zip(words, bio_tags(span.name, words), strict=True)
            return self._asked(said, 0.25), UNKNOWN_VALUE if self._templated else HOLDS
        if not (
            places := [
                *nouns,
                *(edge for span in spans for edge in (span.start, span.start, span.end)),
            ]
        ):
            return [], HOLDS
        modifier = rng.choice(_MODIFIERS) if rng.random() < 0.5 else self._content_word()
        if modifier in self._intent.shares:
            return [], HOLDS
        said.insert(rng.choice(places), (modifier, "O"))
        return self._asked(said, 0.25), UNKNOWN_VALUE

    def _broken_off(self) -> _Labelled:
        rng, said = self._rng, self._written()
        if rng.random() < 0.25:
            said = self._asked(self._core(), 0.7)
            cuts = [
                n
                for n, (word, tag) in enumerate(said[:-1], 1)
                if tag == "O" and word in _DETERMINERS
            ]
            return said[: rng.choice(cuts or [0])], INCOMPLETE
        spans = [s for s in spans_of(tag for _, tag in said) if s.name in self._intent.required]
        if len(said) < 2:
            return [], HOLDS
        if spans and rng.random() < 0.2:
            span = rng.choice(spans)
            return said[: span.start] + said[span.end :], INCOMPLETE
        cut = rng.randrange(1, len(said))
        if rng.random() < 0.35:
            is_ellipsis = len(self._specs) == 1 and all(s.start >= cut for s in spans) and cut < 3
            return ([] if is_ellipsis else said[cut:]), INCOMPLETE
        last = said[cut - 1][1][2:]
        lacks_only_a_unit = (
            cut == len(said) - 1
            and said[cut][1] == "O"
            and last
            and self._intent.slots[last].numeric
        )
        return said[:cut], HOLDS if lacks_only_a_unit else INCOMPLETE

    def _two_values(self) -> _Labelled:
        """A repair or a shared verb, which is never one plain request."""
        rng, said = self._rng, self._core(0.2)
        if not (spans := spans_of(tag for _, tag in said)):
            return [], HOLDS
        span = rng.choice(spans)
        other = rng.choice(
            self._lists[span.name] + self._domain.get("unlisted", {}).get(span.name, [])
        )
        link = rng.choice(("and", "and the", "or", rng.choice(_SMALL.editing_terms)))
        place = rng.choice((span.end, len(said)))
        said[place:place] = _untagged(f"{link} {other}".split())
        return said, UNSUPPORTED

    def _elsewhere(self) -> _Labelled:
        """A request for another intent, of this domain or another, or other talk."""
        others = [spec for spec in self._domain["intents"].values() if spec is not self._spec]
        if self._rng.random() < 0.7:
            other = self._rng.choice(others)
            said = self._say(text := self._rng.choice(other["asks"] + other.get("also", [])))
            is_command = "kind" not in other and text in other["asks"]
            return self._asked(said, 0.4) if is_command else said, UNRELATED
        return self._talk(), UNRELATED

    def _beside_talk(self) -> _Labelled:
        """A request, and a separate sentence that may not be finished yet."""
        rng, said = self._rng, self._asked(self._core(0.25), 0.25)
        joint = _untagged(rng.choice(_SMALL.joining).split() if rng.random() < 0.45 else [])
        spec = rng.choice(list(self._domain["intents"].values()))
        is_request = rng.random() < 0.5
        other = (
            _untagged(_words(self._say(rng.choice(spec["asks"] + spec["other"]))))
            if is_request
            else self._talk()
        )
        if rng.random() < 0.3:
            return other + joint + said, APART
        return said + joint + other[
            : rng.choice((99, rng.randint(2 if is_request else 3, 6)))
        ], APART

    def _stray_words(self) -> _Labelled:
        """Whatever is not known to be harmless is not."""
        rng, said = self._rng, self._asked(self._core(0.2), 0.25)
        words = (
            [UNKNOWN]
            if self._spoken and rng.random() < 0.15
            else [*self._common(rng.randint(0, 2)), self._content_word()]
        )
        edges = [n for n in range(len(said) + 1) if n == len(said) or said[n][1][0] != "I"]
        place = rng.choice((0, len(said), rng.choice(edges)))
        said[place:place] = _untagged(rng.sample(words, len(words)))
        return said, UNSUPPORTED

    def _talk(self) -> Tagged:
        rng, seeds = self._rng, self._seeds
        if self._spoken and rng.random() < 0.4:  # as a recognizer for another domain hears it
            return _untagged(self._common(rng.randint(5, 12)))
        if (
            rng.random() < 0.3
            and (other := rng.choice(list(seeds.domains.values()))) is not self._domain
        ):
            spec = rng.choice(list(other["intents"].values()))
            return _untagged(_words(self._say(rng.choice(spec["asks"]), other)))
        return _untagged(
            seeds.tokens(rng.choice(seeds.kinds[rng.choice(("talk", "talk", "errands"))]), rng)
        )

    def _disfluent(self, said: Tagged) -> Tagged:
        """Adds a filler or a restart and, to speech, a recognizer's errors in small words."""
        rng, said = self._rng, list(said)
        places = [n for n, (_, tag) in enumerate(said) if tag[0] != "I"]
        if rng.random() < 0.06 and places:
            said.insert(rng.choice(places), (rng.choice((*_SMALL.fillers, "please", "er")), "O"))
        elif rng.random() < 0.03 and places:
            place = rng.choice((0, rng.choice(places)))
            said[place:place] = _untagged(_words(said[place : place + rng.randint(1, 3)]))
        if self._spoken and rng.random() < 0.25 and len(said) > 2:
            small = [n for n, (word, tag) in enumerate(said[:-1]) if tag == "O" and word in _LINKS]
            place = rng.choice(small) if small and rng.random() < 0.7 else rng.choice(places or [0])
            if place in small and rng.random() < 0.7:
                del said[place]
            if place in small or rng.random() < 0.5:
                said[place:place] = _untagged(
                    rng.choices(_NOISE[:-4] if place < 2 else _NOISE, k=rng.randint(0, 1))
                )
        return said

    def _swap(self, said: Tagged, wanted: Callable[[set[int]], set[int]]) -> Tagged:
        """Replaces a word or phrasal verb by a phrase of its own senses, or of their opposites."""
        found = senses(_words(said))
        places = [
            n
            for n, (word, tag) in enumerate(said)
            if found[n] and tag == "O" and word not in _LINKS
        ]
        if not places:
            return []
        own = found[self._rng.choice(places)]
        phrase = [n for n in range(len(said)) if found[n] == own]
        # Of a word's senses, one that the intent's other wordings have too is the one meant.
        met = _senses_in(" ".join(self._spec["asks"]))
        best = max(map(met.count, own))
        choices = [
            p
            for sense in sorted(wanted({s for s in own if met.count(s) == best}))
            for p in synonym_sets()[sense]
        ]
        if not choices or any(said[n][1] != "O" for n in phrase):
            return []
        new = self._rng.choice(choices).split()
        if phrase[0] == 0 and new[0] in ("i", "i'd", "i'll", "can", "could", "may"):
            return []
        kept = [pair for n, pair in enumerate(said) if n not in phrase]
        return kept[: phrase[0]] + _untagged(new) + kept[phrase[0] :]

    def _common(self, count: int) -> list[str]:
        words, weights = _common_words()
        return self._rng.choices(words, cum_weights=weights, k=count)

    def _content_word(self) -> str:
        if self._rng.random() < 0.3:
            return self._rng.choice(_common_words()[0][150:])
        return self._rng.choice(
            self._rng.choice(
                [own for own in self._rng.choices(synonym_sets(), k=9) if own] or [["other"]]
            )
        ).split()[0]


def _real_episode(
    seeds: Seeds, intents: Sequence[Sequence[Example]], rng: random.Random
) -> Iterator[Sample]:
    """Yields samples of a domain that has many examples in people's own words."""
    size = rng.choice((10, 20, 50, 150))
    written = [rng.sample(own, min(size, len(own) // 2)) for own in intents]
    wording = Wording([intent_wording(own, {}) for own in ([], *written)])
    aligner = Aligner(wording.intents[1 + (number := rng.randrange(len(intents)))], wording)
    for example in rng.choices(intents[number], k=_SENTENCES):
        said, label = _untagged(example.words), HOLDS
        if (chance := rng.random()) < 0.25:
            kind = rng.choice(("report", "cancellation", "condition"))
            said, label = seeds.frame(kind, said, rng, imperative=False), _FRAME_LABELS[kind]
        elif chance < 0.45 and (
            verbs := [n for n, w in enumerate(example.words) if w in ("want", "need")]
        ):
            said[verbs[0] : verbs[0]], label = (
                _untagged(rng.choice(("don't", "do not", "no longer")).split()),
                NO_REQUEST,
            )
        elif chance > 0.92:
            said, label = (
                said + _untagged(seeds.tokens(rng.choice(seeds.kinds["talk"]), rng)),
                APART,
            )
        aligned = aligner.align(_words(said), (), spoken=rng.random() < 0.5)
        yield Sample("real", label, aligned, " ".join(_words(said)))


@cache
def _common_words() -> tuple[list[str], list[float]]:
    words = [word for word in wordfreq.top_n_list(ENGLISH, 4000) if word.replace("'", "").isalpha()]
    return words, list(accumulate(wordfreq.word_frequency(w, ENGLISH) ** 0.75 for w in words))


@cache
def _senses_in(templates: str) -> list[int]:
    return [sense for own in senses(tuple(re.findall(r"[a-z']+", templates))) for sense in own]


@cache
def _neighbours(word: str) -> list[str]:
    """Returns words whose vectors are near, but which are not synonyms or other forms."""
    words = _common_words()[0]
    cosines, (own,) = _common_vectors() @ vectors().of([word])[0], senses((word,))
    nearest = (words[n] for n in np.argsort(-cosines)[:30])
    return [
        w for w in nearest if stems(w).isdisjoint(stems(word)) and own.isdisjoint(*senses((w,)))
    ][2:] or ["other"]


@cache
def _common_vectors() -> np.ndarray:
    return vectors().of(_common_words()[0])


def _words(said: Tagged) -> tuple[str, ...]:
    return tuple(word for word, _ in said)


def _untagged(words: Sequence[str]) -> Tagged:
    return [(word, "O") for word in words]
