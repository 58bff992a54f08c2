"""Reads a sheet of tallies as a spreadsheet saves or pastes it, in any of its shapes."""

import re

from marshmallow import ValidationError

from dreidel_odds.errors import InvalidFields
from dreidel_odds.questions.tallies.sheet.cells import face_in, filled_rows
from dreidel_odds.questions.tallies.sheet.labels import face_headed
from dreidel_odds.questions.tallies.sheet.of_counts import CountsSheet, header_of_counts
from dreidel_odds.questions.tallies.sheet.of_letters import SHAPES, LettersSheet
from dreidel_odds.questions.tallies.sheet.reading import Reading
from dreidel_odds.schemas.faults import field_errors

__all__ = ["MAX_DREIDELS", "SHAPES", "read_sheet"]

MAX_DREIDELS = 200

_DELIMITERS = "\t;,"
_SAMPLE_CHARACTERS = 20_000


def read_sheet(text: str) -> Reading:
    """Raises InvalidFields, naming the row and column of a cell that cannot be read."""
    try:
        return _read(text)
    except ValidationError as error:
        raise InvalidFields(*field_errors("sheet", error.messages)) from None


def _read(text: str) -> Reading:
    delimiter = _delimiter_of(text)
    rows = filled_rows(text, delimiter)
    if (header := header_of_counts(rows)) is None:
        reading = LettersSheet(rows).read()
    else:
        reading = CountsSheet(rows[header], rows[header + 1 :], delimiter).read()
    if not reading.tallies:
        raise ValidationError(f"No dreidel on this sheet has any spins. {SHAPES}")
    if (count := len(reading.tallies)) > MAX_DREIDELS:
        raise ValidationError(f"Must hold 1 to {MAX_DREIDELS} dreidels, not {count:,}.")
    return reading


def _delimiter_of(text: str) -> str:
    """The one that sets the most letters apart. A title would mislead `csv.Sniffer`."""
    sample = re.findall(r"[^\r\n]+", text[:_SAMPLE_CHARACTERS])

    def letters_set_apart(delimiter: str) -> int:
        """A bare letter counts twice, since an unsplit `Ari,nun` would pass for a heading."""
        cells = (cell.strip(' "') for line in sample for cell in line.split(delimiter))
        return sum(bool(face_in(cell)) + bool(face_headed(cell)) for cell in cells)

    return max(_DELIMITERS, key=letters_set_apart)
