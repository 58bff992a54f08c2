"""Running moments of samples, in memory that does not grow with their number."""

from typing import NamedTuple

import numpy as np

from dreidel_odds.engines.result import Floats
from dreidel_odds.jit.compiling import kernel


class Sample(NamedTuple):
    """What some games showed of one quantity."""

    games: int
    mean: float
    variance: float
    skewness: float
    """Without its sign."""
    kurtosis: float


class Moments:
    def __init__(self, columns: int) -> None:
        self._games = 0
        self._origin = np.zeros(columns)  # the first sample, so that a small variance is not lost
        self._sums = np.zeros((columns, 4))

    def add(self, samples: Floats) -> None:
        """A row for each game."""
        if not self._games:
            self._origin[:] = samples[0]
        self._games += len(samples)
        _add_powers(samples, self._origin, self._sums)

    def samples(self) -> list[Sample]:
        columns = zip(self._origin.tolist(), (self._sums / self._games).tolist(), strict=True)
        return [_sample(self._games, origin, *powers) for origin, powers in columns]


def samples_of(columns: Floats) -> list[Sample]:
    moments = Moments(columns.shape[1])
    moments.add(np.ascontiguousarray(columns))
    return moments.samples()


def _sample(games: int, origin: float, m1: float, m2: float, m3: float, m4: float) -> Sample:
    variance = m2 - m1 * m1
    if variance <= 1e-20 * (1 + origin * origin):  # rounding
        return Sample(games, origin + m1, 0.0, 0.0, 0.0)
    third = m3 - 3 * m1 * m2 + 2 * m1 * m1 * m1
    fourth = m4 - 4 * m1 * m3 + 6 * m1 * m1 * m2 - 3 * m1 * m1 * m1 * m1
    return Sample(
        games=games,
        mean=origin + m1,
        variance=variance * games / (games - 1),
        skewness=abs(third) / variance**1.5,
        kurtosis=fourth / (variance * variance),
    )


@kernel
def _add_powers(samples: Floats, origin: Floats, sums: Floats) -> None:
    """One game at a time: NumPy's sums can be ordered by the processor's vector width."""
    for column in range(len(origin)):
        first = second = third = fourth = 0.0
        for game in range(len(samples)):
            value = samples[game, column] - origin[column]
            square = value * value
            first, second = first + value, second + square
            third, fourth = third + square * value, fourth + square * square
        sums[column, 0] += first
        sums[column, 1] += second
        sums[column, 2] += third
        sums[column, 3] += fourth
