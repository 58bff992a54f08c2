"""Chooses between the engines."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal, TypeVar

from dreidel_odds.engines.budget import Budget
from dreidel_odds.engines.exact.engine import solve_exactly
from dreidel_odds.engines.exact.rational import solve_in_fractions
from dreidel_odds.engines.result import Estimate, Result, Simulation
from dreidel_odds.engines.simulate.engine import default_games, simulate
from dreidel_odds.engines.simulate.pilot import allow_for_comebacks, run_pilot
from dreidel_odds.errors import OverBudget
from dreidel_odds.game.variant import Variant

Method = Literal["auto", "exact", "simulate"]
Detail = Literal["full", "summary"]
Answer = TypeVar("Answer")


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
    if approach.fractions:
        return _in_fractions(variant, approach, budget)
    return _with_certainties(variant, _run_an_engine(variant, approach, budget, horizon))


def try_exactly(method: Method, solve_it: Callable[[], Answer]) -> Answer | None:
    """The exact answer, or None where the method says to simulate instead."""
    try:
        return None if method == "simulate" else solve_it()
    except OverBudget:
        if method == "exact":
            raise
        return None


def _in_fractions(variant: Variant, approach: Approach, budget: Budget) -> Result:
    rational = solve_in_fractions(variant, budget)
    if approach.detail == "summary":
        return rational
    floating = _run_an_engine(variant, Approach("exact"), budget, 0)
    return replace(
        rational,
        length=replace(rational.length, spread=floating.length.spread),
        first_out=replace(rational.first_out, spread=floating.first_out.spread),
    )


def _run_an_engine(variant: Variant, approach: Approach, budget: Budget, horizon: int) -> Result:
    with_spread = approach.detail == "full"
    pilot = run_pilot(variant, budget)
    if result := try_exactly(
        approach.method, lambda: solve_exactly(variant, with_spread, horizon, pilot, budget)
    ):
        return result
    pilot = allow_for_comebacks(variant, pilot, budget)
    simulation = Simulation(approach.games or default_games(pilot, budget), approach.seed)
    return simulate(variant, simulation, with_spread, pilot, budget)


def _with_certainties(variant: Variant, result: Result) -> Result:
    """What follows from the rules alone has no margin, whichever engine ran."""
    never = Estimate(0.0, 0.0)
    if variant.is_symmetric:
        fair = Estimate(1 / variant.seats, 0.0)
        return replace(result, win_chances=[fair] * variant.seats, seat_gap=never)
    out = variant.out or ()
    wins = [never if seat in out else win for seat, win in enumerate(result.win_chances, 1)]
    return replace(result, win_chances=wins)
