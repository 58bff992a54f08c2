"""The simulator for `precision=display`: it plays on only until a reader could see no more."""

from dreidel_odds.engines.result import Result, Simulation
from dreidel_odds.engines.simulate import costs
from dreidel_odds.engines.simulate.engine import Simulator, default_games

_WINS, _MEDIAN = 0.0005, 0.01  # margins; the second is a share of the median
_GAMES_FOR_A_MEDIAN = 18_000  # for that margin, in a classic game
_MEDIAN_IN_MEANS = 0.7  # at least, from an even start
_FIRST_SHARE, _LARGEST_SHARE = 0.5, 1.5  # of the games that are guessed to be needed


class DisplaySimulator(Simulator):
    def run(self) -> Result:
        totals, leeway = self._new_totals(), self.approach.leeway

        def would_do(games: int) -> bool:
            return (
                totals.median_margin(games) <= leeway * _MEDIAN
                and totals.win_margin(games) <= leeway * _WINS
            )

        self._play_just_enough(totals, int(_FIRST_SHARE * self._likely_games), would_do)
        return totals.result(Simulation(totals.games, self.approach.seed))

    @property
    def work(self) -> float:
        """Where that is hard to foresee, the most that it could be."""
        return self._likely_games * self._work_a_game if self._has_a_steady_median else super().work

    def could_cost(self, work: float) -> bool:
        """If the pilot alone shows it, no work goes into a calibration."""
        fewest = default_games(self.pilot.work, self.budget)
        if self._has_a_steady_median:
            fewest = min(fewest, self._games_for_a_median)
        playing = (work - costs.SETTING_UP) / _LARGEST_SHARE
        return playing <= fewest * self.pilot.work or playing <= self.work

    @property
    def _likely_games(self) -> int:
        for_wins = self._games_for_wins(self.approach.leeway * _WINS)
        return min(max(for_wins, self._games_for_a_median), self._games)

    @property
    def _games_for_a_median(self) -> int:
        return (self.approach.detail == "full") * _GAMES_FOR_A_MEDIAN // self.approach.leeway**2

    @property
    def _has_a_steady_median(self) -> bool:
        """It is in whole spins, so a short one may never settle. Any uneven start may have one."""
        is_long = _MEDIAN_IN_MEANS * self.pilot.spins * self.approach.leeway * _MEDIAN >= 1
        return self.approach.detail == "summary" or (is_long and self.variant.is_even_start)
