"""The simulator's front door: how many games, within what budget."""

import bisect
import math
from dataclasses import dataclass

import numpy as np

from dreidel_odds.engines.budget import Budget, Meter
from dreidel_odds.engines.result import Pilot, Result, Simulation
from dreidel_odds.engines.simulate.batches import in_batches
from dreidel_odds.engines.simulate.controls import new_controls
from dreidel_odds.engines.simulate.dealer import Dealer
from dreidel_odds.engines.simulate.estimator import Estimator
from dreidel_odds.engines.simulate.tally import Outcomes, Tally
from dreidel_odds.errors import OverBudget
from dreidel_odds.game.variant import Variant

MIN_GAMES = 100
MAX_DEFAULT_GAMES = 1_000_000
_PILOT_ERROR = 1.3  # a pilot can be this far out, so a closer call is settled by playing
_TRIAL_WORK, _MOST_TRIAL_GAMES = 4e6, 4000
_READING_COST = 0.7  # of a handover
_TRIAL_SHARE = 0.05
_SECOND_TRY = 1.1
_HEADROOM = 0.97  # aim this far below a target margin, so that one run usually meets it
_SMALLER_GAME = {"players": "fewer players or pieces", "spin_limit": "a limit"}


def default_games(pilot: Pilot, budget: Budget) -> int:
    fitting = int(min(budget.default_spins, budget.spins / 2) / pilot.work)
    return min(max(_round_count(fitting), MIN_GAMES), MAX_DEFAULT_GAMES)


def meter_for(games: int, pilot: Pilot, budget: Budget) -> Meter:
    """Raises OverBudget at once if the games will clearly not fit."""
    fitting = min(_games_that_fit(pilot, budget), games // 2)
    fewer = {"games": f"fewer games (about {fitting:,} should fit)"}
    refusal = OverBudget(
        f"Simulating {games:,} games of these rules is more work than the budget allows.",
        fewer if fitting >= MIN_GAMES else _SMALLER_GAME,
    )
    meter = Meter(budget.spins, games * pilot.work, budget.watcher, refusal)
    meter.require(games * pilot.work / _PILOT_ERROR)
    return meter


def _games_that_fit(pilot: Pilot, budget: Budget) -> int:
    return int(budget.spins / pilot.work / _PILOT_ERROR)


@dataclass(frozen=True)
class Simulator:
    """Plays every game to its end, or raises OverBudget: a game cut short would be a bias."""

    variant: Variant
    pilot: Pilot
    budget: Budget
    with_spread: bool = False
    with_rounds: bool = False

    @property
    def default_games(self) -> int:
        """Fewer where controls are read, so that reading them makes an answer no slower."""
        reading = self.pilot.at_handovers * _READING_COST * Estimator(self.variant).uses_controls
        return default_games(self.pilot._replace(work=self.pilot.work + reading), self.budget)

    def run(self, simulation: Simulation) -> Result:
        return self._play(simulation).result(simulation)

    def games_for(self, margin: float, seed: int) -> int:
        """About how many bring every win chance within this margin, judged by playing some."""
        if self.variant.is_symmetric:
            return MIN_GAMES
        games = _games_for(self._trial(self._trial_games, seed), margin)
        if _TRIAL_SHARE * games > 2 * self._trial_games and games <= self._games_that_fit:
            return _games_for(self._trial(int(_TRIAL_SHARE * games), seed), margin)
        return games

    def run_to(self, margin: float, simulation: Simulation) -> Result:
        """Start with these games, and play more if the margin is not met.

        Each try starts afresh, so that the answer's games and seed give it again.
        """
        while simulation.games <= self._games_that_fit:
            tally = self._play(simulation)
            result = tally.result(simulation)
            if self.variant.is_symmetric or max(win.margin for win in result.win_chances) <= margin:
                return result
            more = max(_games_for(tally, margin), simulation.games)
            simulation = simulation._replace(games=math.ceil(more * _SECOND_TRY))
        raise self._out_of_reach(margin, simulation.seed)

    @property
    def _trial_games(self) -> int:
        return min(max(int(_TRIAL_WORK / self.pilot.work), MIN_GAMES), _MOST_TRIAL_GAMES)

    def _trial(self, games: int, seed: int) -> Tally:
        summary = Simulator(self.variant, self.pilot, self.budget.quiet())
        return summary._play(Simulation(games, seed))

    def _play(self, simulation: Simulation) -> Tally:
        meter = meter_for(simulation.games, self.pilot, self.budget)
        dealer = Dealer(self.variant)
        tally = Tally(self.variant, self.with_spread, self.with_rounds)

        def play_batch(count: int, seed: np.random.SeedSequence) -> Outcomes:
            games = dealer.deal(count)
            controls = new_controls(games) if tally.estimator.uses_controls else None
            for spent in dealer.play(games, seed, controls):
                meter.spend(spent.total)
            return tally.outcomes(games, controls)

        for outcomes in in_batches(play_batch, simulation, self.variant.seats, self.budget.threads):
            tally.add(outcomes)
        return tally

    @property
    def _games_that_fit(self) -> int:
        return _games_that_fit(self.pilot, self.budget)

    def _out_of_reach(self, margin: float, seed: int) -> OverBudget:
        wanted = np.format_float_positional(margin)
        detail = f"A margin of {wanted} is more work than the budget allows."
        if (games := int(self._games_that_fit / 1.5)) < MIN_GAMES:
            return OverBudget(detail, _SMALLER_GAME)
        reachable = max(self._trial(self._trial_games, seed).win_margin(games), margin) * 1.1
        shown = np.format_float_positional(reachable, precision=2, fractional=False, trim="-")
        return OverBudget(detail, {"target_margin": f"target_margin={shown}"})


def _games_for(tally: Tally, margin: float) -> int:
    def is_enough(games: int) -> bool:
        return tally.win_margin(games) <= margin * _HEADROOM

    most = 2 * MIN_GAMES
    while not is_enough(most):
        most *= 2
    counts = range(most // 2, most + 1, max(1, most // 200))
    return counts[min(bisect.bisect_left(counts, True, key=is_enough), len(counts) - 1)]


def _round_count(count: int) -> int:
    return round(count, 2 - len(str(count)))
