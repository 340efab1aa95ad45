"""`incremental-slu serve`."""

import logging
import signal
from ipaddress import IPv4Network, IPv6Network, ip_network
from typing import Unpack

import click

from incremental_slu.cli.options import pipeline_options
from incremental_slu.pipelines.pipeline import PipelineConfig
from incremental_slu.pipelines.serving.access import WebAccess, WyomingAccess
from incremental_slu.processes import default_count, terminated

_STREAMS_A_WORKER = 32
_LOOPBACK, _WYOMING_PORT = "127.0.0.1", 10300
_PORT = click.IntRange(0, 65535)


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
    default=60.0,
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
    type=lambda text: ip_network(text, strict=False),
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
    import asyncio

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
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    signal.signal(signal.SIGTERM, lambda *_: terminated())  # until it is serving
    asyncio.run(server.run())
