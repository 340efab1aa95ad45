"""Respells typed words as the domain has them: "wifi", "dish washer", "cafe", "tomatoes".

Spaces, accents, apostrophes and British endings make no other value, and nor does the plural of a
common noun. A domain of examples also has typing errors in its own wording put right.
"""

import re
import unicodedata
from collections.abc import Sequence

from rapidfuzz import process
from rapidfuzz.distance import OSA

from incremental_slu.slu.examples import LONGEST_VALUE, longest_matches
from incremental_slu.slu.text.general import COMMONEST
from incremental_slu.slu.text.normaliser import spoken_words
from incremental_slu.slu.text.numbers import number_in
from incremental_slu.slu.text.small_words import ENGLISH
from incremental_slu.slu.text.typed import slot_type
from incremental_slu.slu.values import Values
from incremental_slu.slu.verification.vectors import vectors
from incremental_slu.slu.verification.wording import Wording

# The apostrophe of a contraction stays, since "she'd" is no "shed".
_IMMATERIAL = re.compile(r"[ \u0300-\u036f]|'(?!(?:d|ll|re|ve|m)\b)")
_BRITISH = re.compile(r"(?<=\w\w[tb])re(?=s?\b)|(?<=\w{3})our(?=s?\b|ite)|\bgrey")
_DIGITS = re.compile(r"(?<![\w.,:$-])\(?\d(?:[ ()-]{0,2}\d){2,}(?![\w:]|[.,]\d)")
_DATE, _LONG_NUMBER = re.compile(r"^\d{4}-\d\d-\d\d\b"), 5  # digits
_NEGATED = re.compile(r"(do|does|did|is|are|was|were|has|have|ca|wo|(?:sh|w|c)ould|must|need)n'?t")
_SHORTEST_TYPO = 3  # letters
_AMERICAN = {"re": "er", "our": "or", "grey": "gray"}
# Temperatures that people ask for on one scale alone, so that naming it adds nothing.
_SCALES = {"celsius": (-30, 45), "centigrade": (-30, 45), "fahrenheit": (55, 95)}
_OTHER_NUMBER = [
    (re.compile(ending + "$"), other)
    for ending, other in (
        (r"(?<=\w\w[^s'])s", ""),
        (r"(?<=[sxzho])es", ""),
        (r"ies", "y"),
        (r"ves", "f"),
        (r"ves", "fe"),
        (r"(?<=\w\w[^s])", "s"),
        (r"(?<=\w\w[sxzho])", "es"),
        (r"(?<=[^aeiou])y", "ies"),
        (r"fe?", "ves"),
    )
]


def _key(phrase: str) -> str:
    american = _BRITISH.sub(lambda found: _AMERICAN[found[0]], phrase)
    return _IMMATERIAL.sub("", unicodedata.normalize("NFD", american))


def _is_evident_scale(words: Sequence[str], place: int) -> bool:
    if words[place] not in _SCALES:
        return False
    lowest, highest = _SCALES[words[place]]
    starts = range(max(place - LONGEST_VALUE, 0), place)
    numbers = (number_in(" ".join(words[start:place])) for start in starts)
    return lowest <= next((n for n in numbers if n is not None), highest + 1) <= highest


