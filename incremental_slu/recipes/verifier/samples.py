"""Generates labelled sentences for the verifier: requests, and all that only looks like one.

The labels follow from the model-written seeds.
"""

import random
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from incremental_slu.constants import UNKNOWN
from incremental_slu.recipes.verifier.episodes import Episode
from incremental_slu.recipes.verifier.seeds import Seeds
from incremental_slu.recipes.verifier.vocabulary import (
    LINKS,
    MODIFIERS,
    SMALL,
    common,
    content_word,
    neighbours,
)
from incremental_slu.slu.examples import Example, Tagged, bio_tags, spans_of
from incremental_slu.slu.training.frames import ADJUNCTS
from incremental_slu.slu.training.paraphrases import (
    DETERMINERS,
    LIGHT_VERBS,
    Form,
    core_of,
    untagged,
    words_of,
)
from incremental_slu.slu.verification.features import Aligned, Aligner
from incremental_slu.slu.verification.objections import OBJECTIONS, SEPARATE
from incremental_slu.slu.verification.patterns import intent_wording
from incremental_slu.slu.verification.slot_filling import fill_slots
from incremental_slu.slu.verification.thesaurus import opposites
from incremental_slu.slu.verification.verdicts import Reason
from incremental_slu.slu.verification.wording import Wording

HOLDS, APART = 0, 1 + SEPARATE  # the labels between are those of the objections
UNRELATED, NO_REQUEST, INCOMPLETE, UNKNOWN_VALUE, UNSUPPORTED = (
    1 + OBJECTIONS.index(reason) for reason in tuple(Reason)[:5]
)
_FRAME_LABELS = {
    **dict.fromkeys(("negation", "question", "remark", "report", "cancellation"), NO_REQUEST),
    **dict.fromkeys(("condition", "time", "exception", "amount"), UNSUPPORTED),
    "dangling": INCOMPLETE,
}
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
            episode = _Sampler(seeds, rng.choice(list(seeds.domains.values())), rng)
            yield from filter(None, (episode.sample() for _ in range(_SENTENCES)))


