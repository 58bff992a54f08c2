"""Running totals of finished games, in memory that does not grow with their number."""

from typing import NamedTuple

import numpy as np

from dreidel_odds.engines.result import Estimate, Floats, Length, Result, Simulation
from dreidel_odds.engines.simulate import intervals
from dreidel_odds.engines.simulate.calibration import lengths_of
from dreidel_odds.engines.simulate.controls import Controls
from dreidel_odds.engines.simulate.estimator import Estimator, Kind
from dreidel_odds.engines.simulate.games import Games, win_shares
from dreidel_odds.engines.simulate.moments import Moments, Sample
from dreidel_odds.engines.simulate.spread import LengthCounts
from dreidel_odds.game.state import AT_LIMIT, STATUS
from dreidel_odds.game.variant import Variant


class Outcomes(NamedTuple):
    """What a batch showed, with a row for each game."""

    wins: dict[Kind, Floats]
    lengths: dict[Kind, Floats]
    at_limit: int


class Tally:
    def __init__(self, variant: Variant, with_spread: bool, with_rounds: bool) -> None:
        self.estimator = Estimator(variant)
        self._variant, self._seats_in, self._columns = variant, variant.seats_in, 2 + with_rounds
        kinds: list[Kind] = ["plain", "corrected"] if self.estimator.uses_controls else ["plain"]
        self._wins = {kind: Moments(variant.seats) for kind in kinds}
        self._lengths = {kind: Moments(self._columns) for kind in kinds}
        self._counts = [LengthCounts() for _ in range(self._columns * with_spread)]
        self._first_wins: dict[Kind, Floats] = {}
        self._at_limit = 0

    def outcomes(self, games: Games, controls: Controls | None) -> Outcomes:
        """Any thread may call this."""
        wins, lengths = win_shares(games), lengths_of(games, self._columns)
        at_limit = (
            np.count_nonzero(games.tables[:, STATUS] == AT_LIMIT) if self._variant.has_limit else 0
        )
        outcomes = Outcomes({"plain": wins}, {"plain": lengths}, int(at_limit))
        if controls and (calibration := self.estimator.calibration):
            outcomes.wins["corrected"] = calibration.corrected_wins(wins, controls, self._seats_in)
            outcomes.lengths["corrected"] = calibration.corrected_lengths(lengths, controls)
        return outcomes

    def add(self, outcomes: Outcomes) -> None:
        for kind in self._wins:
            self._wins[kind].add(outcomes.wins[kind])
            self._lengths[kind].add(outcomes.lengths[kind])
        for column, counts in enumerate(self._counts):
            counts.add(outcomes.lengths["plain"], column)
        self._first_wins = self._first_wins or outcomes.wins
        self._at_limit += outcomes.at_limit

    def win_margin(self, games: int) -> float:
        """The largest that this many games would give, if they were like those so far."""
        return max(win.margin for win in self._win_chances(games)[0])

    def result(self, simulation: Simulation) -> Result:
        chances, kind = self._win_chances(simulation.games)
        by_seat = dict(zip(self._seats_in, intervals.rounded_shares(chances), strict=True))
        length, first_out, *rounds = map(self._length, range(self._columns))
        stopped = self._at_limit / simulation.games
        limit_chance = intervals.rounded(intervals.chance(stopped, stopped, simulation.games))
        return Result(
            length=length,
            first_out=first_out,
            win_chances=[
                by_seat.get(seat, Estimate(0.0, 0.0)) for seat in range(1, self._variant.seats + 1)
            ],
            seat_gap=self._seat_gap(list(by_seat.values()), self._first_wins[kind]),
            limit_chance=limit_chance if self._variant.has_limit else None,
            rounds=rounds[0] if rounds else None,
            simulation=simulation,
        )

    def _win_chances(self, games: int) -> tuple[list[Estimate], Kind]:
        def of_seats_in(moments: Moments) -> list[Sample]:
            samples = moments.samples()
            return [samples[seat - 1]._replace(games=games) for seat in self._seats_in]

        plain, *corrected = map(of_seats_in, self._wins.values())
        return self.estimator.wins(plain, corrected[0] if corrected else None)

    def _length(self, column: int) -> Length:
        plain, *corrected = (moments.samples()[column] for moments in self._lengths.values())
        mean = self.estimator.length(column, plain, corrected[0] if corrected else None)
        limit = min(
            filter(None, [self._variant.limit, column == 2 and self._variant.round_limit]),
            default=None,
        )
        mean = intervals.rounded(mean._replace(value=min(mean.value, limit or mean.value)))
        if not self._counts:
            return Length(mean)
        return Length(
            mean, self._counts[column].spread(plain, self.estimator.long_game(column), limit)
        )

    def _seat_gap(self, chances: list[Estimate], first_batch: Floats) -> Estimate:
        wins = first_batch[:, np.array(self._seats_in) - 1]
        wins = wins - wins.mean(axis=0)
        sizes = np.linalg.norm(wins, axis=0) + 1e-9
        correlations = wins.T @ wins / np.outer(sizes, sizes)
        gap = intervals.gap(chances, lambda first, second: float(correlations[first, second]))
        return Estimate(round(gap.value, 15), intervals.rounded(gap).margin)
