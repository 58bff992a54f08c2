"""The one place that chooses between the engines."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from typing import Literal

from dreidel_odds.engines.budget import Budget
from dreidel_odds.engines.exact import kept
from dreidel_odds.engines.exact.engine import solve_exactly, solve_lengths
from dreidel_odds.engines.exact.forecast import Forecast
from dreidel_odds.engines.exact.rational import solve_in_fractions
from dreidel_odds.engines.exact.task import Task
from dreidel_odds.engines.result import Estimate, Length, Result, Simulation
from dreidel_odds.engines.simulate.calibration import is_regular, work_for_one_position
from dreidel_odds.engines.simulate.engine import Simulator
from dreidel_odds.engines.simulate.pilot import allow_for_comebacks, level_pilot, run_pilot
from dreidel_odds.errors import OverBudget
from dreidel_odds.game.variant import Variant

Method = Literal["auto", "exact", "simulate"]
Detail = Literal["full", "summary"]

_TRIAL_SHARE = 0.02  # much of a chain can be out of reach, so a doubtful game gets a short try
_TINY_CHAIN = 2_000  # positions: quicker to try than to forecast
_GLANCE_WORK, _FEWEST_GLANCE_GAMES, _MOST_GLANCE_GAMES = 4e6, 64, 2_000
_MORE_IF_IRREGULAR = 3  # where the controls take out less of the noise
_GLANCE_SET_UP = 3e6


@dataclass(frozen=True)
class Approach:
    """How the odds should be worked out."""

    method: Method = "auto"
    detail: Detail = "full"
    games: int | None = None
    seed: int = 0
    fractions: bool = False
    target_margin: float | None = None
    rounds: bool = False


def solve(variant: Variant, approach: Approach, budget: Budget, horizon: int = 0) -> Result:
    """Raises OverBudget. In full detail, the length's spread reaches at least `horizon` spins."""
    counts_rounds = approach.rounds and not variant.is_simultaneous  # where a round is a spin
    task = Task(variant, approach.detail == "full", counts_rounds, horizon=horizon)
    if approach.fractions:
        result = _in_fractions(task, budget)
    else:
        result = _with_certainties(variant, _by_the_better_engine(task, approach, budget))
    return replace(result, rounds=result.rounds or result.length) if approach.rounds else result


def glance(position: Variant, approach: Approach, budget: Budget) -> Result:
    """A quick summary, for one of the many positions of a game. Raises OverBudget."""
    if approach.method == "exact":
        return solve(position, Approach("exact", "summary"), budget)
    task, pilot = Task(position), level_pilot(position)
    if approach.method == "auto" and (work := _exact_glance_work(task, budget)) is not None:
        with suppress(OverBudget):
            result = _from_a_kept_chain(task, budget, work)
            return _with_certainties(position, result or solve_exactly(task, budget, work))
    simulation = Simulation(_glance_games(position, approach), approach.seed)
    return _with_certainties(position, Simulator(position, pilot, budget).run(simulation))


def glance_cost(position: Variant, approach: Approach, budget: Budget) -> float:
    """In standard budgets. A kept chain serves many positions, so its solve is not counted."""
    task, standard = Task(position), Budget()
    if approach.method != "simulate" and _is_kept(task):
        if approach.method == "exact" or _exact_glance_work(task, budget) is not None:
            return _GLANCE_SET_UP / standard.spins
    elif approach.method == "exact":
        return min(Forecast(task).work(level_pilot(position)), budget.moves) / standard.moves
    a_game = level_pilot(position).work
    work = _glance_games(position, approach) * a_game + work_for_one_position(position, a_game)
    set_up = _GLANCE_SET_UP * (1 if is_regular(position) else 5)  # pilots and tables of its own
    return (2 * work + set_up) / standard.spins  # so few games leave half the lanes idle


def mean_lengths(positions: list[Variant], budget: Budget) -> list[Estimate]:
    """Exact, for positions that share their rules and their chain. Raises OverBudget."""
    forecast = Forecast(Task(positions[0], with_wins=False))
    if forecast.positions <= _TINY_CHAIN:
        return solve_lengths(positions, budget, budget.moves)
    work = forecast.work(run_pilot(positions[0], budget))
    fits = work <= budget.moves and forecast.fits(budget.memory)
    return solve_lengths(positions, budget if fits else _for_a_trial(budget), work)


