"""What both engines return. Lengths are in spins."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

WORST_MARGIN = 1e-6
"""Relative for a mean. An answer that cannot be shown to be this good is not given as exact."""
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


class Pilot(NamedTuple):
    """Rough averages for one game, from a short run before real work is spent on it."""

    work: float
    spins: float
    first_out: float
    at_handovers: float = 0.0
    """The part of the work that goes on ending stretches of free play."""


class Simulation(NamedTuple):
    games: int
    seed: int


@dataclass(frozen=True)
class Spread:
    """How a length varies: P(length ≤ spins[i]) is finished[i], to the last percentile or more."""

    sd: float
    sd_margin: float
    spins: NDArray[np.int64]
    finished: Floats

    def percentile(self, share: float) -> int:
        return int(self.spins[np.searchsorted(self.finished, share - PERCENTILE_SLACK)])

    def finished_by(self, spins: int) -> float:
        return float(self.finished[np.searchsorted(self.spins, spins, side="right") - 1])

    def percentile_margin(self, share: float) -> int:
        return 0

    def finished_margin(self, spins: int) -> float:
        return WORST_MARGIN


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
    rounds: Length | None = None
    """In rounds, if asked for."""
    simulation: Simulation | None = None

    @property
    def method(self) -> str:
        return "simulate" if self.simulation else "exact"
