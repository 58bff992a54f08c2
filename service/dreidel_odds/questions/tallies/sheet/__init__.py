"""Reads a sheet of tallies as a spreadsheet saves or pastes it, in any of its shapes."""

from marshmallow import ValidationError

from dreidel_odds.errors import FieldError, InvalidFields
from dreidel_odds.questions.shared.inputs import flatten
from dreidel_odds.questions.tallies.sheet.cells import delimiter_of, filled_rows
from dreidel_odds.questions.tallies.sheet.of_counts import CountsSheet, header_of_counts
from dreidel_odds.questions.tallies.sheet.of_letters import SHAPES, LettersSheet
from dreidel_odds.questions.tallies.sheet.reading import Reading

__all__ = ["MAX_DREIDELS", "SHAPES", "read_sheet"]

MAX_DREIDELS = 200


def read_sheet(text: str) -> Reading:
    """Raises InvalidFields, naming the row and column of a cell that cannot be read."""
    try:
        return _read(text)
    except ValidationError as error:
        raise InvalidFields(FieldError("sheet", flatten(error.messages))) from None


def _read(text: str) -> Reading:
    delimiter = delimiter_of(text)
    rows = filled_rows(text, delimiter)
    if (header := header_of_counts(rows)) is None:
        reading = LettersSheet(rows).read()
    else:
        reading = CountsSheet(rows[header], rows[header + 1 :], delimiter).read()
    if not 1 <= len(reading.tallies) <= MAX_DREIDELS:
        raise ValidationError(
            f"Must hold 1 to {MAX_DREIDELS} dreidels, not {len(reading.tallies):,}. {SHAPES}"
        )
    return reading
