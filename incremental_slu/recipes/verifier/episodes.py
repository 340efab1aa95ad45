"""An episode is a seed domain as some user might write it: a few of its wordings, as templates or
as examples. The wordings that the user left out are then paraphrases."""

import random
from collections.abc import Callable
from typing import Any

from incremental_slu.recipes.verifier.seeds import Seeds, fill, phrases
from incremental_slu.recipes.verifier.vocabulary import (
    BREATHS,
    LINKS,
    NOISE,
    SMALL,
    homophones,
    senses_in,
)
from incremental_slu.slu.examples import Example, Tagged, spans_of
from incremental_slu.slu.text.general import COMMONEST
from incremental_slu.slu.text.small_words import ENGLISH
from incremental_slu.slu.training.paraphrases import (
    Form,
    Paraphraser,
    core_of,
    untagged,
    words_of,
)
from incremental_slu.slu.verification.features import Aligner
from incremental_slu.slu.verification.patterns import intent_wording
from incremental_slu.slu.verification.thesaurus import senses, synonym_sets
from incremental_slu.slu.verification.value_lists import ValueList
from incremental_slu.slu.verification.vectors import vectors
from incremental_slu.slu.verification.wording import Wording

_POLITE = {"command": "request", "question": "asking", "report": "telling"}  # frames
_NEAR = 0.42  # a cosine


class Episode:
    """One user's version of a domain, and ways to ask for its chosen intent."""

    def __init__(self, seeds: Seeds, domain: dict[str, Any], rng: random.Random) -> None:
        self._seeds, self._domain, self._rng = seeds, domain, rng
        self._paraphraser = Paraphraser(seeds, rng)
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

    def _choose_intent(self) -> int:
        rng = self._rng
        number = rng.randrange(len(self._specs))
        self._spec, self._own_frame = self._specs[number], self._own_frames[number]
        self._intent, self._spoken = self._wording.intents[number + 1], rng.random() < 0.5
        self._aligner = self._aligners[number]
        return number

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
            elif text in asks and is_polite and rng.random() < 0.3:
                said = self._paraphraser.same_request(said) or said
            if not self._templated and rng.random() < 0.12:
                said = [*said, ("please", "O")]
            spans = spans_of(tag for _, tag in said)
            examples.append(Example("", words_of(said), spans, templated=self._templated))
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
        varied = self._paraphraser.with_other_determiners(said, 0.2)
        for place, (word, tag) in enumerate(varied):
            if tag == "O" and place and word not in LINKS and rng.random() < 0.04:
                varied[place] = word.removesuffix("s") if word.endswith("s") else word + "s", tag
        return varied

    def _is_parsed(self, said: Tagged) -> bool:
        """Whether the paraphraser takes a wording for what the seeds say that it is."""
        form, core = core_of(said)
        kind = Form(self._spec.get("kind", Form.COMMAND))
        is_wish = (form, kind) == (Form.WISH, Form.COMMAND)
        return bool(core) and (form is kind or is_wish) and self._own_frame == "{it}"

    def _new_words(self, said: Tagged) -> list[str]:
        return [word for word, tag in said if tag == "O" and word not in self._intent.shares]

    def _is_near(self, said: Tagged) -> bool:
        """Whether anything ties each new word to the wording. If not, it could only be a guess."""
        new, own = self._new_words(said), vectors().of(list(self._intent.shares))
        nearness = (vectors().of(new) @ own.T).max(axis=1)
        return all(
            cosine > _NEAR or 0 < row < COMMONEST or self._aligner.relates_to(word)
            for word, row, cosine in zip(new, vectors().rows(new), nearness, strict=True)
        )

    def _asked(self, core: Tagged, chance: float = 0.4) -> Tagged:
        """Returns a core in the intent's own frame, or perhaps in a polite one."""
        if self._own_frame != "{it}":
            return self._seeds.wrap(self._own_frame, core, self._rng)
        kind = _POLITE[self._spec.get("kind", "command")]
        if self._rng.random() < chance:
            return self._seeds.frame(kind, core, self._rng, imperative=True)
        return core

    def _disfluent(self, said: Tagged) -> Tagged:
        """Adds a filler or a restart and, to speech, a recognizer's errors in small words."""
        rng = self._rng
        said = list(self._paraphraser.contracted(said) if rng.random() < 0.2 else said)
        places = [n for n, (_, tag) in enumerate(said) if tag[0] != "I"]
        if rng.random() < 0.06 and places:
            said.insert(rng.choice(places), (rng.choice((*SMALL.fillers, "please", "er")), "O"))
        elif rng.random() < 0.03 and places:
            place = rng.choice((0, rng.choice(places)))
            said[place:place] = untagged(words_of(said[place : place + rng.randint(1, 3)]))
        if self._spoken and rng.random() < 0.25 and len(said) > 2:
            small = [n for n, (word, tag) in enumerate(said[:-1]) if tag == "O" and word in LINKS]
            place = rng.choice(small) if small and rng.random() < 0.7 else rng.choice(places or [0])
            if place in small and rng.random() < 0.7:
                del said[place]
            if place in small or rng.random() < 0.5:
                said[place:place] = untagged(
                    rng.choices(NOISE[:-4] if place < 2 else NOISE, k=rng.randint(0, 1))
                )
        return self._misheard(said) if self._spoken else said

    def _misheard(self, said: Tagged) -> Tagged:
        """Simulates what no recognizer can avoid: a homophone, or a last breath taken for a word.

        A last "too" is left, since a last "to" is a request broken off.
        """
        rng = self._rng
        if (chance := rng.random()) < 0.03:
            return said + untagged([rng.choice(BREATHS)])
        places = [n for n, (word, tag) in enumerate(said[:-1]) if tag == "O" and homophones(word)]
        places = [n for n in places if said[n][0] in LINKS or said[n][0] not in self._intent.shares]
        if chance < 0.15 and places:
            place = rng.choice(places)
            said[place] = rng.choice(homophones(said[place][0])), "O"
        return said

    def _swap(self, said: Tagged, wanted: Callable[[set[int]], set[int]]) -> Tagged:
        """Replaces a word or phrasal verb by a phrase of its own senses, or of their opposites."""
        found = senses(words_of(said))
        places = [
            n for n, (word, tag) in enumerate(said) if found[n] and tag == "O" and word not in LINKS
        ]
        if not places:
            return []
        own = found[self._rng.choice(places)]
        phrase = [n for n in range(len(said)) if found[n] == own]
        # Of a word's senses, one that the intent's other wordings have too is the one meant.
        met = senses_in(" ".join(self._spec["asks"]))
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
        return kept[: phrase[0]] + untagged(new) + kept[phrase[0] :]
