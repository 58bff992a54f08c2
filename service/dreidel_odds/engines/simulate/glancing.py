"""The simulator for one of a game's many positions. They share a pilot, and play few games each."""

from collections.abc import Mapping
from typing import NamedTuple

from dreidel_odds.engines.result import Estimate, Pilot, by_seat
from dreidel_odds.engines.simulate import batches, margins
from dreidel_odds.engines.simulate.calibration import Calibration, calibrate, calibrate_roughly
from dreidel_odds.engines.simulate.engine import Simulator
from dreidel_odds.engines.simulate.pilot import level_pilot
from dreidel_odds.engines.simulate.strata import Strata
from dreidel_odds.engines.simulate.totals import OddsTotals, rounded_wins
from dreidel_odds.game.table import throw_chances
from dreidel_odds.game.traits import is_gamblers_ruin
from dreidel_odds.runtime.interpreter import cached_property

DISPLAY_MARGIN = 0.002

_FEWEST_GAMES, _MOST_GAMES = 32, 2_000
_FIRST_TRY = 2  # times the games that should do: a second run costs more than some too many
_FIRST_TRY_OF_MANY = 1.1  # the same, where they are thousands and their number is better known
_LITTLE_LEFT = 0.36  # of the variance


class Glance(NamedTuple):
    win_chances: list[Estimate]
    spins_left: Estimate
    games: int = 0
    """None were played for an exact one."""
    if_thrown: Mapping[int, Estimate] | None = None
    """The spinner's chance after each throw, if the same games have told that too."""


class Glancer(Simulator):
    _SMALLEST_BATCH = batches.LARGE  # its games are too few for threads to pay

    def glance(self) -> Glance:
        if self.approach.precision == "standard":
            return self._summary(self._play())
        games_for_every_throw = self._likely_games * len(throw_chances(self.variant))
        has_a_spinner = not self.variant.is_simultaneous
        if (
            is_gamblers_ruin(self.variant)
            and has_a_spinner
            and games_for_every_throw <= self._games
        ):
            return self._by_first_throw(games_for_every_throw)
        return self._for_display()

    @cached_property
    def pilot(self) -> Pilot:
        return level_pilot(self.variant, self.budget)

    def _for_display(self) -> Glance:
        """Play until the margin is a display's.

        Under a limit that takes too long, so it is enough to match what a standard glance's games
        would give by simpler means: with only the worths as controls where those do well, and
        otherwise by counting wins.
        """
        totals, fit, first = self._new_totals(), self._calibration, self._likely_games
        as_if_counted = 0
        if fit and self.variant.has_limit:
            worths_do_well = fit.explains_length or fit.share_left_by_worths < _LITTLE_LEFT
            gain = 1 / max(fit.share_left_by_worths, 1e-3) if worths_do_well else 1
            as_if_counted = int(gain * self._games)
            first = min(first, int(_FIRST_TRY_OF_MANY * fit.share_left * as_if_counted))

        def would_do(games: int) -> bool:
            affordable = totals.counted_margin(as_if_counted) if as_if_counted else 0
            return totals.win_margin(games) <= max(DISPLAY_MARGIN, affordable)

        self._play_just_enough(totals, max(first, _FEWEST_GAMES), would_do)
        return self._summary(totals)

    def _by_first_throw(self, first: int) -> Glance:
        """One run that also gives the chance after each throw.

        A display needs so few games that setting a run up takes longer than playing it.
        """
        strata = Strata(self.variant, self._new_totals)

        def would_do(games: int) -> bool:
            return strata.win_margin(games) <= DISPLAY_MARGIN

        self._play_just_enough(strata, first, would_do)
        if not would_do(strata.games):
            return self._summary(strata)
        spinner = self.variant.seats_in.index(self.variant.turn or 1)
        wins = {throw: totals.wins[spinner] for throw, totals in strata.by_throw.items()}
        if_thrown = {
            throw: margins.rounded(Estimate(min(max(win.value, 0), 1), win.margin))
            for throw, win in wins.items()
        }
        return self._summary(strata)._replace(if_thrown=if_thrown)

    def _summary(self, totals: OddsTotals | Strata) -> Glance:
        wins = by_seat(self.variant, rounded_wins(self.variant, totals.wins))
        return Glance(wins, totals.mean_length, totals.games)

    @cached_property
    def _calibration(self) -> Calibration | None:
        fit = calibrate_roughly if self.approach.precision == "display" else calibrate
        return fit(self.variant, self.budget.quiet())

    @cached_property
    def _likely_games(self) -> int:
        """For the margin of a display."""
        return max(_FIRST_TRY * self._games_for_wins(DISPLAY_MARGIN), _FEWEST_GAMES)

    def _rounded_up(self, games: int) -> int:
        """Not at all: no one asks for a glance again by its number of games."""
        return games

    def _default_games(self) -> int:
        fitting = int(self.budget.default_work / self.pilot.work)
        if is_gamblers_ruin(self.variant):
            return max(min(fitting, _MOST_GAMES), _FEWEST_GAMES)
        # In any other game the controls take out less of the noise, so it is given more games.
        return max(min(4 * fitting, 10 * _MOST_GAMES), 2 * _FEWEST_GAMES)
