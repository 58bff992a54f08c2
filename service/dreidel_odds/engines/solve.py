"""Chooses between the engines."""

from dataclasses import dataclass, replace
from typing import Literal

from dreidel_odds.engines.budget import Budget
from dreidel_odds.engines.exact.engine import solve_exactly
from dreidel_odds.engines.exact.rational import with_fractions
from dreidel_odds.engines.result import Estimate, Result, Simulation
from dreidel_odds.engines.simulate.engine import default_games, simulate
from dreidel_odds.engines.simulate.pilot import run_pilot
from dreidel_odds.errors import OverBudget
from dreidel_odds.game.variant import Variant

Method = Literal["auto", "exact", "simulate"]
Detail = Literal["full", "summary"]


@dataclass(frozen=True)
class Approach:
    """How the odds should be worked out."""

    method: Method = "auto"
    detail: Detail = "full"
    games: int | None = None
    seed: int = 0
    fractions: bool = False


def solve(variant: Variant, approach: Approach, budget: Budget, horizon: int = 0) -> Result:
    """Raises OverBudget. In full detail, the length's spread reaches at least `horizon` spins."""
    return _with_certainties(variant, _run_an_engine(variant, approach, budget, horizon))


def _run_an_engine(variant: Variant, approach: Approach, budget: Budget, horizon: int) -> Result:
    with_spread = approach.detail == "full"
    pilot = run_pilot(variant, budget)
    if approach.method != "simulate":
        try:
            result = solve_exactly(variant, with_spread, horizon, pilot, budget)
        except OverBudget:
            if approach.method == "exact" or approach.fractions:
                raise
        else:
            return with_fractions(variant, result, budget) if approach.fractions else result
    simulation = Simulation(approach.games or default_games(pilot, budget), approach.seed)
    return simulate(variant, simulation, with_spread, pilot, budget)


def _with_certainties(variant: Variant, result: Result) -> Result:
    """What follows from the rules alone has no margin, whichever engine ran."""
    if result.seat_gap.fraction is not None:
        return result
    never = Estimate(0.0, 0.0)
    if variant.is_symmetric:
        fair = Estimate(1 / variant.seats, 0.0)
        return replace(result, win_chances=[fair] * variant.seats, seat_gap=never)
    out = variant.out or ()
    wins = [never if seat in out else win for seat, win in enumerate(result.win_chances, 1)]
    return replace(result, win_chances=wins)
