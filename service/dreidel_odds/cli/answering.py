"""Asks a command's question, and prints the answer or the problem."""

import signal

import click

from dreidel_odds.cli.formats import chosen_writer
from dreidel_odds.cli.options import given_fields
from dreidel_odds.errors import InvalidFields, Problem
from dreidel_odds.library.asking import ask
from dreidel_odds.questions.catalogue import question_named
from dreidel_odds.runtime.capacity import BadSettings


class _Refusal(click.ClickException):
    exit_code = 2

    def __init__(self, problem: Problem) -> None:
        faults = list(map(str, problem.errors))
        super().__init__(
            "\n".join(faults) if isinstance(problem, InvalidFields) else problem.detail
        )


def print_answer(name: str, ctx: click.Context) -> None:
    write = chosen_writer(ctx)
    try:
        output = write(ask(question_named(name), given_fields(name, ctx)))
    except Problem as problem:
        raise _Refusal(problem) from None
    except BadSettings as error:
        raise click.ClickException(str(error)) from None
    except KeyboardInterrupt:
        click.echo("Stopped.", err=True)
        ctx.exit(128 + signal.SIGINT)
    click.echo(output, nl=False)
