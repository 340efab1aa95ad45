"""Rule-based paraphrases of an English request, and sentences with its words that ask for nothing.

They teach the verifier what leaves a request as it is, and each domain's language model to hear it.
The rules know no more grammar than the closed classes, so a few of the results are not English.
"""

import random
import re
from collections.abc import Iterable, Sequence
from enum import Enum

from incremental_slu.slu.examples import Tagged, spans_of
from incremental_slu.slu.training.frames import Frames, inflect

_split = str.split
DETERMINERS = ("the", "the", "my", "a", "our", "that", "this", "those", "some", "")
_PARTICLES = _split("on off up down out back")
_PREPOSITIONS = _split("to in on for from at with into onto by")
LIGHT_VERBS = _split("turn switch put set")
_WH = _split("what when where who which how why")
_BE, _DO = _split("is are was were am"), _split("do does did")
_AUXILIARIES = (*_BE, *_DO, *_split("have has will can should"))
_SUBJECTS = _split("i we it there they you he she someone something nothing")
_CONTRACTIONS = {
    **{f"{word} is": f"{word}'s" for word in _split("what where who when how it there that")},
    **{f"{verb} not": f"{verb}n't" for verb in _split("is are was do does did has have")},
    **{f"{word} would": f"{word}'d" for word in ("i", "we")},
    **{f"{word} will": f"{word}'ll" for word in ("i", "we")},
    "i am": "i'm",
    "we are": "we're",
    "will not": "won't",
    "can not": "can't",
}
_EXPANSIONS = {short: long for long, short in _CONTRACTIONS.items()}
_WISH = re.compile(
    r"((can|could|may) (i|we) (please )?(have|get)|(i|we) (want|need|would like)|(i'd|we'd) like"
    r"|i'll (have|take)|(get|give|bring) (me|us)|order|fetch) (?!to |you )"
)
_COURTESY = re.compile(
    r"(please |(can|could|would|will) you |(can|could|may) (i|we) "
    r"|((i|we) (want|need|would like)|(i'd|we'd) like) (you )?to )+"
)
_INTENSIFIERS = _split("really very so still just")


class Form(Enum):
    """The grammatical form of a request."""

    COMMAND = "command"
    WISH = "wish"
    QUESTION = "question"
    STATEMENT = "report"


def words_of(said: Tagged) -> tuple[str, ...]:
    return tuple(word for word, _ in said)


def untagged(words: Iterable[str]) -> Tagged:
    return [(word, "O") for word in words]


def core_of(said: Tagged) -> tuple[Form, Tagged]:
    """Returns a request's form, and its words without courtesies: for a wish, what is wanted."""
    if len(said) > 1 and said[-1] == ("please", "O"):
        said = said[:-1]
    for form, lead in ((Form.WISH, _WISH), (Form.COMMAND, _COURTESY)):
        if found := lead.match(" ".join(words_of(said))):
            return form, said[len(found[0].split()) :]
    first, tag = _expanded(said)[0]
    if (
        first in (*_WH, *_AUXILIARIES)
        and words_of(said[1:2]) != ("not",)
        and "n't" not in said[0][0]
    ):
        return Form.QUESTION, said
    is_statement = tag != "O" or first in (*_SUBJECTS, *DETERMINERS)
    return Form.STATEMENT if is_statement else Form.COMMAND, said


