"""The embedded model as one of Vosk's small ones: no tree or phone names, but HCLr and Gr.

The steps are those of Kaldi's `mkgraph_lookahead.sh`.
"""

import shutil
from pathlib import Path

from incremental_slu.recipes.kaldi import run_kaldi
from stand_ins.lang import write_lang


def write_lookahead_model(model, pronunciations, folder, grammar_type):
    """An `ngram` Gr.fst holds its own renumbered words; a `const` one leans on words.txt."""
    entries = [(w, model.phones.spell(p)) for w, ps in pronunciations.items() for p in ps]
    entries.append(("[unk]", model.phones.spell(["ZH", "ZH"])))
    words = write_lang(work := folder.with_name("lang"), model.phones, entries)
    for name in ("am/final.mdl", "am/tree"):
        shutil.copy(model.files[name], work)
    plugins = Path(shutil.which("fstconvert")).resolve().parents[1] / "lib" / "fst"
    convert = f"LD_LIBRARY_PATH={plugins} fstconvert"
    run_kaldi(
        "fstdeterminizestar L_disambig.fst | fstarcsort | fstcomposecontext --context-size=2"
        " --central-position=1 --read-disambig-syms=disambig.int ilabels | fstarcsort > CL.fst"
        " && make-h-transducer --disambig-syms-out=disambig_tid.int ilabels tree final.mdl"
        " | fstarcsort --sort_type=olabel | fstcompose - CL.fst | fstdeterminizestar > HCL"
        " && add-self-loops --disambig-syms=disambig_tid.int --self-loop-scale=1.0 final.mdl HCL"
        " | fstarcsort --sort_type=olabel"
        f" | {convert} --fst_type=olabel_lookahead --save_relabel_opairs=relabel > HCLr.fst",
        work,
    )
    if grammar_type == "const":
        command = "fstrelabel --relabel_ipairs=relabel G.fst"
    else:
        new = dict(line.split() for line in (work / "relabel").read_text().splitlines())
        (work / "new.txt").write_text(
            "".join(f"{w} {new.get(str(n), n)}\n" for n, w in enumerate(words))
        )
        arcs = "".join(f"1 1 {word} {word} 7\n" for word in words[1:])
        (work / "G.txt").write_text(f"0 1 <eps> <eps> 0\n{arcs}1\n")
        command = (
            "fstcompile --isymbols=new.txt --osymbols=new.txt --keep_isymbols --keep_osymbols G.txt"
        )
    run_kaldi(f"{command} | fstarcsort | {convert} --fst_type={grammar_type} > Gr.fst", work)

    for name in ("am", "conf", "graph/phones"):
        (folder / name).mkdir(parents=True)
    shutil.copy(work / "final.mdl", folder / "am")
    shutil.copy(model.files["conf/fbank.conf"], folder / "conf")
    (folder / "conf/model.conf").write_text("--beam=13\n--endpoint.silence-phones=1\n")
    names = ["HCLr.fst", "Gr.fst", "disambig_tid.int", *["words.txt"] * (grammar_type == "const")]
    for name in names:
        shutil.copy(work / name, folder / "graph")
