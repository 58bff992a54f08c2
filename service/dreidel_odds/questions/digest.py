"""One game's odds as a few plain numbers, for questions that compare many games."""

from dataclasses import dataclass

from dreidel_odds.engines.budget import Budget
from dreidel_odds.engines.exact.engine import WORST_MARGIN
from dreidel_odds.engines.plan import Approach, solve
from dreidel_odds.engines.result import Estimate, Spread
from dreidel_odds.engines.simulate import intervals
from dreidel_odds.game.variant import Variant
from dreidel_odds.questions.odds import Odds, summarise


@dataclass(frozen=True)
class Figures:
    """With the method, games and seed, the odds question gives the same figures again."""

    method: str
    games: int | None
    seed: int | None
    mean_spins: float
    mean_spins_margin: float
    median_spins: int
    mean_minutes: float
    median_minutes: float
    p90_minutes: float
    first_out_median_minutes: float
    first_player_advantage: float | None
    seat_gap: float
    win_chance_margin: float


class Digest:
    def __init__(self, variant: Variant, approach: Approach, budget: Budget, horizon: int) -> None:
        """Raises OverBudget. `finished_by` may be asked about up to `horizon` spins."""
        result = solve(variant, approach, budget, horizon)
        assert result.length.spread is not None
        assert result.first_out.spread is not None
        self.length: Spread = result.length.spread
        self.first_out: Spread = result.first_out.spread
        self.odds: Odds = summarise(variant, result)

    def finished_by(self, spins: int) -> Estimate:
        chance, limit = self.length.finished_by(spins), self.odds.variant.limit
        if limit is not None and limit <= spins:
            return Estimate(1.0, 0.0)
        if self.odds.simulation is None:
            return Estimate(chance, WORST_MARGIN)
        return intervals.chance(chance, chance, self.odds.simulation.games)

    @property
    def figures(self) -> Figures:
        odds, minutes = self.odds, self.odds.variant.clock.minutes
        games, seed = odds.simulation or (None, None)
        advantage = odds.first_player_advantage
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
            first_player_advantage=advantage.value if advantage else None,
            seat_gap=odds.seat_gap.value,
            win_chance_margin=max(seat.win_chance.margin for seat in odds.seats),
        )
