import itertools
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
import torch
from click.testing import CliRunner
from rich.progress import Progress
from scipy.signal import fftconvolve

from incremental_slu.asr.audio import talkers, vad
from incremental_slu.asr.audio.features import FeatureStream
from incremental_slu.asr.kaldi.model import AcousticModel
from incremental_slu.asr.kaldi.tree import Tree
from incremental_slu.asr.nnet3.network import NetworkStream, load_network
from incremental_slu.cli.recipes import recipes
from incremental_slu.errors import InputError
from incremental_slu.inference import open_onnx
from incremental_slu.recipes import stages
from incremental_slu.recipes.acoustic import run, training
from incremental_slu.recipes.acoustic.batches import Batch, Sampler
from incremental_slu.recipes.acoustic.corpus import Corpus
from incremental_slu.recipes.acoustic.export import export, restore
from incremental_slu.recipes.acoustic.inventory import BASE_OF_PHONE, FEATURES
from incremental_slu.recipes.acoustic.learner import Muon
from incremental_slu.recipes.acoustic.lfmmi import LatticeFreeMmi
from incremental_slu.recipes.acoustic.prosody import train_prosody
from incremental_slu.recipes.acoustic.rooms import decays, reverberation
from incremental_slu.recipes.acoustic.speech import AlignedSpeech
from incremental_slu.recipes.acoustic.tdnnf import LEFT_CONTEXT, RIGHT_CONTEXT

TEXT = (
    "show me flights from boston to san francisco on tuesday morning"
    " what ground transportation is available in denver"
)


def test_posteriors_are_the_gradients_of_the_log_likelihoods():
    rng = np.random.default_rng(0)
    mmi = LatticeFreeMmi(
        np.arange(9).reshape(3, 3), rng.integers(9, size=(3, 3, 3)), torch.device("cpu")
    )
    frames = torch.tensor([[0, 0, 1, 1, 2], [1, 1, 2, 2, 2]])[:, :, None]
    batch = Batch(None, torch.tensor([[0], [1], [2]]), torch.tensor([[2], [0], [1]]), *frames, None)
    outputs = torch.from_numpy(rng.normal(size=(5, 1, 18))).float()
    for side in (lambda x: mmi._numerator(x.exp(), batch), lambda x: mmi._denominator(x.exp())):
        posteriors, _ = side(outputs)
        for frame, pdf in itertools.product(range(5), range(18)):
            nudge = torch.zeros_like(outputs)
            nudge[frame, 0, pdf] = 0.01
            slope = float(side(outputs + nudge)[1] - side(outputs - nudge)[1]) / 0.02
            assert slope == pytest.approx(posteriors[frame, 0, pdf].item(), abs=1e-3)


def test_a_room_on_mel_energies_dies_away_as_it_does_on_the_waveform():
    def log_mel(samples):
        return FeatureStream(FEATURES).accept(samples.astype(np.float32))

    rng = np.random.default_rng(0)
    tail = 0.02 * rng.normal(size=8000) * np.exp(-np.arange(8000) / 1200)
    response, burst = np.r_[np.zeros(800), 1, tail], np.r_[rng.normal(0, 0.1, 8000), np.zeros(8000)]
    frames = log_mel(response)
    (decay,) = decays(Corpus(np.array(["room"]), None, None, np.array([0, len(frames)]), frames))
    simulated = reverberation(np.exp(log_mel(burst)), decay)
    real = np.exp(log_mel(fftconvolve(burst, response[800:])))
    for after_the_burst in (slice(55, 65), slice(70, 80)):
        ratio = simulated[after_the_burst].sum() / real[after_the_burst].sum()
        assert abs(10 * np.log10(ratio)) < 2


@pytest.fixture
def sampler():
    """Words of 2 s and pauses of 1 s. A frame's first band is its row, and its second is 1 only
    if a second talker was added."""

    def augmenter(log_mel, pause, rng, second_talker):
        log_mel[:, 1] = second_talker is not None
        return log_mel

    augmenter.hiss = lambda beside, rng: beside

    phones, rows = np.tile([0, 1], 20), np.arange(6000, dtype=np.float32)
    segments = np.repeat(np.arange(len(phones)), 100 + 100 * phones)
    frames, edges = np.stack([rows, rows], axis=1), np.array([0, len(rows)])
    speech = AlignedSpeech(frames, segments, phones, phones >= 0, phones == 0, edges)
    return Sampler(speech, [1.0], augmenter)


def test_a_second_talker_is_ignored_only_while_the_speaker_is_in_the_context(sampler):
    rows, features, counted = sampler.windows(100, np.random.default_rng(0))
    spoken, overlapped = rows % 300 >= 100, features[0, :, 1] == 1
    assert counted[:, ~overlapped].all()
    assert counted[spoken].all()
    assert (counted & ~spoken)[:, overlapped].any()
    for frame, window in np.argwhere(counted & overlapped):
        assert spoken[max(frame - LEFT_CONTEXT, 0) : frame + 1, window].any()


def test_a_word_that_is_broken_off_is_followed_by_silence_in_the_labels_too(sampler):
    rows = sampler.windows(100, np.random.default_rng(0)).rows
    batch, spoken = sampler.batch(100, np.random.default_rng(0)), rows % 300 >= 100
    assert (spoken[:-1] & ~spoken[1:] & (rows[:-1] % 300 < 280))[LEFT_CONTEXT:].any()
    later = spoken[LEFT_CONTEXT + 4 :: 3][: len(batch.latest)]
    assert (batch.phones.gather(0, batch.latest).numpy() == later).all()
    changes = (batch.phones != batch.previous_phones).gather(0, batch.latest)
    assert changes[batch.latest > 0].all()


