"""Phone alignments from a GMM system trained with Kaldi's programs.

The chain model is trained to keep within a frame or two of these times. Left to find its own, a
network with little look-ahead learns to answer late, and that delay would be in every result.
"""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import kaldiio
import numpy as np
from numpy.typing import NDArray
from rich.progress import Progress

from incremental_slu.asr.kaldi.phones import ARPABET, POSITIONS
from incremental_slu.asr.lm.lexicon import Lexicon
from incremental_slu.asr.lm.pronunciations import look_up
from incremental_slu.recipes.acoustic.corpus import Corpus
from incremental_slu.recipes.acoustic.inventory import FEATURES, PHONES, UNKNOWN_PHONE
from incremental_slu.recipes.kaldi import run_kaldi

Alignment = NDArray[np.int64]  # a row for each phone: its number, and its length in 10 ms frames

_CEPSTRA = 13
_MONOPHONE_FRAMES = 700_000
_TRIPHONE_FRAMES = 3_000_000
_SCALES = "--transition-scale=1.0 --acoustic-scale=0.1 --self-loop-scale=0.1"


def train_aligner(corpora: Sequence[Corpus], folder: Path, jobs: int, progress: Progress) -> None:
    """Train monophones on short utterances, then triphones on more, into `folder/final.mdl`."""
    folder.mkdir(parents=True, exist_ok=True)
    _write_phone_files(folder)
    rng = np.random.default_rng(0)
    pool = [(corpus, i) for corpus in corpora for i in range(len(corpus))]
    lengths = np.array([np.diff(corpus.offsets[i : i + 2])[0] for corpus, i in pool])
    order = rng.permutation(len(pool))

    def subset(longest: int, frames: int) -> _Batch:
        eligible = order[lengths[order] <= max(longest, np.median(lengths))]
        chosen = eligible[np.cumsum(lengths[eligible]) <= frames]
        return _Batch([pool[i] for i in sorted(chosen)], folder, jobs)

    batch = subset(600, _MONOPHONE_FRAMES)
    run_kaldi(
        f"gmm-init-mono --shared-phones=sets.int --train-feats=ark:feats.0.ark topo {3 * _CEPSTRA}"
        " final.mdl tree",
        folder,
    )
    batch.compile_graphs()
    batch.run("align-equal-compiled ark:graphs.JOB.ark ark:feats.JOB.ark ark:ali.JOB.ark")
    for step in progress.track(range(20), description="Monophone GMMs"):
        batch.update(gaussians=min(130 + 60 * step, 1000), realign=0 < step < 9 or step % 3 == 2)

    batch = subset(1500, _TRIPHONE_FRAMES)
    batch.compile_graphs()
    batch.align()
    batch.grow_tree(leaves=1200)
    batch.compile_graphs()
    for step in progress.track(range(12), description="Triphone GMMs"):
        batch.update(gaussians=min(2000 + 1000 * step, 10_000), realign=step in (4, 8))


def align(corpus: Corpus, folder: Path, jobs: int, output: Path) -> None:
    """Write the alignment of each utterance that fits its text, by its index in the corpus."""
    batch = _Batch([(corpus, i) for i in range(len(corpus))], folder, jobs)
    batch.compile_graphs()
    batch.align()
    batch.run("ali-to-phones --write-lengths final.mdl ark:ali.JOB.ark ark,t:phones.JOB.txt")
    output.write_text("".join((folder / f"phones.{job}.txt").read_text() for job in range(jobs)))
    run_kaldi("rm feats.*.ark graphs.*.ark", folder)


def read_alignments(path: Path) -> dict[int, Alignment]:
    rows = (line.replace(";", "").split() for line in path.read_text().splitlines())
    return {int(row[0]): np.array(row[1:], np.int64).reshape(-1, 2) for row in rows}


