"""A flat row for each game compared."""

from dataclasses import dataclass
from typing import Annotated, Literal

from dreidel_odds.game.variant import Variant
from dreidel_odds.schemas.answer import Engine, Json, Tabular
from dreidel_odds.schemas.rows import flat_rows

Status = Literal["ok", "invalid_field", "endless_game", "over_budget"]
_Margin = Annotated[float | None, "The margin of that figure, in its unit."]


@dataclass(frozen=True)
class Row:
    change: Annotated[str, "What this row changes, in a few words."]
    value: Annotated[str | None, "The changed field's value as text; for a handicap, the stacks."]
    status: Annotated[Status, "Unless ok, the figures are null."]
    detail: Annotated[str | None, "Why the row failed, and what would fit."] = None
    method: Annotated[Engine | None, "How it was worked out."] = None
    games: Annotated[int | None, "Games simulated; null if exact."] = None
    seed: Annotated[int | None, "The simulation's seed; null if exact."] = None
    mean_spins: Annotated[float | None, "The mean length, in spins."] = None
    mean_spins_margin: _Margin = None
    median_minutes: Annotated[float | None, "The median length, in minutes."] = None
    median_minutes_margin: _Margin = None
    p90_minutes: Annotated[float | None, "Nine games in ten are over within this many minutes."] = (
        None
    )
    p90_minutes_margin: _Margin = None
    first_out_median_minutes: Annotated[
        float | None, "The median minutes until someone is out."
    ] = None
    first_out_median_minutes_margin: _Margin = None
    first_player_advantage: Annotated[
        float | None, "The first spinner's win chance, of 1, minus a fair share; null if uneven."
    ] = None
    first_player_advantage_margin: _Margin = None
    seat_gap: Annotated[float | None, "The best seat's win chance, of 1, minus the worst's."] = None
    seat_gap_margin: _Margin = None
    variant: Annotated[
        Variant | None, "Its rules, valid input for the odds; null if they clash."
    ] = None


@dataclass(frozen=True)
class Comparison(Tabular):
    rows: Annotated[list[Row], "A row for each game."]
    fairest: Annotated[
        int | None, "The index of the row with the least seat gap plus margin; null if all failed."
    ]

    def to_rows(self) -> list[Json]:
        """The rows without their variants."""
        return flat_rows(self.to_dict()["rows"])