class _Sampler(Episode):
    """Each maker returns a sentence and its label, or no words if it has none to make."""

    def __init__(self, seeds: Seeds, domain: dict[str, Any], rng: random.Random) -> None:
        super().__init__(seeds, domain, rng)
        self._makers: dict[Callable[[], _Labelled], float] = {
            self._request: 44,
            self._framed: 30,
            self._near_miss: 12,
            self._remark: 6,
            self._rebuilt: 22,
            self._changed_word: 10,
            self._other_value: 7,
            self._broken_off: 5,
            self._two_values: 2,
            self._elsewhere: 7,
            self._beside_talk: 8,
            self._stray_words: 3,
        }

    def sample(self) -> Sample | None:
        rng = self._rng
        number = self._choose_intent()
        (make,) = rng.choices(list(self._makers), list(self._makers.values()))
        said, label = make()
        if not said or (
            label != HOLDS and any(n == number + 1 for n, _ in self._wording.parses(words_of(said)))
        ):
            return None
        for kind, chance in ADJUNCTS.items():
            if rng.random() < chance and (kind == "before" or label != INCOMPLETE):
                said = self._seeds.frame(kind, said, rng, imperative=False)
        said = self._disfluent(said)
        words = words_of(said)
        spans = fill_slots(words, spans_of(tag for _, tag in said), self._intent)
        aligned = self._aligner.align(words, spans, spoken=self._spoken)
        return Sample(make.__name__.strip("_"), label, aligned, " ".join(words))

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
        if is_adjunct and self._is_parsed(core) and rng.random() < 0.15:
            core, is_plain = self._paraphraser.same_request(core) or core, False
        elif not is_plain or (is_adjunct and rng.random() < 0.3):
            core, is_plain = self._asked(core, 0.5), False
        said = self._seeds.frame(kind, core, rng, imperative=is_plain)
        slotted = [n for n, (_, tag) in enumerate(said) if tag != "O"]
        if slotted and not self._templated and rng.random() < 0.3:  # an open slot swallows more
            more = range(slotted[-1] + 1, min(slotted[-1] + rng.randint(2, 4), len(said)))
            said = [
                (w, f"I{said[slotted[-1]][1][1:]}" if n in more else t)
                for n, (w, t) in enumerate(said)
            ]
        return ([] if words_of(said) == words_of(core) else said), _FRAME_LABELS[kind]

    def _near_miss(self) -> _Labelled:
        said = self._say(self._rng.choice(self._spec["other"]))
        if self._rng.random() < 0.2 and self._is_parsed(said):
            return self._paraphraser.same_request(said), UNSUPPORTED
        return said if "kind" in self._spec else self._asked(said, 0.25), UNSUPPORTED

    def _remark(self) -> _Labelled:
        return self._say(self._rng.choice(self._spec["remarks"])), NO_REQUEST

    def _rebuilt(self) -> _Labelled:
        """The request's words in another construction, which asks for it or for nothing."""
        rng, said = self._rng, self._core(0.4)
        if rng.random() < 0.25 and self._spec.get("also"):
            said = self._say(rng.choice(self._spec["also"]))
            said = said if core_of(said)[0] is Form.WISH else []
        if not (said and self._is_parsed(said)):
            return [], HOLDS
        if rng.random() < 0.5:
            return self._paraphraser.no_request(said), NO_REQUEST
        return self._paraphraser.same_request(said) if self._is_near(said) else [], HOLDS

    def _changed_word(self) -> _Labelled:
        """An antonym, a word of the same field, or any other, for one that bears the meaning."""
        rng, said = self._rng, self._core(0.1)
        if rng.random() < 0.35 and (opposite := self._swap(said, opposites)):
            return self._reframed(opposite), UNSUPPORTED
        if not (places := [n for n, (w, tag) in enumerate(said) if tag == "O" and w not in LINKS]):
            return [], HOLDS
        word = said[place := rng.choice(places)][0]
        other = rng.choice(neighbours(word)) if rng.random() < 0.6 else content_word(rng)
        if other in self._intent.shares:
            return [], HOLDS
        said[place] = other, "O"
        return self._reframed(said), UNKNOWN_VALUE if place else UNSUPPORTED

    def _other_value(self) -> _Labelled:
        """A value that is not listed, or a modifier that makes another of a value or an object."""
        rng, said = self._rng, self._core(0.15)
        spans = [
            s
            for s in spans_of(tag for _, tag in said)
            if s.name in self._domain.get("unlisted", {})
        ]
        nouns = [n for n in range(1, len(said)) if said[n - 1][0] in DETERMINERS]
        if spans and rng.random() < 0.65:
            span = rng.choice(spans)
            words = rng.choice(self._domain["unlisted"][span.name]).split()
            if self._templated and self._spoken and rng.random() < 0.2:
                words = [UNKNOWN]
            said[span.start : span.end] = zip(words, bio_tags(span.name, words), strict=True)
            if not self._templated and rng.random() < 0.3:  # the tagger misses it
                said[span.start : span.start + len(words)] = untagged(words)
                said = said if self._fills(said, span.name) else []
            return said and self._reframed(said), UNKNOWN_VALUE if self._templated else HOLDS
        if not (
            places := [
                *nouns,
                *(edge for span in spans for edge in (span.start, span.start, span.end)),
            ]
        ):
            return [], HOLDS
        modifier = rng.choice(MODIFIERS) if rng.random() < 0.5 else content_word(rng)
        if modifier in self._intent.shares:
            return [], HOLDS
        said.insert(rng.choice(places), (modifier, "O"))
        return self._reframed(said), UNKNOWN_VALUE

    def _broken_off(self) -> _Labelled:
        rng, said = self._rng, self._written()
        said = said[:-1] if said[-1][0] in SMALL.courtesies else said
        if rng.random() < 0.25:
            said = self._asked(core := self._core(), 0.7)
            verb = core[0][0] if core[1:] and core[1][0] in DETERMINERS else ""
            cuts = [
                n
                for n, (word, tag) in enumerate(said[:-1], 1)
                if tag == "O" and (word in (*DETERMINERS, "to") or word == verb)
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
            is_verbless = said[0][0] in LIGHT_VERBS and {*words_of(said[1:cut])} <= {*DETERMINERS}
            return ([] if is_ellipsis or is_verbless else said[cut:]), INCOMPLETE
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
        link = rng.choice(("and", "and the", "or", rng.choice(SMALL.editing_terms)))
        place = rng.choice((span.end, len(said)))
        said[place:place] = untagged(f"{link} {other}".split())
        return said, UNSUPPORTED

    def _elsewhere(self) -> _Labelled:
        """A request for another intent, of this domain or another, or other talk."""
        others = [spec for spec in self._domain["intents"].values() if spec is not self._spec]
        if self._rng.random() < 0.7:
            other = self._rng.choice(others)
            said = self._say(text := self._rng.choice(other["asks"] + other.get("also", [])))
            is_command = "kind" not in other and text in other["asks"]
            if is_command and self._rng.random() < 0.2:
                return self._paraphraser.same_request(said), UNRELATED
            return self._asked(said, 0.4) if is_command else said, UNRELATED
        return self._talk(), UNRELATED

    def _beside_talk(self) -> _Labelled:
        """A request, and a separate sentence that may not be finished yet."""
        rng, said = self._rng, self._asked(self._core(0.25), 0.25)
        joint = untagged(rng.choice(SMALL.joining).split() if rng.random() < 0.45 else [])
        spec = rng.choice(list(self._domain["intents"].values()))
        is_request = rng.random() < 0.5
        other = (
            untagged(words_of(self._say(rng.choice(spec["asks"] + spec["other"]))))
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
            else [*common(rng.randint(0, 2), rng), content_word(rng)]
        )
        edges = [n for n in range(len(said) + 1) if n == len(said) or said[n][1][0] != "I"]
        place = rng.choice((0, len(said), rng.choice(edges)))
        said[place:place] = untagged(rng.sample(words, len(words)))
        return said, UNSUPPORTED

    def _reframed(self, said: Tagged) -> Tagged:
        """Returns the words as they are, in a polite frame, or in another construction."""
        if self._rng.random() < 0.15 and self._is_parsed(said):
            return self._paraphraser.same_request(said) or said
        return self._asked(said, 0.25)

    def _fills(self, said: Tagged, slot: str) -> bool:
        spans = fill_slots(words_of(said), spans_of(tag for _, tag in said), self._intent)
        return any(span.name == slot for span in spans)

    def _talk(self) -> Tagged:
        rng, seeds = self._rng, self._seeds
        if self._spoken and rng.random() < 0.4:  # as a recognizer for another domain hears it
            return untagged(common(rng.randint(5, 12), rng))
        if (
            rng.random() < 0.3
            and (other := rng.choice(list(seeds.domains.values()))) is not self._domain
        ):
            spec = rng.choice(list(other["intents"].values()))
            return untagged(words_of(self._say(rng.choice(spec["asks"]), other)))
        return untagged(
            seeds.tokens(rng.choice(seeds.kinds[rng.choice(("talk", "talk", "errands"))]), rng)
        )


def _real_episode(
    seeds: Seeds, intents: Sequence[Sequence[Example]], rng: random.Random
) -> Iterator[Sample]:
    """Yields samples of a domain that has many examples in people's own words."""
    size = rng.choice((10, 20, 50, 150))
    written = [rng.sample(own, min(size, len(own) // 2)) for own in intents]
    wording = Wording([intent_wording(own, {}) for own in ([], *written)])
    aligner = Aligner(wording.intents[1 + (number := rng.randrange(len(intents)))], wording)
    for example in rng.choices(intents[number], k=_SENTENCES):
        said, label = untagged(example.words), HOLDS
        if (chance := rng.random()) < 0.25:
            kind = rng.choice(("report", "cancellation", "condition"))
            said, label = seeds.frame(kind, said, rng, imperative=False), _FRAME_LABELS[kind]
        elif chance < 0.45 and (
            verbs := [n for n, w in enumerate(example.words) if w in ("want", "need")]
        ):
            said[verbs[0] : verbs[0]], label = (
                untagged(rng.choice(("don't", "do not", "no longer")).split()),
                NO_REQUEST,
            )
        elif chance > 0.92:
            said, label = (
                said + untagged(seeds.tokens(rng.choice(seeds.kinds["talk"]), rng)),
                APART,
            )
        aligned = aligner.align(words_of(said), (), spoken=rng.random() < 0.5)
        yield Sample("real", label, aligned, " ".join(words_of(said)))
