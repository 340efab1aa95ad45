"""Conjunctions, courtesies and fillers by language, which speakers use and examples omit."""

import re
from dataclasses import dataclass
from functools import cached_property

from incremental_slu.errors import InputError

ENGLISH = "en"


@dataclass(frozen=True)
class SmallWords:
    """One language's conjunctions, courtesies and fillers; just the empty phrase if unknown."""

    joining: tuple[str, ...] = ("",)
    courtesies: tuple[str, ...] = ("",)
    fillers: tuple[str, ...] = ("",)
    # The closed classes by which repairs and coordinations are parsed. Only English has them.
    editing_terms: tuple[str, ...] = ()
    determiners: tuple[str, ...] = ()
    indefinites: tuple[str, ...] = ()
    pronouns: tuple[str, ...] = ()
    accompaniments: tuple[str, ...] = ()
    coordinators: tuple[str, ...] = ()  # that join objects as the first joining word does
    sequencers: tuple[str, ...] = ()  # joining words that begin another step
    particles: tuple[str, ...] = ()  # that turn a verb into its opposite
    relatives: tuple[str, ...] = ()  # that make a number a difference
    directions: tuple[str, ...] = ()  # so do these, unless one of the targets comes before it
    targets: tuple[str, ...] = ()
    speakers: tuple[str, ...] = ()
    appeals: tuple[str, ...] = ()  # by which a sentence about the speaker asks the listener
    correlatives: tuple[str, ...] = ()
    subordinators: tuple[str, ...] = ()  # after which nothing is a sentence of its own
    clause_openers: tuple[str, ...] = ()  # that may begin a condition
    negators: tuple[str, ...] = ()  # beside "n't"
    # Whole answers to a question.
    affirmations: tuple[str, ...] = ()
    denials: tuple[str, ...] = ()
    copulas: tuple[str, ...] = ()  # after which "no" is a determiner, and corrects nothing
    others: tuple[str, ...] = ()  # that a repair may have beside its new value
    thanks: tuple[str, ...] = ()
    # What is told apart from the free text around it.
    complementisers: tuple[str, ...] = ()  # after which a slot holds a sentence
    corrections: tuple[str, ...] = ()  # editing terms that are never anything else
    interruptions: tuple[str, ...] = ()  # those that may be
    cancellations: tuple[str, ...] = ()
    conditions: tuple[str, ...] = ()
    placeholders: tuple[str, ...] = ()
    dangling: tuple[str, ...] = ()  # words that end no phrase

    def negates(self, word: str) -> bool:
        return word in self.negators or word.endswith("n't")

    @property
    def withdrawals(self) -> tuple[str, ...]:
        """The phrases that call off what was just said."""
        return (*self.cancellations, *self.denials)

    @property
    def words(self) -> list[str]:
        return " ".join((*self.joining, *self.courtesies, *self.fillers)).split()

    @cached_property
    def function_words(self) -> set[str]:
        return {*self.words, *self.determiners, *self.pronouns, *self.others}


_ENGLISH = SmallWords(
    joining=("and", "then", "also", "and then", "and also"),
    courtesies=("please",),
    fillers=("uh", "um"),
    editing_terms=(
        *("no", "sorry", "i mean", "actually", "no wait", "make that", "wait", "make it", "oh"),
        *("i meant", "oops", "nope", "rather", "or rather", "correction", "hang on", "hold on"),
        *("i'm sorry", "whoops", "er", "better make that", "let's make it", "let's say", "my bad"),
        *("scratch that", "change that to", "excuse me", "or actually", "on second thought"),
        *("on second thoughts", "that should be", "my mistake"),
    ),
    determiners=("the", "a", "an", "my", "our", "some", "both"),
    indefinites=("a", "an"),
    pronouns=("it", "them", "that", "instead"),
    accompaniments=("with", "without"),
    coordinators=("as well as", "plus"),
    sequencers=("then",),
    negators=("not", "no", "never", "cannot", "nothing", "nobody"),
    affirmations=(
        *("yes", "yeah", "yep", "yup", "sure", "correct", "right", "that's right", "okay", "ok"),
        *("exactly", "go ahead", "do it", "please do", "i do", "i did", "that's correct"),
    ),
    denials=("no", "nope", "cancel", "never mind", "forget it", "don't", "stop", "that's wrong"),
    copulas=("is", "are", "was", "were", "be", "there's", "it's", "that's", "have", "has", "see"),
    particles=("on", "off", "down", "out"),
    relatives=("by",),
    directions=(
        "up",
        "down",
        "raise",
        "lower",
        "increase",
        "decrease",
        "reduce",
        "lift",
        "drop",
        "boost",
    ),
    targets=("to", "at"),
    speakers=("i", "i'm", "i'll", "i've", "we", "we're", "we'll"),
    appeals=("you", "please", "can", "could"),
    correlatives=("both",),
    subordinators=("or", "if", "unless", "except", "until"),
    clause_openers=("if", "unless", "until", "when", "whenever", "once"),
    others=("one", "ones", "to", "in", "at", "for", "just", "thanks", "too"),
    thanks=("thanks", "thank you"),
    complementisers=("to", "that", "saying", "say", "says"),
    corrections=("no wait", "wait no", "i mean", "i meant", "no sorry", "no actually", "or rather"),
    interruptions=("no", "sorry", "actually", "make that", "scratch that", "oops", "wait"),
    cancellations=(
        *("never mind", "nevermind", "forget it", "forget that", "cancel that", "scratch that"),
        *("no wait", "wait no", "actually no", "no don't", "actually don't", "just kidding"),
        *("wait don't", "don't bother"),
    ),
    conditions=(
        *("if", "unless", "except", "but", "as soon as"),
        *(
            f"{a} {b}"
            for a in ("when", "until", "after", "before")
            for b in ("i", "i'm", "we", "it")
        ),
    ),
    placeholders=(
        "something",
        "anything",
        "this",
        "these",
        "those",
        "stuff",
        "what",
        "everything",
        "all",
    ),
    dangling=("the", "a", "an", "my", "our", "your", "and", "or", "of", "um", "uh"),
)
SMALL_WORDS = {
    ENGLISH: _ENGLISH,
    "de": SmallWords(
        ("und", "dann", "und dann"),
        ("bitte",),
        ("äh", "ähm"),
        affirmations=("ja",),
        denials=("nein",),
    ),
    "es": SmallWords(
        ("y", "luego", "y luego", "y también"),
        ("por favor",),
        ("eh",),
        affirmations=("sí",),
        denials=("no",),
    ),
    "fr": SmallWords(
        ("et", "puis", "et puis", "et aussi"),
        ("s'il te plaît",),
        ("euh",),
        affirmations=("oui",),
        denials=("non",),
    ),
    "it": SmallWords(
        ("e", "poi", "e poi"), ("per favore",), ("ehm",), affirmations=("sì",), denials=("no",)
    ),
    "nl": SmallWords(
        ("en", "en dan", "en ook"),
        ("alsjeblieft",),
        ("eh",),
        affirmations=("ja",),
        denials=("nee",),
    ),
    "pt": SmallWords(
        ("e", "depois", "e depois"),
        ("por favor",),
        ("hum",),
        affirmations=("sim",),
        denials=("não",),
    ),
}


def language_code(name: str) -> str:
    """Returns the language subtag of a tag such as `en-GB` or `pt_BR`."""
    if not (match := re.fullmatch(r"([a-z]{2,3})([-_]\w+)*", name.strip().lower())):
        raise InputError(f"the language must be a code such as en or de, not {name!r}")
    return match[1]
