"""Running moments of samples, in memory that does not grow with their number."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from dreidel_odds.engines.result import Floats
from dreidel_odds.jit.compiling import kernel


class Sample(NamedTuple):
    """What some games showed of one quantity."""

    games: int
    mean: float
    variance: float
    fourth_moment: float = 0.0
    """The mean fourth power of the distance from the mean."""

    @property
    def sd(self) -> float:
        return math.sqrt(self.variance)

    @property
    def jump(self) -> float:
        """How far from the mean the games lie that make most of the variance.

        For a quantity that is 0 but for a rare jump, it is the size of that jump.
        """
        return math.sqrt(self.fourth_moment / self.variance) if self.variance else 0.0


class Moments:
    def __init__(self) -> None:
        self._games = 0

    def add(self, rows: NDArray[Any]) -> "Moments":
        """A row for each game, and a column for each quantity."""
        rows = np.ascontiguousarray(rows, float)
        if not self._games:  # measured from the first row, a small variance is not lost in rounding
            self._origin, self._sums = rows[0].copy(), np.zeros((rows.shape[1], 4))
        self._games += len(rows)
        _add_powers(rows, self._origin, self._sums)
        return self

    def samples(self) -> list[Sample]:
        columns = zip(self._origin.tolist(), (self._sums / self._games).tolist(), strict=True)
        return [_sample(self._games, origin, *powers) for origin, powers in columns]


def samples_of(rows: NDArray[Any]) -> list[Sample]:
    return Moments().add(rows).samples()


def _sample(games: int, origin: float, m1: float, m2: float, m3: float, m4: float) -> Sample:
    """From the mean first to fourth powers of the distance from the origin."""
    variance = m2 - m1 * m1
    if variance <= 1e-20 * (1 + origin * origin):  # only rounding
        return Sample(games, origin + m1, 0.0)
    fourth = m4 - 4 * m1 * m3 + 6 * m1 * m1 * m2 - 3 * m1 * m1 * m1 * m1
    return Sample(games, origin + m1, variance * games / (games - 1), max(fourth, 0))


@kernel
def _add_powers(rows: Floats, origin: Floats, sums: Floats) -> None:
    """One game at a time: NumPy's sums can be ordered by the processor's vector width."""
    for column, total in enumerate(sums):
        first, second, third, fourth = total[0], total[1], total[2], total[3]
        for game in range(len(rows)):
            value = rows[game, column] - origin[column]
            square = value * value
            first, second = first + value, second + square
            third, fourth = third + square * value, fourth + square * square
        total[0], total[1], total[2], total[3] = first, second, third, fourth
