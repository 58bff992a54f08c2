"""The simulator's front door: one loop that plays games until a goal is met."""

import bisect
import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

import numpy as np

from dreidel_odds.engines.approach import MIN_GAMES, Approach
from dreidel_odds.engines.budget import Budget, Meter
from dreidel_odds.engines.result import Floats, Pilot, Simulation
from dreidel_odds.engines.simulate import batches, lockstep, margins
from dreidel_odds.engines.simulate.calibration import (
    Calibration,
    calibrate,
    calibrate_lockstep,
    calibrate_roughly,
)
from dreidel_odds.engines.simulate.controls import less_controls, new_controls
from dreidel_odds.engines.simulate.games import WINS, deal, observations_of
from dreidel_odds.engines.simulate.pilot import (
    allow_for_comebacks,
    level_pilot,
    long_game,
    run_pilot,
)
from dreidel_odds.engines.simulate.playing import play
from dreidel_odds.engines.simulate.totals import OddsTotals, Totals
from dreidel_odds.engines.simulate.transitions import TransitionTables
from dreidel_odds.errors import OverBudget
from dreidel_odds.game.variant import Variant
from dreidel_odds.jit.simd import LANES
from dreidel_odds.runtime.interpreter import cached_property

MAX_DEFAULT_GAMES = 1_000_000
SMALLER_GAME = {"players": "fewer players or pieces", "spin_limit": "a limit"}

_PILOT_ERROR = 1.3  # a run that has begun may take this many times the work that was left for it
_WORTH_LOCKSTEP = 2 / 3  # of the work to a margin, since it has no controls for the length
_STEP = 0.1  # of the games so far: those missing are found to a step, and half a step is to spare
_FURTHEST_GUESS = 20  # times the games that it rests on


class Goal(NamedTuple):
    """When to stop playing."""

    first_games: int
    most_games: int
    would_do: Callable[[int], bool] = lambda games: True
    """Whether so many games would meet it, if they were like those played so far."""
    refusal: Callable[[], OverBudget] | None = None
    """For a goal that must be met. Without one, the most games will do."""


