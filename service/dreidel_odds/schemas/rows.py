"""Answers as flat rows, and rows as CSV."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from typing import Any

from dreidel_odds.schemas.answer import Json

# Where a spreadsheet expects semicolons it ignores our quotes, so a cell may start within a text.
_BEFORE_A_FORMULA = re.compile(r'^(?=[\t\r])|(?:^|(?<=[;\t\r\n]))(?=[ "]*+[-=+@])')


def flat_rows(items: Iterable[Json]) -> list[Json]:
    """An estimate becomes two columns, and what is nested any other way is left out."""
    return [dict(cell for pair in item.items() for cell in _cells(*pair)) for item in items]


def _cells(name: str, value: Any) -> list[tuple[str, Any]]:
    if isinstance(value, dict) and "margin" in value:
        return [(name, value["value"]), (f"{name}_margin", value["margin"])]
    return [] if name == "variant" or isinstance(value, dict | list) else [(name, value)]


def to_csv(rows: Sequence[Json]) -> str:
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]))
    writer.writeheader()
    writer.writerows({name: _as_text(cell) for name, cell in row.items()} for row in rows)
    return text.getvalue()


def _as_text(cell: Any) -> Any:
    """A spreadsheet would run text that starts like a formula."""
    return _BEFORE_A_FORMULA.sub("'", cell) if isinstance(cell, str) else cell
