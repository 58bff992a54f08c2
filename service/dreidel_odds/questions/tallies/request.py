"""A sheet of dreidels, and how sure an accusation has to be."""

from dataclasses import dataclass

from dreidel_odds.questions.dreidel_check import CheckRequest, alpha_field
from dreidel_odds.questions.tallies.sheet import MAX_DREIDELS, SHAPES
from dreidel_odds.schemas.inputs import Spreadsheet
from dreidel_odds.schemas.request import Fields, RequestSchema


@dataclass(frozen=True)
class TalliesRequest:
    sheet: str
    """Still as text: reading a large one is work, which a server must count and queue."""
    alpha: float


class TalliesRequestSchema(RequestSchema[TalliesRequest]):
    sheet = Spreadsheet(
        f"Up to {MAX_DREIDELS} dreidels, as a spreadsheet saves or pastes them: with commas, "
        f"semicolons or tabs. {SHAPES}"
    )
    alpha = alpha_field("any fair dreidel on the sheet")

    def build(self, given: Fields) -> TalliesRequest:
        return TalliesRequest(given["sheet"], given.get("alpha", CheckRequest.alpha))
