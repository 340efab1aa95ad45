"""Whole recipes, on a little data. `.ci/run` also runs `./run_recipe.sh atis --quick`."""

import json

import pytest
import soundfile
from click.testing import CliRunner
from stand_ins.aspire import SENTENCES

from incremental_slu import InputError
from incremental_slu.cli.recipes import recipes
from incremental_slu.inference import open_onnx
from incremental_slu.recipes.intent.ldc import match_recordings
from incremental_slu.slu.examples import Example
from incremental_slu.slu.verification.objections import NETWORK

EXAMPLES = [Example("a", tuple(sentence.split())) for sentence in SENTENCES]


def run(name, work, *options):
    # Each worker would import torch, and the other cores are running other tests.
    arguments = [name, "--quick", "--jobs", 1, "--work", work, *options]
    result = CliRunner().invoke(recipes, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.stderr
    return (work / "RESULTS.md").read_text(), json.loads((work / "results.json").read_text())


@pytest.fixture
def discs(speech, tmp_path):
    """The example's two requests, laid out as LDC lays out ATIS3."""
    for folder in ("17-3.1/8k1/1", "17-1.1/final/8k1/1"):
        (tmp_path / "discs" / folder).mkdir(parents=True)
    texts = f"[lip_smack] sh- {SENTENCES[0]} .", SENTENCES[1].upper()
    for query, samples in enumerate((speech[: 5 * 16000 - 2000], speech[5 * 16000 - 2000 :])):
        for microphone, gain in (("s", 1), ("c", 0)):
            path = tmp_path / f"discs/17-3.1/8k1/1/8k10{query}1s{microphone}.wav"
            soundfile.write(path, gain * samples, 16000, format="NIST")
        transcript = f"discs/17-1.1/final/8k1/1/8k10{query}1sx.{('sro', 'lsn')[query]}"
        (tmp_path / transcript).write_text(texts[query])
    return tmp_path / "discs"


def test_ldc_audio_with_aspires_own_graph(aspire, corpora, discs, tmp_path):
    (atis := tmp_path / "corpora/atis/test").mkdir(parents=True)
    for split in ("train", "valid"):
        (atis.parent / split).symlink_to(corpora / "atis" / split)
    sentences = ["list airports", *SENTENCES]
    (atis / "seq.in").write_text("\n".join(sentences))
    (atis / "seq.out").write_text("\n".join("O " * len(s.split()) for s in sentences))
    (atis / "label").write_text("atis_airport\natis_flight\natis_ground_service")
    options = "--corpora", tmp_path / "corpora", "--audio", discs, "--asr", aspire
    page, counts = run("atis", tmp_path / "work", *options, "--open-vocabulary")
    (speech,) = counts["atis"]["speech"]["LDC"]
    assert (speech["sentences"], speech["words"], speech["transcript_right"]) == (2, 18, 2)
    assert speech["substitutions"] + speech["deletions"] + speech["insertions"] <= 2
    assert "its own graph" in page
    assert "synthetic" not in page
    assert str(tmp_path) not in page


def test_a_kaldi_data_directory_is_matched_by_its_text(example_file, tmp_path):
    (tmp_path / "wav.scp").write_text(f"all {example_file}")
    (tmp_path / "segments").write_text("x all 4.9 9\ny all 0 4.9\nz all 0 1")
    (tmp_path / "text").write_text(f"x {SENTENCES[1]}\ny uh {SENTENCES[0]}\nz list flights")
    matched = match_recordings(tmp_path, [*EXAMPLES, EXAMPLES[0]])
    assert {number: utterance.name for number, utterance in matched.items()} == {0: "y", 1: "x"}


def test_unusable_recordings_are_named(discs):
    with pytest.raises(InputError, match="none of its 2 transcribed recordings"):
        match_recordings(discs, [Example("a", ("other", "words"))])
    packed = discs / "17-3.1/8k1/1/8k1001ss.wav"
    packed.write_bytes(b"NIST_1A\n   1024\nsample_coding -s26 pcm,embedded-shorten-v1.09\n")
    with pytest.raises(InputError, match="sph2pipe"):
        match_recordings(discs, EXAMPLES)


def test_segmentation(corpora, tmp_path):
    page, counts = run("segmentation", tmp_path, "--corpora", corpora)
    (snips,) = counts["snips"]
    assert snips["queries"] == 30
    assert snips["right_number"] >= snips["exact"] > 20
    assert "(misalignment.svg)" in page
    assert (tmp_path / "misalignment.svg").exists()


def test_barista(corpora, tmp_path):
    page, counts = run("barista", tmp_path, "--corpora", corpora)
    assert list(counts["acceptance"]) == ["clean", "telephone", *map(str, range(6, 25, 3))]
    assert counts["acceptance"]["clean"][0]["accepted"] >= 3
    assert "Picovoice Rhino | 98.1%" in page


def test_verifier(tmp_path):
    (corpus := tmp_path / "general/multidogo").mkdir(parents=True)
    rows = (f"c\t0\t0\tu\ti want to move {n} dollars\tO\ttransfer\n" for n in range(70))
    text = "header\n" + "".join(rows)
    for name in ("finance", "insurance", "media", "software"):
        (corpus / f"{name}.tsv").write_text(text)
    arguments = ["verifier", "--quick", "--work", str(tmp_path), "--corpora", str(tmp_path)]
    result = CliRunner().invoke(recipes, arguments, catch_exceptions=False)
    assert result.exit_code == 0, result.stderr
    trained, embedded = (
        open_onnx(path.read_bytes())
        for path in (tmp_path / "train/verifier/verifier.onnx", NETWORK)
    )
    for ends in ("get_inputs", "get_outputs"):
        ours, theirs = (
            [(x.name, x.shape) for x in getattr(n, ends)()] for n in (trained, embedded)
        )
        assert ours == theirs


@pytest.mark.parametrize(
    ("name", "advice"), [("snips", "Leave out --corpora"), ("barista", "docs")]
)
def test_missing_data_says_what_to_do(name, advice, tmp_path):
    arguments = [name, "--corpora", str(tmp_path), "--work", str(tmp_path / "work")]
    assert advice in CliRunner().invoke(recipes, arguments, catch_exceptions=False).stderr
