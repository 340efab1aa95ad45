"""What people say around a command: polite requests, negations, questions, conditions and so on.

The frames are model-written templates. They teach the verifier which speech acts ask for something,
and each domain's language model to hear them all.
"""

import random
from dataclasses import dataclass

import yaml

from incremental_slu.constants import DATA
from incremental_slu.slu.examples import Tagged
from incremental_slu.slu.formats.templates.syntax import expand, parse_template

# Kinds of frame that may be added to any sentence, and how often.
ADJUNCTS = {"reason": 0.04, "before": 0.15, "after": 0.15}
_INFLECTED = ("do", "does", "did", "done", "doing")
_UNCHANGED = "set shut put cut let hit quit split reset read cast spread broadcast bid"
_IRREGULAR = (
    "begin began begun, blow blew blown, break broke broken, bring brought, build built,"
    " buy bought,"
    " choose chose chosen, come came come, deal dealt, do did done, draw drew drawn, drive drove"
    " driven, feed fed, find found, fly flew flown, forget forgot forgotten, freeze froze frozen,"
    " get got, give gave given, go went gone, hang hung, hide hid hidden, hold held, keep kept,"
    " leave left, lend lent, light lit, make made, pay paid, ring rang rung, run ran run, say said,"
    " sell sold, send sent, shoot shot, show showed shown, sit sat, spin spun, stand stood, stick"
    " stuck, sweep swept, take took taken, tell told, throw threw thrown, undo undid undone, wake"
    " woke woken, wind wound, rewind rewound, write wrote written"
)
_PAST = {verb: (verb, verb) for verb in _UNCHANGED.split()} | {
    verb: (forms[0], forms[-1]) for verb, *forms in map(str.split, _IRREGULAR.split(","))
}


@dataclass(frozen=True)
class Frames:
    """Templates by kind, with `{it}` for a sentence or `{do}`, `{did}`... for an imperative."""

    kinds: dict[str, list[str]]
    rules: dict[str, str]

    @classmethod
    def read(cls) -> Frames:
        kinds = yaml.load((DATA / "frames.yaml").read_text("utf-8"), yaml.BaseLoader)
        return cls(kinds, kinds.pop("rules"))

    def tokens(self, template: str, rng: random.Random) -> list[str]:
        """Returns one wording of a template, with each list or placeholder as `{name}`."""
        pieces = expand(parse_template(template), rng, self.rules.__getitem__)
        return "".join(p if isinstance(p, str) else f" {{{p.list_name}}} " for p in pieces).split()

    def frame(self, kind: str, core: Tagged, rng: random.Random, *, imperative: bool) -> Tagged:
        """Returns `core` inside a random frame of a kind, or nothing if none fits it."""
        fitting = [text for text in self.kinds[kind] if imperative or "{it}" in text]
        if not fitting:
            return []
        # Half of the time the earlier frames, which are the commoner, are preferred.
        place = rng.random() ** (1 + (rng.random() < 0.5))
        return self.wrap(fitting[int(place * len(fitting))], core, rng)

    def wrap(self, template: str, core: Tagged, rng: random.Random) -> Tagged:
        framed: Tagged = []
        for token in self.tokens(template, rng):
            if (form := token.strip("{}")) == token:
                framed.append((token, "O"))
            else:
                verb = inflect(core[0][0], form) if form in _INFLECTED else core[0][0]
                framed += [(verb, core[0][1]), *core[1:]]
        return framed


def inflect(verb: str, form: str) -> str:
    if len(verb) < 2:
        return verb
    is_short = (
        len(verb) < 5
        and verb[-1] in "bdgmnpt"
        and verb[-2] in "aeiou"
        and verb[-3:-2] not in "aeiou"
    )
    stem = verb + verb[-1] if is_short and verb != "open" else verb.removesuffix("e")
    has_y = verb[-1] == "y" and verb[-2] not in "aeiou"
    match form:
        case "does":
            return (
                verb[:-1] + "ies"
                if has_y
                else verb + "e" * verb.endswith(("s", "sh", "ch", "x", "o")) + "s"
            )
        case "doing":
            return stem + "ing"
        case "did" | "done":
            regular = verb[:-1] + "ied" if has_y else stem + "ed"
            return _PAST.get(verb, (regular, regular))[form == "done"]
    return verb
