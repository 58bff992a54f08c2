"""Adds up finished games, in memory that does not grow with their number, and gives their odds.

Each observation is added up twice: as *raw*, and as *adjusted*, with its controls taken off. Both
have the same true mean, and a figure is given from whichever has the smaller margin.
"""

import math
from collections.abc import Sequence
from typing import Protocol

from dreidel_odds.engines.approach import Approach
from dreidel_odds.engines.result import Estimate, Floats, Length, Pilot, Result, Simulation, by_seat
from dreidel_odds.engines.simulate import margins
from dreidel_odds.engines.simulate.calibration import Calibration
from dreidel_odds.engines.simulate.distribution import LengthCounts
from dreidel_odds.engines.simulate.games import (
    ALL_IN,
    FIRST_OUT,
    HIT_LIMIT,
    IN_ROUNDS,
    LENGTH,
    TIED,
    WINS,
)
from dreidel_odds.engines.simulate.margins import Moments, Sample
from dreidel_odds.game.variant import Variant
from dreidel_odds.runtime.interpreter import cached_property

_KNOWN_MEAN = 0.25  # of the raw mean's margin: one within that can improve the percentiles
_GAMES_FOR_A_GAP = 1_000  # enough to show how one seat's error goes with another's


class Totals(Protocol):
    games: int
    first_throws: Sequence[int]
    """Those that its games must begin with, in turn, if any."""

    def add(self, batch: list[Floats]) -> None: ...


