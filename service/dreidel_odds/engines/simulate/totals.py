"""Adds up finished games, in memory that does not grow with their number, and gives their odds.

Each outcome is added up twice: as *counted*, and as *corrected*, with its luck subtracted. Both
have the same true mean, and a figure is given from whichever has the smaller margin.
"""

import math

import numpy as np

from dreidel_odds.engines.approach import Approach
from dreidel_odds.engines.result import Estimate, Floats, Length, Pilot, Result, Simulation, by_seat
from dreidel_odds.engines.simulate import margins
from dreidel_odds.engines.simulate.calibration import Calibration
from dreidel_odds.engines.simulate.distribution import LengthCounts
from dreidel_odds.engines.simulate.games import FIRST_OUT, HIT_LIMIT, IN_ROUNDS, LENGTH, TIED, WINS
from dreidel_odds.engines.simulate.moments import Moments, Sample
from dreidel_odds.game.variant import Variant


class OddsTotals:
    def __init__(
        self,
        variant: Variant,
        approach: Approach,
        calibration: Calibration | None,
        long_game: Pilot,
    ) -> None:
        self._variant, self._calibration, self._long_game = variant, calibration, long_game
        self._outcomes = WINS + len(variant.seats_in)
        self._moments = [Moments(), Moments()] if calibration else [Moments()]
        self._lengths = [LENGTH, FIRST_OUT, IN_ROUNDS] if approach.rounds else [LENGTH, FIRST_OUT]
        self._counts = {n: LengthCounts() for n in self._lengths if approach.detail == "full"}
        self._first_batch = np.empty(0)

    def add(self, batch: list[Floats]) -> None:
        """The counted outcomes and then any corrected ones, each with a row for each game."""
        for moments, outcomes in zip(self._moments, batch, strict=True):
            moments.add(outcomes)
        for column, counts in self._counts.items():
            counts.add(batch[0][:, column])
        self._first_batch = self._first_batch if len(self._first_batch) else np.hstack(batch)

    def win_margin(self, games: int) -> float:
        """The largest that this many games would give, if they were like those so far."""
        return _widest(self._wins([Sample(games, *each[1:]) for each in self._samples()])[0])

    def result(self, simulation: Simulation) -> Result:
        variant, samples = self._variant, self._samples()
        wins, first_column = self._wins(samples)
        if not variant.is_symmetric:
            wins = margins.rounded_shares(wins)
        length, first_out, *rounds = (self._length(column, samples) for column in self._lengths)
        limit_chance = margins.rounded(margins.chance(samples[HIT_LIMIT]))
        return Result(
            length=length,
            first_out=first_out,
            win_chances=by_seat(variant, wins),
            seat_gap=margins.gap(wins, self._first_batch[:, first_column:][:, : len(wins)]),
            limit_chance=limit_chance if variant.has_limit else None,
            tie_chance=margins.rounded(margins.chance(samples[TIED])),
            rounds=rounds[0] if rounds else None,
            simulation=simulation,
        )

    def _samples(self) -> list[Sample]:
        return [sample for moments in self._moments for sample in moments.samples()]

    def _corrected(self, column: int, samples: list[Sample], surprise: float) -> Estimate:
        """The controls explain a part of any surprise, and the calibration has seen more games."""
        if not (calibration := self._calibration):
            return Estimate(0, math.inf)
        sample = samples[self._outcomes + column]
        left = surprise * calibration.share_of_surprise(sample.games)
        return margins.estimate(sample, max(left, calibration.jumps[column]))

    def _wins(self, samples: list[Sample]) -> tuple[list[Estimate], int]:
        """All counted or all corrected, so that they add up to 1, and their first column."""
        columns = range(WINS, self._outcomes)
        if self._variant.is_symmetric:
            return [Estimate(1 / len(columns), 0.0)] * len(columns), WINS
        counted = [margins.chance(samples[n]) for n in columns]
        corrected = [
            self._corrected(n, samples, margins.surprise_within(samples[n].mean, 1))
            for n in columns
        ]
        if _widest(corrected) < _widest(counted):
            return corrected, self._outcomes + WINS
        return counted, WINS

    def _length(self, column: int, samples: list[Sample]) -> Length:
        sample, limit = samples[column], self._variant.longest_game
        long_game = self._long_game.first_out if column == FIRST_OUT else self._long_game.spins
        if column == IN_ROUNDS:  # most of a long game is played by two
            limit = min(limit, self._variant.round_limit or math.inf)
            long_game /= 1 if self._variant.is_simultaneous else 2
        surprise = margins.surprise_in_length(sample.mean, long_game, limit)
        mean = margins.estimate(sample, surprise)
        corrected = self._corrected(column, samples, surprise)
        if corrected.margin < mean.margin and 0 < corrected.value <= limit:
            mean = corrected
        counts = self._counts.get(column)
        distribution = counts.distribution(sample, surprise, limit) if counts else None
        return Length(margins.rounded(mean), distribution)


def _widest(estimates: list[Estimate]) -> float:
    return max(estimate.margin for estimate in estimates)
