"""Random throws, a whole row of lanes at a time."""

from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dreidel_odds.compiling import inline_kernel, kernel
from dreidel_odds.engines import simd
from dreidel_odds.engines.simd import LANES, Vector
from dreidel_odds.game.spin import FACE
from dreidel_odds.game.table import throw_chances
from dreidel_odds.game.variant import MAX_PLAYERS, Variant

_FACES_PER_WORD = 16


class Thrower(NamedTuple):
    state: NDArray[np.uint32]
    """An xoshiro128++ generator (Blackman and Vigna) for each lane."""
    outcomes: NDArray[np.uint32]
    thresholds: NDArray[np.uint32]
    """A random word at or above thresholds[i] is outcomes[i + 1], or a later one."""
    is_plain: bool
    """A fair dreidel and no eating."""
    throws: NDArray[np.uint16]


def new_thrower(variant: Variant, seed: np.random.SeedSequence) -> Thrower:
    chances = throw_chances(variant)
    *thresholds, _ = (int(total * 2**32) for total in accumulate(chances.values()))
    return Thrower(
        state=np.asarray(seed.generate_state(4 * LANES), np.uint32).reshape(4, LANES),
        outcomes=np.array(list(chances), np.uint32),
        thresholds=np.array(thresholds, np.uint32),
        is_plain=len(set(variant.weights)) == 1 and not variant.eat_chance,
        throws=np.zeros((MAX_PLAYERS, LANES), np.uint16),
    )


@kernel
def draw(thrower: Thrower, rows: int) -> None:
    """Fill the first rows of `thrower.throws`."""
    if thrower.is_plain:  # two bits make a fair face, so one word makes sixteen
        for first in range(0, rows, _FACES_PER_WORD):
            word = _next_word(thrower.state)
            for row in range(_FACES_PER_WORD):
                face = simd.astype(word >> 2 * row, np.uint16) & FACE
                simd.store(thrower.throws, first + row, face)
        return
    for row in range(rows):
        word = _next_word(thrower.state)
        throw = simd.full_like(word, thrower.outcomes[0])
        for index, threshold in enumerate(thrower.thresholds):
            throw = simd.where(word >= threshold, thrower.outcomes[index + 1], throw)
        simd.store(thrower.throws, row, simd.astype(throw, np.uint16))


@inline_kernel
def _next_word(state: NDArray[np.uint32]) -> Vector:
    a, b = simd.load(state, 0, LANES), simd.load(state, 1, LANES)
    c, d = simd.load(state, 2, LANES) ^ a, simd.load(state, 3, LANES)
    simd.store(state, 0, a ^ b ^ d)
    simd.store(state, 1, b ^ c)
    simd.store(state, 2, c ^ (b << 9))
    simd.store(state, 3, _rotate_left(b ^ d, 11))
    return _rotate_left(a + d, 7) + a


@inline_kernel
def _rotate_left(word: Vector, bits: int) -> Vector:
    return (word << bits) | (word >> 32 - bits)
