"""A stand-in for ASpIRE: its rate, features, phones, topology, triphones, i-vectors and network.

It knows the example recording by heart, and nothing else. For the benchmarks, one of the real size:

    PYTHONPATH=tests python -m stand_ins.aspire FOLDER
"""

import shutil
import sys
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path

import kaldiio
import numpy as np
import soundfile
import soxr
import torch

from incremental_slu.asr.graph.hclg import build_graph
from incremental_slu.asr.kaldi.model import AcousticModel
from incremental_slu.asr.kaldi.phones import ARPABET, PhoneSet
from incremental_slu.asr.lm.language import Language
from incremental_slu.asr.lm.ngrams import Ngrams
from incremental_slu.asr.lm.pronunciations import look_up
from incremental_slu.constants import DATA
from incremental_slu.recipes.kaldi import run_kaldi
from incremental_slu.slu.training.trainer import reproducibly
from stand_ins import nnet3_2016
from stand_ins.lang import compile_graph_command, write_lang

EXAMPLE = Path(__file__).parents[2] / "examples" / "two_requests.wav"
SENTENCES = [
    "show me flights from boston to san francisco on tuesday morning",
    "what ground transportation is available in denver",
]
MODEL, EXTRACTOR = "exp/chain/tdnn_7b", "exp/nnet3/extractor"
ONLINE = "exp/tdnn_7b_chain_online"

_SILENCES = ["sil", "laughter", "noise", "oov"]
_BASES = [*_SILENCES, *map(str.lower, ARPABET)]
_NAMES = [b + p for b in _BASES for p in ("", "_B", "_E", "_I", "_S") if p or b in _SILENCES]
PHONES = PhoneSet({name: number for number, name in enumerate(_NAMES, 1)})
_BASE_OF = [0, *(_BASES.index(name.partition("_")[0]) for name in _NAMES)]
_STATES = """<State> 0 <PdfClass> 0 <Transition> 1 0.5 <Transition> 2 0.5 </State>
<State> 1 <PdfClass> 1 <Transition> 1 0.5 <Transition> 2 0.5 </State> <State> 2 </State>"""


@dataclass(frozen=True)
class Size:
    width: int
    contexts: int  # kinds of neighbour that the tree tells apart, on each side
    gaussians: int
    ivector: int
    steps: int

    def pdf(self, left, base, right):
        if base < len(_SILENCES):  # as in Kaldi's trees, these have no context
            left = right = 0
        return 2 * ((base * self.contexts + left) * self.contexts + right)


SMALL = Size(width=96, contexts=2, gaussians=32, ivector=20, steps=250)
FULL = Size(width=1024, contexts=10, gaussians=512, ivector=100, steps=160)


def language_of(sentences):
    language = Language(Ngrams.estimate(map(str.split, sentences), [], ()), {}, [], {})
    return replace(language, pronunciations={word: look_up(word) for word in language.words})


def write_aspire(folder, size=SMALL):
    """The contents of the tarball with HCLG. The other tarball lacks the folder `ONLINE`."""
    for name in (MODEL, EXTRACTOR):
        (folder / name).mkdir(parents=True)
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch)
        _write_transitions(work, size)
        _compute_inputs(work, size)
        with reproducibly(0):
            network = _train(work, size)
        transitions = (work / "transitions").read_bytes()
        (folder / MODEL / "2400.mdl").write_bytes(
            transitions + nnet3_2016.network_bytes(network, size.ivector)
        )
        (folder / MODEL / "final.mdl").symlink_to("2400.mdl")
        shutil.copy(work / "tree", folder / MODEL)
        for name in "final.ie final.dubm final.mat global_cmvn.stats online_cmvn.conf".split():  # noqa: SIM905
            shutil.copy(work / name, folder / EXTRACTOR)
    (folder / EXTRACTOR / "splice_opts").write_text("--left-context=3 --right-context=3\n")
    (folder / MODEL / "cmvn_opts").write_text("--norm-means=false --norm-vars=false\n")
    (folder / MODEL / "frame_subsampling_factor").write_text("3\n")
    _write_graph(folder)


