"""A sheet's text as cells that know where they are, so that a refusal can point at one."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby, islice
from typing import NamedTuple

from marshmallow import ValidationError

from dreidel_odds.schemas.faces import face_named

_MOST_ROWS = 200_000
_MOST_CELLS = 600_000  # more than a mebibyte can fill, so only a ragged sheet has more
_LONGEST_SPELLING = 40
_GAPS = re.compile(r"[\s\x00-\x1f\x7f-\x9f\ud800-\udfff]+")  # with what no terminal should print
_INVISIBLE = re.compile(r"[\u061c\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_IN_TWO_ALPHABETS = re.compile(r"([א-ת]+)\W+([a-z]+)|([a-z]+)\W+([א-ת]+)")


class Cell(NamedTuple):
    row: int
    column: int
    """Both count from 1."""
    text: str

    @property
    def face(self) -> str | None:
        return face_in(self.text)

    def fault(self, message: str) -> ValidationError:
        return ValidationError(f"Row {self.row}, column {column_name(self.column)}: {message}")


class Row(dict[int, Cell]):
    """By column. It holds only the cells that are filled, and gives an empty one for any other."""

    __slots__ = ("number",)

    def __init__(self, number: int, cells: Iterable[Cell] = ()) -> None:
        super().__init__((cell.column, cell) for cell in cells)
        self.number = number

    def __missing__(self, column: int) -> Cell:
        return Cell(self.number, column, "")

    @property
    def texts(self) -> list[str]:
        return [cell.text for cell in self.values()]


def filled_rows(text: str, delimiter: str) -> list[Row]:
    by_row = groupby(_filled_cells(text, delimiter), key=lambda cell: cell.row)
    rows = [Row(number, cells) for number, cells in islice(by_row, _MOST_ROWS + 1)]
    if len(rows) > _MOST_ROWS:
        raise ValidationError(f"Must have at most {_MOST_ROWS:,} rows. Give the counts instead.")
    if len(rows) * (columns := len(set().union(*rows))) > _MOST_CELLS:
        raise ValidationError(
            f"Must span at most {_MOST_CELLS:,} cells, not {len(rows):,} rows of {columns:,}."
        )
    return rows


def _filled_cells(text: str, delimiter: str) -> Iterator[Cell]:
    lines = io.StringIO(text, newline="")
    records = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    row = 0
    try:
        for row, record in enumerate(records, 1):
            for column, raw in enumerate(record, 1):
                if tidy := _GAPS.sub(" ", _INVISIBLE.sub("", raw)).strip():
                    yield Cell(row, column, tidy)
    except csv.Error as error:
        raise ValidationError(
            f"Row {row + 1} is not CSV ({error}). Look for a stray quotation mark."
        ) from None


def face_in(text: str) -> str | None:
    return _face_spelled(text) if len(text) <= _LONGEST_SPELLING else None


@lru_cache(1024)
def _face_spelled(text: str) -> str | None:
    """A cell holds one letter, so `Sh` is shin here, though it is unclear in a run of initials."""
    spelling = text.lower().removesuffix(".")  # a phone types a full stop for a double space
    if twice := _IN_TWO_ALPHABETS.fullmatch(spelling):
        first, second = map(_face_spelled, filter(None, twice.groups()))
        return first if first == second else None
    return "shin" if spelling == "sh" else face_named(spelling)


def column_name(column: int) -> str:
    """As a spreadsheet has it: A to Z, and then AA."""
    before, last = divmod(column - 1, 26)
    return (column_name(before) if before else "") + chr(ord("A") + last)
