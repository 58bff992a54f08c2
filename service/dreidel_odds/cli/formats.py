"""The ways in which a command can print its answer."""

import json
from collections.abc import Callable
from typing import Any, NamedTuple

import click

from dreidel_odds.questions.odds import Odds
from dreidel_odds.schemas.answer import Answer, Tabular
from dreidel_odds.schemas.rows import to_csv
from dreidel_odds.views.blocks import view
from dreidel_odds.views.text import as_text

Writer = Callable[[Any], str | bytes]
"""CSV is bytes, which keep their line ends."""


class _Format(NamedTuple):
    flag: str
    help: str
    answer_type: type[Answer]
    write: Writer


def _csv(answer: Tabular, *part: str) -> bytes:
    for remark in answer.remarks():
        click.echo(remark, err=True)
    text = to_csv(answer.to_rows(*part))
    # Excel reads a file as UTF-8 only if it has a byte order mark.
    return text.encode("ascii" if text.isascii() else "utf-8-sig")


_FORMATS = {
    "as_json": _Format(
        "--json",
        "Print the API's answer.",
        Answer,
        lambda answer: json.dumps(answer.to_dict(), indent=2, allow_nan=False) + "\n",
    ),
    "as_csv": _Format("--csv", "Print the rows.", Tabular, _csv),
    "as_distribution_csv": _Format(
        "--distribution-csv",
        "Print the distribution of the length, as rows.",
        Odds,
        lambda odds: _csv(odds, "distribution"),
    ),
}


def format_options(answer_type: type[Answer]) -> list[click.Option]:
    return [
        click.Option([each.flag, name], is_flag=True, help=each.help)
        for name, each in _FORMATS.items()
        if issubclass(answer_type, each.answer_type)
    ]


def chosen_writer(ctx: click.Context) -> Writer:
    chosen = [each for name, each in _FORMATS.items() if ctx.params.get(name)]
    if len(chosen) > 1:
        raise click.UsageError(f"Give {chosen[0].flag} or {chosen[1].flag}, not both.", ctx)
    return chosen[0].write if chosen else lambda answer: as_text(view(answer)) + "\n"