@dataclass(frozen=True)
class Simulator:
    """Plays every game to its end, or raises OverBudget: a game cut short would be a bias."""

    variant: Variant
    approach: Approach
    budget: Budget
    is_snapshot: bool = False
    """The positions of one game share their preparation, and each gets only a few games."""
    is_in_lockstep: bool = False

    @cached_property
    def pilot(self) -> Pilot:
        return (level_pilot if self.is_snapshot else run_pilot)(self.variant, self.budget)

    @cached_property
    def calibration(self) -> Calibration | None:
        fit = calibrate_lockstep if self.is_in_lockstep else partial(calibrate, budget=self.budget)
        if self.is_snapshot and (self.is_in_lockstep or self.approach.precision == "display"):
            return calibrate_roughly(self.variant, fit)
        return fit(self.variant)

    @cached_property
    def work_a_game(self) -> float:
        if self.is_in_lockstep and self.calibration:
            return self.calibration.lockstep_work
        work = self.pilot.work + (self.pilot.reading if self.calibration else 0)
        return allow_for_comebacks(self.variant, work, self.budget)

    @property
    def share_left(self) -> float:
        """Of the variance that counting wins would have."""
        return self.calibration.share_left if self.calibration else 1

    def games_for_wins(self, margin: float) -> int:
        """A guess at how many would give every seat this margin."""
        if self.variant.is_symmetric:
            return 0
        if fit := self.calibration:
            jump = max(fit.jumps[WINS], fit.unexplained)
            return margins.games_for(margin, fit.win_variance, jump)
        share = 1 / len(self.variant.seats_in)
        return margins.games_for(margin, share * (1 - share), 1)

    def in_lockstep_if_better(self) -> "Simulator":
        """The goal has no say, so that asking for the games played gives the same figures."""
        fit = None if self.is_snapshot else self.calibration  # a snapshot is mostly for its chances
        if not lockstep.can_play(self.variant) or (fit and fit.explains_length):
            return self
        rival, games = replace(self, is_in_lockstep=True), self.approach.games or MIN_GAMES
        if not rival.calibration:
            return self
        ours, its = (each.share_left * each.work_a_game for each in (self, rival))
        fits = games <= games_that_fit(rival.work_a_game, self.budget)
        return rival if fits and its < _WORTH_LOCKSTEP * ours else self

    def new_totals(self) -> OddsTotals:
        return OddsTotals(self.variant, self.approach, self.calibration, self._long_game)

    def play_until(self, goal: Goal, totals: Totals) -> None:
        stop, wanted = goal.first_games, goal.most_games

        def watch(share_of_most: float) -> None:
            self.budget.watcher(min(share_of_most * goal.most_games / wanted, 0.99))

        meter = meter_for(goal.most_games, self.work_a_game, replace(self.budget, watcher=watch))
        while True:
            if not self.is_snapshot:  # so that asking for the games played gives the same figures
                stop = batches.in_whole_batches(max(stop, 1), self.variant.seats, self._first_size)
            self._play_more(min(stop, goal.most_games) - totals.games, totals, meter)
            if goal.would_do(totals.games):
                return
            if goal.refusal and not goal.would_do(goal.most_games):
                raise goal.refusal()
            if totals.games == goal.most_games:
                return
            wanted = self._games_wanted(goal, totals.games)
            stop = min(wanted, _FURTHEST_GUESS * totals.games)

    def _games_wanted(self, goal: Goal, played: int) -> int:
        step = min(math.ceil(_STEP * played), batches.LARGE // self.variant.seats)
        counts = range(played, goal.most_games, step)
        steps = bisect.bisect_left(counts, True, 1, key=goal.would_do)
        return min(played + step * steps + step // 2, goal.most_games)

    def _play_more(self, count: int, totals: Totals, meter: Meter) -> None:
        variant, calibration, transitions = self.variant, self.calibration, self._transitions

        def in_stretches(count: int, seed: np.random.SeedSequence) -> tuple[Floats, Floats | None]:
            games = deal(variant, count)
            controls = new_controls(games, variant) if calibration else None
            for cost in play(games, transitions, seed, controls, totals.first_throws):
                meter.spend(cost.total)
            return observations_of(games), controls.values if controls else None

        def play_batch(count: int, seed: np.random.SeedSequence) -> list[Floats]:
            raw, controls = (
                lockstep.play(variant, count, seed, meter)
                if self.is_in_lockstep
                else in_stretches(count, seed)
            )
            if controls is None or not calibration:
                return [raw]
            return [raw, less_controls(raw, controls, calibration.coefficients)]

        more = Simulation(count, self.approach.seed)
        for batch in batches.in_batches(
            play_batch, more, variant.seats, self.budget.threads, self._first_size, totals.games
        ):
            totals.add(batch)

    @property
    def _first_size(self) -> int:
        if self.is_snapshot:  # its games are too few for threads to pay
            return batches.LARGE
        return batches.size_of_the_first(self.variant.seats, self.work_a_game)

    @cached_property
    def _transitions(self) -> TransitionTables:
        return TransitionTables(self.variant, self.budget.limits)

    @cached_property
    def _long_game(self) -> Pilot:
        return long_game(self.variant, self.budget)


def default_games(work_a_game: float, budget: Budget) -> int:
    fitting = int(min(budget.limits.default_work, budget.limits.work / 2) / work_a_game)
    to_two_digits = round(fitting, 2 - len(str(fitting)))
    return min(max(to_two_digits, MIN_GAMES), MAX_DEFAULT_GAMES)


def games_that_fit(work_a_game: float, budget: Budget) -> int:
    return int(budget.work_left / work_a_game)


def meter_for(games: int, work_a_game: float, budget: Budget) -> Meter:
    """Raises OverBudget at once unless the games are expected to fit."""
    fitting = games_that_fit(work_a_game, budget)
    fewer = min(int(0.8 * fitting), games // 2)
    refusal = OverBudget(
        f"Simulating {games:,} games of these rules is more work than the budget allows.",
        {"games": f"fewer games (about {fewer:,} should fit)"}
        if fewer >= MIN_GAMES
        else SMALLER_GAME,
    )
    if games > fitting:
        raise refusal.again()
    # The last games leave lanes idle, which in a run of few games is much of its work.
    allowed = _PILOT_ERROR * budget.work_left + LANES * work_a_game
    return budget.meter(allowed, games * work_a_game, refusal)