class _Batch:
    """Utterances written out for Kaldi, in as many parts as there are jobs."""

    def __init__(self, utterances: Sequence[tuple[Corpus, int]], folder: Path, jobs: int) -> None:
        self._folder, self._jobs = folder, jobs
        texts = [corpus.texts[i].split() for corpus, i in utterances]
        words = {word: n for n, word in enumerate(sorted({w for t in texts for w in t}), 1)}
        lexicon = Lexicon(PHONES)
        lexicon.add_words(_lexicon_entries(words), distinct=False)
        lexicon.fst.build("olabel").write(str(folder / "L.fst"))
        means = {id(corpus): _speaker_means(corpus) for corpus in _corpora_of(utterances)}
        for job in range(jobs):
            with (
                (folder / f"feats.{job}.ark").open("wb") as features,
                (folder / f"text.{job}").open("w") as text,
            ):
                for key in range(job, len(utterances), jobs):
                    corpus, i = utterances[key]
                    log_mel = corpus.frames[corpus.span(i)].clip(0)
                    if len(log_mel) and texts[key]:
                        centred = log_mel - means[id(corpus)][corpus.speakers[i]]
                        kaldiio.save_ark(features, {f"{key:08}": _cepstra_with_deltas(centred)})
                        print(f"{key:08}", *(words[word] for word in texts[key]), file=text)

    def run(self, command: str) -> None:
        commands = [command.replace("JOB", str(job)) for job in range(self._jobs)]
        with ThreadPoolExecutor(self._jobs) as pool:
            list(pool.map(run_kaldi, commands, [self._folder] * self._jobs))

    def compile_graphs(self) -> None:
        self.run("compile-train-graphs tree final.mdl L.fst ark:text.JOB ark:graphs.JOB.ark")

    def align(self) -> None:
        self.run(
            f"gmm-align-compiled {_SCALES} --beam=8 --retry-beam=100 final.mdl"
            " ark:graphs.JOB.ark ark:feats.JOB.ark ark:ali.JOB.ark"
        )

    def update(self, gaussians: int, *, realign: bool) -> None:
        if realign:
            self.align()
        self.run("gmm-acc-stats-ali final.mdl ark:feats.JOB.ark ark:ali.JOB.ark acc.JOB")
        run_kaldi(
            f"gmm-sum-accs - {self._parts('acc')}"
            f" | gmm-est --mix-up={gaussians} --power=0.25 final.mdl - final.mdl",
            self._folder,
        )

    def grow_tree(self, leaves: int) -> None:
        self.run(
            f"acc-tree-stats --ci-phones={PHONES.silence}:{UNKNOWN_PHONE} final.mdl"
            " ark:feats.JOB.ark ark:ali.JOB.ark treeacc.JOB"
        )
        run_kaldi(
            f"sum-tree-stats treeacc {self._parts('treeacc')}"
            " && cluster-phones treeacc sets.int questions.int"
            " && cat positions.int >> questions.int"
            " && compile-questions topo questions.int questions"
            f" && build-tree --max-leaves={leaves} treeacc roots.int questions topo tree"
            " && mv final.mdl mono.mdl && gmm-init-model tree treeacc topo final.mdl",
            self._folder,
        )
        self.run(
            "convert-ali mono.mdl final.mdl tree ark:ali.JOB.ark ark:converted.JOB.ark"
            " && mv converted.JOB.ark ali.JOB.ark"
        )

    def _parts(self, stem: str) -> str:
        return " ".join(f"{stem}.{job}" for job in range(self._jobs))


def _corpora_of(utterances: Sequence[tuple[Corpus, int]]) -> list[Corpus]:
    return list({id(corpus): corpus for corpus, _ in utterances}.values())


def _lexicon_entries(words: dict[str, int]) -> Iterator[tuple[int, tuple[int, ...]]]:
    for word, number in words.items():
        for phones in [PHONES.spell(variant) for variant in look_up(word)] or [(UNKNOWN_PHONE,)]:
            yield number, phones


def _speaker_means(corpus: Corpus) -> dict[str, NDArray[np.float32]]:
    speakers, speaker_of = np.unique(corpus.speakers, return_inverse=True)
    sums = np.zeros((len(speakers), FEATURES.num_mel_bins), np.float32)
    for i, speaker in enumerate(speaker_of):
        sums[speaker] += corpus.frames[corpus.span(i)].astype(np.float32).clip(0).sum(axis=0)
    frames = np.bincount(speaker_of, np.diff(corpus.offsets)).clip(1).astype(np.float32)
    return dict(zip(speakers, sums / frames[:, None], strict=True))


def _cepstra_with_deltas(log_mel: NDArray[np.floating]) -> NDArray[np.float32]:
    bins = log_mel.shape[1]
    dct = np.cos(np.pi / bins * np.outer(np.arange(bins) + 0.5, np.arange(_CEPSTRA)))
    orders = [log_mel @ dct.astype(np.float32)]
    for _ in range(2):
        padded = np.pad(orders[-1], ((2, 2), (0, 0)), mode="edge")
        orders.append((2 * (padded[4:] - padded[:-4]) + padded[3:-1] - padded[1:-3]) / 10)
    return np.hstack(orders).astype(np.float32)


def _write_phone_files(folder: Path) -> None:
    def line(numbers: Sequence[int]) -> str:
        return " ".join(map(str, numbers)) + "\n"

    table = [[PHONES.ids[phone + position] for position in POSITIONS] for phone in ARPABET]
    sets = [[PHONES.silence], *table, [UNKNOWN_PHONE]]
    (folder / "sets.int").write_text("".join(map(line, sets)))
    (folder / "roots.int").write_text("".join(f"shared split {line(phones)}" for phones in sets))
    (folder / "positions.int").write_text("".join(map(line, zip(*table, strict=True))))
    states = "".join(
        f"<State> {s} <PdfClass> {s} <Transition> {s} 0.75 <Transition> {s + 1} 0.25 </State>\n"
        for s in range(3)
    )
    (folder / "topo").write_text(
        f"<Topology>\n<TopologyEntry>\n<ForPhones>\n{line(range(1, UNKNOWN_PHONE + 1))}"
        f"</ForPhones>\n{states}<State> 3 </State>\n</TopologyEntry>\n</Topology>\n"
    )
