"""One game, solved, and what the questions read from it."""

import pickle
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial

from dreidel_odds.engines.approach import Approach
from dreidel_odds.engines.budget import Budget
from dreidel_odds.engines.memo import Memo
from dreidel_odds.engines.plan import solve
from dreidel_odds.engines.result import ALWAYS, Distribution, Estimate, Result
from dreidel_odds.game.traits import most_players_left
from dreidel_odds.game.variant import Variant
from dreidel_odds.schemas.answer import Json
from dreidel_odds.schemas.lengths import in_minutes
from dreidel_odds.schemas.rows import Figures

ROW_LEEWAY = 2

_displayed: Memo[Result] = Memo(4, lambda result: len(pickle.dumps(result)))


def solve_alone(variant: Variant, approach: Approach, budget: Budget) -> Result:
    """For a budget that serves nothing else. A display is kept, as the page's luck needs it too."""
    work_out = partial(solve, variant, approach, budget)
    if approach.precision != "display":
        return work_out()
    may_tie = approach.ties and most_players_left(variant) > 1
    return _displayed.get((variant, replace(approach, ties=may_tie), budget.limits), work_out)


@dataclass(frozen=True)
class SolvedGame:
    variant: Variant
    result: Result

    @classmethod
    def for_a_row(
        cls, variant: Variant, approach: Approach, budget: Budget, horizon: int = 0
    ) -> "SolvedGame":
        """Raises OverBudget. `finished_by` may be asked about up to `horizon` spins."""
        return cls(variant, solve(variant, replace(approach, leeway=ROW_LEEWAY), budget, horizon))

    @property
    def length(self) -> Distribution:
        assert self.result.length.distribution is not None
        return self.result.length.distribution

    @property
    def first_out(self) -> Distribution:
        assert self.result.first_out.distribution is not None
        return self.result.first_out.distribution

    @property
    def seat_gap(self) -> Estimate:
        return self.result.seat_gap

    @property
    def first_player_advantage(self) -> Estimate | None:
        if not self.variant.is_even_start:
            return None
        value, margin, fraction = self.result.win_chances[(self.variant.turn or 1) - 1]
        if fraction is not None:
            return Estimate.of_fraction(fraction - Fraction(1, self.variant.seats))
        return Estimate(value - 1 / self.variant.seats, margin)

    def finished_by(self, spins: int) -> Estimate:
        if self.variant.longest_game <= spins:
            return ALWAYS
        return Estimate(self.length.finished_by(spins), self.length.finished_margin(spins))

    def percentile_minutes(self, lengths: Distribution, share: float) -> Estimate:
        minutes = self.variant.clock.minutes
        return Estimate(
            minutes(lengths.percentile(share)), minutes(lengths.percentile_margin(share))
        )

    def figures(self) -> Figures:
        result = self.result
        games, seed = result.simulation or (None, None)
        return Figures(
            method=result.method,
            games=games,
            seed=seed,
            win_chance_margin=max(chance.margin for chance in result.win_chances),
            **beside_margins(
                mean_spins=result.length.mean,
                median_spins=Estimate(
                    self.length.percentile(0.5), self.length.percentile_margin(0.5)
                ),
                mean_minutes=in_minutes(result.length.mean, self.variant.clock),
                median_minutes=self.percentile_minutes(self.length, 0.5),
                p90_minutes=self.percentile_minutes(self.length, 0.9),
                first_out_median_minutes=self.percentile_minutes(self.first_out, 0.5),
                first_player_advantage=self.first_player_advantage,
                seat_gap=result.seat_gap,
                all_in_chance=result.all_in_chance,
            ),
        )


def beside_margins(**estimates: Estimate | None) -> Json:
    """As a flat row has them: `x`, and `x_margin`."""
    flat: Json = {}
    for name, estimate in estimates.items():
        flat[name], flat[f"{name}_margin"] = estimate[:2] if estimate else (None, None)
    return flat
