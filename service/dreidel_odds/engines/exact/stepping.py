"""One spin of the chain, backward: each position takes the average of its successors' values."""

from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from dreidel_odds.engines.budget import Meter
from dreidel_odds.engines.exact import costs
from dreidel_odds.engines.exact.chain import Chain, Layer, Moves
from dreidel_odds.engines.result import Floats
from dreidel_odds.game.state import OUT
from dreidel_odds.jit import simd
from dreidel_odds.jit.compiling import kernel

TUNED_WIDTHS = range(2, 7)


class Stepper:
    """Runs the fastest kernel that fits a chain, and meters it.

    Values have a row for each position. With `by_place` their columns belong to the players in
    each place, and follow them from move to move; otherwise the columns are independent.
    """

    def __init__(self, chain: Chain, meter: Meter) -> None:
        self.chain = chain
        self.meter = meter

    def average(self, values: Floats, start: int, stop: int, by_place: bool) -> Floats:
        """For each of these positions, the expected value one spin later."""
        averages = np.zeros((stop - start, values.shape[1]))
        self._spend(start, stop, costs.average(values.shape[1], by_place))
        _average(self.chain.moves, start, values, by_place, averages, averages)
        return averages

    def sweep(
        self, values: Floats, layer: Layer, by_place: bool, source: Floats | None, times: int
    ) -> None:
        """Gauss-Seidel sweeps of `value = source + average`, over a layer and in place.

        Values outside the layer must be 0.
        """
        (start, stop, _), width = layer, values.shape[1]
        if self.chain.face_chances and width in TUNED_WIDTHS:
            self._spend(start, stop, times * costs.face_sweep(width))
            chances, successors = (
                self.chain.face_chances,
                self.chain.moves.successor[self.chain.moves.first[start] :],
            )
            rotates = by_place and self.chain.rotates
            face_sweep(width)(successors, chances, rotates, start, stop, values, source, times)
            return
        source = np.zeros((stop - start, width)) if source is None else source
        for _ in range(times):
            self._spend(start, stop, costs.average(width, by_place))
            _average(self.chain.moves, start, values, by_place, source, values[start:stop])

    def _spend(self, start: int, stop: int, per_move: float) -> None:
        self.meter.spend(costs.CALL + self.chain.count_moves(start, stop) * per_move)


@kernel
def _average(
    moves: Moves, start: int, values: Floats, by_place: bool, source: Floats, into: Floats
) -> None:
    for row in range(len(into)):
        first, last = moves.first[start + row], moves.first[start + row + 1]
        for column in range(np.uint64(values.shape[1])):
            total = source[row, column]
            if by_place:
                for move in range(first, last):
                    place = moves.places[move, column]
                    value = values[moves.successor[move], np.uint8(max(place, 0))]
                    total += moves.chance[move] * (place != OUT) * value
            else:
                for move in range(first, last):
                    total += moves.chance[move] * values[moves.successor[move], column]
            into[row, column] = total


@cache
def face_sweep(width: int) -> Callable[..., None]:
    """The sweep for four moves a position, compiled for a width so that a row is a vector."""

    @kernel
    def sweep_faces(
        layer_moves: NDArray[np.uint32],
        chance: tuple[float, ...],
        rotates: bool,
        start: int,
        stop: int,
        values: Floats,
        source: Floats | None,
        times: int,
    ) -> None:
        for _ in range(times):
            for row in range(stop - start):
                nun = simd.load(values, layer_moves[4 * row], width) * chance[0]
                gimel = simd.load(values, layer_moves[4 * row + 1], width) * chance[1]
                hey = simd.load(values, layer_moves[4 * row + 2], width) * chance[2]
                shin = simd.load(values, layer_moves[4 * row + 3], width) * chance[3]
                average = (nun + gimel) + (hey + shin)
                if rotates:
                    average = simd.roll(average, 1)
                if source is not None:
                    average += simd.load(source, row, width)
                simd.store(values, start + row, average)

    return sweep_faces
