"""`incremental-slu`."""

import click

from incremental_slu.cli.decode import decode
from incremental_slu.cli.evaluate import evaluate
from incremental_slu.cli.models import models
from incremental_slu.cli.profile import profile
from incremental_slu.cli.serve import home_assistant, serve
from incremental_slu.cli.terminal import Commands
from incremental_slu.cli.train import train


@click.group(
    cls=Commands, commands=[decode, evaluate, home_assistant, models, profile, serve, train]
)
@click.version_option(package_name="incremental-slu")
def main() -> None:
    """Understand speech while it is still being spoken."""
