"""The `dreidel-odds` command."""

import click

from dreidel_odds.cli import service
from dreidel_odds.release import VERSION


@click.group(commands=service.COMMANDS)
@click.version_option(VERSION)
def main() -> None:
    """How long a game of dreidel lasts, and what going first is worth.

    Settings come from REDIS_URL and the DREIDEL_* environment variables.
    """
