"""A flat row for each game compared."""

from dataclasses import dataclass
from typing import Annotated

from dreidel_odds.game.variant import Variant
from dreidel_odds.schemas.answer import Json, Tabular
from dreidel_odds.schemas.rows import Figures, RowStatus, flat_rows


@dataclass(frozen=True)
class _Heading:
    change: Annotated[str, "What this row changes, in a few words."]
    value: Annotated[str | None, "The changed field's value as text; for a handicap, the stacks."]
    status: Annotated[RowStatus, "Unless ok, the figures are null."]
    detail: Annotated[str | None, "Why the row failed, and what would fit."]


@dataclass(frozen=True)
class ComparisonRow(Figures, _Heading):
    variant: Annotated[Variant | None, "Its rules, valid input for the odds; null if they clash."]


@dataclass(frozen=True)
class Comparison(Tabular):
    rows: Annotated[list[ComparisonRow], "A row for each game."]
    fairest: Annotated[
        int | None, "The index of the row with the least seat gap plus margin; null if all failed."
    ]

    def to_rows(self) -> list[Json]:
        """The rows without their variants."""
        return flat_rows(self.to_dict()["rows"])
