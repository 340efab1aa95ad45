"""Rewrites a sentence that has a self-repair or a shared verb as plain requests.

Each function proposes rewrites, likeliest first, and verification decides among them. So a way of
speaking that is not known here ends in a refusal, never in a wrong request.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import product, takewhile
from typing import NamedTuple

from incremental_slu.slu.text.small_words import SmallWords

NUMBER = "#"  # the kind of any number
_LONGEST_LEAD = 3  # units between "and" and the value that it joins
_LONGEST_VERB = 2
_LATEST_VERB = 6


class Unit(NamedTuple):
    """A word, or a whole slot value."""

    text: str
    places: tuple[int, ...]  # of its words in what was heard
    kinds: frozenset[str] = frozenset()  # of the slots that could take it
    numbers: tuple[tuple[int, int], ...] = ()  # the start and end of each, among its words


Units = tuple[Unit, ...]


def find_editing_term(units: Units, small: SmallWords, *, fillers: bool = False) -> range | None:
    """Returns the first run of editing terms ("no wait", "I mean") that has words on both sides.

    With `fillers`, an "uh" alone counts as one.
    """
    texts = [unit.text for unit in units]
    phrases = [phrase.split() for phrase in (*small.editing_terms, *small.fillers) if phrase]
    for start in range(1, len(units)):
        end = start
        while size := max((len(p) for p in phrases if texts[end : end + len(p)] == p), default=0):
            end += size
        is_term = fillers or not set(texts[start:end]) <= set(small.fillers)
        if (
            start < end < len(units)
            and is_term
            and not (texts[start - 1] in small.copulas and texts[start:end] == ["no"])
            and {texts[start - 1], texts[end]}.isdisjoint(small.joining)
        ):
            return range(start, end)
    return None


def starts_again(units: Units, small: SmallWords) -> bool:
    """Returns whether the first two words come again after an "uh"."""
    edit, texts = find_editing_term(units, small, fillers=True), [unit.text for unit in units]
    return edit is not None and texts[edit.stop :][:2] == texts[:2]


def without_denial(before: Units, repair: Units, small: SmallWords) -> Units:
    """Returns the repair less a "not the hall" that only names the value which it replaces."""
    old = {unit.text for unit in before if unit.kinds}
    for start in (n for n, unit in enumerate(repair) if unit.text in small.negators[:1]):
        later = (
            n for n in range(start + 1, len(repair)) if repair[n].text not in small.determiners
        )
        if (place := next(later, None)) and repair[place].text in old:
            rest = repair[:start] + repair[place + 1 :]
            return rest if any(unit.kinds & repair[place].kinds for unit in rest) else repair
    return repair


def substitute(before: Units, repair: Units, small: SmallWords) -> Units | None:
    """Returns `before` with the values of `repair` in place of its last ones of the same kind.

    None unless the repair has only such values, function words and words said before.
    """
    said = {unit.text for unit in before} | small.function_words
    result, replaced = list(before), set[int]()
    for unit in reversed(repair):
        places = [n for n, old in enumerate(before) if old.kinds & unit.kinds and n not in replaced]
        if places:
            place = _same_role(places, before, repair, unit)
            result[place] = _in_place_of(before[place], unit)
            replaced.add(place)
        elif unit.text not in said:
            return None
    return tuple(result) if replaced else None


def _in_place_of(old: Unit, new: Unit) -> Unit:
    """A bare number corrects only the number in a typed value: "seven pm, no, eight"."""
    if new.kinds != {NUMBER} or old.kinds == {NUMBER} or not old.numbers:
        return new
    (start, end), *others = old.numbers
    # Of several numbers none can be chosen, and the two values in a row will be refused.
    places = (
        old.places + new.places if others else old.places[:start] + new.places + old.places[end:]
    )
    return old._replace(places=places)


def splices(
    before: Units, repair: Units, small: SmallWords, is_wording: Callable[[str], bool]
) -> Iterator[Units]:
    """Yields `before` up to a word that the repair's first could replace, and then the repair.

    What is dropped must be the domain's own wording, or "did you actually open it" would become
    "open it". Only a value may replace one or two unknown words.
    """
    bare = tuple(unit for unit in repair if unit.text not in small.determiners) or repair
    is_anaphoric = len(repair) <= _LONGEST_VERB and repair[-1].text in small.pronouns
    for place in reversed(range(0 if is_anaphoric else len(before))):  # not "oh, forget it"
        old, dropped = before[place], before[place:]
        foreign = [u for u in dropped if not (u.kinds or is_wording(u.text))]
        for new in dict.fromkeys((repair, repair[repair.index(bare[0]) :])):
            is_parallel = old.text == new[0].text or old.kinds & new[0].kinds
            are_verbs = (
                not (old.kinds or new[0].kinds or foreign) and old.text not in small.function_words
            )
            is_begun = any(
                u.kinds or (is_wording(u.text) and u.text not in small.function_words)
                for u in before[:place]
            )
            is_value = (
                is_begun
                and new[0].kinds
                and foreign == list(dropped[: len(foreign)])
                and 0 < len(foreign) <= 2
            )
            if ((is_parallel or are_verbs) and len(foreign) <= 1) or is_value:
                yield before[:place] + new
    verb = tuple(unit for unit in repair if unit.text not in small.pronouns)
    if 0 < len(verb) <= _LONGEST_VERB:  # "open the gate, no, close it"
        for place, size in product(range(min(len(before), _LATEST_VERB)), (1, _LONGEST_VERB)):
            if (
                all(is_wording(u.text) for u in before[place : place + size])
                and not before[place].kinds
            ):
                yield before[:place] + verb + before[place + size :]


class Conjunct(NamedTuple):
    start: int  # the place of its own first word in what was heard
    readings: list[Units]  # whole sentences that it could stand for


def conjuncts(units: Units, small: SmallWords) -> Iterator[list[Conjunct]]:
    """Yields ways to read a coordination as one request for each of its objects."""
    units = tuple(unit for unit in units if unit.text not in small.correlatives)
    joints = [n for n in range(1, len(units) - 1) if units[n].text == small.joining[0]]
    if not joints:
        return
    joint = joints[0]
    for value in (u for u in units[joint + 1 : joint + 2 + _LONGEST_LEAD] if u.kinds):
        earlier = [n for n in range(joint) if units[n].kinds & value.kinds]
        if earlier and (found := _parallel_values(units, earlier[-1], value.kinds, small)):
            yield found
    # Objects of different intents, as in "turn off the radio and the hall lights".
    first, rest = units[:joint], units[joint + 1 :]
    if rest[0].kinds or rest[0].text in small.determiners:
        verbs = (first[:n] for n in range(1, min(joint, _LATEST_VERB)))
        # "Turn off the radio and the alarm" is not "turn the alarm".
        particles = {unit.text for unit in first[1:2] + first[-1:]} & set(small.particles)
        readings = [
            verb + rest
            for verb in verbs
            if verb[-1].text not in small.determiners
            and not (particles and all(u.text not in small.particles for u in verb + rest))
        ]
        yield [Conjunct(units[0].places[0], [first]), Conjunct(rest[0].places[0], readings)]


def _parallel_values(
    units: Units, place: int, kinds: frozenset[str], small: SmallWords
) -> list[Conjunct] | None:
    """Splits a sentence at the values of one kind that are listed with the one at `place`."""
    while listed := [
        n
        for n in (place - 1, place - 2)
        if n >= 0
        and units[n].kinds & kinds
        and (n + 1 == place or units[n + 1].text in small.determiners)
    ]:
        place = listed[0]
    head = units[:place]
    before = next((u.text for u in reversed(head) if u.text not in small.determiners), "")
    if before in small.accompaniments:  # "with milk and cream" is one drink
        return None
    items: list[tuple[Units, Unit, list[Unit]]] = [((), units[place], [])]  # lead, value and tail
    for unit in units[place + 1 :]:
        tail = items[-1][2]
        texts = [u.text for u in tail]
        joint = len(texts) - texts[::-1].index(small.joining[0]) if small.joining[0] in texts else 0
        is_next = (
            len(tail) - joint <= _LONGEST_LEAD if joint else set(texts) <= set(small.determiners)
        )
        if unit.kinds & kinds and is_next:
            items.append((tuple(tail[joint:]), unit, []))
            del tail[max(joint - 1, 0) :]
        else:
            tail.append(unit)
    first_tail, last_tail = tuple(items[0][2]), tuple(items[-1][2])
    found: list[Conjunct] = []
    for lead, value, own in items:
        is_own_thing = any(u.text in small.indefinites for u in items[-1][0])
        tails = _tails(tuple(own), first_tail, last_tail, small, shares_first=not is_own_thing)
        start = (lead or (value,))[0].places[0] if found else units[0].places[0]
        found.append(Conjunct(start, [(*_head(head, lead, small), value, *tail) for tail in tails]))
    return found if len(found) > 1 else None


def _head(head: Units, lead: Units, small: SmallWords) -> Units:
    """Returns the shared start of the sentence, with a conjunct's own lead in place of its end."""
    if not lead:
        return head
    for place in reversed(range(max(len(head) - _LONGEST_LEAD - 1, 0), len(head))):
        texts = {head[place].text, lead[0].text}
        if len(texts) == 1 or texts <= set(small.determiners) or head[place].kinds & lead[0].kinds:
            return head[:place] + lead
    return head + tuple(unit for unit in lead if unit.text not in small.determiners)


def _tails(
    own: Units, first: Units, last: Units, small: SmallWords, *, shares_first: bool
) -> list[Units]:
    """Returns what may follow a conjunct's value: its own words, or those of another."""
    if own == last:
        if _begins(first, own):
            return [first, own] if shares_first else [own, first]
        return [tail for tail in (substitute(first, own, small), own, first + own) if tail]
    if _begins(last, own):
        return [last, own] if shares_first else [own, last]
    return [own]


def _begins(longer: Units, shorter: Units) -> bool:
    texts = [unit.text.removesuffix("s") for unit in longer[: len(shorter)]]
    return texts == [unit.text.removesuffix("s") for unit in shorter]


def _same_role(places: Sequence[int], before: Units, repair: Units, unit: Unit) -> int:
    """Of values of one kind, the last that follows the same word as `unit`, or else the last."""
    lead = [u.text for u in takewhile(lambda u: u is not unit, repair)][-1:]
    return max(places, key=lambda n: ([u.text for u in before[max(n - 1, 0) : n]] == lead, n))
