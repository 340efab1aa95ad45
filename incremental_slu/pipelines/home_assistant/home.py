"""Reads the names that Home Assistant's agent knows, and follows them as they change."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import Any

from incremental_slu.pipelines.home_assistant.client import Client

Json = dict[str, Any]

_REGISTRIES = "entity", "device", "area", "floor"
_SETTLING = 0.1  # seconds: one change sets off several events
_POLL = 30.0  # exposing an entity that is in no registry sets off none


class HomeFollower:
    """Calls `on_change` with the home, as a home file has it, whenever it is another."""

    def __init__(self, client: Client, on_change: Callable[[Json], Awaitable[None]]) -> None:
        self._client, self._on_change = client, on_change
        self._home: Json | None = None
        self._is_stale = asyncio.Event()

    async def run(self) -> None:
        await self._client.run(self._follow, self._notice)

    async def _follow(self) -> None:
        for kind in ("state_changed", *(f"{name}_registry_updated" for name in _REGISTRIES)):
            await self._client.call("subscribe_events", event_type=kind)
        while True:
            self._is_stale.clear()
            if (home := await _read_home(self._client)) != self._home:
                await self._on_change(home)
                self._home = home
            with suppress(TimeoutError):
                await asyncio.wait_for(self._is_stale.wait(), _POLL)
            await asyncio.sleep(_SETTLING)

    def _notice(self, event: Json) -> None:
        states = (event["data"].get(key) for key in ("old_state", "new_state"))
        old, new = (state and state["attributes"].get("friendly_name", "") for state in states)
        if event["event_type"] != "state_changed" or old != new:
            self._is_stale.set()


async def _read_home(client: Client) -> Json:
    await client.call("conversation/prepare")  # or entities that are exposed by default are missed
    exposed = (await client.call("homeassistant/expose_entity/list"))["exposed_entities"]
    states = {
        state["entity_id"]: state["attributes"]
        for state in await client.call("get_states")
        if exposed.get(state["entity_id"], {}).get("conversation")
    }
    entries = await client.call("config/entity_registry/get_entries", entity_ids=list(states))
    devices = {device["id"]: device for device in await client.call("config/device_registry/list")}
    # Each alias stands for itself, since that is what the agent is to be told.
    home: Json = {
        "entities": [
            {"name": name, "domain": key.partition(".")[0], "device_class": own.get("device_class")}
            for key, own in sorted(states.items())
            for name in _names(entries.get(key), own.get("friendly_name", ""), devices)
        ]
    }
    for kind in ("area", "floor"):
        places = await client.call(f"config/{kind}_registry/list")
        names = (name for place in places for name in (place["name"], *sorted(place["aliases"])))
        home[f"{kind}s"] = [{"name": name} for name in names if name.strip()]
    return home


def _names(entry: Json | None, shown: str, devices: Mapping[str, Json]) -> list[str]:
    """Returns what the agent matches: the aliases, of which a null stands for the computed name."""
    names = [shown, *(entry["aliases"] if entry else ())]
    if entry and "next_name_part" in entry:
        parts, own = [entry["name"] or entry["original_name"]], entry
        while own.get("next_name_part") in ("device", "parent_device"):
            own = devices.get(own[f"{own['next_name_part']}_id"], {})
            parts.insert(0, own.get("name_by_user") or own.get("name"))
        names = [alias or " ".join(filter(None, parts)) for alias in entry["aliases"]]
    return [name for name in names if name and name.strip()]
