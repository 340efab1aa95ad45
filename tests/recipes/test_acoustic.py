import itertools

import numpy as np
import pytest
import torch
from click.testing import CliRunner

from incremental_slu.asr.audio import vad
from incremental_slu.asr.audio.features import FeatureStream
from incremental_slu.asr.kaldi.model import AcousticModel
from incremental_slu.asr.kaldi.tree import Tree
from incremental_slu.asr.nnet3.network import NetworkStream, load_network
from incremental_slu.cli.recipes import recipes
from incremental_slu.inference import open_onnx
from incremental_slu.recipes import stages
from incremental_slu.recipes.acoustic import training
from incremental_slu.recipes.acoustic.batches import Batch, Sampler
from incremental_slu.recipes.acoustic.export import export, restore
from incremental_slu.recipes.acoustic.inventory import BASE_OF_PHONE
from incremental_slu.recipes.acoustic.lfmmi import LatticeFreeMmi
from incremental_slu.recipes.acoustic.tdnnf import LEFT_CONTEXT, RIGHT_CONTEXT

TEXT = (
    "show me flights from boston to san francisco on tuesday morning"
    " what ground transportation is available in denver"
)


def test_posteriors_are_the_gradients_of_the_log_likelihoods():
    rng = np.random.default_rng(0)
    mmi = LatticeFreeMmi(np.arange(9).reshape(3, 3), rng.integers(9, size=(3, 3, 3)))
    frames = torch.tensor([[0, 0, 1, 1, 2], [1, 1, 2, 2, 2]])[:, :, None]
    batch = Batch(None, torch.tensor([[0], [1], [2]]), torch.tensor([[2], [0], [1]]), *frames, None)
    outputs = torch.from_numpy(rng.normal(size=(5, 1, 18))).float()
    for side in (lambda x: mmi._numerator(x.exp(), batch), lambda x: mmi._denominator(x.exp())):
        posteriors, _ = side(outputs)
        for frame, pdf in itertools.product(range(5), range(18)):
            nudge = torch.zeros_like(outputs)
            nudge[frame, 0, pdf] = 0.01
            slope = (side(outputs + nudge)[1] - side(outputs - nudge)[1]) / 0.02
            assert slope == pytest.approx(posteriors[frame, 0, pdf].item(), abs=1e-3)


@pytest.mark.usefixtures("kaldi")
def test_the_recipe_runs_resumes_and_exports_what_it_trained(
    example_file, speech, tmp_path, monkeypatch
):
    (data := tmp_path / "tiny").mkdir()
    (data / "wav.scp").write_text("".join(f"{n} {example_file}\n" for n in range(6)))
    (data / "text").write_text("".join(f"{n} {TEXT}\n" for n in range(6)))
    config, work = tmp_path / "config.toml", tmp_path / "work"
    arguments = ["acoustic", "--corpora", tmp_path, "--work", work, "--config", config, "--jobs", 1]
    config.write_text(
        'valid = "tiny"\nnoise = "tiny"\ntraining_steps = 3\ntrain = {tiny = 1}\n'
        'sentences = ["tiny"]\nvad_steps = 2'
    )
    draw, steps = Sampler.batch, itertools.count(1)

    def interrupted_at_the_third_step(sampler, windows, rng):
        if windows == training._WINDOWS and next(steps) == 3:
            raise KeyboardInterrupt
        return draw(sampler, 2, rng)

    monkeypatch.setattr(Sampler, "batch", interrupted_at_the_third_step)
    monkeypatch.setattr(training, "_STEPS_BETWEEN_SAVES", 2)
    monkeypatch.setattr(stages, "digest", lambda files: "unchanged")
    checkpoint, aligned = work / "network" / "chain.pt", set()
    for finished, saved in ((False, 2), (True, 3)):
        result = CliRunner().invoke(recipes, list(map(str, arguments)), catch_exceptions=False)
        assert (result.exit_code == 0) == finished, result.output
        assert torch.load(checkpoint)["steps"] == saved
        aligned.add((work / "aligner" / "final.mdl").stat().st_mtime_ns)
    assert next(steps) == 5  # only the interrupted step was begun twice
    assert len(aligned) == 1
    trained, embedded = (open_onnx(p.read_bytes()) for p in (work / "vad/vad.onnx", vad.MODEL))
    assert [x.shape for x in trained.get_inputs()] == [x.shape for x in embedded.get_inputs()]

    network, units = training.load_checkpoint(checkpoint)
    model = AcousticModel.read(work / "model")
    features = FeatureStream(model.features).accept(speech)
    padded = np.pad(features, ((LEFT_CONTEXT, RIGHT_CONTEXT), (0, 0)), mode="edge")
    trained = network(torch.from_numpy(padded)[:, None])[0][:, 0].detach().numpy()
    stream = NetworkStream(load_network(model, int8=False))
    exported = np.array(stream.accept(features) + stream.finish())
    assert abs(exported - trained).max() < 0.02 * abs(trained).max()  # weights are bfloat16

    tree = Tree.read(model.folder / "tree")
    windows = np.array(list(itertools.product(model.phones.ids.values(), repeat=2)))
    assert (tree.pdfs(windows, 1) == 2 * units[*np.take(BASE_OF_PHONE, windows.T)] + 1).all()


@pytest.mark.usefixtures("kaldi")
def test_the_embedded_model_can_be_taken_up_for_more_training(model, speech, tmp_path):
    export(*restore(model.folder), tmp_path)
    assert (tmp_path / "tree").read_bytes() == (model.folder / "tree").read_bytes()
    features = FeatureStream(model.features).accept(speech[:16000])
    before, after = (
        NetworkStream(load_network(m, int8=False)).accept(features)
        for m in (model, AcousticModel.read(tmp_path))
    )
    np.testing.assert_allclose(before, after, atol=1e-3)


def test_a_missing_corpus_is_named(tmp_path):
    arguments = ["acoustic", "--corpora", str(tmp_path), "--work", str(tmp_path / "work")]
    assert (
        "librispeech is not a Kaldi data directory" in CliRunner().invoke(recipes, arguments).stderr
    )


def test_an_unknown_setting_is_named(tmp_path):
    (config := tmp_path / "config.toml").write_text("epochs = 3")
    arguments = ["acoustic", "--config", str(config), "--work", str(tmp_path / "work")]
    stderr = CliRunner().invoke(recipes, arguments).stderr
    assert "config.toml" in stderr
    assert "'epochs'" in stderr
