"""The one place that chooses between the engines."""

import math
from dataclasses import replace
from functools import lru_cache

from dreidel_odds.engines.approach import Approach
from dreidel_odds.engines.budget import Budget
from dreidel_odds.engines.exact import kept
from dreidel_odds.engines.exact.engine import solve_exactly, solve_lengths
from dreidel_odds.engines.exact.forecast import Forecast
from dreidel_odds.engines.exact.rational import solve_in_fractions
from dreidel_odds.engines.exact.task import Task
from dreidel_odds.engines.result import (
    LAST_OF_EVERY_SPIN,
    LAST_PERCENTILE,
    Estimate,
    Length,
    Pilot,
    Result,
)
from dreidel_odds.engines.simulate import costs
from dreidel_odds.engines.simulate.display import DisplaySimulator
from dreidel_odds.engines.simulate.engine import Simulator
from dreidel_odds.engines.simulate.glancing import Glance, Glancer
from dreidel_odds.engines.simulate.targeted import TargetedSimulator
from dreidel_odds.errors import OverBudget
from dreidel_odds.game.starts import roughly_levelled
from dreidel_odds.game.traits import most_players_left
from dreidel_odds.game.variant import Variant

_TINY_CHAIN = 2_000  # positions: quicker to solve than to forecast
# Much of a chain can be out of reach, so one that is forecast not to fit still gets a short trial.
_TRIAL_SHARE_OF_BUDGET, _TRIAL_SHARE_OF_SIMULATION = 0.02, 0.04
_GLANCE_WORK, _GLANCE_EXACT_WORK = 4e6, 3e7


def solve(variant: Variant, approach: Approach, budget: Budget, horizon: int = 0) -> Result:
    """Raises OverBudget. In full detail, the distribution reaches at least `horizon` spins."""
    counts_rounds = approach.rounds and not variant.is_simultaneous  # where a round is a spin
    task = Task(
        variant,
        with_distribution=approach.detail == "full",
        with_rounds=counts_rounds,
        horizon=horizon,
        last_percentile=LAST_OF_EVERY_SPIN if approach.every_spin else LAST_PERCENTILE,
        with_ties=approach.ties and most_players_left(variant) > 1,
    )
    if approach.fractions:
        result = _in_fractions(task, budget)
    else:
        budget.spend(costs.ANSWER + costs.ANSWER_PER_SEAT * variant.seats)
        simulator = _simulator_for(approach)(variant, approach, budget)
        result = _exactly_if_better(task, simulator) or simulator.run()
    return replace(result, rounds=result.rounds or result.length) if approach.rounds else result


def glance(position: Variant, approach: Approach, budget: Budget) -> Glance:
    """A quick summary, for one of the many positions of a game. Raises OverBudget."""
    task, is_display = Task(position), approach.precision == "display"
    # A chain that serves only one position has to be small. So has any for a display, since loans
    # and leavers change the total of pieces, and each total has its own chain.
    must_be_small = approach.method == "auto" and (is_display or not kept.serves(task))
    exact_work = min(budget.auto_exact_work, _GLANCE_EXACT_WORK if must_be_small else math.inf)
    budget = replace(budget, default_work=_GLANCE_WORK, auto_exact_work=exact_work)
    glancer = Glancer(position, approach, budget)
    budget.spend(costs.ANSWER + costs.ANSWER_PER_SEAT * position.seats)
    if must_be_small and not _may_be_small(roughly_levelled(position), glancer.pilot):
        return glancer.glance()
    exact = _exactly_if_better(task, glancer)
    return Glance(exact.win_chances, exact.length.mean) if exact else glancer.glance()


def mean_lengths(positions: list[Variant], budget: Budget) -> list[Estimate]:
    """Exact, for positions that share their rules and their chain. Raises OverBudget."""
    simulator = Simulator(positions[0], Approach("exact"), budget)
    return solve_lengths(positions, *_exact_budget(Task(positions[0], with_wins=False), simulator))


def _simulator_for(approach: Approach) -> type[Simulator]:
    if approach.target_margin:
        return TargetedSimulator
    return DisplaySimulator if approach.precision == "display" else Simulator


@lru_cache(1024)
def _may_be_small(level: Variant, pilot: Pilot) -> bool:
    """Asked once for many positions, since a forecast takes a tenth as long as a glance."""
    forecast = Forecast(Task(level))
    return forecast.positions <= _TINY_CHAIN or forecast.work(pilot) <= _GLANCE_EXACT_WORK


def _exactly_if_better(task: Task, simulator: Simulator) -> Result | None:
    method = simulator.approach.method
    if method != "simulate":
        try:
            budget, work = _exact_budget(task, simulator)
            return kept.look_up(task, budget, work) or solve_exactly(task, budget, work)
        except OverBudget:
            if method == "exact":
                raise
    return None


def _exact_budget(task: Task, simulator: Simulator) -> tuple[Budget, float]:
    """What the exact engine may spend before it gives up, and the work that is forecast."""
    approach, budget, forecast = simulator.approach, simulator.budget, Forecast(task)
    if approach.method == "auto":
        budget = replace(budget, exact_work=min(budget.exact_work, budget.auto_exact_work))
    if forecast.positions <= _TINY_CHAIN:
        return budget, math.inf
    work = forecast.work(simulator.pilot)
    fits = work <= budget.exact_work and forecast.fits(budget.memory)
    if fits and (not approach.wants_it_soon or simulator.could_cost(work)):
        return budget, work
    trial = _TRIAL_SHARE_OF_BUDGET * budget.exact_work
    if approach.method == "auto":
        rival = simulator.work if approach.wants_it_soon else budget.default_work
        trial = min(trial, _TRIAL_SHARE_OF_SIMULATION * rival)
    return replace(budget.quiet(), exact_work=trial), work


def _in_fractions(task: Task, budget: Budget) -> Result:
    """The distributions are still in floating point."""
    rational = solve_in_fractions(task, budget)
    if not task.with_distribution:
        return rational
    floating = solve_exactly(task, budget, budget.exact_work)
    lengths = {
        name: Length(length.mean, getattr(floating, name).distribution)
        for name, length in vars(rational).items()
        if isinstance(length, Length)
    }
    return replace(rational, **lengths)  # type: ignore[arg-type]
