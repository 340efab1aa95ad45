"""Prints where Pipecat's default detector, Silero VAD and Smart Turn, ends the turns of recordings.

It is run as a script by Pipecat's own Python, and imports nothing of this package. Each argument is
a file of 16-bit samples at 16 kHz. The calls are those of `TurnAnalyzerUserTurnStopStrategy`.
"""

import asyncio
import json
import sys
import time
from pathlib import Path
from unittest import mock

from pipecat.audio.turn.base_turn_analyzer import EndOfTurnState
from pipecat.audio.turn.smart_turn import base_smart_turn
from pipecat.audio.turn.smart_turn.local_smart_turn_v3 import LocalSmartTurnAnalyzerV3
from pipecat.audio.vad.silero import SileroVADAnalyzer
from pipecat.audio.vad.vad_analyzer import VADState

_RATE = 16000
_BLOCK = 2 * 512  # bytes: Silero's own window, so that no decision waits for a later block


async def _turn_ends(audio: bytes) -> list[tuple[float, float]]:
    """Returns how much had been spoken at each decision, and when it had been computed."""
    vad, turn = SileroVADAnalyzer(), LocalSmartTurnAnalyzerV3()
    vad.set_sample_rate(_RATE)
    turn.set_sample_rate(_RATE)
    turn.update_vad_start_secs(vad.params.start_secs)
    ends, is_speaking, spoken, clock = [], False, 0.0, 0.0
    # Smart Turn finds the start of the turn by the wall clock, which must be the audio's here.
    audio_time = mock.Mock(monotonic=lambda: spoken, perf_counter=time.perf_counter)
    with mock.patch.object(base_smart_turn, "time", audio_time):
        for stop in range(_BLOCK, len(audio) + 1, _BLOCK):
            block, spoken = audio[stop - _BLOCK : stop], stop / 2 / _RATE
            begun = time.perf_counter()
            activity, state = await vad.analyze_audio(block), turn.append_audio(block, is_speaking)
            if activity is VADState.SPEAKING:
                is_speaking = True
            elif activity is VADState.QUIET and is_speaking:
                is_speaking, (state, _) = False, await turn.analyze_end_of_turn()
            clock = max(clock, spoken) + time.perf_counter() - begun
            if state is EndOfTurnState.COMPLETE:
                ends.append((spoken, clock))
    return ends


if __name__ == "__main__":
    print(json.dumps([asyncio.run(_turn_ends(Path(name).read_bytes())) for name in sys.argv[1:]]))
