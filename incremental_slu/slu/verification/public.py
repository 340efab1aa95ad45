"""Translates candidates between the verifier's slots and those that programs see.

Inside, a slot may be `state@lock_states`, and a variant is a fixed slot. See `variants`.
"""

from collections.abc import Iterable
from copy import deepcopy
from dataclasses import replace

from incremental_slu.slu.variants import VARIANT, public_name
from incremental_slu.slu.verification.verdicts import Candidate


def published(candidate: Candidate) -> Candidate:
    """Returns a copy for programs."""
    named = (replace(slot, name=public_name(slot.name)) for slot in deepcopy(candidate.slots))
    variant = next((str(slot.value) for slot in candidate.slots if slot.name == VARIANT), "")
    missing = list(filter(None, map(public_name, candidate.missing)))
    variant = variant or candidate.variant
    return Candidate(candidate.intent, [slot for slot in named if slot.name], missing, variant)


def internal(candidate: Candidate, own_slots: Iterable[str]) -> Candidate:
    """Returns a program's candidate with the names that one intent has for its spoken slots."""
    names = {public_name(slot): slot for slot in own_slots}
    slots = [replace(s, name=names.get(s.name, s.name)) if s.text else s for s in candidate.slots]
    return replace(candidate, slots=slots, missing=[names.get(n, n) for n in candidate.missing])
