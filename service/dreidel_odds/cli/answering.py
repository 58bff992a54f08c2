"""Asks a command's question, and prints the answer or the problem."""

import json
import signal

import click

from dreidel_odds.capacity import BadSettings
from dreidel_odds.cli.lines import lines
from dreidel_odds.cli.options import given_fields
from dreidel_odds.errors import InvalidFields, Problem
from dreidel_odds.library.asking import ask
from dreidel_odds.questions.catalogue import question_named
from dreidel_odds.questions.shared.rows import to_csv


class _Refusal(click.ClickException):
    exit_code = 2

    def __init__(self, problem: Problem) -> None:
        faults = [f"{error.field}: {error.message}" for error in problem.errors]
        super().__init__(
            "\n".join(faults) if isinstance(problem, InvalidFields) else problem.detail
        )


def print_answer(name: str, ctx: click.Context) -> None:
    as_json, as_csv = ctx.params["as_json"], ctx.params.get("as_csv")
    if as_json and as_csv:
        raise click.UsageError("Give --json or --csv, not both.", ctx)
    try:
        answer = ask(question_named(name), given_fields(name, ctx))
    except Problem as problem:
        raise _Refusal(problem) from None
    except BadSettings as error:
        raise click.ClickException(str(error)) from None
    except KeyboardInterrupt:
        click.echo("Stopped.", err=True)
        ctx.exit(128 + signal.SIGINT)
    if as_json:
        click.echo(json.dumps(answer.to_dict(), indent=2, allow_nan=False))
    elif as_csv:
        click.echo(to_csv(answer.to_rows()).encode(), nl=False)  # bytes keep their line ends
    else:
        click.echo("\n".join(lines(answer)))
