import gc
import re
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor

import jiwer
import numpy as np
import pytest
from stand_ins.aspire import ONLINE, SENTENCES
from stand_ins.lookahead import write_lookahead_model

import incremental_slu
from incremental_slu import InputError
from incremental_slu.asr.engines.vosk import engine
from incremental_slu.asr.kaldi.fst import FstHeader
from incremental_slu.asr.lm.language import Language
from incremental_slu.pipelines.domain import find_domain


@pytest.fixture(scope="module")
def vosk():
    return incremental_slu.load("atis", engine="vosk")


@pytest.fixture(scope="module", params=["ngram", "const"])
def lookahead(request, kaldi, model, tmp_path_factory):
    language = Language.read(find_domain("atis"))
    words = {w: language.pronunciations[w] for w in language.own_words if w != "toronto"}
    folder = tmp_path_factory.mktemp("lookahead") / "model"
    write_lookahead_model(model, words, folder, request.param)
    return folder


def events_of(pipeline, samples):
    session = pipeline.session()
    return session.feed(samples) + session.finish()


def test_it_answers_as_soon_as_the_fast_engine(vosk, speech, decode, understands, check_promises):
    events = events_of(vosk, speech)
    check_promises(events)
    assert "vosk" not in sys.modules
    for ours, fast in zip(understands(events), understands(decode(speech)), strict=True):
        assert (ours.at, ours.end) == pytest.approx((fast.at, fast.end), abs=0.1)
        result = [e for e in events if e.event == "result" and e.request == ours.request][-1]
        # An estimate, made before the search has heard the end, against the lattice's.
        assert round(abs(result.end - ours.end), 3) <= 0.15
    assert any(round(e.at / 0.03) % 8 for e in events if e.event == "add")  # not each 240 ms


def test_requests_with_no_pause_between_them(vosk, speech, decode, understands, check_promises):
    first, second = understands(decode(speech))
    events = events_of(
        vosk, np.delete(speech, slice(int(16000 * first.end), int(16000 * second.start)))
    )
    first, second = understands(events)
    assert first.at < second.end
    check_promises(events)


def test_speech_that_never_pauses_keeps_the_search_short(
    vosk, speech, decode, understands, check_promises, monkeypatch
):
    monkeypatch.setattr(engine, "_LONGEST_SEARCH", 6)
    first = understands(decode(speech))[0]
    session, events = vosk.session(), []
    for _ in range(8):
        events += session.feed(speech[int(16000 * first.start) : int(16000 * first.end)])
        assert session._stream._partial.end - session._stream._times.start < 11
    events += session.finish()
    assert [e.intent for e in events if e.event == "commit"] == ["atis_flight"] * 8
    check_promises(events)


def test_threads_share_it(vosk, speech, understands):
    with ThreadPoolExecutor(3) as pool:
        for events in pool.map(events_of, [vosk] * 3, [speech] * 3):
            understands(events)


@pytest.mark.parametrize(
    "samples", [np.zeros(0), np.zeros(100), np.zeros(50000), np.full(9000, 50.0)]
)
def test_odd_input_gives_no_request(vosk, samples):
    assert not [e for e in events_of(vosk, samples) if e.event == "commit" and e.intent]


def test_endpointed_waits_for_kaldis_half_second(speech, decode, understands, check_promises):
    events = events_of(incremental_slu.load("atis", endpointed=True), speech)
    check_promises(events)
    for late, early in zip(understands(events), understands(decode(speech)), strict=True):
        assert late.end == pytest.approx(early.end, abs=0.1)
        assert late.at - late.end > 0.5 + 0.15
    assert {e.at for e in events if e.event == "result"} == {
        e.at for e in events if e.event == "commit"
    }


def test_a_lookahead_model_takes_the_domains_grammar(lookahead, speech, understands, caplog):
    understands(events_of(incremental_slu.load("atis", lookahead), speech))
    assert re.search(r"lacks 1 of the domain's \d+ words: toronto", caplog.text)
    with pytest.raises(InputError, match=r"lookahead graph .* use --engine vosk"):
        incremental_slu.load("atis", lookahead, engine="fast")


def test_a_lookahead_model_has_an_open_vocabulary(lookahead, speech):
    events = events_of(incremental_slu.load("atis", lookahead, open_vocabulary=True), speech)
    heard = " ".join(event.text for event in events if event.event == "commit")
    assert jiwer.wer(" ".join(SENTENCES), heard) < 0.4  # its grammar finds all 800 words alike


def test_the_words_of_a_real_lookahead_grammar_are_read(korean):
    header = FstHeader.read(korean / "graph/Gr.fst")
    assert (header.kind, header.words[0]) == ("ngram", "<eps>")
    assert "커피" in header.words.values()
    with pytest.raises(InputError, match="is it for another language"):
        incremental_slu.load("atis", korean)


@pytest.mark.parametrize("chosen", ["fast", "vosk"])
@pytest.mark.parametrize(
    "name",
    [
        "final.mdl",
        "graph_pp/HCLG.fst",
        "graph_pp/words.txt",
        "ivector_extractor/final.ie",
        "ivector_extractor/final.dubm",
        "ivector_extractor/final.mat",
        "ivector_extractor/global_cmvn.stats",
    ],
)
def test_a_truncated_file_is_an_error_and_no_abort(aspire, speech, tmp_path, name, chosen):
    folder = shutil.copytree(aspire / ONLINE, tmp_path / "model")
    data = (folder / name).read_bytes()
    end = data.rindex(b"\n", 0, len(data) // 2) if name.endswith("txt") else len(data) // 2
    (folder / name).write_bytes(data[:end])
    with pytest.raises(InputError) as raised:
        events_of(incremental_slu.load("atis", folder, engine=chosen, open_vocabulary=True), speech)
    assert "\n" not in str(raised.value)


def test_a_killed_child_fails_its_streams_and_is_replaced(speech, understands):
    pipeline = incremental_slu.load("atis", engine="vosk")
    session, child = pipeline.session(), pipeline.recognizer._process._child
    child.kill()
    with pytest.raises(InputError, match="libvosk stopped"):
        session.feed(speech)
    understands(events_of(pipeline, speech))

    child, folder = pipeline.recognizer._process._child, pipeline.recognizer._folder
    del pipeline, session
    gc.collect()
    assert child.poll() is not None
    assert not folder.exists()


def test_without_the_extra_the_message_names_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "vosk", None)
    with pytest.raises(InputError, match=r"incremental-slu\[vosk\]"):
        incremental_slu.load("atis", endpointed=True)
