"""Running totals of finished games, in memory that does not grow with their number."""

import math

import numpy as np
from numpy.typing import NDArray

from dreidel_odds.engines.result import Floats, Length, Result, Simulation, Spread
from dreidel_odds.engines.simulate import intervals
from dreidel_odds.engines.simulate.games import Games
from dreidel_odds.engines.simulate.pilot import Pilot
from dreidel_odds.game.spin import STACKS
from dreidel_odds.game.variant import Variant
from dreidel_odds.jit.compiling import kernel

# A length below 2^20, and so every limit, has a bin of its own. A longer one keeps 12 bits.
_EXACT_BINS = 2**20
_KEPT_BITS = 12
_BINS = _EXACT_BINS + 64 * 2**_KEPT_BITS


class LengthTally:
    def __init__(self) -> None:
        self._counts = np.zeros(_BINS, np.int64)  # untouched pages cost nothing
        self._sums = np.zeros(2)
        self._last_bin = 0

    def add(self, lengths: NDArray[np.int64]) -> None:
        self._last_bin = max(self._last_bin, _add_lengths(lengths, self._counts, self._sums))

    def length(self, games: int, with_spread: bool, comeback: float) -> Length:
        total, squares = self._sums.tolist()
        variance = max(0.0, squares - total * total / games) / (games - 1)
        mean = intervals.mean(total / games, variance, games, comeback)
        if not with_spread:
            return Length(mean)
        bins = np.union1d([0], np.flatnonzero(self._counts[: self._last_bin + 1]))
        finished = self._counts[bins].cumsum() / games
        return Length(mean, Spread(math.sqrt(variance), _longest_in(bins), finished))


class Tally:
    def __init__(self, variant: Variant) -> None:
        self._variant = variant
        self._length, self._first_out = LengthTally(), LengthTally()
        self._wins = np.zeros((variant.seats, 2))
        self._stopped_by_limit = 0

    def add(self, games: Games) -> None:
        self._length.add(games.spins)
        self._first_out.add(games.first_out)
        _add_wins(games, self._wins)
        self._stopped_by_limit += int(np.count_nonzero(games.players > 1))

    def result(self, simulation: Simulation, with_spread: bool, pilot: Pilot) -> Result:
        games, seats_in = simulation.games, self._variant.seats_in
        wins = [
            intervals.chance(share, square, games)
            for share, square in (self._wins / games).tolist()
        ]
        stopped = self._stopped_by_limit / games
        return Result(
            length=self._length.length(games, with_spread, pilot.spins),
            first_out=self._first_out.length(games, with_spread, pilot.first_out),
            win_chances=wins,
            seat_gap=intervals.gap([wins[seat - 1].value for seat in seats_in], games),
            limit_chance=intervals.chance(stopped, stopped, games) if self._variant.limit else None,
            simulation=simulation,
        )


# The kernels add one game at a time. NumPy's sums are ordered by the processor's vector width,
# which would change the last digits from machine to machine.


@kernel
def _add_lengths(lengths: NDArray[np.int64], counts: NDArray[np.int64], sums: Floats) -> int:
    last_bin, total, squares = 0, 0.0, 0.0
    for length in lengths:
        total += length
        squares += float(length) * length
        index = length
        if length >= _EXACT_BINS:
            shift = 0
            while length >> shift >= 1 << _KEPT_BITS:
                shift += 1
            index = _EXACT_BINS + (shift << _KEPT_BITS) + (length >> shift)
        counts[index] += 1
        last_bin = max(last_bin, index)
    sums[0] += total
    sums[1] += squares
    return last_bin


def _longest_in(bins: NDArray[np.int64]) -> NDArray[np.int64]:
    shift, kept = np.divmod((bins - _EXACT_BINS).clip(0), 2**_KEPT_BITS)
    return np.where(bins < _EXACT_BINS, bins, ((kept + 1) << shift) - 1)


@kernel
def _add_wins(games: Games, wins: Floats) -> None:
    """Add each seat's share of each win, and its square."""
    for game, players in enumerate(games.players):
        stacks, most, tied = games.tables[game, STACKS : STACKS + players], 0, 0
        for stack in stacks:
            most = max(most, stack)
        for stack in stacks:
            tied += stack == most
        for place, stack in enumerate(stacks):
            seat = games.seats[game, place]
            share = (stack == most) * (1 / tied)
            wins[seat, 0] += share
            wins[seat, 1] += share * share