class OddsTotals:
    first_throws: Sequence[int] = ()

    def __init__(
        self,
        variant: Variant,
        approach: Approach,
        calibration: Calibration | None,
        long_game: Pilot,
    ) -> None:
        self._variant, self._calibration, self._long_game = variant, calibration, long_game
        self._observations = WINS + len(variant.seats_in)
        self._moments = [Moments(), Moments()] if calibration else [Moments()]
        self._lengths = [LENGTH, FIRST_OUT, IN_ROUNDS] if approach.rounds else [LENGTH, FIRST_OUT]
        self._counts = {n: LengthCounts() for n in self._lengths if approach.detail != "summary"}
        self._first_batch: list[Floats] = []
        self.games = 0

    def add(self, batch: list[Floats]) -> None:
        """The raw observations and then any adjusted ones, each with a row for each game."""
        for moments, observations in zip(self._moments, batch, strict=True):
            moments.add(observations)
        for column, counts in self._counts.items():
            counts.add(batch[0][:, column])
        self._first_batch, self.games = self._first_batch or batch, self.games + len(batch[0])
        for name, attribute in vars(OddsTotals).items():
            if isinstance(attribute, cached_property):  # each rests on the games so far
                vars(self).pop(name, None)

    @property
    def wins(self) -> list[Estimate]:
        """For the seats that are in, and not yet rounded."""
        return self._wins[0]

    def win_margin(self, games: int) -> float:
        """The largest that this many games would give, if they were like those so far."""
        if games == self.games:
            return _widest(self.wins)
        return _widest(self._estimate_wins([Sample(games, *each[1:]) for each in self._samples])[0])

    def median_margin(self, games: int) -> float:
        """The same for the median length, as a share of it. 0 if there is no distribution."""
        return self._median_margin * math.sqrt(self.games / games)

    @property
    def mean_length(self) -> Estimate:
        return self._game_length.mean

    def result(self, simulation: Simulation) -> Result:
        variant, samples, (unrounded, are_adjusted) = self._variant, self._samples, self._wins
        wins = rounded_wins(variant, unrounded)
        first_out, *rounds = map(self._length, self._lengths[1:])
        limit_chance = margins.rounded(margins.chance(samples[HIT_LIMIT]))
        return Result(
            length=self._game_length,
            first_out=first_out,
            win_chances=by_seat(variant, wins),
            seat_gap=margins.gap(wins, self._first_batch[are_adjusted][:_GAMES_FOR_A_GAP, WINS:]),
            limit_chance=limit_chance if variant.has_limit else None,
            tie_chance=margins.rounded(margins.chance(samples[TIED])),
            all_in_chance=margins.rounded(margins.chance(samples[ALL_IN])),
            rounds=rounds[0] if rounds else None,
            simulation=simulation,
        )

    @cached_property
    def _samples(self) -> list[Sample]:
        return [sample for moments in self._moments for sample in moments.samples()]

    @cached_property
    def _trusted_calibration(self) -> Calibration | None:
        """None if a raw figure plainly contradicts its adjusted one. The fit has then missed some
        rare kind of game, and no figure should rest on it."""
        if not self._calibration:
            return None
        for column in (*self._lengths, *range(WINS, self._observations)):
            raw, adjusted = self._samples[column], self._samples[self._observations + column]
            if margins.contradict(raw, adjusted, self._surprise(column)):
                return None
        return self._calibration

    @cached_property
    def _wins(self) -> tuple[list[Estimate], bool]:
        return self._estimate_wins(self._samples)

    @cached_property
    def _game_length(self) -> Length:
        return self._length(LENGTH)

    @cached_property
    def _median_margin(self) -> float:
        lengths = self._game_length.distribution
        if lengths and (median := lengths.percentile(0.5)):
            return lengths.percentile_margin(0.5) / median
        return 0

    def _adjusted(self, column: int, samples: list[Sample], surprise: float) -> Estimate:
        """The controls explain a part of any surprise, and the calibration has seen more games."""
        if not (calibration := self._trusted_calibration):
            return Estimate(0, math.inf)
        sample = samples[self._observations + column]
        left = surprise * calibration.share_of_surprise(sample.games)
        return margins.estimate(sample, max(left, calibration.jumps[column]))

    def _estimate_wins(self, samples: list[Sample]) -> tuple[list[Estimate], bool]:
        """All raw or all adjusted, so that they add up to 1, and whether it is the latter."""
        columns = range(WINS, self._observations)
        if self._variant.is_symmetric:
            return [Estimate(1 / len(columns), 0.0)] * len(columns), False
        raw = [margins.chance(samples[n]) for n in columns]
        adjusted = [self._adjusted(n, samples, self._surprise(n)) for n in columns]
        return (adjusted, True) if _widest(adjusted) < _widest(raw) else (raw, False)

    def _surprise(self, column: int) -> float:
        mean = self._samples[column].mean
        if column >= WINS:
            return margins.surprise_within(mean, 1)
        long_game = self._long_game.first_out if column == FIRST_OUT else self._long_game.spins
        if column == IN_ROUNDS and not self._variant.is_simultaneous:
            long_game /= 2  # most of a long game is played by two
        return margins.surprise_in_length(mean, long_game, self._limit(column))

    def _limit(self, column: int) -> float:
        round_limit = self._variant.round_limit if column == IN_ROUNDS else None
        return min(self._variant.longest_game, round_limit or math.inf)

    def _length(self, column: int) -> Length:
        sample, limit, surprise = self._samples[column], self._limit(column), self._surprise(column)
        raw = margins.estimate(sample, surprise)
        adjusted = self._adjusted(column, self._samples, surprise)
        is_better = adjusted.margin < raw.margin and 0 < adjusted.value <= limit
        mean = margins.rounded(adjusted if is_better else raw)
        if not (counts := self._counts.get(column)):
            return Length(mean)
        distribution = counts.distribution(sample, surprise, limit)
        # Under a limit the counts must go on agreeing with the chance of reaching it.
        may_tilt = not self._variant.has_limit and margins.has_met_its_tail(sample, surprise)
        if may_tilt and mean.margin < _KNOWN_MEAN * raw.margin:
            distribution = distribution.tilted_to(mean, sample)
        return Length(mean, distribution)


def rounded_wins(variant: Variant, wins: list[Estimate]) -> list[Estimate]:
    return wins if variant.is_symmetric else margins.rounded_shares(wins)


def _widest(estimates: list[Estimate]) -> float:
    return max(estimate.margin for estimate in estimates)
