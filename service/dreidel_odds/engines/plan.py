"""The one place that chooses between the engines."""

import math
from dataclasses import replace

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
    Result,
)
from dreidel_odds.engines.simulate import costs
from dreidel_odds.engines.simulate.engine import Glancer, Simulator
from dreidel_odds.errors import OverBudget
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
        result = _by_the_better_engine(task, Simulator(variant, approach, budget))
    return replace(result, rounds=result.rounds or result.length) if approach.rounds else result


def glance(position: Variant, approach: Approach, budget: Budget) -> Result:
    """A quick summary, for one of the many positions of a game. Raises OverBudget."""
    task, budget = Task(position), replace(budget, default_work=_GLANCE_WORK)
    if not kept.serves(task):  # a chain that serves only one position has to be small
        budget = budget.preferring_simulation(_GLANCE_EXACT_WORK)
    return _by_the_better_engine(task, Glancer(position, approach, budget))


def mean_lengths(positions: list[Variant], budget: Budget) -> list[Estimate]:
    """Exact, for positions that share their rules and their chain. Raises OverBudget."""
    simulator = Simulator(positions[0], Approach("exact"), budget)
    return solve_lengths(positions, *_exact_budget(Task(positions[0], with_wins=False), simulator))


def _by_the_better_engine(task: Task, simulator: Simulator) -> Result:
    method = simulator.approach.method
    simulator.budget.spend(costs.ANSWER + costs.ANSWER_PER_SEAT * task.variant.seats)
    if method != "simulate":
        try:
            budget, work = _exact_budget(task, simulator)
            return kept.look_up(task, budget, work) or solve_exactly(task, budget, work)
        except OverBudget:
            if method == "exact":
                raise
    return simulator.run()


def _exact_budget(task: Task, simulator: Simulator) -> tuple[Budget, float]:
    """What the exact engine may spend before it gives up, and the work that is forecast."""
    approach, budget, forecast = simulator.approach, simulator.budget, Forecast(task)
    if approach.method == "auto":
        budget = replace(budget, exact_work=min(budget.exact_work, budget.auto_exact_work))
    if forecast.positions <= _TINY_CHAIN:
        return budget, math.inf
    work = forecast.work(simulator.pilot)
    # Whoever names a margin wants it soon. Anyone else wants the exact answer if it fits.
    is_worth_it = not approach.target_margin or work <= simulator.work
    if work <= budget.exact_work and forecast.fits(budget.memory) and is_worth_it:
        return budget, work
    trial = _TRIAL_SHARE_OF_BUDGET * budget.exact_work
    if approach.method == "auto":
        rival = simulator.work if approach.target_margin else budget.default_work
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
