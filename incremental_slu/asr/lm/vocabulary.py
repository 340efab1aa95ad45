"""An acoustic model's vocabulary: normalised word symbols, and phones for a domain's words."""

import logging
import re
from collections import defaultdict
from collections.abc import Container, Sequence
from contextlib import suppress
from pathlib import Path

from incremental_slu.asr.kaldi.config import read_rows, read_symbols
from incremental_slu.asr.kaldi.fst import FstHeader
from incremental_slu.asr.kaldi.model import AcousticModel
from incremental_slu.asr.lm.language import Language
from incremental_slu.asr.lm.lexicon import Spellings
from incremental_slu.asr.lm.pronunciations import look_up
from incremental_slu.constants import UNKNOWN
from incremental_slu.errors import InputError

_UNKNOWN_WORDS = {UNKNOWN, "[unk]", "<spoken_noise>"}
_NO_SPEECH = re.compile(r"\[[a-z_-]{2,}\]|[<!#].*")  # Korean has numbers in brackets
_LISTED = 12
_log = logging.getLogger(__name__)


def plain_word(symbol: str) -> str:
    """Normalises a word symbol: "a._m." is "am", and non-speech ("[noise]", "!SIL") is ""."""
    word = symbol.lower()
    if word in _UNKNOWN_WORDS:
        return UNKNOWN
    return "" if _NO_SPEECH.fullmatch(word) else re.sub(r"\._?|[][]", "", word)


def own_words(model: AcousticModel, graph: Path) -> dict[int, str]:
    """The output symbols of one of the model's graphs."""
    if words := FstHeader.read(graph).words:
        return words
    if not (table := model.files.get("graph/words.txt")):
        raise InputError(f"{graph}: it has no words.txt beside it")
    return {number: word for word, number in read_symbols(table).items()}


def spellings(model: AcousticModel, language: Language, words: Sequence[str]) -> Spellings:
    """The model's phones for each word: from its own lexicon, or else from the domain's ARPAbet."""
    own = _own_lexicon(model, set(words))
    if model.phones.arpabet and not language.pronunciations and not own:
        raise InputError(
            f"{model.folder} is an English model, and the domain is not English;"
            " name a model of its language with --asr"
        )
    if model.phones.arpabet:
        for word in set(words) - own.keys():
            known = language.pronunciations.get(word)
            if variants := known or (language.open_classes and look_up(word)):
                own[word] = list(map(model.phones.spell, variants))
    elif not own:
        raise InputError(
            f"{model.folder}: its phones are not ARPAbet, and it has no lexicon.txt or"
            " align_lexicon.txt with the domain's words; --open-vocabulary uses its own graph"
        )
    return {word: own[word] for word in words if word in own}


def report_oov(model: AcousticModel, language: Language, known: Container[str]) -> None:
    """Warns of the domain's words that are OOV for this model; raises if most of them are."""
    words = language.own_words
    missing = [word for word in words if word not in known]
    listed = ", ".join(missing[:_LISTED]) + (" ..." if len(missing) > _LISTED else "")
    message = f"{model.folder} lacks {len(missing)} of the domain's {len(words)} words: {listed}"
    if 2 * len(missing) > len(words):
        raise InputError(f"{message}; is it for another language?")
    if missing:
        _log.warning(message)


def _own_lexicon(model: AcousticModel, words: Container[str]) -> dict[str, list[tuple[int, ...]]]:
    aligned = model.files.get("graph/phones/align_lexicon.txt")  # which gives each word twice
    lexicon = defaultdict(list)
    if path := aligned or model.files.get("graph/lexicon.txt"):
        for row in read_rows(path):
            if (word := plain_word(row[0])) in words and (names := row[2 if aligned else 1 :]):
                with suppress(KeyError):  # not in this model's phones
                    lexicon[word].append(model.phones.place(names))
    return dict(lexicon)