class Speller:
    """Finds the domain's own spelling of its list values and of its patterns' words."""

    def __init__(self, wording: Wording, values: Values, *, typos: bool = False) -> None:
        self._wording, self._is_english = wording, values.language == ENGLISH
        self._language = values.language
        self._lengths = {slot_type(name).length for name in values.types.values()} - {0}
        self._own = {*wording.vocabulary, *wording.intents[0].shares, *wording.phrases}
        self._own_words = set(" ".join(self._own).split())
        self._by_key: dict[str, str] = {}  # empty where the domain has several spellings
        for phrase in self._own:
            key = _key(phrase)
            self._by_key[key] = "" if key in self._by_key else phrase
        # A name has no plural: Andreas is not Andrea.
        self._common_nouns = {
            phrase
            for slot in wording.closed_slots.difference(values.numeric)
            for phrase, value in values.listed.get(slot, {}).items()
            if not str(value).rpartition(" ")[2].istitle()
        }
        # In an open slot, a strange word may be a name. A value is never guessed at.
        is_closed = all(own.closed for intent in wording.intents for own in intent.slots.values())
        in_values = " ".join(wording.phrases).split()
        own_words = filter(str.isalpha, self._own_words.difference(in_values))
        self._correctable = sorted(own_words) if typos and is_closed else []

    def spoken(self, text: str) -> list[str]:
        """Returns the spoken words of typed text, as the domain spells them."""
        return self.respell(spoken_words(self.with_digits_apart(text), self._language))

    def with_digits_apart(self, text: str) -> str:
        """In a domain with digit strings, a long number is read digit by digit, losing nothing."""

        def one_by_one(found: re.Match[str]) -> str:
            digits = re.findall(r"\d", found[0])
            is_whole = len(digits) in self._lengths or " " not in found[0]
            is_code = is_whole and len(digits) >= _LONG_NUMBER
            return f" {' '.join(digits)} " if is_code and not _DATE.search(found[0]) else found[0]

        return _DIGITS.sub(one_by_one, text) if self._lengths else text

    def respell(self, words: Sequence[str]) -> list[str]:
        respelled = list(words)
        found = longest_matches(len(words), lambda a, b: bool(self._spelling(words[a:b])))
        for start, end in reversed(list(found)):
            respelled[start:end] = self._spelling(words[start:end]).split()
        if self._correctable:
            respelled = list(map(self._corrected, respelled))
        if not self._own_words.isdisjoint(_SCALES):
            return respelled
        return [word for n, word in enumerate(respelled) if not _is_evident_scale(respelled, n)]

    def _corrected(self, word: str) -> str:
        """Returns the one word of the domain that is a keystroke from an unknown one, or that."""
        if word in self._own_words or len(word) < _SHORTEST_TYPO or vectors().rows([word])[0]:
            return word
        found = process.extract(word, self._correctable, scorer=OSA.distance, score_cutoff=1)
        near = [own for own, *_ in found]
        # "Ulock" is as likely to be "unlock" as "lock".
        if word[1:] in near and word[0] != word[1]:
            return word
        # "Cardz" may be "card" or "cards", and either will do.
        is_clear = near and all(own.removesuffix("s") == near[0].removesuffix("s") for own in near)
        return near[0] if is_clear else word

    def _spelling(self, words: Sequence[str]) -> str:
        """Returns the domain's phrase that the words spell, or an empty one."""
        if (phrase := " ".join(words)) in self._own:
            return phrase
        # "Don't" never becomes an example's "dont", and a typed "dont" gets its apostrophe.
        if self._is_english and (negated := _NEGATED.fullmatch(phrase)):
            return f"{negated[1]}n't"
        if own := self._by_key.get(_key(phrase)):
            return "" if len(words) > 1 and self._stand_apart(words) else own
        if not self._is_english or "'" in words[-1] or words[-1] in self._own_words:
            return ""
        forms = (end.sub(other, phrase) for end, other in _OTHER_NUMBER if end.search(phrase))
        nouns = (self._by_key.get(_key(form), "") for form in forms)
        own = next((noun for noun in nouns if noun in self._common_nouns), "")
        return own if own and not self._is_small(words[-1]) else ""

    def _stand_apart(self, words: Sequence[str]) -> bool:
        """Returns whether each word makes sense as it is: "me at" is no "meat"."""
        if all(len(word) == 1 for word in words):  # "A/C", but not a row and a seat
            return all(map(self._wording.slots_taking, words))
        return all(word in self._own or self._is_small(word) for word in words)

    def _is_small(self, word: str) -> bool:
        return self._is_english and 0 < vectors().rows([word])[0] <= COMMONEST
