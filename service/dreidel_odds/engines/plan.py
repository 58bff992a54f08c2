"""The one place that chooses between the engines."""

import math
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache, partial

from dreidel_odds.engines.approach import MIN_GAMES, Approach
from dreidel_odds.engines.budget import Budget
from dreidel_odds.engines.exact import kept
from dreidel_odds.engines.exact.chain import Task
from dreidel_odds.engines.exact.costs import SEARCH
from dreidel_odds.engines.exact.engine import solve_exactly, solve_lengths
from dreidel_odds.engines.exact.forecast import Forecast
from dreidel_odds.engines.exact.rational import solve_in_fractions
from dreidel_odds.engines.result import (
    LAST_OF_EVERY_SPIN,
    LAST_PERCENTILE,
    Estimate,
    Length,
    Pilot,
    Result,
)
from dreidel_odds.engines.simulate import costs, goals
from dreidel_odds.engines.simulate.pilot import FEWEST_GAMES, level_pilot, run_pilot, surer
from dreidel_odds.engines.simulate.simulator import Simulator, meter_for
from dreidel_odds.engines.simulate.snapshot import SNAPSHOT_WORK, Snapshot, simulate_snapshot
from dreidel_odds.errors import OverBudget
from dreidel_odds.game.starts import roughly_levelled
from dreidel_odds.game.traits import is_gamblers_ruin, keeps_everyone_in, most_players_left
from dreidel_odds.game.variant import Variant

_TINY_CHAIN = 2_000  # positions: quicker to solve than to forecast
# Much of a chain can be out of reach, so one that is forecast not to fit is still begun.
_ATTEMPT_SHARE = 0.02  # of the budget for a solve, or of the simulation that it would replace
_SNAPSHOT_EXACT_WORK = 3e7


def solve(variant: Variant, approach: Approach, budget: Budget, horizon: int = 0) -> Result:
    """Raises OverBudget. In full detail, the distribution reaches at least `horizon` spins."""
    may_all_stay_in = most_players_left(variant) == len(variant.seats_in)
    task = Task(
        variant,
        with_distribution=approach.detail != "summary",
        with_rounds=approach.rounds and not variant.is_simultaneous,  # where a round is a spin
        horizon=horizon,
        last_percentile=LAST_OF_EVERY_SPIN if approach.every_spin else LAST_PERCENTILE,
        with_ties=approach.ties and most_players_left(variant) > 1,
        with_all_in=may_all_stay_in and not keeps_everyone_in(variant),
    )
    result = (
        _in_fractions(task, budget) if approach.fractions else _by_either(task, approach, budget)
    )

    def certainly(happens: bool) -> Estimate:
        return Estimate(float(happens), 0.0, Fraction(happens) if approach.fractions else None)

    # The rules settle these, so they have no margin.
    if not task.with_all_in:
        result = replace(result, all_in_chance=certainly(may_all_stay_in))
    if keeps_everyone_in(variant) and variant.end_at == "last_player":
        result = replace(result, limit_chance=certainly(len(variant.seats_in) > 1))
    return replace(result, rounds=result.rounds or result.length) if approach.rounds else result


def snapshot(position: Variant, approach: Approach, budget: Budget) -> Snapshot:
    """A quick summary, for one of the many positions of a game. Raises OverBudget."""
    task, spent_before = Task(position), budget.counter.spent
    # A chain that serves only one position has to be small. So has any for a display, since loans
    # and leavers change the total of pieces, and each total has its own chain.
    is_display = approach.precision == "display"
    must_be_small = approach.method == "auto" and (is_display or not kept.serves(task))
    budget = budget.with_limits(default_work=SNAPSHOT_WORK)
    if must_be_small:
        budget = budget.at_most(auto_exact_work=_SNAPSHOT_EXACT_WORK)
    budget.pay(costs.answer(position.seats))
    simulator, exact = Simulator(position, approach, budget, is_snapshot=True), None
    if not must_be_small or _may_be_small(roughly_levelled(position), simulator.pilot):
        exact = _exactly_if_better(task, approach, budget, partial(level_pilot, position, budget))
    if exact:
        found = Snapshot(exact.win_chances, exact.length.mean)
    else:
        found = simulate_snapshot(simulator)
    return found._replace(work=budget.counter.spent - spent_before)


