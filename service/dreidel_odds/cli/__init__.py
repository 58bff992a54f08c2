"""The `dreidel-odds` command."""

from typing import Any

import click

from dreidel_odds.cli import questions, service
from dreidel_odds.cli.output import guarded_output
from dreidel_odds.runtime.release import VERSION


class _Program(click.Group):
    def main(self, *args: Any, **kwargs: Any) -> Any:
        """The guard is outermost, since click prints the help before it runs any command."""
        with guarded_output():
            return super().main(*args, **kwargs)


@click.group(
    cls=_Program,
    commands=[*questions.COMMANDS, *service.COMMANDS],
    context_settings={"token_normalize_func": lambda word: word.replace("_", "-")},
)
@click.version_option(VERSION)
def main() -> None:
    """How long a game of dreidel lasts, and what going first is worth.

    Each question is a command, and needs no server: try `dreidel-odds odds --players 6`.
    Settings come from REDIS_URL and the DREIDEL_* environment variables.
    """
