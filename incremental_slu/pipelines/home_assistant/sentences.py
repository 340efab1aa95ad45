"""Writes a commit as a sentence that Home Assistant's own templates match exactly.

Its agent then supplies the satellite's room, its own checks and the spoken answer. A refusal is
written so that the agent cannot act on it, since it would match a paraphrase loosely.
"""

from collections.abc import Sequence
from typing import NamedTuple

from rapidfuzz.distance import Indel

from incremental_slu.constants import UNKNOWN
from incremental_slu.pipelines.events import Commit
from incremental_slu.slu.formats.home_assistant import HOME_SLOTS
from incremental_slu.slu.text.numbers import number_in
from incremental_slu.slu.variants import COMMAND, VARIANT, public_name
from incremental_slu.slu.verification.patterns import IntentWording, Words, delexicalise
from incremental_slu.slu.verification.public import published
from incremental_slu.slu.verification.verdicts import Reason, Slot, Verdict
from incremental_slu.slu.verification.verifier import Verifier

# No template begins or ends so. The agent's fuzzy matcher splits at "and", and gives up if the
# first part has no action: without that word it would act on what is quoted.
_BEFORE, _AFTER = 'I spoke and said "', '" (unrecognized)'
_UNHEARD = "..."
_MOST_TRIED = 30  # patterns


class Order(NamedTuple):
    """A commit, as Home Assistant is told it."""

    sentence: str
    response: str = ""  # the template of its spoken answer
    stands_alone: bool = True  # it means the same when joined to another by "and"
    is_as_said: bool = True  # but for how its names and numbers are written


def refusal(text: str) -> str:
    """Returns a transcript that only a language model can make anything of."""
    return f"{_BEFORE}{text or _UNHEARD}{_AFTER}"


def is_refusal(text: str) -> bool:
    return text.startswith(_BEFORE)


def words_heard(commits: Sequence[Commit]) -> str:
    """Returns what was said, or nothing if it was heard too poorly to be passed on."""
    if all(commit.transcript for commit in commits):
        return " ".join(commit.transcript or "" for commit in commits)
    is_poor = any(c.reason is Reason.UNSURE or UNKNOWN in c.text for c in commits)
    return "" if is_poor else " ".join(commit.text for commit in commits)


def order_of(commit: Commit, verifier: Verifier) -> Order:
    fixed = verifier.understander.labels.fixed
    number = next((n for n, own in enumerate(fixed) if own.get(VARIANT) == commit.variant), 0)
    intent, words = verifier.wording.intents[number], tuple(commit.text.split())
    if not intent.variant:
        return Order(commit.text)
    is_free = any(public_name(s) == slot.name for s in intent.wildcards for slot in commit.slots)
    sentence = _sentence(verifier, number, words, commit.slots)
    return Order(
        sentence,
        intent.variant.response,
        not (is_free or commit.requires_context),
        bool(verifier.match(words)),
    )


def _sentence(verifier: Verifier, number: int, words: Words, slots: Sequence[Slot]) -> str:
    """Returns the wording of the intent that is nearest to the words, with these values in it."""
    intent, said = verifier.wording.intents[number], {s.name: s for s in slots if s.text}
    match = verifier.match(words)
    tokens = delexicalise(words, match.spans) if match and match.number == number else words
    if not (match and match.number == number and _holds(intent, tokens, said)):
        fitting = (pattern for pattern in intent.patterns if _holds(intent, pattern, said))
        nearest = sorted(fitting, key=lambda own: Indel.distance(own, words))[:_MOST_TRIED]
        tokens = next((own for own in nearest if _means_it(verifier, number, own, said)), ())
    names = (intent.slot_of_token.get(token) for token in tokens)
    written = (
        _written(said[public_name(name)], name, verifier) if name else token
        for token, name in zip(tokens, names, strict=True)
    )
    return " ".join(written) or refusal(" ".join(words))


def _means_it(verifier: Verifier, number: int, tokens: Words, said: dict[str, Slot]) -> bool:
    """Returns whether a pattern, once filled in, is read as it was meant.

    "The {area} light off" is not, if a lamp is called "Hall Light".
    """
    slots = verifier.wording.intents[number].slot_of_token
    text = " ".join(said[public_name(slots[t])].text if t in slots else t for t in tokens)
    match, names = verifier.match(tuple(text.split())), verifier.understander.labels.intents
    return bool(
        match
        and names[match.number] == names[number]
        and {(s.name, s.text) for s in _slots(match) if s.text}
        == {(n, s.text) for n, s in said.items()}
    )


def _holds(intent: IntentWording, tokens: Words, said: dict[str, Slot]) -> bool:
    """Returns whether a pattern has a place for each value that was said, and no other."""
    own = [intent.slot_of_token[token] for token in tokens if token in intent.slot_of_token]
    return sorted(map(public_name, own)) == sorted(said) and all(
        said[public_name(slot)].text in intent.slots[slot] for slot in own
    )


def _written(slot: Slot, name: str, verifier: Verifier) -> str:
    if name in HOME_SLOTS:
        return str(slot.value)
    if name == COMMAND and (inner := verifier.match(words := tuple(slot.text.split()))):
        return _sentence(verifier, inner.number, words, _slots(inner))
    is_counted = isinstance(slot.value, int | float) and slot.text != "half"
    number = number_in(slot.text) if is_counted else None
    return slot.text if number is None else f"{number:g}"


def _slots(verdict: Verdict) -> list[Slot]:
    return published(verdict.candidate).slots if verdict.candidate else []
