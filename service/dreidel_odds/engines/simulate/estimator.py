"""Turns what the games showed into estimates: corrected by the controls, wherever that helps."""

import math
import statistics
from typing import Literal

from dreidel_odds.engines.result import Estimate
from dreidel_odds.engines.simulate import intervals
from dreidel_odds.engines.simulate.calibration import (
    Noise,
    calibrate,
    calibrate_level,
    is_regular,
)
from dreidel_odds.engines.simulate.intervals import Surprises
from dreidel_odds.engines.simulate.moments import Sample
from dreidel_odds.engines.simulate.pilot import level_pilot, standard_pilot
from dreidel_odds.game.starts import emptied
from dreidel_odds.game.variant import Variant

_WORTH_READING = 0.6  # of the noise; with more left, the controls cost more time than they save
_EXPLAINED = 0.25  # of the noise; with less left, even a rare game is corrected well
_JUMP_IN_SDS = 2
_WIN_JUMP = 1.25  # a win jumps by 1, and Wilson's interval allows for a little more than three

Kind = Literal["plain", "corrected"]


class Estimator:
    def __init__(self, variant: Variant) -> None:
        self._is_regular, self._is_even = is_regular(variant), variant.is_even_start
        self._seats_in, self._long_games = variant.seats_in, long_games(variant)
        found = calibrate_level(variant) if self._is_regular else calibrate(variant)
        noises = [found.lengths[0], *found.wins * (not variant.is_symmetric)] if found else []
        self.calibration = found
        self.uses_controls = any(noise.share_left < _WORTH_READING for noise in noises)
        self._seat_noise = _pooled(found.wins) if found else None
        self._explains_wins = self._is_regular and _is_explained(self._seat_noise)

    def long_game(self, column: int) -> float:
        return self._long_games[column]

    def length(self, column: int, plain: Sample, corrected: Sample | None) -> Estimate:
        estimate = intervals.mean(plain, self._length_surprises(column, plain, "plain"))
        if corrected is None:
            return estimate
        better = intervals.mean(corrected, self._length_surprises(column, plain, "corrected"))
        return better if better.margin < estimate.margin and better.value > 0 else estimate

    def wins(
        self, plain: list[Sample], corrected: list[Sample] | None
    ) -> tuple[list[Estimate], Kind]:
        """All of one kind, so that they add up to 1."""
        estimates = [
            intervals.chance(each.mean, each.variance + each.mean * each.mean, each.games)
            for each in plain
        ]
        if corrected is None:
            return estimates, "plain"
        better = list(map(intervals.mean, corrected, map(self._win_surprises, self._seats_in)))
        helps = all(
            ours.margin <= theirs.margin for ours, theirs in zip(better, estimates, strict=True)
        )
        return (better, "corrected") if helps or self._explains_wins else (estimates, "plain")

    def _win_surprises(self, seat: int) -> Surprises:
        assert self.calibration is not None
        assert self._seat_noise is not None
        if not self._is_regular:
            own = self.calibration.wins[seat - 1].corrected
            return Surprises(_WIN_JUMP, own.skewness, others=own)
        typical = self._seat_noise.corrected
        is_like_it = self._is_even or self._explains_wins
        return Surprises(_jump(typical) if is_like_it else _WIN_JUMP, typical.skewness)

    def _length_surprises(self, column: int, plain: Sample, kind: Kind) -> Surprises:
        if self.calibration is None:
            return Surprises(plain.mean, long_game=self._long_games[column])
        noise = self.calibration.lengths[column]
        seen: Sample = getattr(noise, kind)
        if not self._is_regular:  # so the calibration played this very game
            return Surprises(plain.mean, seen.skewness, self._long_games[column], others=seen)
        is_like_it = self._is_even or (self._explains_wins and _is_explained(noise))
        if kind == "corrected" and is_like_it:
            return Surprises(_jump(seen), seen.skewness)
        return Surprises(plain.mean, seen.skewness, self._long_games[column])


def _is_explained(noise: Noise | None) -> bool:
    return noise is not None and noise.share_left <= _EXPLAINED


def _jump(sample: Sample) -> float:
    """For noise that comes in rare jumps, this is their size."""
    return math.sqrt(sample.variance) * max(math.sqrt(sample.kurtosis), _JUMP_IN_SDS) + 1e-4


def _pooled(seats: list[Noise]) -> Noise:
    """The seats of a level start are much alike, and together they are a larger sample."""

    def typical(samples: tuple[Sample, ...]) -> Sample:
        games, *rest = map(statistics.fmean, zip(*samples, strict=True))
        return Sample(int(games), *rest)

    return Noise(*map(typical, zip(*seats, strict=True)))


def long_games(variant: Variant) -> list[float]:
    """The mean spins, first out and rounds of the longest kind of game that a sample could miss.

    From a lopsided start that is a comeback. Where pieces are eaten or the stakes rise, it is a
    game in which no one can pay, and all wait for a shin.
    """
    pilots = [] if variant.is_even_start else [level_pilot(variant)]
    if variant.eat_chance or variant.doubling_spins:
        pilots.append(standard_pilot(emptied(variant)))
    spins = max((pilot.spins for pilot in pilots), default=0)
    return [spins, max((pilot.first_out for pilot in pilots), default=0), spins / 2]
