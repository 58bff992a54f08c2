"""Spins to minutes and back."""

from fractions import Fraction
from functools import lru_cache


@lru_cache(1024)  # parsing is slow, and a game that is being followed asks on every spin
def as_written(number: float) -> Fraction:
    """The decimal that someone typed, not the binary float nearest to it: 0.1 is 1/10."""
    return Fraction(str(number))


class Clock:
    def __init__(self, seconds_per_spin: float, bad_spin_chance: float) -> None:
        self.minutes_per_spin = (
            as_written(seconds_per_spin) / (1 - as_written(bad_spin_chance)) / 60
        )

    def minutes(self, spins: float) -> float:
        """Rounded only once, as a Fraction would be, but without the cost of making one."""
        above, below = float(spins).as_integer_ratio()
        return above * self.minutes_per_spin.numerator / (below * self.minutes_per_spin.denominator)

    def spins_within(self, minutes: float) -> int:
        return as_written(minutes) // self.minutes_per_spin
