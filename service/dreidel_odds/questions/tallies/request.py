"""A sheet of dreidels, and how sure an accusation has to be."""

from dataclasses import dataclass
from typing import Any

from marshmallow import ValidationError, fields

from dreidel_odds.questions.dreidel_check import CheckRequest, alpha_field
from dreidel_odds.questions.tallies.sheet.reading import MOST_DREIDELS
from dreidel_odds.schemas.inputs import Reader, Several, Spreadsheet, Switch, shown
from dreidel_odds.schemas.request import Fields, RequestSchema

_LONGEST_NAME = 2_000


@dataclass(frozen=True)
class TalliesRequest:
    sheet: str | bytes
    """As it came: reading a large one is work, which a server must count and queue."""
    alpha: float
    leave_out: tuple[str, ...]
    with_grid: bool


class _Name(Reader, fields.String):
    def read(self, value: Any) -> str:
        if type(value) not in (str, int) or len(str(value)) > _LONGEST_NAME:
            raise ValidationError(f"Must be the name of a dreidel, not {shown(value)}.")
        return " ".join(str(value).split())


class _Names(Several):
    def split(self, text: str) -> list[str]:
        """A name may hold spaces and commas, so only the sheet can tell where one ends."""
        return [text]


class TalliesRequestSchema(RequestSchema[TalliesRequest]):
    sheet = Spreadsheet(
        f"Up to {MOST_DREIDELS} dreidels, as a spreadsheet saves or pastes them. Give counts, with "
        "the letters across the top or down the side; or a row for each spin, with its letter and "
        "perhaps a name; or a column of letters under each name."
    )
    alpha = alpha_field("any fair dreidel on the sheet")
    leave_out = _Names("The names of dreidels not to count.", _Name(), 0, MOST_DREIDELS)
    with_grid = Switch("Whether to add the sheet's cells, as they were read.")

    def build(self, given: Fields) -> TalliesRequest:
        return TalliesRequest(
            given["sheet"],
            given.get("alpha", CheckRequest.alpha),
            given.get("leave_out", ()),
            given.get("with_grid", False),
        )
