"""The simulator's front door: how many games, within what budget."""

import bisect
import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from dreidel_odds.engines.approach import Approach
from dreidel_odds.engines.budget import Budget, Meter
from dreidel_odds.engines.result import Floats, Pilot, Result, Simulation
from dreidel_odds.engines.simulate import batches, costs, margins
from dreidel_odds.engines.simulate.calibration import Calibration, calibrate
from dreidel_odds.engines.simulate.controls import less_luck, new_controls
from dreidel_odds.engines.simulate.games import WINS, deal, outcomes_of
from dreidel_odds.engines.simulate.lookups import Lookups
from dreidel_odds.engines.simulate.pilot import (
    allow_for_comebacks,
    long_game,
    run_pilot,
)
from dreidel_odds.engines.simulate.playing import play
from dreidel_odds.engines.simulate.totals import OddsTotals, Totals
from dreidel_odds.errors import OverBudget
from dreidel_odds.game.variant import Variant
from dreidel_odds.runtime.interpreter import cached_property

MIN_GAMES, MAX_DEFAULT_GAMES = 100, 1_000_000
_PILOT_ERROR = 1.3  # a pilot can be this far out, so a closer call is settled by playing
_STEP = 0.1  # of the games so far: those missing are found to a step, and half a step is to spare
SMALLER_GAME = {"players": "fewer players or pieces", "spin_limit": "a limit"}


def default_games(work_a_game: float, budget: Budget) -> int:
    fitting = int(min(budget.default_work, budget.simulated_work / 2) / work_a_game)
    to_two_digits = round(fitting, 2 - len(str(fitting)))
    return min(max(to_two_digits, MIN_GAMES), MAX_DEFAULT_GAMES)


def games_that_fit(work_a_game: float, budget: Budget) -> int:
    return int(budget.run_work / work_a_game / _PILOT_ERROR)


def meter_for(games: int, work_a_game: float, budget: Budget) -> Meter:
    """Raises OverBudget at once if the games will clearly not fit."""
    fitting = min(games_that_fit(work_a_game, budget), games // 2)
    fewer = {"games": f"fewer games (about {fitting:,} should fit)"}
    refusal = OverBudget(
        f"Simulating {games:,} games of these rules is more work than the budget allows.",
        fewer if fitting >= MIN_GAMES else SMALLER_GAME,
    )
    if games * work_a_game > budget.run_work * _PILOT_ERROR:
        raise refusal.again()
    return Meter(budget, budget.run_work, games * work_a_game, refusal)


@dataclass(frozen=True)
class Simulator:
    """Plays every game to its end, or raises OverBudget: a game cut short would be a bias."""

    variant: Variant
    approach: Approach
    budget: Budget

    _SMALLEST_BATCH = batches.SMALL

    @cached_property
    def pilot(self) -> Pilot:
        return run_pilot(self.variant, self.budget)

    @property
    def work(self) -> float:
        """About what `run` will cost."""
        return self._games * self._work_a_game

    def could_cost(self, work: float) -> bool:
        """Whether `run` could well cost this much."""
        return work <= costs.SETTING_UP or work <= self.work

    def run(self) -> Result:
        return self._play().result(Simulation(self._games, self.approach.seed))

    def _games_for_wins(self, margin: float) -> int:
        """A guess, from the calibration if there is one."""
        if self.variant.is_symmetric:
            return 0
        if fit := self._calibration:
            return margins.games_for(
                margin, fit.win_variance, max(fit.jumps[WINS], fit.unexplained)
            )
        share = 1 / len(self.variant.seats_in)
        return margins.games_for(margin, share * (1 - share), 1)

    @cached_property
    def _games(self) -> int:
        return self.approach.games or self._default_games()

    def _default_games(self) -> int:
        return default_games(self._work_a_game, self.budget)

    @cached_property
    def _work_a_game(self) -> float:
        work = self.pilot.work + (self.pilot.reading if self._calibration else 0)
        return allow_for_comebacks(self.variant, work, self.budget)

    @cached_property
    def _calibration(self) -> Calibration | None:
        return calibrate(self.variant, self.budget.quiet())

    @cached_property
    def _long_game(self) -> Pilot:
        return long_game(self.variant, self.budget)

    def _play(self) -> OddsTotals:
        totals = self._new_totals()
        self._play_on(totals, self._games, self.budget)
        return totals

    def _new_totals(self) -> OddsTotals:
        return OddsTotals(self.variant, self.approach, self._calibration, self._long_game)

    def _play_just_enough(
        self, totals: Totals, first: int, would_do: Callable[[int], bool]
    ) -> None:
        """From so many games, and up to the usual number, until the number played would do."""
        wanted = first
        while more := min(self._rounded_up(wanted), self._games) - totals.games:
            self._play_on(totals, more, self.budget)
            if would_do(totals.games):
                return
            step = math.ceil(_STEP * totals.games)
            counts = range(totals.games, self._games, step)
            steps = bisect.bisect_left(counts, True, 1, key=would_do)
            wanted = totals.games + step * steps + step // 2

    def _rounded_up(self, games: int) -> int:
        """So that asking for the number of games that were played gives the same figures."""
        return batches.in_whole_batches(max(games, 1), self.variant.seats)

    def _play_on(self, totals: Totals, count: int, budget: Budget) -> None:
        variant, calibration = self.variant, self._calibration
        meter, lookups = meter_for(count, self._work_a_game, budget), Lookups(variant, budget)

        def play_batch(count: int, seed: np.random.SeedSequence) -> list[Floats]:
            games = deal(variant, count)
            controls = new_controls(games, variant) if calibration else None
            for cost in play(games, lookups, seed, controls, totals.first_throws):
                meter.spend(cost.total)
            counted = outcomes_of(games)
            if not (controls and calibration):
                return [counted]
            return [counted, less_luck(counted, controls.values, calibration.multiples)]

        more = Simulation(count, self.approach.seed)
        for batch in batches.in_batches(
            play_batch, more, variant.seats, budget.threads, totals.games, self._SMALLEST_BATCH
        ):
            totals.add(batch)
