"""`incremental-slu serve` and `incremental-slu home-assistant`."""

import logging
import os
import signal
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from socket import getaddrinfo
from typing import TYPE_CHECKING, Unpack

import click
from click.core import ParameterSource

from incremental_slu.cli.options import pipeline_options
from incremental_slu.errors import InputError
from incremental_slu.pipelines.pipeline import PipelineConfig
from incremental_slu.pipelines.serving.access import WebAccess, WyomingAccess, is_loopback
from incremental_slu.processes import default_count, terminated
from incremental_slu.text_files import read_text

if TYPE_CHECKING:
    from incremental_slu.pipelines.serving.server import Server

_STREAMS_A_WORKER = 32
_LOOPBACK, _WYOMING_PORT = "127.0.0.1", 10300
_PORT = click.IntRange(0, 65535)
_IDLE_TIMEOUT = 60.0
_TOKEN = "HOME_ASSISTANT_TOKEN"


def _network(text: str) -> IPv4Network | IPv6Network:
    return ip_network(text, strict=False)


@click.command(context_settings={"show_default": True})
@pipeline_options
@click.option("--host", default=_LOOPBACK, help="Beyond loopback, a token is required.")
@click.option("--port", default=8300, type=_PORT, metavar="N", help="0 takes any free one.")
@click.option("--token", envvar="INCREMENTAL_SLU_TOKEN", show_envvar=True, help="For clients.")
@click.option("--allow-origin", multiple=True, metavar="URL", help="Its pages may connect.")
@click.option(
    "--workers", type=click.IntRange(1), metavar="N", help="Default: one a core, up to 8."
)
@click.option(
    "--max-streams",
    type=click.IntRange(1),
    metavar="N",
    help=f"Default: {_STREAMS_A_WORKER} a worker.",
)
@click.option(
    "--idle-timeout",
    default=_IDLE_TIMEOUT,
    type=click.FloatRange(0, min_open=True),
    metavar="SECONDS",
    help="A client that sends nothing for so long is dropped.",
)
@click.option("--wyoming", is_flag=True, help="Also serve Home Assistant.")
@click.option("--wyoming-host", metavar="HOST", help=f"Default: {_LOOPBACK}.")
@click.option("--wyoming-port", type=_PORT, metavar="N", help=f"Default: {_WYOMING_PORT}.")
@click.option(
    "--wyoming-allow",
    multiple=True,
    type=_network,
    metavar="ADDRESS[/BITS]",
    help="Who beyond loopback may use Wyoming.",
)
def serve(
    host: str,
    port: int,
    token: str | None,
    allow_origin: tuple[str, ...],
    workers: int | None,
    max_streams: int | None,
    idle_timeout: float,
    wyoming: bool,
    wyoming_host: str | None,
    wyoming_port: int | None,
    wyoming_allow: tuple[IPv4Network | IPv6Network, ...],
    **config: Unpack[PipelineConfig],
) -> None:
    """Serve a WebSocket for PCM in and events out, a page to try it, and Wyoming."""
    from incremental_slu.pipelines.serving.server import Server

    if wyoming_port is None and (wyoming or wyoming_host or wyoming_allow):
        wyoming_port = _WYOMING_PORT
    workers = workers or default_count()
    server = Server(
        config,
        workers,
        max_streams or _STREAMS_A_WORKER * workers,
        idle_timeout,
        WebAccess(host, token, allow_origin),
        port,
        WyomingAccess(wyoming_host or _LOOPBACK, wyoming_allow),
        wyoming_port,
    )
    _run(server)


@click.command("home-assistant")
@click.argument("url", envvar="HOME_ASSISTANT_URL")
@click.option(
    "--token-file",
    type=click.Path(dir_okay=False, path_type=Path),
    help=f"With an administrator's long-lived access token. Default: ${_TOKEN}.",
)
@click.option("--host", default=_LOOPBACK, help="0.0.0.0 if Home Assistant is on another machine.")
@click.option("--port", default=_WYOMING_PORT, type=_PORT, metavar="N", help="Default: 10300.")
@click.option(
    "--allow",
    multiple=True,
    type=_network,
    metavar="ADDRESS[/BITS]",
    help="Who beyond loopback may connect. Default: Home Assistant's addresses.",
)
@click.option("--workers", default=1, type=click.IntRange(1), metavar="N", help="Default: 1.")
@pipeline_options
def home_assistant(
    url: str,
    token_file: Path | None,
    host: str,
    port: int,
    allow: tuple[IPv4Network | IPv6Network, ...],
    workers: int,
    **config: Unpack[PipelineConfig],
) -> None:
    """Be the speech to text of the Home Assistant at URL, for its own sentences and names."""
    from incremental_slu.pipelines.home_assistant.client import Client
    from incremental_slu.pipelines.serving.server import Server

    if not (token := (read_text(token_file) if token_file else os.environ.get(_TOKEN, "")).strip()):
        raise InputError(f"a long-lived access token is needed: set {_TOKEN}, or give --token-file")
    if click.get_current_context().get_parameter_source("domain") is ParameterSource.DEFAULT:
        config["domain"] = "home-assistant"
    client = Client(url, token)
    access = WyomingAccess(host, allow or ([] if is_loopback(host) else _addresses(client.host)))
    streams = _STREAMS_A_WORKER * workers
    _run(Server(config, workers, streams, _IDLE_TIMEOUT, None, 0, access, port, client))


def _addresses(host: str) -> list[IPv4Network | IPv6Network]:
    try:
        return [ip_network(str(found[4][0]).partition("%")[0]) for found in getaddrinfo(host, None)]
    except OSError as error:
        raise InputError(f"{host}: {error.strerror}; give its IP address, or --allow") from None


def _run(server: Server) -> None:
    import asyncio

    logging.basicConfig(level=logging.INFO, format="%(message)s")
    signal.signal(signal.SIGTERM, lambda *_: terminated())  # until it is serving
    asyncio.run(server.run())
