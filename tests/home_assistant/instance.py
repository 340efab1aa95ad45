"""The real Home Assistant on loopback, with a home of in-memory entities.

    instance.py CONFIG_DIR HOME_YAML PORT

Run it with an interpreter that has requirements.txt. It prints one JSON line when it is ready, and
stops on SIGTERM or when its standard input closes. The token and the registries, with whatever was
changed in them, last as long as CONFIG_DIR. States start afresh: off, closed, locked or docked,
and media players playing.
"""

import asyncio
import json
import logging
import os
import signal
import sys
import threading
from dataclasses import replace
from datetime import timedelta
from pathlib import Path
from types import MappingProxyType
from uuid import uuid4

import yaml
from homeassistant import auth, bootstrap, config_entries, core, loader
from homeassistant.auth.const import GROUP_ID_ADMIN
from homeassistant.auth.models import TOKEN_TYPE_LONG_LIVED_ACCESS_TOKEN
from homeassistant.components import (
    binary_sensor,
    climate,
    cover,
    fan,
    intent,
    light,
    lock,
    media_player,
    scene,
    sensor,
    switch,
    todo,
    vacuum,
    valve,
)
from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.components.http.config import HTTP_STORAGE_SCHEMA, async_get_and_load_store
from homeassistant.components.network import util as network
from homeassistant.core_config import async_process_ha_core_config
from homeassistant.helpers import area_registry, device_registry, entity_registry, floor_registry
from homeassistant.setup import async_setup_component

HOST = "127.0.0.1"
# Named one by one: the usual start-up also brings discovery, the cloud and analytics.
COMPONENTS = (
    "homeassistant http websocket_api api config auth intent conversation assist_pipeline wyoming"
)
READINGS = {"temperature": (21, "°C"), "humidity": (45, "%"), "battery": (80, "%")}


def in_memory(base, attributes, **methods):
    """Returns a subclass of a domain's entity class, with these starting attributes.

    Each method is a dict of the attributes that it sets, or a function that returns one from the
    entity and the service's arguments.
    """

    def method(effect):
        async def run(self, *args, **kwargs):
            changes = effect(self, *args, **kwargs) if callable(effect) else effect
            for name, value in changes.items():
                setattr(self, f"_attr_{name}", value)
            self.async_write_ha_state()

        return run

    members = {f"_attr_{name}": value for name, value in attributes.items()}
    members |= {f"async_{name}": method(effect) for name, effect in methods.items()}
    return type(base)(f"InMemory{base.__name__}", (base,), members | {"_attr_should_poll": False})


def features(flags, names):
    return flags(sum(flags[name] for name in names.split()))


def sets(attribute):
    """Returns a method that stores its one argument, however that is passed."""
    return lambda _, *args, **kwargs: {attribute: [*args, *kwargs.values()][0]}


def lit(_, **settings):
    changes = {"is_on": True}
    for name, mode in ("rgb_color", "RGB"), ("color_temp_kelvin", "COLOR_TEMP"):
        if name in settings:
            changes |= {name: settings[name], "color_mode": light.ColorMode[mode]}
    return changes | {name: settings[name] for name in settings.keys() & {"brightness"}}


def cover_at(position):
    return {"current_cover_position": position, "is_closed": position == 0}


def skips(tracks):
    return lambda player: {"media_track": player.media_track + tracks}


