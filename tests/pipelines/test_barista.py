"""Real voices through real models, in a domain that the acoustic model has never met."""

import statistics
from dataclasses import replace

import incremental_slu
from incremental_slu.evaluation.recordings import read_recordings
from incremental_slu.evaluation.runs import Run


def test_orders_are_accepted_soon_and_seldom_cut_off(corpora, tmp_path, check_promises):
    incremental_slu.train([corpora / "barista" / "barista.yaml"], tmp_path)
    pipeline, outcomes = incremental_slu.load(tmp_path), []
    for recording in read_recordings(corpora / "barista")[::2]:
        run = Run.play(pipeline, recording)
        check_promises(run.events)
        on_the_audio_clock = replace(run, times=[event.at for event in run.events])
        outcomes.append(on_the_audio_clock.outcome(*recording.requests))
    assert len(outcomes) == 104
    assert statistics.mean(outcome.accepted for outcome in outcomes) >= 0.9
    # Looser than the benchmark's figures: another processor trains a slightly different domain.
    assert statistics.mean(outcome.cut_off for outcome in outcomes) <= 0.04
    assert statistics.median(outcome.result_latency for outcome in outcomes) <= 0.23
    assert statistics.median(outcome.commit_latency for outcome in outcomes) <= 0.45
