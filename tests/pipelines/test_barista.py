"""Real voices through real models, in a domain that the acoustic model has never met."""

import incremental_slu
from incremental_slu.pipelines.files import decode_file
from incremental_slu.pipelines.training import train
from incremental_slu.recipes.recordings import read_recordings


def test_nine_in_ten_orders_are_accepted(corpora, tmp_path, check_promises):
    train([corpora / "barista" / "barista.yaml"], tmp_path)
    pipeline, accepted = incremental_slu.load(tmp_path), []
    for recording in read_recordings(corpora / "barista"):
        events = list(decode_file(pipeline, recording.audio))
        check_promises(events)
        accepted.append(recording.accepts(events))
    assert len(accepted) == 207
    assert sum(accepted) / len(accepted) >= 0.9
