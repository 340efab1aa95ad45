import math

import numpy as np
import pytest

from incremental_slu import InputError
from incremental_slu.asr.audio.features import FeatureStream
from incremental_slu.asr.audio.vad import EMBEDDED, FEATURES
from incremental_slu.pipelines.policy import PauseModel
from incremental_slu.recipes.acoustic import pauses
from incremental_slu.recipes.acoustic.inventory import PHONES
from incremental_slu.recipes.acoustic.pauses import Place, Sentence, fit, train_pause_model


def test_the_fit_finds_the_likelihood_ratio_whatever_the_share_of_ends():
    """Pauses have a known Lomax distribution, and the voice's ratio is exp(-voice)."""
    rng = np.random.default_rng(0)
    lengths = 0.3 * ((0.5 / (1 - rng.random(6000))) ** (1 / 3) - 1)
    places = [
        Place(True, dict.fromkeys(range(1, min(int(length / 0.03), 27) + 1), rng.normal(-0.5)))
        for length in lengths
    ]
    places += [Place(False, dict.fromkeys(range(1, 28), rng.normal(0.5))) for _ in range(1500)]
    assert list(vars(fit(places)).values()) == pytest.approx([math.log(0.5), -3, -1], abs=0.2)
    with pytest.raises(InputError, match="both inside and after"):
        fit(places[:100])


def test_a_pause_counts_only_where_a_sentence_could_have_ended(speech, tmp_path, monkeypatch):
    """The example's two requests are aligned as one sentence, with its pause before a word."""
    frames = FeatureStream(FEATURES).accept(np.pad(speech, (0, 8000)))
    word, silence = PHONES.ids["AH_S"], PHONES.silence
    lengths = [(word, 131)] * 3 + [(silence, 90), (word, 360), (silence, len(frames) - 843)]
    found = []
    monkeypatch.setattr(pauses, "fit", lambda places: found.extend(places) or PauseModel(1, 2, 3))
    sentences = [Sentence(["a", "b", "c", w], np.array(lengths), frames) for w in ("and", "dog")]
    train_pause_model(sentences, EMBEDDED, lambda own, *_: own, tmp_path / "pauses.json")
    assert [(p.goes_on, max(p.voice)) for p in found] == [(True, 27), (False, 27), (False, 27)]
    assert PauseModel.read(tmp_path / "pauses.json") == PauseModel(1, 2, 3)