class Paraphraser:
    """Rewrites requests at random. Each method returns no words if it has no rule for them."""

    def __init__(self, frames: Frames, rng: random.Random) -> None:
        self._frames, self._rng = frames, rng

    def same_request(self, said: Tagged) -> Tagged:
        """Returns the request in another construction."""
        form, core = core_of(said)
        return core and _if_slots_kept(said, self._same_request(form, core))

    def no_request(self, said: Tagged) -> Tagged:
        """Returns a remark, question or denial that has the request's words."""
        form, core = core_of(said)
        return core and _if_slots_kept(said, self._no_request(form, core))

    def contracted(self, said: Tagged) -> Tagged:
        """Returns the words with their contractions undone or, if they have none, made."""
        if (expanded := _expanded(said)) != said:
            return expanded
        for place in range(len(said) - 1):
            pair = said[place : place + 2]
            if pair == untagged(words := words_of(pair)) and " ".join(words) in _CONTRACTIONS:
                return [*said[:place], (_CONTRACTIONS[" ".join(words)], "O"), *said[place + 2 :]]
        return said

    def with_other_determiners(self, said: Tagged, chance: float) -> Tagged:
        """Returns the words with each determiner, by this chance, changed or left out."""
        varied: Tagged = []
        for place, (word, tag) in enumerate(said):
            if tag == "O" and word in DETERMINERS and place and self._rng.random() < chance:
                word = self._rng.choice(DETERMINERS)
            varied += [(word, tag)] * bool(word)
        return varied

    def _same_request(self, form: Form, core: Tagged) -> Tagged:
        rng = self._rng
        match form:
            case Form.WISH:
                return self._framed("wish", core)
            case Form.QUESTION:
                return self._framed("embedding", _indirect(core))
            case Form.STATEMENT:
                if rng.random() < 0.5:
                    return self._framed("telling", core)
                return self._intensified(core)
        verb, thing, result, rest = _parts(core)
        chance = rng.random()
        if chance < 0.2 and verb[0][0] in LIGHT_VERBS and thing and (result or rest):
            return thing[thing[0][0] == "the" :] + result + rest
        if chance < 0.6 and result:
            orders = verb + thing + result + rest, verb + result + thing + rest
            moved = orders[orders[0] == core]
            return (
                self._frames.frame("request", moved, rng, imperative=True)
                if chance > 0.45
                else moved
            )
        return self._framed("wanted", thing and thing + self._state(verb, result) + rest)

    def _no_request(self, form: Form, core: Tagged) -> Tagged:
        rng = self._rng
        match form:
            case Form.WISH if rng.random() < 0.2:
                return (
                    untagged(rng.choice(("no", "no more")).split())
                    + core[core[0][0] in DETERMINERS :]
                )
            case Form.WISH:
                return self._framed("mention", core)
            case Form.QUESTION if core[0][0] in _BE and core[1:] and rng.random() < 0.3:
                return self._framed("wanted", core[1:])
            case Form.QUESTION:
                indirect = _indirect(core)
                if indirect and indirect[0][0] == "if" and rng.random() < 0.7:
                    return indirect[1:]
                return self._framed("knowing", indirect)
            case Form.STATEMENT:
                return self._denied(core)
        verb, thing, result, rest = _parts(core)
        if not thing:
            return []
        be = untagged([rng.choice(_split("is are is are was were isn't aren't"))])
        state = self._state(verb, result) + rest
        if (chance := rng.random()) < 0.4:
            question = untagged(rng.choice(("", "", "", "", "why", "when")).split())
            return question + be + thing + state
        if chance < 0.5:
            return self._framed("embedding", [("if", "O"), *thing, *be, *state])
        if chance < 0.65:
            return self._framed("found", thing + state)
        if chance < 0.72:
            modal = rng.choice(_split("does did can will won't"))
            return [(modal, "O"), *thing, *verb, *result, *rest]
        if chance < 0.78:
            return [*thing, (inflect(verb[0][0], rng.choice(("does", "did"))), "O"), *result, *rest]
        return thing + be + untagged(rng.choice(("", "", "still", "already")).split()) + state

    def _framed(self, kind: str, core: Tagged) -> Tagged:
        return self._frames.frame(kind, core, self._rng, imperative=False) if core else []

    def _state(self, verb: Tagged, result: Tagged) -> Tagged:
        """Returns what a command makes of its object: "opened", "open", "turned on" or "on"."""
        word, tag = verb[0]
        if result and word in LIGHT_VERBS and self._rng.random() < 0.7:
            return result
        is_adjective = word == "open" and self._rng.random() < 0.6
        return [(word if is_adjective or tag != "O" else inflect(word, "done"), tag), *result]

    def _intensified(self, said: Tagged) -> Tagged:
        said = _expanded(said)
        if (place := _first(said, _BE)) is None or place == len(said) - 1:
            return []
        said.insert(place + 1, (self._rng.choice(_INTENSIFIERS), "O"))
        return self.contracted(said) if self._rng.random() < 0.6 else said

    def _denied(self, said: Tagged) -> Tagged:
        """Returns a statement with its polarity turned, or in the past, or as a question."""
        rng, said = self._rng, _expanded(said)
        verb = _first(said, _AUXILIARIES)
        if verb and said[verb][0] in _BE and (chance := rng.random()) < 0.35:
            if chance < 0.15 and said[0][0] != "i":
                return [said[verb], *said[:verb], *said[verb + 1 :]]
            said[verb] = "were" if said[verb][0] == "are" else "was", "O"
            return said + untagged(self._frames.tokens("<past>", rng)[:3]) if chance > 0.2 else []
        if (place := _first(said, ("not", "no"))) is not None:
            is_support = place and said[place - 1][0] in _DO
            said[place - is_support : place + 1] = []
            return said + untagged(rng.choice(("", "", "now", "again", "after all")).split())
        if verb and said[verb][0] not in ("have", "has"):
            said.insert(verb + 1, ("not", "O"))
        elif said[0][0] in ("i", "we"):
            said[1:1] = untagged(("do", "not"))
        else:
            return []
        said += untagged(rng.choice(("", "", "", "any more")).split())
        return self._negation_contracted(said) if rng.random() < 0.8 else said

    def _negation_contracted(self, said: Tagged) -> Tagged:
        place = (_first(said, ("not",)) or 1) - 1
        start = place if said[place][0] != "am" else place - 1
        return said[:start] + self.contracted(said[start:])


