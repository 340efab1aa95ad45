"""The endpointer: gathers the policy's evidence from the recognizer, the VAD and the words."""

from collections.abc import Sequence
from functools import lru_cache

from incremental_slu.asr.audio.vad import VadState
from incremental_slu.asr.lm.language import Language, Trigram
from incremental_slu.asr.partial import Partial, Word
from incremental_slu.asr.units import Seconds
from incremental_slu.pipelines.policy import Evidence, word_evidence
from incremental_slu.slu.examples import LONGEST_VALUE

_LAST_SOUND = 0.06  # the search need not have heard this much of a word's end to know the word
_FIRST_SOUND = 0.12  # it may hear this much of a word before its path leaves the silence
_FADING = 0.12  # the search may count this much of a silence as part of the word before it


class Endpointer:
    """Computes endpointing evidence. It is constant, like its language model."""

    def __init__(self, language: Language) -> None:
        self.language = language
        self.trigram = Trigram(language)
        self._ending = lru_cache(64)(self.trigram.ending)
        self._extendable: dict[str, bool] = {}  # for each slot value: whether it begins another
        for phrases in (own for t, own in language.classes.items() if t not in language.grammars):
            splits = (phrase.split() for phrase in phrases)
            starts = {" ".join(words[:n]) for words in splits for n in range(1, len(words))}
            self._extendable |= {p: p in starts or self._extendable.get(p, False) for p in phrases}

    def words(self, words: Sequence[Word], complete: float) -> float:
        return word_evidence(complete, self._ending(tuple(word.text for word in words)))

    def evidence(self, partial: Partial, vad: VadState, complete: float, at: Seconds) -> Evidence:
        """Returns the endpointing evidence from a partial hypothesis and the VAD.

        The VAD detects silence first. But a silence that the decoder does not confirm is quiet
        speech, and a sound in which the decoder finds no words is noise, once the decoder has
        got that far.
        """
        lag = at - partial.end
        if partial.background:  # the VAD hears that voice, and cannot tell how the speaker ended
            vad = VadState(partial.silence and partial.silence + lag, 0.0)
        silence = max(min(vad.silence, partial.silence + lag + _FADING), partial.silence)
        return Evidence(
            words=self.words(partial.words, complete) if silence else 0.0,
            voice=vad.finished if vad.silence else 0.0,
            inside_word=not partial.silence and partial.end - partial.words[-1].end > 0.01,
            silence=silence,
            heard=silence >= lag - _LAST_SOUND or partial.silence > _FADING,
            settled=partial.silence > 0 and silence >= min(lag, _FADING + _LAST_SOUND),
            extendable=bool(silence) and self._is_extendable(partial.words),
            resumed=vad.onset < lag + min(partial.silence, _FIRST_SOUND),
        )

    def _is_extendable(self, words: Sequence[Word]) -> bool:
        texts = [word.text for word in words[-LONGEST_VALUE:]]
        endings = (" ".join(texts[start:]) for start in range(len(texts)))
        return next((self._extendable[e] for e in endings if e in self._extendable), False)
