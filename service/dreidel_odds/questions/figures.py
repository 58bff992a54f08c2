"""One game's odds as a few plain numbers, for questions that compare many games."""

from dataclasses import dataclass, fields, replace
from typing import Annotated, Any, Generic, Never, TypeVar

from dreidel_odds.engines.approach import Approach
from dreidel_odds.engines.budget import Budget
from dreidel_odds.engines.plan import solve
from dreidel_odds.engines.result import Distribution, Estimate
from dreidel_odds.game.variant import Variant
from dreidel_odds.questions.odds import Odds, OddsRequest, summarise
from dreidel_odds.schemas.answer import Engine

ROW_LEEWAY = 2

Missing = TypeVar("Missing")
"""None where a game may fail, and otherwise Never."""


@dataclass(frozen=True)
class Figures(Generic[Missing]):
    """With the method, games and seed, the odds question gives the same figures again."""

    method: Annotated[Engine | Missing, "How it was worked out."]
    games: Annotated[int | None, "Games simulated; null if exact."]
    seed: Annotated[int | None, "The simulation's seed; null if exact."]
    mean_spins: Annotated[float | Missing, "The mean length, in spins."]
    mean_spins_margin: Annotated[float | Missing, "The margin of mean_spins, in spins."]
    median_spins: Annotated[int | Missing, "The median length, in spins."]
    mean_minutes: Annotated[float | Missing, "The mean length, in minutes."]
    median_minutes: Annotated[float | Missing, "The median length, in minutes."]
    p90_minutes: Annotated[float | Missing, "Nine games in ten are over within this many minutes."]
    first_out_median_minutes: Annotated[float | Missing, "The median minutes until someone is out."]
    first_player_advantage: Annotated[
        float | Missing, "Seat 1's win chance, of 1, minus a fair share."
    ]
    seat_gap: Annotated[float | Missing, "The best seat's win chance, of 1, minus the worst's."]
    win_chance_margin: Annotated[
        float | Missing, "The largest margin of any seat's win chance, of 1."
    ]


NO_FIGURES: dict[str, Any] = dict.fromkeys(field.name for field in fields(Figures))


class SolvedGame:
    def __init__(self, variant: Variant, approach: Approach, budget: Budget, horizon: int) -> None:
        """Raises OverBudget. `finished_by` may be asked about up to `horizon` spins."""
        result = solve(variant, replace(approach, leeway=ROW_LEEWAY), budget, horizon)
        assert result.length.distribution is not None
        assert result.first_out.distribution is not None
        self.length: Distribution = result.length.distribution
        self.first_out: Distribution = result.first_out.distribution
        self.odds: Odds = summarise(OddsRequest(variant, approach), result)

    def finished_by(self, spins: int) -> Estimate:
        chance, limit = self.length.finished_by(spins), self.odds.variant.most_spins
        if limit is not None and limit <= spins:
            return Estimate(1.0, 0.0)
        return Estimate(chance, self.length.finished_margin(spins))

    @property
    def figures(self) -> Figures[Never]:
        """For a game from an even start."""
        odds, minutes = self.odds, self.odds.variant.clock.minutes
        games, seed = odds.simulation or (None, None)
        assert odds.first_player_advantage is not None
        return Figures(
            method=odds.method,
            games=games,
            seed=seed,
            mean_spins=odds.length.spins.mean.value,
            mean_spins_margin=odds.length.spins.mean.margin,
            median_spins=self.length.percentile(0.5),
            mean_minutes=odds.length.minutes.mean.value,
            median_minutes=minutes(self.length.percentile(0.5)),
            p90_minutes=minutes(self.length.percentile(0.9)),
            first_out_median_minutes=minutes(self.first_out.percentile(0.5)),
            first_player_advantage=odds.first_player_advantage.value,
            seat_gap=odds.seat_gap.value,
            win_chance_margin=max(seat.win_chance.margin for seat in odds.seats),
        )