def _if_slots_kept(said: Tagged, rewritten: Tagged) -> Tagged:
    def values(own: Tagged) -> list[tuple[str, ...]]:
        spans = spans_of(tag for _, tag in own)
        return sorted((span.name, *words_of(own[span.start : span.end])) for span in spans)

    return rewritten if values(said) == values(rewritten) else []


def _first(said: Tagged, words: Sequence[str]) -> int | None:
    return next((n for n, (word, tag) in enumerate(said) if word in words and tag == "O"), None)


def _expanded(said: Tagged) -> Tagged:
    return [
        (part, tag)
        for word, tag in said
        for part in (_EXPANSIONS.get(word, word) if tag == "O" else word).split()
    ]


def _parts(command: Tagged) -> tuple[Tagged, Tagged, Tagged, Tagged]:
    """Splits a command into its verb, object, particle and the rest. The object may be unknown."""
    verb, rest = command[:1], command[1:]
    result = rest[:1] if rest and rest[0][0] in _PARTICLES else []
    rest = rest[len(result) :]
    if not rest or not (rest[0][0] in DETERMINERS or rest[0][1] != "O"):
        return verb, [], [], rest
    ends = (
        n
        for n, (word, tag) in enumerate(rest)
        if tag[0] != "I" and word in (*_PARTICLES, *_PREPOSITIONS)
    )
    thing, rest = rest[: (end := next(ends, len(rest)))], rest[end:]
    is_particle = (
        rest and rest[0][0] in _PARTICLES and (len(rest) == 1 or rest[1][0] in _PREPOSITIONS)
    )
    if is_particle and thing and not result:
        result, rest = rest[:1], rest[1:]
    return verb, thing, result if thing else [], rest


def _indirect(question: Tagged) -> Tagged:
    """Returns a question in the order of a statement: "if it is open", "when it opens"."""
    said = _expanded(question)
    if (place := _first(said, _AUXILIARIES)) is None:
        return said
    lead, verb, rest = said[:place] or untagged(["if"]), said[place], said[place + 1 :]
    if not rest or not (rest[0][0] in (*DETERMINERS, *_SUBJECTS) or rest[0][1] != "O"):
        return said if place else []  # the question word is the subject
    last = rest[-1][0]
    if rest[0][0] in _SUBJECTS:
        size = 1
    elif verb[0] in _BE and place and not last.endswith(("ed", "ing")):
        size = _first(rest, _PREPOSITIONS) or len(rest)
    else:
        size = _first(rest, _PREPOSITIONS) or len(rest)
        size -= size > 1 and rest[size - 1][1] == "O"
    if verb[0] == "does" and size < len(rest) and rest[size][1] == "O":
        rest[size] = inflect(rest[size][0], "does"), "O"
    return lead + rest[:size] + [verb] * (verb[0] not in ("do", "does")) + rest[size:]
