"""Wildcards: where the free text of such a slot begins and ends, and what it must not be.

Any words fit a wildcard, so an exact match proves less than usual: a correction, a condition or a
change of mind would become part of the value. A *clause* slot ("remind me to ...") holds a whole
sentence, in which those are natural, and is taken word for word.
"""

from collections.abc import Iterator, Sequence

from incremental_slu.constants import UNKNOWN, class_token
from incremental_slu.slu.examples import Span
from incremental_slu.slu.text.small_words import SmallWords
from incremental_slu.slu.verification.patterns import EDGE, IntentWording, Words
from incremental_slu.slu.verification.verdicts import Reason


def anchored(words: Words, spans: Sequence[Span], intent: IntentWording) -> list[Span]:
    """Returns the spans, with each wildcard's stretched to the words that templates have beside it.

    The tagger has seen few values of a wildcard, and may have found only part of one, or none.
    """
    found = [span for span in spans if span.name not in intent.wildcards]
    for slot in intent.wildcards:
        tagged, token = [span for span in spans if span.name == slot], class_token(slot)
        tokens = [*words, EDGE]
        for span in found:
            tokens[span.start : span.end] = [class_token(span.name)] * (span.end - span.start)
        places = range(len(tokens))
        starts = [n for n in places[1:] if (tokens[n - 1], token) in intent.bigrams]
        ends = [n for n in places if (token, tokens[n]) in intent.bigrams]
        if tagged:
            first, last = tagged[0].start, tagged[-1].end
            start = max((n for n in starts if n <= first), default=first)
            end = min((n for n in ends if n >= last), default=last)
        elif starts and slot in intent.required:
            start = starts[0]
            end = min((n for n in ends if n >= start), default=start)
        else:
            continue
        is_wording = set(words[start:end]) <= intent.shares.keys()
        if not is_wording and all(span.end <= start or end <= span.start for span in found):
            found.append(Span(slot, start, end))
    return found


def trimmed(words: Words, span: Span, small: SmallWords, is_clause: bool) -> Span:
    """Returns a wildcard's span without courtesies, fillers, or what the speaker corrected."""
    start, end = span.start, span.end
    if not is_clause:
        start = max((at.stop for at in _find(small.corrections, words, start, end)), default=start)
    asides = (*small.courtesies, *small.fillers, *small.thanks * (not is_clause))
    while at := next((a for a in _find(asides, words, start, end) if a.stop == end), None):
        end = at.start
    while start < end and words[start] in (*small.courtesies, *small.fillers):
        start += 1
    return Span(span.name, start, end)


def is_empty(words: Words, small: SmallWords) -> bool:
    """Returns whether free text names nothing: "it", "nothing", or what was not made out."""
    empty = small.function_words.union(small.placeholders)
    return UNKNOWN in words or all(word in empty or small.negates(word) for word in words)


def examine(
    words: Words, span: Span, intent: IntentWording, small: SmallWords
) -> tuple[Span, Reason | None]:
    """Returns a wildcard's trimmed span, and any fault: it is cut short, or swallowed too much."""
    kept = trimmed(words, span, small, span.name in intent.clauses)
    cancellations = _find(small.cancellations, words, span.start + 1, span.end)
    if any(at.stop in (span.end, kept.end) for at in cancellations):
        return kept, Reason.NOT_A_REQUEST
    is_last = span.end == len(words)
    if kept.start == kept.end or (is_last and words[-1] in small.dangling):
        return kept, Reason.INCOMPLETE
    if not is_last and (small.negates(last := words[span.end - 1]) or last in small.conditions):
        return kept, Reason.UNSUPPORTED  # "jazz, not in the nursery"
    faults: dict[Reason, Sequence[str]] = {
        Reason.UNSURE: small.interruptions,
        Reason.UNSUPPORTED: small.conditions,
    }
    for fault, phrases in () if span.name in intent.clauses else faults.items():
        if any(_find(phrases, words, kept.start + 1, kept.end - 1)):
            return kept, fault
    return kept, None


def after_corrections(words: Words, span: Span, small: SmallWords) -> Iterator[int]:
    """Yields the place after each editing term in a wildcard, where a new request may begin."""
    terms = (*small.corrections, *small.interruptions)
    return (at.stop for at in _find(terms, words, span.start + 1, span.end))


def _find(phrases: Sequence[str], words: Words, start: int, end: int) -> Iterator[range]:
    """Yields the places of each of the phrases, wherever it is between `start` and `end`."""
    for phrase in (tuple(phrase.split()) for phrase in phrases if phrase):
        for place in range(start, end - len(phrase) + 1):
            if words[place : place + len(phrase)] == phrase:
                yield range(place, place + len(phrase))