def snapshots_work(
    like: Snapshot, level: Variant, count: int, levels: int, approach: Approach, budget: Budget
) -> float:
    """About what so many snapshots like this one take, with the preparation that is not counted.

    Positions share that if they are the same once `roughly_levelled`. These come to so many
    `levels`, of which this snapshot's is one.
    """
    task, pilot = Task(level), partial(level_pilot, level, budget)
    if like.games:
        preparing = costs.preparation(pilot().work, budget.limits.preparation_work)
        is_shared = approach.precision == "display" or is_gamblers_ruin(level)
        uncounted = levels * costs.SETTING_UP + preparing * (levels if is_shared else count)
    else:
        uncounted = levels * _forecast(task, budget, pilot)[0] if kept.serves(task) else 0
    return count * like.work + uncounted


def mean_lengths(positions: list[Variant], budget: Budget) -> list[Estimate]:
    """Exact, for positions that share their rules and their chain. Raises OverBudget."""
    task = Task(positions[0], with_wins=False)
    work, fits = _forecast(task, budget, partial(run_pilot, task.variant, budget))
    return solve_lengths(positions, budget if fits else _for_an_attempt(budget), work)


def _by_either(task: Task, approach: Approach, budget: Budget) -> Result:
    variant = task.variant
    simulator = Simulator(variant, approach, budget)
    budget.pay(costs.answer(variant.seats))
    rival = simulator if approach.wants_it_soon else None
    piloting = partial(run_pilot, variant, budget)
    if exact := _exactly_if_better(task, approach, budget, piloting, rival):
        return exact
    pilot = simulator.pilot
    try:
        # What the pilot alone shows to be too much is refused before any calibration.
        meter_for(approach.games or MIN_GAMES, pilot.work, budget)
        return goals.simulate(simulator)
    finally:
        # The price is the same whether or not the preparation was kept. It bounds a list of rows.
        budget.counter.add(costs.preparation(pilot.work, budget.limits.preparation_work))


def _exactly_if_better(
    task: Task,
    approach: Approach,
    budget: Budget,
    pilot: Callable[[int], Pilot],
    rival: Simulator | None = None,
) -> Result | None:
    """With a rival, a solve must also be about as quick as that simulation would be."""
    if approach.method == "simulate":
        return None
    is_auto = approach.method == "auto"
    if is_auto:
        budget = budget.at_most(exact_work=budget.limits.auto_exact_work)
    work, fits = _forecast(task, budget, pilot)
    if not fits or (rival and work and not goals.could_cost(rival, work)):
        simulating = goals.expected_work(rival) if rival else budget.limits.default_work
        budget = _for_an_attempt(budget, simulating if is_auto else math.inf)
    if is_auto and budget.limits.exact_work < SEARCH:
        return None
    try:
        return kept.look_up(task, budget, work) or solve_exactly(task, budget, work)
    except OverBudget:
        if is_auto:
            return None
        raise


def _forecast(task: Task, budget: Budget, pilot: Callable[[int], Pilot]) -> tuple[float, bool]:
    """The work of a solve, or 0 if its chain is too small to be worth a pilot, and if it fits."""
    forecast = Forecast(task)
    if forecast.positions <= _TINY_CHAIN:
        return 0, True
    allowed = min(budget.limits.exact_work, budget.work_left)
    if allowed / 2 < (work := forecast.work(pilot(FEWEST_GAMES))) < 2 * allowed:
        work = forecast.work(surer(pilot))
    return work, work <= allowed and forecast.fits(budget.limits.memory)


def _for_an_attempt(budget: Budget, simulating: float = math.inf) -> Budget:
    allowed = _ATTEMPT_SHARE * min(budget.limits.exact_work, simulating)
    return budget.quiet().with_limits(exact_work=allowed)


@lru_cache(1024)
def _may_be_small(level: Variant, pilot: Pilot) -> bool:
    """Asked once for many positions, since a forecast takes a tenth as long as a snapshot."""
    forecast = Forecast(Task(level))
    return forecast.positions <= _TINY_CHAIN or forecast.work(pilot) <= _SNAPSHOT_EXACT_WORK


def _in_fractions(task: Task, budget: Budget) -> Result:
    """The distributions are still in floating point."""
    rational = solve_in_fractions(task, budget)
    if not task.with_distribution:
        return rational
    floating = solve_exactly(task, budget, budget.limits.exact_work)
    lengths = {
        name: Length(length.mean, getattr(floating, name).distribution)
        for name, length in vars(rational).items()
        if isinstance(length, Length)
    }
    return replace(rational, **lengths)  # type: ignore[arg-type]