ENTITY_CLASSES = {
    "light": in_memory(
        light.LightEntity,
        {
            "is_on": False,
            "brightness": 255,
            "rgb_color": (255, 255, 255),
            "color_mode": light.ColorMode.RGB,
            "supported_color_modes": {light.ColorMode.RGB, light.ColorMode.COLOR_TEMP},
            "min_color_temp_kelvin": 2000,
            "max_color_temp_kelvin": 6500,
        },
        turn_on=lit,
        turn_off={"is_on": False},
    ),
    "switch": in_memory(
        switch.SwitchEntity, {"is_on": False}, turn_on={"is_on": True}, turn_off={"is_on": False}
    ),
    "fan": in_memory(
        fan.FanEntity,
        {
            "percentage": 0,
            "supported_features": features(fan.FanEntityFeature, "TURN_ON TURN_OFF SET_SPEED"),
        },
        turn_on=lambda _, percentage=None, *args, **kwargs: {"percentage": percentage or 100},
        turn_off={"percentage": 0},
        set_percentage=sets("percentage"),
    ),
    "lock": in_memory(
        lock.LockEntity, {"is_locked": True}, lock={"is_locked": True}, unlock={"is_locked": False}
    ),
    "cover": in_memory(
        cover.CoverEntity,
        cover_at(0),
        open_cover=cover_at(100),
        close_cover=cover_at(0),
        set_cover_position=lambda _, position: cover_at(position),
        stop_cover={},
    ),
    "valve": in_memory(
        valve.ValveEntity,
        {
            "reports_position": True,
            "current_valve_position": 0,
            "supported_features": features(valve.ValveEntityFeature, "OPEN CLOSE SET_POSITION"),
        },
        set_valve_position=sets("current_valve_position"),
    ),
    "media_player": in_memory(
        media_player.MediaPlayerEntity,
        {
            "state": media_player.MediaPlayerState.PLAYING,
            "volume_level": 0.5,
            "is_volume_muted": False,
            "media_track": 5,
            "supported_features": features(
                media_player.MediaPlayerEntityFeature,
                "TURN_ON TURN_OFF PLAY PAUSE NEXT_TRACK PREVIOUS_TRACK VOLUME_SET VOLUME_MUTE",
            ),
        },
        turn_on={"state": media_player.MediaPlayerState.ON},
        turn_off={"state": media_player.MediaPlayerState.OFF},
        media_play={"state": media_player.MediaPlayerState.PLAYING},
        media_pause={"state": media_player.MediaPlayerState.PAUSED},
        media_next_track=skips(1),
        media_previous_track=skips(-1),
        set_volume_level=sets("volume_level"),
        mute_volume=sets("is_volume_muted"),
    ),
    "climate": in_memory(
        climate.ClimateEntity,
        {
            "hvac_mode": climate.HVACMode.OFF,
            "hvac_modes": [climate.HVACMode.OFF, climate.HVACMode.HEAT],
            "native_temperature_unit": "°C",
            "native_current_temperature": 19,
            "native_target_temperature": 20,
            "supported_features": features(
                climate.ClimateEntityFeature, "TURN_ON TURN_OFF TARGET_TEMPERATURE"
            ),
        },
        set_hvac_mode=sets("hvac_mode"),
        set_temperature=lambda _, temperature, **kwargs: {"native_target_temperature": temperature},
    ),
    "vacuum": in_memory(
        vacuum.StateVacuumEntity,
        {
            "activity": vacuum.VacuumActivity.DOCKED,
            "supported_features": features(vacuum.VacuumEntityFeature, "STATE START RETURN_HOME"),
        },
        start={"activity": vacuum.VacuumActivity.CLEANING},
        return_to_base={"activity": vacuum.VacuumActivity.RETURNING},
    ),
    "scene": in_memory(scene.Scene, {}, activate={}),
    "todo": in_memory(
        todo.TodoListEntity,
        {
            "todo_items": [],
            "supported_features": features(
                todo.TodoListEntityFeature, "CREATE_TODO_ITEM UPDATE_TODO_ITEM DELETE_TODO_ITEM"
            ),
        },
        create_todo_item=lambda self, item: {
            "todo_items": [*self.todo_items, replace(item, uid=uuid4().hex)]
        },
        update_todo_item=lambda self, item: {
            "todo_items": [item if old.uid == item.uid else old for old in self.todo_items]
        },
        delete_todo_items=lambda self, uids: {
            "todo_items": [item for item in self.todo_items if item.uid not in uids]
        },
    ),
    "sensor": in_memory(sensor.SensorEntity, {}),
    "binary_sensor": in_memory(binary_sensor.BinarySensorEntity, {"is_on": False}),
}


async def set_up(config_dir, port):
    # To learn its own address, it would point a UDP socket at a public one.
    network.async_get_source_ip = lambda target_ip: HOST
    hass = core.HomeAssistant(str(config_dir))
    loader.async_setup(hass)
    hass.config.skip_pip = True
    hass.config_entries = config_entries.ConfigEntries(hass, {})
    await loader.async_get_custom_components(hass)
    await bootstrap.async_load_base_functionality(hass)
    hass.auth = await auth.auth_manager_from_config(hass, [{"type": "homeassistant"}], [])
    await async_process_ha_core_config(hass, {})

    # An address given as YAML is only on trial: after five minutes it reverts to all interfaces.
    store = await async_get_and_load_store(hass)
    await store.async_set_pending(HTTP_STORAGE_SCHEMA({"server_host": HOST, "server_port": port}))
    if store.pending:
        await store.async_promote_pending()

    for domain in [*COMPONENTS.split(), *ENTITY_CLASSES]:
        if not await async_setup_component(hass, domain, {}):
            raise SystemExit(f"Home Assistant could not set up {domain}")
    return hass


