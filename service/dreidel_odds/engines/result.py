"""What both engines return. Lengths are in spins."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

EPSILON = float(np.finfo(float).eps)
LAST_PERCENTILE = 0.99
PERCENTILE_SLACK = 1e-12  # small games land exactly on a percentile, and rounding must not matter


class Estimate(NamedTuple):
    value: float
    margin: float
    fraction: Fraction | None = None

    @classmethod
    def of_fraction(cls, fraction: Fraction) -> "Estimate":
        value = float(fraction)
        return cls(value, 0.0 if value == fraction else abs(value) * EPSILON, fraction)


class Simulation(NamedTuple):
    games: int
    seed: int


@dataclass(frozen=True)
class Spread:
    """How a length varies: P(length ≤ spins[i]) is finished[i], to the last percentile or more."""

    sd: float
    spins: NDArray[np.int64]
    finished: Floats

    def percentile(self, share: float) -> int:
        return int(self.spins[np.searchsorted(self.finished, share - PERCENTILE_SLACK)])

    def finished_by(self, spins: int) -> float:
        return float(self.finished[np.searchsorted(self.spins, spins, side="right") - 1])


@dataclass(frozen=True)
class Length:
    mean: Estimate
    spread: Spread | None = None


@dataclass(frozen=True)
class Result:
    length: Length
    first_out: Length
    win_chances: list[Estimate]
    seat_gap: Estimate
    limit_chance: Estimate | None = None
    simulation: Simulation | None = None

    @property
    def method(self) -> str:
        return "simulate" if self.simulation else "exact"
