"""What is read from a sheet, whatever its shape."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from dreidel_odds.questions.shared.inputs import shown
from dreidel_odds.questions.tallies.sheet.cells import Cell, Row, column_name


class Tally(NamedTuple):
    name: str
    """Empty if the sheet gives none."""
    counts: tuple[int, ...]


@dataclass(frozen=True)
class Reading:
    tallies: tuple[Tally, ...]
    passed_over: tuple[str, ...]
    """The rows and columns that were left out, and that the sheet's maker might expect to count."""


def name_in(row: Row, columns: Iterable[int]) -> str:
    """A first name and a surname may have a column each."""
    return " ".join(row[column].text for column in columns if column in row)


def row_called(row: Row) -> str:
    return f"row {row.number} ({shown(row.texts[0])})"


def column_called(heading: Cell) -> str:
    return f"column {column_name(heading.column)}" + (
        f" ({shown(heading.text)})" if heading.text else ""
    )
