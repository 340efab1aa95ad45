"""A network of every component and descriptor of the newer recipes, as today's Kaldi writes it.

It begins as Vosk's recipe does: an inverse DCT, SpecAugment and deltas. Its input is normalised.
"""

import shutil

import kaldiio
import numpy as np

from incremental_slu.recipes.kaldi import run_kaldi
from stand_ins.aspire import EXTRACTOR, MODEL, SMALL

_DELTAS = (
    "Append(Offset(mask, 0), Sum(Offset(Scale(-1.0, copy), -1), Offset(mask, 1)),"
    " Sum(Offset(mask, -2), Offset(mask, 2), Offset(Scale(-2.0, copy), 0)))"
)
_LAYERS = [
    ("idct", "input", "FixedAffineComponent input-dim=40 output-dim=40"),
    ("norm", "idct", "BatchNormComponent dim=40 block-dim=20 target-rms=0.5"),
    ("bands", "norm", "GeneralDropoutComponent dim=40 specaugment-max-proportion=0.5"),
    ("mask", "bands", "SpecAugmentTimeMaskComponent dim=40 zeroed-proportion=0.2"),
    ("delta", _DELTAS, "NoOpComponent dim=120"),
    ("voice", "ReplaceIndex(ivector, t, 0)", "LinearComponent input-dim=20 output-dim=8"),
    (
        "affine",
        "Append(delta, voice, part)",
        "NaturalGradientAffineComponent input-dim=133 output-dim=6",
    ),
    ("relu", "affine", "RectifiedLinearComponent dim=6"),
    ("drop", "relu", "DropoutComponent dim=6 dropout-proportion=0.25"),
    ("tdnn", "drop", "TdnnComponent input-dim=6 output-dim=6 time-offsets=-3,0,1 use-bias=false"),
    ("order", "Sum(Scale(0.75, drop), tdnn)", "PermuteComponent column-map=5,0,4,1,3,2"),
    ("scale", "order", "FixedScaleComponent scales=six"),
    ("bias", "scale", "FixedBiasComponent bias=six"),
    ("renorm", "bias", "NormalizeComponent dim=6 target-rms=0.5"),
    ("both", "renorm", "ScaleAndOffsetComponent dim=6 block-dim=3"),
    ("final", "Append(Offset(both, -6), both)", "AffineComponent input-dim=12 output-dim=344"),
    ("softmax", "final", "LogSoftmaxComponent dim=344"),
]


def write_zoo(aspire, folder):
    """Its transitions and its extractor are those of the small ASpIRE stand-in."""
    shutil.copytree(aspire / EXTRACTOR, folder / "ivector_extractor")
    (folder / "ivector_extractor/online_cmvn_iextractor").touch()
    (folder / "online_cmvn").touch()
    shutil.copy(aspire / EXTRACTOR / "global_cmvn.stats", folder)
    shutil.copy(aspire / MODEL / "final.mdl", folder / "aspire.mdl")
    (folder / "mfcc.conf").write_text(
        "--sample-frequency=8000\n--num-mel-bins=40\n--num-ceps=40\n--snip-edges=false\n"
        "--window-type=hamming\n--frame-length=20\n--cepstral-lifter=0\n"
    )
    rng = np.random.default_rng(0)
    kaldiio.save_mat(str(folder / "six"), rng.normal(size=6).astype(np.float32))
    kaldiio.save_mat(str(folder / "counts"), rng.uniform(1, 9, 344).astype(np.float32))
    lines = ["input-node name=input dim=40", f"input-node name=ivector dim={SMALL.ivector}"]
    for name, source, component in _LAYERS:
        lines.append(f"component name={name} type={component}")
        lines.append(f"component-node name={name} component={name} input={source}")
    lines.append("dim-range-node name=copy input-node=mask dim=40 dim-offset=0")
    lines.append("dim-range-node name=part input-node=mask dim=5 dim-offset=7")
    (folder / "config").write_text("\n".join([*lines, "output-node name=output input=softmax\n"]))
    run_kaldi(
        # Kaldi invents statistics for a batch norm that has none: give it some.
        "nnet3-init --binary=false config - | sed 's/<Count> 0 <StatsMean>/<Count> 9 <StatsMean>/"
        "; /<StatsVar>/s/ 0/ 300/g; /<StatsMean>/s/ 0 0 / 0 4 /g; /<Offsets>/s/ 0 0 0/ 1 2 -3/'"
        " | nnet3-am-init aspire.mdl - - | nnet3-am-adjust-priors - counts final.mdl",
        folder,
    )
