"""What is read from a sheet, whatever its shape."""

from dataclasses import dataclass
from typing import NamedTuple

from dreidel_odds.questions.tallies.sheet.cells import Row
from dreidel_odds.schemas.inputs import shown


class Tally(NamedTuple):
    name: str
    """Empty if the sheet gives none."""
    counts: tuple[int, ...]


@dataclass(frozen=True)
class Reading:
    tallies: tuple[Tally, ...]
    """Each has at least one spin."""
    passed_over: tuple[str, ...]
    """The rows and columns that were left out, and that the sheet's maker might expect to count."""


def row_called(row: Row) -> str:
    return f"row {row.number} ({shown(row.texts[0])})"


def row_taken_for_totals(row: Row) -> str:
    return f"row {row.number} ({shown(row.texts[0])}, taken for totals)"