def add_areas(hass, home):
    """Returns the areas' ids by name."""
    floors, areas = floor_registry.async_get(hass), area_registry.async_get(hass)
    floor_ids = {f["name"]: floors.async_create(f["name"]).floor_id for f in home.get("floors", [])}
    return {
        area["name"]: areas.async_create(
            area["name"],
            aliases=set(area.get("aliases", [])),
            floor_id=floor_ids[area["floor"]] if "floor" in area else None,
        ).id
        for area in home.get("areas", [])
    }


async def add_satellites(hass, area_ids):
    """Returns the ids of new devices, one in each area, by the area's name."""
    # A device must belong to a config entry; an ignored one is never loaded.
    owner = config_entries.ConfigEntry(
        domain="homeassistant",
        title="Satellites",
        source=config_entries.SOURCE_IGNORE,
        data={},
        options={},
        version=1,
        minor_version=1,
        unique_id=None,
        discovery_keys=MappingProxyType({}),
        subentries_data=None,
    )
    await hass.config_entries.async_add(owner)
    devices, ids = device_registry.async_get(hass), {}
    for name, area_id in area_ids.items():
        device = devices.async_get_or_create(
            config_entry_id=owner.entry_id,
            identifiers={("satellite", area_id)},
            name=f"{name} Satellite",
        )
        ids[name] = devices.async_update_device(device.id, area_id=area_id).id
    return ids


async def add_entities(hass, home):
    """Returns the entities' ids, in the order of the file."""
    ids = []
    for number, described in enumerate(home["entities"]):
        entity = ENTITY_CLASSES[described["domain"]]()
        entity._attr_name, entity._attr_unique_id = described["name"], str(number)
        entity._attr_device_class = described.get("device_class")
        if described["domain"] == "sensor":
            value, unit = READINGS.get(entity.device_class, (1, None))
            entity._attr_native_value, entity._attr_native_unit_of_measurement = value, unit
        await hass.data["entity_components"][described["domain"]].async_add_entities([entity])
        ids.append(entity.entity_id)
    return ids


async def register(hass, home, entity_ids):
    """Fills the registries at the first start, and returns what a client needs to know."""
    area_ids, entities = add_areas(hass, home), entity_registry.async_get(hass)
    ids = {}
    for described, entity_id in zip(home["entities"], entity_ids, strict=True):
        entities.async_update_entity(
            entity_id,
            area_id=area_ids[described["area"]] if "area" in described else None,
            aliases=[entity_registry.COMPUTED_NAME, *described.get("aliases", [])],
        )
        async_expose_entity(hass, "conversation", entity_id, described.get("exposed", True))
        ids[described["name"]] = entity_id
    user = await hass.auth.async_create_user("Admin", group_ids=[GROUP_ID_ADMIN])
    refresh_token = await hass.auth.async_create_refresh_token(
        user,
        client_name="Tests",
        token_type=TOKEN_TYPE_LONG_LIVED_ACCESS_TOKEN,
        access_token_expiration=timedelta(days=3650),
    )
    return {
        "token": hass.auth.async_create_access_token(refresh_token),
        "devices": await add_satellites(hass, area_ids),
        "entities": ids,
    }


def stop_when_input_closes():
    while os.read(sys.stdin.fileno(), 4096):
        pass
    os.kill(os.getpid(), signal.SIGTERM)


async def main(config_dir, home_file, port):
    stopping = asyncio.Event()
    asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stopping.set)
    threading.Thread(target=stop_when_input_closes, daemon=True).start()
    home = yaml.safe_load(home_file.read_text(encoding="utf-8"))
    config_dir.mkdir(parents=True, exist_ok=True)
    hass = await set_up(config_dir, port)
    try:
        entity_ids = await add_entities(hass, home)
        saved = config_dir / "ready.json"
        if not saved.exists():
            saved.write_text(json.dumps(await register(hass, home, entity_ids)))
        ready = saved.read_text()
        for device_id in json.loads(ready)["devices"].values():
            intent.async_register_timer_handler(hass, device_id, lambda event, timer: None)
        await hass.async_start()
        await hass.async_block_till_done()
        print(ready, flush=True)
        await stopping.wait()
    finally:
        await hass.async_stop(force=True)


if __name__ == "__main__":
    logging.basicConfig(level=logging.WARNING)
    # It looks for ffmpeg, which only text-to-speech would use, and carries on without it.
    logging.getLogger("haffmpeg").setLevel(logging.CRITICAL)
    config_dir, home_file, port = sys.argv[1:]
    asyncio.run(main(Path(config_dir).resolve(), Path(home_file), int(port)))
