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

            self.params = options.options_for(self._question)
        args = options.with_lists_joined(self._question, args)
        return super().make_context(info_name, args, *rest, **extra)

    def invoke(self, ctx: click.Context) -> None:
        from dreidel_odds.cli.answering import print_answer

        print_answer(self._question, ctx)


COMMANDS = [_QuestionCommand(name) for name in SUMMARIES]
