"""The `dreidel-odds` command."""

import click

from dreidel_odds.cli import questions, service
from dreidel_odds.release import VERSION


@click.group(
    commands=[*questions.COMMANDS, *service.COMMANDS],
    context_settings={"token_normalize_func": lambda word: word.replace("_", "-")},
)
@click.version_option(VERSION)
def main() -> None:
    """How long a game of dreidel lasts, and what going first is worth.

    Each question is a command, and needs no server: try `dreidel-odds odds --players 6`.
    Settings come from REDIS_URL and the DREIDEL_* environment variables.
    """
