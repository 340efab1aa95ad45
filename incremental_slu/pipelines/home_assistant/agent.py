"""Has Home Assistant's own conversation agent carry out sentences, through its API."""

import asyncio
import logging
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from incremental_slu.pipelines.home_assistant.client import ApiError, Client

_AGENT = "conversation.home_assistant"
_SATELLITE = "device_id", "satellite_id"
_LATEST_RUNS = 5
_POLL, _LONGEST_RUN = 0.03, 15.0  # seconds
_log = logging.getLogger(__name__)

Run = dict[str, str]  # the fields that name one run of an Assist pipeline


class Agent:
    """Home Assistant's default agent."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._tasks: set[asyncio.Task[None]] = set()

    async def carry_out(
        self, sentences: Sequence[str], context: Mapping[str, Any]
    ) -> tuple[bool, str]:
        """Does each in turn, as from the context's satellite. Returns success and the answers."""
        satellite = {key: context[key] for key in _SATELLITE if context.get(key)}
        responses = []
        for text in sentences:
            fields = {"text": text, "language": "en", "agent_id": _AGENT, **satellite}
            responses.append(
                (await self._client.call("conversation/process", **fields))["response"]
            )
        answers = (own["speech"].get("plain", {}).get("speech") for own in responses)
        is_done = all(own["response_type"] != "error" for own in responses)
        return is_done, ". ".join(filter(None, answers))

    async def is_users_own(self, text: str) -> bool:
        """Returns whether a sentence trigger or a custom sentence matches the text exactly."""
        with suppress(ApiError):
            debug = "conversation/agent/homeassistant/debug"
            (found,) = (await self._client.call(debug, sentences=[text], language="en"))["results"]
            return bool(found and found["match"] and found.get("source") in ("trigger", "custom"))
        return False

    async def follow_up(self, transcript: str, sentences: Sequence[str]) -> None:
        """Has more sentences done after the pipeline that is about to be given this transcript.

        Speech to text is not told which satellite it hears, but the pipeline's record of its run
        says so. If that run goes to no agent, nothing is done.
        """
        runs = [
            run for run in await self._latest_runs() if "stt-end" not in await self._events(run)
        ]
        self._tasks.add(task := asyncio.create_task(self._finish(runs, transcript, sentences)))
        task.add_done_callback(self._tasks.discard)

    async def _finish(self, runs: list[Run], transcript: str, sentences: Sequence[str]) -> None:
        try:
            async with asyncio.timeout(_LONGEST_RUN):
                while runs:
                    await asyncio.sleep(_POLL)
                    for run in list(runs):
                        events = await self._events(run)
                        begun = events.get("intent-start") or {}
                        if "intent-end" in events and begun.get("intent_input") == transcript:
                            if not (await self.carry_out(sentences, begun))[0]:
                                _log.warning(
                                    "One of several requests in a breath could not be done"
                                )
                            return
                        if "run-end" in events:
                            runs.remove(run)
        except (ApiError, TimeoutError) as error:
            _log.warning(
                "Only the first of several requests was done: %s", str(error) or "no answer"
            )

    async def _latest_runs(self) -> list[Run]:
        found = []
        for pipeline in (await self._client.call("assist_pipeline/pipeline/list"))["pipelines"]:
            own = {"pipeline_id": pipeline["id"]}
            listed = await self._client.call("assist_pipeline/pipeline_debug/list", **own)
            latest = listed["pipeline_runs"][-_LATEST_RUNS:]
            found += [own | {"pipeline_run_id": run["pipeline_run_id"]} for run in latest]
        return found

    async def _events(self, run: Run) -> dict[str, Any]:
        found = await self._client.call("assist_pipeline/pipeline_debug/get", **run)
        return {event["type"]: event["data"] for event in found["events"]}
