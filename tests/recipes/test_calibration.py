import json
import random
import shutil

import numpy as np
import pytest
from rich.progress import Progress

from incremental_slu.asr.kaldi.model import AcousticModel
from incremental_slu.asr.kaldi.model_files import CALIBRATION
from incremental_slu.errors import InputError
from incremental_slu.pipelines.confidence import Terms, posterior, read_weights
from incremental_slu.pipelines.files.data_dir import read_data_dir
from incremental_slu.recipes.acoustic.calibration import Judged, calibrate, fit
from incremental_slu.recipes.acoustic.invented_domains import invent_domain

SAID = (
    "show me flights from boston to san francisco on tuesday morning"
    " what ground transportation is available in denver"
)


def test_the_fit_finds_the_weights_that_made_the_errors():
    rng = np.random.default_rng(0)
    true = Terms({"bias": -1, "grammar": -0.8}, {"bias": -3, "phone_loop": -0.5})
    margins = rng.normal((4, 0), 3, (5000, 2))
    terms = [Terms({"bias": 1, "grammar": a}, {"bias": 1, "phone_loop": b}) for a, b in margins]
    found = fit([Judged(t, rng.random() < posterior(t, true), 1, 0) for t in terms])
    for way, wanted in zip(found, true, strict=True):
        assert way == pytest.approx(wanted, abs=0.25)


def test_an_invented_domain_covers_the_sentences_that_it_says_it_does():
    sentences = ["open the garden gate now", "bring some warm towels upstairs", "is it"]
    covered = []
    for seed in range(8):
        language, trials = invent_domain([s.split() for s in sentences], random.Random(seed))
        assert all(trial.matches(trial.said, language) for trial in trials if trial.is_covered)
        assert not any(trial.matches(["something", "else"], language) for trial in trials)
        covered += [trial.is_covered for trial in trials]
    assert set(covered) == {True, False}


def test_a_model_has_its_own_calibration(model, example_file, tmp_path):
    (tmp_path / "wav.scp").write_text(f"a {example_file}\n")
    (tmp_path / "text").write_text(f"a {SAID}\n")
    (folder := shutil.copytree(model.folder, tmp_path / "model")).joinpath(CALIBRATION).unlink()
    assert read_weights(AcousticModel.read(folder)) == read_weights(model)

    speech = read_data_dir(tmp_path)
    calibrate(folder, speech * 3, speech, Progress(disable=True))
    assert read_weights(AcousticModel.read(folder)) != read_weights(model)

    (folder / CALIBRATION).write_text(json.dumps({"confused": {}, "outside": {}}))
    with pytest.raises(InputError, match="not a calibration"):
        read_weights(AcousticModel.read(folder))