def _write_transitions(work, size):
    def ask(key, branches, kind_of):
        tree = branches[0]
        for kind, branch in enumerate(branches[1:], 1):
            phones = " ".join(str(p) for p in range(len(_BASE_OF)) if kind_of(_BASE_OF[p]) == kind)
            tree = f"SE {key} [ {phones} ]\n{{ {branch} {tree} }}"
        return tree

    def by_neighbour(key, branches):
        return ask(key, branches, lambda base: base % size.contexts)

    def leaf(pdf):
        return f"TE -1 2 ( CE {pdf} CE {pdf + 1} )"

    kinds = range(size.contexts)
    phones = [
        by_neighbour(0, [by_neighbour(2, [leaf(size.pdf(a, b, c)) for c in kinds]) for a in kinds])
        for b in range(len(_BASES))
    ]
    tree = ask(1, phones, lambda base: base)
    (work / "tree.txt").write_text(f"ContextDependency 3 1 ToPdf {tree}\nEndContextDependency\n")
    numbers = " ".join(map(str, PHONES.ids.values()))
    entry = f"<TopologyEntry> <ForPhones> {numbers} </ForPhones> {_STATES} </TopologyEntry>"
    (work / "topo").write_text(f"<Topology> {entry} </Topology>\n")
    run_kaldi(
        "copy-tree tree.txt tree && gmm-init-model-flat tree topo flat.mdl"
        " && copy-transition-model --binary=true flat.mdl transitions",
        work,
    )


def _compute_inputs(work, size):
    """Features and i-vectors of the example, each copy beginning a little later than the last."""
    samples = soxr.resample(soundfile.read(EXAMPLE)[0], 16000, 8000)
    copies = range(6)
    for n in copies:
        noise = np.random.default_rng(n).normal(0, 1e-4 * n, len(samples) - 16 * n)
        soundfile.write(work / f"{n}.wav", samples[16 * n :] + noise, 8000)
    (work / "wav.scp").write_text("".join(f"{n} {n}.wav\n" for n in copies))
    (work / "spk2utt").write_text("".join(f"{n} {n}\n" for n in copies))
    (work / "online_cmvn.conf").write_text("# no options\n")
    (work / "splice.conf").write_text("--left-context=3\n--right-context=3\n")
    lda = np.random.default_rng(0).normal(0, 0.005, (40, 7 * 40 + 1))
    kaldiio.save_mat(str(work / "final.mat"), lda.astype(np.float32))
    shutil.copy(DATA / "features" / "aspire.conf", work)
    spliced = "splice-feats --config=splice.conf ark:- ark:- | transform-feats final.mat ark:-"
    run_kaldi(
        "compute-mfcc-feats --config=aspire.conf scp:wav.scp ark:features"
        " && compute-cmvn-stats --binary=false ark:features global_cmvn.stats"
        f" && apply-cmvn-online global_cmvn.stats ark:features ark:- | {spliced} ark:normalised"
        f" && copy-feats ark:features ark:- | {spliced} ark:plain"
        f" && gmm-global-init-from-feats --num-gauss={size.gaussians} --num-iters=4"
        " --min-gaussian-weight=0 --min-gaussian-occupancy=1 ark:normalised final.dubm"
        " && gmm-global-to-fgmm final.dubm - | ivector-extractor-init --use-weights=false"
        f" --ivector-dim={size.ivector} - final.ie"
        " && ivector-extract-online2 --splice-config=splice.conf --cmvn-config=online_cmvn.conf"
        " --lda-matrix=final.mat --global-cmvn-stats=global_cmvn.stats --diag-ubm=final.dubm"
        " --ivector-extractor=final.ie --max-count=100 --repeat"
        " ark:spk2utt ark:features ark:ivectors",
        work,
    )