def test_some_streams_begin_with_speech_and_are_labelled_silent_before_it(sampler):
    rows, features, _ = sampler.windows(200, np.random.default_rng(0))
    padded = (features[:LEFT_CONTEXT, :, 0] == features[LEFT_CONTEXT, :, 0]).all(axis=0)
    spoken = rows[:, padded] % 300 >= 100
    assert spoken[LEFT_CONTEXT].any()
    assert not spoken[:LEFT_CONTEXT].any()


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
        'sentences = ["tiny"]\nvad_steps = 2\n'
        'prosody_steps = 2\ntalker_steps = 1\nrooms = "tiny"\nlearning_rate = 0.003\n'
        'windows = 3\ncalibration = "tiny"'
    )
    draw, steps, calibrated = Sampler.batch, itertools.count(1), []

    def interrupted_at_the_third_step(sampler, windows, rng):
        if windows == 3 and next(steps) == 3:
            raise KeyboardInterrupt
        return draw(sampler, 2, rng)

    monkeypatch.setattr(Sampler, "batch", interrupted_at_the_third_step)
    monkeypatch.setattr(training, "_STEPS_BETWEEN_SAVES", 2)
    monkeypatch.setattr(run, "calibrate", lambda folder, *_: calibrated.append(folder))
    monkeypatch.setattr(run, "train_prosody", lambda *given: calibrated.append(given[3]))
    monkeypatch.setattr(run, "train_pause_model", lambda *given: calibrated.append(given[3]))
    monkeypatch.setattr(stages, "digest", lambda files: "unchanged")
    checkpoint, aligned = work / "network" / "chain.pt", set()
    for finished, saved in ((False, 2), (True, 3)):
        result = CliRunner().invoke(recipes, list(map(str, arguments)), catch_exceptions=False)
        assert (result.exit_code == 0) == finished, result.output
        assert torch.load(checkpoint)["steps"] == saved
        aligned.add((work / "aligner" / "final.mdl").stat().st_mtime_ns)
    assert next(steps) == 5  # only the interrupted step was begun twice
    assert len(aligned) == 1
    # Three steps are too few to hear anything, and one recording too little to find its pauses.
    assert calibrated == [
        work / "model",
        work / "prosody/prosody.onnx",
        work / "prosody/pauses.json",
    ]
    for name, path in (("vad", vad.EMBEDDED.vad), ("talkers", talkers.NETWORK)):
        trained, embedded = (open_onnx(p.read_bytes()) for p in (work / name / path.name, path))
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


@pytest.mark.parametrize("shape", [(6, 10), (10, 6)])
def test_muon_takes_the_steps_of_torchs_own(shape):
    torch.manual_seed(0)
    ours = torch.randn(shape, requires_grad=True)
    start, theirs = ours.detach().clone(), ours.detach().clone().requires_grad_()
    reference = torch.optim.Muon([theirs], weight_decay=0.1, adjust_lr_fn="match_rms_adamw")
    for optimiser, matrix in ((Muon([ours], torch.float32), ours), (reference, theirs)):
        optimiser.param_groups[0]["lr"] = 0.1
        for matrix.grad in (start.cos(), start.sin()):
            optimiser.step()
    assert (ours - theirs).norm() < 0.05 * (ours - start).norm()


def test_the_prosody_model_learns_to_tell_ends_from_pauses(tmp_path):
    """Here a sentence ends in a low sound, and pauses after a high one."""
    lengths, phones = np.tile([60, 30], 20), np.tile([1, 0, 2, 0], 10)
    segments = np.repeat(np.arange(len(phones)), lengths)
    sounds = np.array([[3] * 40, [3] * 20 + [15] * 20, [15] * 20 + [3] * 20], np.float16)
    frames, ends = sounds[phones[segments]], np.arange(len(phones)) % 4 == 3
    speech = AlignedSpeech(frames, segments, phones, phones >= 0, ends, np.array([0, len(frames)]))
    output, quiet = tmp_path / "prosody.onnx", Progress(disable=True)
    train_prosody(speech, lambda own, *_: own, 30, output, quiet)
    model = open_onnx(output.read_bytes())
    pause, end = (
        model.run(None, {"frames": frames[None, stop - vad.PROSODY_FRAMES : stop].astype("f4")})[0]
        for stop in (435, 525)
    )
    assert pause < 0 < end
    with pytest.raises(InputError, match="both inside and after"):
        train_prosody(replace(speech, ends_utterance=phones >= 0), None, 1, output, quiet)


def test_further_training_is_averaged_with_its_start(model, speech, monkeypatch):
    monkeypatch.setattr(training, "_NORMALISING_BATCHES", 1)
    (network, units), (start, _) = restore(model.folder), restore(model.folder)
    with torch.no_grad():
        network.input.bias += 1
    features = torch.from_numpy(FeatureStream(model.features).accept(speech[:32000]))[:, None]
    sampler = SimpleNamespace(batch=lambda *_: SimpleNamespace(features=features))
    training.average_with(model.folder, network, units, sampler)
    torch.testing.assert_close(network.input.bias, start.input.bias + 0.6)
    torch.testing.assert_close(network.output.weight, start.output.weight)
    assert (network.input_norm.running_mean != start.input_norm.running_mean).any()
