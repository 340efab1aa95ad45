"""The word error rate on a Kaldi data directory, with a trigram of another's transcripts.

python benchmarks/word_errors.py TEST_CLEAN --trigram-of LIBRISPEECH [--every 5] [--asr NAME|DIR]
"""

import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import click
import jiwer

from incremental_slu.asr.engines.recognizer import load_recognizer
from incremental_slu.asr.lm.language import Language
from incremental_slu.asr.lm.ngrams import Ngrams
from incremental_slu.asr.lm.pronunciations import look_up
from incremental_slu.asr.store.library import EMBEDDED, find_model
from incremental_slu.pipelines.files.data_dir import Utterance, read_data_dir
from incremental_slu.slu.text.normaliser import spoken_words

_SHARED_RUN = 5  # words
_PATH = click.Path(exists=True, path_type=Path)


@click.command()
@click.argument("data", type=_PATH)
@click.option("--trigram-of", required=True, type=_PATH)
@click.option("--every", default=1)
@click.option("--asr", default=EMBEDDED)
def main(data: Path, trigram_of: Path, every: int, asr: str) -> None:
    utterances = sorted(read_data_dir(data), key=lambda utterance: utterance.name)[::every]
    said = [spoken_words(utterance.text) for utterance in utterances]
    with tempfile.TemporaryDirectory() as scratch:
        language = write_trigram(trigram_of, Path(scratch), without=read_data_dir(data))
        recognizer = load_recognizer(find_model(asr), Path(scratch))
    rate = recognizer.model.sample_rate
    heard = (recognizer.stream().finish(utterance.samples(rate)).words for utterance in utterances)
    texts = [" ".join(word.text for word in words) for words in heard]
    print(f"{len(utterances)} utterances: {score(list(map(' '.join, said)), texts)}")
    lacking = sum(word not in language.pronunciations for words in said for word in words)
    print(f"the trigram lacks {lacking} of those words")


def score(references: Sequence[str], texts: Sequence[str]) -> str:
    found = jiwer.process_words(list(references), list(texts))
    errors = found.substitutions + found.deletions + found.insertions
    return f"WER {errors}/{sum(map(len, found.references))} = {found.wer:.2%}"


def write_trigram(data_dir: Path, folder: Path, without: Sequence[Utterance] = ()) -> Language:
    """Two speakers may have read one book, so sentences that share a run of words with those of
    the test are left out."""
    tested = {run for utterance in without for run in _runs(spoken_words(utterance.text))}
    texts = (spoken_words(utterance.text) for utterance in read_data_dir(data_dir))
    sentences = (words for words in texts if tested.isdisjoint(_runs(words)))
    language = Language(Ngrams.estimate(sentences, [], ()), {}, [], {})
    known = {word: variants for word in language.words if (variants := look_up(word))}
    (language := replace(language, pronunciations=known)).write(folder)
    return language


def _runs(words: list[str]) -> list[tuple[str, ...]]:
    return [tuple(words[n : n + _SHARED_RUN]) for n in range(max(len(words) - _SHARED_RUN, 0) + 1)]


if __name__ == "__main__":
    main()
