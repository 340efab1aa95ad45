"""A Kaldi `data/lang` folder, whose grammar is a unigram."""

import math

from incremental_slu.asr.kaldi.fst import FstBuilder
from incremental_slu.asr.lm.lexicon import Lexicon


def write_lang(folder, phones, entries):
    """`entries` are (word, the model's phone numbers). The words are returned, by number."""
    (folder / "phones").mkdir(parents=True)
    words = ["<eps>", *sorted({word for word, _ in entries})]
    numbers = {word: n for n, word in enumerate(words)}
    (folder / "words.txt").write_text("".join(f"{w} {n}\n" for w, n in numbers.items()))
    phones.write(folder / "phones.txt")
    phones.write_word_boundaries(folder / "phones/word_boundary.int")
    names = {n: name for name, n in phones.ids.items()}
    rows = (f"{w} {w} {' '.join(map(names.get, spelled))}\n" for w, spelled in entries)
    (folder / "phones/align_lexicon.txt").write_text("".join(rows))

    lexicon = Lexicon(phones)
    lexicon.add_words([(numbers[word], spelled) for word, spelled in entries], distinct=True)
    write_lexicon(folder, lexicon)
    grammar = FstBuilder()
    grammar.final(0)
    for number in range(1, len(words)):
        grammar.arc(0, 0, number, number, math.log(len(words)))
    grammar.build("ilabel").write(str(folder / "G.fst"))
    return words


def write_lexicon(folder, lexicon):
    lexicon.fst.build("olabel").write(str(folder / "L_disambig.fst"))
    (folder / "disambig.int").write_text("".join(f"{n}\n" for n in lexicon.disambiguators))


def compile_graph_command(lang, model, output):
    return (
        f"compile-graph --read-disambig-syms={lang}/disambig.int --self-loop-scale=1.0"
        f" {model}/tree {model}/final.mdl {lang}/L_disambig.fst {lang}/G.fst {output}"
    )
