"""Each question as a command. The engines are imported only once one has been chosen."""

from typing import Any

import click

from dreidel_odds.questions.catalogue import SUMMARIES
from dreidel_odds.runtime.interpreter import long_lived_imports


class _QuestionCommand(click.Command):
    # An unknown option goes on to the question, whose hints know the game.
    allow_extra_args = ignore_unknown_options = True

    def __init__(self, question: str) -> None:
        super().__init__(question.replace("_", "-"), help=SUMMARIES[question])
        self._question = question

    def make_context(self, info_name: str | None, args: list[str], *rest: Any, **extra: Any) -> Any:
        with long_lived_imports():
            from dreidel_odds.cli import options

            own, self._rules = options.options_for(self._question)
        self.params = [*own, *self._rules]
        args = options.with_lists_joined(self._question, args)
        return super().make_context(info_name, args, *rest, **extra)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """The many rules come last, or they would bury what is special to the command."""
        own = [option for option in self.get_params(ctx) if option not in self._rules]
        for heading, options in (("Options", own), ("Rules of the game", self._rules)):
            if records := [record for each in options if (record := each.get_help_record(ctx))]:
                with formatter.section(heading):
                    formatter.write_dl(records)

    def invoke(self, ctx: click.Context) -> None:
        from dreidel_odds.cli.answering import print_answer

        print_answer(self._question, ctx)


COMMANDS = [_QuestionCommand(name) for name in SUMMARIES]
