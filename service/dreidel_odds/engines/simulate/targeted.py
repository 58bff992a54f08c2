"""The simulator for a `target_margin`: it plays on until every win chance has that margin."""

import bisect
from dataclasses import replace

import numpy as np

from dreidel_odds.engines.result import Result, Simulation
from dreidel_odds.engines.simulate.engine import MIN_GAMES, SMALLER_GAME, Simulator, games_that_fit
from dreidel_odds.engines.simulate.totals import OddsTotals
from dreidel_odds.errors import OverBudget

_HEADROOM = 0.999  # for the rounding of a margin
_FURTHEST_GUESS = 20  # times the games that it rests on


class TargetedSimulator(Simulator):
    def run(self) -> Result:
        totals, wanted = self._new_totals(), MIN_GAMES

        def would_do(games: int) -> bool:
            return totals.win_margin(games) <= _HEADROOM * self._target

        while wanted <= self._most_games:
            stop = self._rounded_up(min(wanted, _FURTHEST_GUESS * totals.games))
            self._play_until(totals, min(stop, self._most_games), wanted)
            if would_do(totals.games):
                return totals.result(Simulation(totals.games, self.approach.seed))
            wanted = bisect.bisect_left(range(2**50), True, totals.games + 1, key=would_do)
        raise self._out_of_reach(totals)

    @property
    def work(self) -> float:
        return max(self._games_for_wins(self._target), MIN_GAMES) * self._work_a_game

    @property
    def _target(self) -> float:
        assert self.approach.target_margin
        return self.approach.target_margin

    @property
    def _most_games(self) -> int:
        return games_that_fit(self._work_a_game, self.budget)

    def _play_until(self, totals: OddsTotals, stop: int, wanted: int) -> None:
        """Progress is a share of all the games that are wanted, once some have told that."""
        played, more = totals.games, stop - totals.games

        def watch(share_done: float) -> None:
            self.budget.watcher(played and (played + share_done * more) / max(wanted, stop))

        self._play_on(totals, more, replace(self.budget, watcher=watch))

    def _out_of_reach(self, totals: OddsTotals) -> OverBudget:
        wanted = np.format_float_positional(self._target)
        detail = f"A margin of {wanted} is more work than the budget allows."
        if (games := int(self._most_games / 1.5)) < MIN_GAMES:
            return OverBudget(detail, SMALLER_GAME)
        reachable = max(totals.win_margin(games), self._target) * 1.1
        shown = np.format_float_positional(reachable, precision=2, fractional=False, trim="-")
        return OverBudget(detail, {"target_margin": f"target_margin={shown}"})