def _by_the_better_engine(task: Task, approach: Approach, budget: Budget) -> Result:
    variant, forecast = task.variant, Forecast(task)
    if approach.method != "simulate" and forecast.positions <= _TINY_CHAIN:
        with suppress(OverBudget):
            return solve_exactly(task, _for_a_trial(budget), budget.moves)

    pilot = run_pilot(variant, budget)
    margin = approach.target_margin if approach.method != "exact" else None

    @cache
    def simulator() -> Simulator:
        allowing = allow_for_comebacks(variant, pilot)
        return Simulator(variant, allowing, budget, task.with_spread, task.with_rounds)

    games = simulator().games_for(margin, approach.seed) if margin else approach.games
    if approach.method != "simulate":
        work = forecast.work(pilot)
        # A move and a spin take about as long as each other.
        is_cheaper = not (margin and games) or work <= games * pilot.work
        try:
            if is_cheaper and work <= budget.moves and forecast.fits(budget.memory):
                return _from_a_kept_chain(task, budget, work) or solve_exactly(task, budget, work)
            if is_cheaper or (games or 0) * pilot.work > budget.moves:
                return solve_exactly(task, _for_a_trial(budget), work)
        except OverBudget:
            if approach.method == "exact":
                raise
    simulation = Simulation(games or simulator().default_games, approach.seed)
    return simulator().run_to(margin, simulation) if margin else simulator().run(simulation)


def _for_a_trial(budget: Budget) -> Budget:
    return replace(budget.quiet(), moves=budget.moves * _TRIAL_SHARE)


def _is_kept(task: Task) -> bool:
    """Whether the positions of a game share a chain, and only its solution is needed."""
    variant = task.variant
    has_clock = variant.has_limit or variant.doubling_spins
    return variant.is_under_way and not (has_clock or task.with_spread or task.with_rounds)


def _from_a_kept_chain(task: Task, budget: Budget, work: float) -> Result | None:
    return kept.look_up(task.variant, budget, work) if _is_kept(task) else None


def _exact_glance_work(task: Task, budget: Budget) -> float | None:
    """None if it is too much: a chain that serves only one position has to be small."""
    forecast = Forecast(task)
    work = forecast.work(level_pilot(task.variant))
    allowed = budget.moves if _is_kept(task) else min(budget.moves, 5 * _GLANCE_SET_UP)
    return work if work <= allowed and forecast.fits(budget.memory) else None


def _glance_games(position: Variant, approach: Approach) -> int:
    fitting = int(_GLANCE_WORK / level_pilot(position).work)
    if is_regular(position):
        games = min(fitting, _MOST_GLANCE_GAMES)
    else:
        games = min(fitting * _MORE_IF_IRREGULAR, 10 * _MOST_GLANCE_GAMES)
    return approach.games or max(games, _FEWEST_GLANCE_GAMES)


def _in_fractions(task: Task, budget: Budget) -> Result:
    rational = solve_in_fractions(task, budget)
    if not task.with_spread:
        return rational
    floating = solve_exactly(task, budget, budget.moves)

    def with_spread(ours: Length, theirs: Length) -> Length:
        return replace(ours, spread=theirs.spread)

    return replace(
        rational,
        length=with_spread(rational.length, floating.length),
        first_out=with_spread(rational.first_out, floating.first_out),
        rounds=rational.rounds
        and floating.rounds
        and with_spread(rational.rounds, floating.rounds),
    )


def _with_certainties(variant: Variant, result: Result) -> Result:
    """What follows from the rules alone has no margin, whichever engine ran."""
    never = Estimate(0.0, 0.0)
    if variant.is_symmetric:
        fair = Estimate(1 / variant.seats, 0.0)
        return replace(result, win_chances=[fair] * variant.seats, seat_gap=never)
    out = variant.out or ()
    wins = [never if seat in out else win for seat, win in enumerate(result.win_chances, 1)]
    return replace(result, win_chances=wins)