def _targets(work, size):
    """The pdf of each 30 ms of the example, from the phones that the embedded model hears."""
    model = AcousticModel.read(DATA / "model")
    build_graph(model, language_of(SENTENCES)).fst.write(str(work / "HCLG.fst"))
    shutil.copytree(model.folder, work, dirs_exist_ok=True)
    shutil.copy(EXAMPLE, work / "example.wav")
    run_kaldi(
        "online2-wav-nnet3-latgen-faster --config=conf/online.conf --lattice-beam=1"
        " --max-active=1000 final.mdl HCLG.fst 'ark:echo a a|' 'scp:echo a example.wav|' ark:-"
        " | lattice-best-path ark:- ark:/dev/null ark:-"
        " | ali-to-phones --write-lengths final.mdl ark:- ark,t:phones",
        work,
    )
    names = {n: name.partition("_")[0].lower() for name, n in model.phones.ids.items()}
    rows = np.array((work / "phones").read_text().replace(";", "").split()[1:], int).reshape(-1, 2)
    bases = [0, *(_BASES.index(names[phone]) for phone in rows[:, 0]), 0]
    pdfs = []
    for n, length in enumerate(rows[:, 1]):
        first = size.pdf(bases[n] % size.contexts, bases[n + 1], bases[n + 2] % size.contexts)
        pdfs += [first, *[first + 1] * (length - 1)]
    return torch.tensor(pdfs)


def _train(work, size):
    def inputs(features, ivectors):
        padding = (nnet3_2016.LEFT, nnet3_2016.RIGHT), (0, 0)
        features, ivectors = (
            torch.tensor(np.pad(x, padding, "edge")) for x in (features, ivectors)
        )
        return torch.cat([nnet3_2016.splice(features, nnet3_2016.INPUT_OFFSETS), ivectors[1:-1]], 1)

    arks = (dict(kaldiio.load_ark(str(work / name))).values() for name in ("features", "ivectors"))
    copies = list(map(inputs, *arks, strict=True))
    (own := work / "embedded").mkdir()
    targets = _targets(own, size)
    network = nnet3_2016.Tdnn(copies[0], size.width, size.pdf(0, len(_BASES), 0))
    optimiser = torch.optim.Adam(network.parameters(), 0.3 / size.width)
    for step in range(size.steps):
        x = copies[step % len(copies)]
        x = x + 0.2 * torch.randn_like(x) / network.scale
        # Decoders differ in which frames they let into the i-vector.
        x[:, -size.ivector :] += 2 * torch.randn(size.ivector) / network.scale[-size.ivector :]
        hidden = network(x)[::3][: len(targets)]
        optimiser.zero_grad()
        torch.nn.functional.cross_entropy(network.final(hidden), targets[: len(hidden)]).backward()
        optimiser.step()
    for parameter in network.final.parameters():
        parameter.data *= 2  # or a word of two frames would not be worth its cost in a unigram
    return network


def _write_graph(folder):
    words = language_of([*SENTENCES, "dallas fare the monday"]).pronunciations
    entries = [(word, PHONES.spell(phones)) for word in words for phones in words[word]]
    entries += [("a._m.", PHONES.spell(["EY", "EH", "M"])), ("<unk>", PHONES.place(["oov"]))]
    entries += [(f"[{noise}]", PHONES.place([noise])) for noise in ("laughter", "noise")]
    write_lang(folder / "data/lang_pp_test", PHONES, entries)
    shutil.copytree(folder / "data/lang_pp_test", folder / "data/lang_chain")

    shutil.copytree(folder / MODEL, folder / ONLINE, ignore=shutil.ignore_patterns("2400.mdl"))
    shutil.copytree(folder / EXTRACTOR, folder / ONLINE / "ivector_extractor")
    (folder / ONLINE / "conf").mkdir()
    shutil.copy(DATA / "features/aspire.conf", folder / ONLINE / "conf/mfcc.conf")
    (folder / ONLINE / "conf/online.conf").write_text(
        f"--feature-type=mfcc\n--mfcc-config=/export/kaldi/egs/aspire/s5/{ONLINE}/conf/mfcc.conf\n"
    )
    graph = f"{ONLINE}/graph_pp"
    shutil.copytree(
        folder / "data/lang_pp_test", folder / graph, ignore=shutil.ignore_patterns("*.fst")
    )
    run_kaldi(compile_graph_command("data/lang_pp_test", MODEL, f"{graph}/HCLG.fst"), folder)


if __name__ == "__main__":
    write_aspire(Path(sys.argv[1]), FULL)
