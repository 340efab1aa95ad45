"""Finding a model's parts in the folders that Kaldi's recipes leave."""

import shutil

import pytest
from stand_ins.aspire import EXTRACTOR, MODEL, ONLINE

import incremental_slu
from incremental_slu import InputError
from incremental_slu.asr.kaldi.model_files import find_model_files
from incremental_slu.constants import DATA
from incremental_slu.recipes.kaldi import run_kaldi


@pytest.fixture
def recipe(aspire, tmp_path):
    """A recipe's folder, with a GMM system and its features beside the chain model."""
    root = shutil.copytree(aspire, tmp_path / "s5")
    shutil.rmtree(root / ONLINE)
    (root / MODEL).rename(root / "exp/chain/tdnn1a")
    for name in (
        "conf/mfcc.conf",
        "conf/fbank.conf",
        "exp/tri3/tree",
        "exp/tri3/final.mdl",
        "exp/tri3/graph/HCLG.fst",
    ):
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text("another system's")
    shutil.copy(DATA / "features/aspire.conf", root / "conf/mfcc_hires.conf")
    return root


@pytest.mark.parametrize("given", [".", "exp", "exp/chain/tdnn1a"])
def test_the_chain_models_parts_are_found_and_no_others(recipe, given):
    files = {
        name: str(p.relative_to(recipe)) for name, p in find_model_files(recipe / given).items()
    }
    assert files["am/tree"] == "exp/chain/tdnn1a/tree"
    assert files["conf/mfcc.conf"] == "conf/mfcc_hires.conf"
    assert files["ivector/splice.conf"] == f"{EXTRACTOR}/splice_opts"
    assert files["graph/phones.txt"].startswith("data/lang")
    assert "graph/HCLG.fst" not in files


def test_a_graph_may_lie_with_the_tree(recipe, aspire):
    graph = shutil.copytree(aspire / ONLINE / "graph_pp", recipe / "exp/chain/tree_sp/graph")
    shutil.copy(aspire / MODEL / "tree", graph.parent)
    assert find_model_files(recipe / "exp/chain/tdnn1a")["graph/HCLG.fst"] == graph / "HCLG.fst"


def test_two_models_are_never_chosen_between(recipe):
    other = shutil.copytree(recipe / "exp/chain/tdnn1a", recipe / "exp/chain/tdnn1b")
    (other / "final.mdl").write_bytes((other / "final.mdl").read_bytes() + b" ")
    with pytest.raises(InputError, match="several models, as chain/tdnn1a and chain/tdnn1b"):
        find_model_files(recipe / "exp")


def test_two_extractors_are_told_apart_by_their_ids_alone(recipe):
    other = shutil.copytree(recipe / EXTRACTOR, recipe / "exp/nnet3_b/extractor")
    (other / "final.ie").write_text("different")
    with pytest.raises(InputError, match="its i-vector extractor may be"):
        find_model_files(recipe)
    for folder in (other, recipe / "exp/chain/tdnn1a"):
        (folder / "final.ie.id").write_text("abc")
    assert find_model_files(recipe)["ivector/final.ie"] == other / "final.ie"
    for folder in (other, recipe / EXTRACTOR):
        (folder / "final.ie.id").write_text("xyz")
    with pytest.raises(InputError, match="no extractor of its own"):
        find_model_files(recipe)


@pytest.mark.parametrize(
    ("removed", "message"),
    [
        ("conf", "what features it takes"),
        (EXTRACTOR, "no extractor"),
        ("exp/chain", "binary|no such"),
    ],
)
def test_a_missing_part_is_named(recipe, removed, message):
    shutil.rmtree(recipe / removed)
    with pytest.raises(InputError, match=message):
        incremental_slu.load("atis", recipe)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("exp/chain/tdnn1a/cmvn_opts", "--norm-means=true --norm-vars=false", "cannot stream"),
        ("exp/chain/tdnn1a/cmvn_opts", "", "cannot stream"),
        ("exp/chain/tdnn1a/frame_subsampling_factor", "4\n", "factor of 4 is not supported"),
        ("conf/fbank.conf", "--num-mel-bins=40", "its features may be those of"),
    ],
)
def test_what_would_be_decoded_wrongly_is_refused(recipe, name, text, message):
    (recipe / name).write_text(text)
    with pytest.raises(InputError, match=message):
        find_model_files(recipe)


def test_another_models_parts_are_not_borrowed(recipe, aspire):
    expected = find_model_files(recipe / "exp/chain/tdnn1a")
    other = shutil.copytree(aspire / ONLINE, recipe / "exp/chain/other_online")
    for name in ("final.mdl", "tree"):
        (other / name).write_text("different")
    assert find_model_files(recipe / "exp/chain/tdnn1a") == expected


def test_an_extractors_statistics_are_not_the_networks(aspire, tmp_path):
    flat = shutil.copytree(aspire / ONLINE, tmp_path / "flat")
    shutil.copytree(aspire / EXTRACTOR, flat, dirs_exist_ok=True)
    assert "am/global_cmvn.stats" not in find_model_files(flat)


def test_exp_may_be_a_link_to_another_disk(recipe, tmp_path):
    expected = find_model_files(recipe)
    (recipe / "exp").rename(tmp_path / "disk")
    (recipe / "exp").symlink_to(tmp_path / "disk")
    (tmp_path / "disk/loop").symlink_to(recipe)
    for given in (recipe, recipe / "exp/chain/tdnn1a"):
        found = find_model_files(given)
        assert [found[name].samefile(path) for name, path in expected.items()] == [True] * len(
            found
        )


@pytest.mark.parametrize("options", ["--fst_type=vector", "--fst_type=const --fst_align"])
def test_a_graph_of_any_static_type(aspire, speech, understands, tmp_path, options):
    graph = shutil.copytree(aspire / ONLINE, tmp_path / "model") / "graph_pp"
    run_kaldi(f"fstconvert {options} HCLG.fst new && mv new HCLG.fst", graph)
    understands(
        incremental_slu.load("atis", graph.parent, open_vocabulary=True).session().feed(speech)
    )
    (graph / "HCLG.fst").write_bytes((graph / "HCLG.fst").read_bytes()[:-3000])
    with pytest.raises(InputError, match=r"HCLG\.fst: the file is damaged"):
        incremental_slu.load("atis", graph.parent, open_vocabulary=True)
