"""Start work on a result, and undo it on a retract: python examples/start_early.py FILE

The work overlaps the wait for the commit. It must be harmless until then: look up, but do not buy.
"""

import sys
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor

import soundfile

import incremental_slu
from incremental_slu import Commit, Event, Result, Retract


def answers(
    events: Iterable[Event], prepare: Callable[[Result], str], undo: Callable[[str], None]
) -> Iterator[str]:
    """What `prepare` made for each request that was committed. All else that it made is undone."""
    started: dict[int, Future[str]] = {}
    with ThreadPoolExecutor() as pool:
        for event in events:
            if isinstance(event, Result) and event.intent:
                started[event.request] = pool.submit(prepare, event)
            elif isinstance(event, Retract) and (work := started.pop(event.request, None)):
                if not work.cancel():
                    work.add_done_callback(lambda done: undo(done.result()))
            elif isinstance(event, Commit) and event.intent:
                yield started.pop(event.request).result()


def look_up(result: Result) -> str:
    return f"{result.intent} for {', '.join(str(slot.value) for slot in result.slots)}"


def events_of(path: str) -> Iterator[Event]:
    with soundfile.SoundFile(path) as file:
        session = incremental_slu.load("atis").session(file.samplerate)
        for block in file.blocks(file.samplerate // 50, dtype="float32"):
            yield from session.feed(block)
        yield from session.finish()


if __name__ == "__main__":
    for answer in answers(events_of(sys.argv[1]), look_up, lambda made: print("undone:", made)):
        print("answer:", answer)
