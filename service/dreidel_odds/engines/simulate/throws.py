"""Random throws, drawn a whole row of lanes at a time."""

from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dreidel_odds.engines.fast_paths import ByLane
from dreidel_odds.game.state import FACE, Throws
from dreidel_odds.game.table import throw_chances
from dreidel_odds.game.variant import Variant
from dreidel_odds.jit import simd
from dreidel_odds.jit.compiling import inline_kernel, kernel
from dreidel_odds.jit.simd import LANES, STRIPS, Vector, get, put

_BYTES_A_WORD, _FACES_A_BYTE = 4, 4
_STREAM_ROWS = 32


class Thrower(NamedTuple):
    state: NDArray[np.uint32]
    """An xoshiro128++ generator (Blackman and Vigna) for each lane."""
    thresholds: NDArray[np.uint32]
    """A throw is the number of these that a random word reaches."""
    is_plain: bool
    """Whether the dreidel is fair and no one eats, so that two random bits make a throw."""
    stream: NDArray[np.uint16]
    """Throws drawn ahead, for whoever takes them one at a time."""
    used: NDArray[np.uint64]
    """How many of those are gone."""


def new_thrower(variant: Variant, seed: np.random.SeedSequence) -> Thrower:
    thresholds = _thresholds(variant)
    state = simd.zeros((4, LANES), np.uint32)
    state[:] = np.random.PCG64(seed).random_raw(state.shape) >> 32
    return Thrower(
        state=state,
        thresholds=np.array(thresholds, np.uint32),
        is_plain=thresholds == [1 << 30, 2 << 30, 3 << 30],
        stream=simd.zeros((_STREAM_ROWS * LANES,), np.uint16),
        used=np.full(1, _STREAM_ROWS * LANES, np.uint64),
    )


@lru_cache(256)
def _thresholds(variant: Variant) -> list[int]:
    chances = throw_chances(variant)
    totals = accumulate(chances.get(throw, 0) for throw in range(max(chances)))
    return [int(total * 2**32) for total in totals]


@inline_kernel
def throw_into(thrower: Thrower, throws: Throws) -> None:
    for index in range(len(throws)):
        throws[index], thrower.used[0] = next_throw(thrower, thrower.used[0])


@inline_kernel
def next_throw(thrower: Thrower, used: np.uint64) -> tuple[int, np.uint64]:
    """For a loop that keeps `used` in a register, and stores it when it is done."""
    if used == _STREAM_ROWS * LANES:
        draw(thrower, thrower.stream, len(thrower.stream) // LANES)
        used = np.uint64(0)
    return thrower.stream[used], used + np.uint64(1)


@kernel
def draw(thrower: Thrower, into: ByLane, rows: int) -> None:
    """Fill this many rows of lanes in a flat array, whose rows must be a multiple of sixteen."""
    if thrower.is_plain:
        _draw_plain(thrower, into, rows)
    else:
        _draw_loaded(thrower, into, rows)


@inline_kernel
def _draw_plain(thrower: Thrower, into: ByLane, rows: int) -> None:
    """Two bits make a fair face, so one word makes sixteen."""
    for first in range(0, rows, _BYTES_A_WORD * _FACES_A_BYTE):
        for strip in range(STRIPS):
            word = _next_word(thrower.state, strip)
            for byte in range(_BYTES_A_WORD):
                bits = simd.astype(word >> 8 * byte, into.dtype)
                for face in range(_FACES_A_BYTE):
                    row = first + byte * _FACES_A_BYTE + face
                    put(into, row, strip, bits >> 2 * face & FACE)


@inline_kernel
def _draw_loaded(thrower: Thrower, into: ByLane, rows: int) -> None:
    for row in range(rows):
        for strip in range(STRIPS):
            word = _next_word(thrower.state, strip)
            throw = simd.full_like(word, 0)
            for threshold in thrower.thresholds:
                throw += simd.astype(word >= threshold, np.uint32)
            put(into, row, strip, simd.astype(throw, into.dtype))


@inline_kernel
def _next_word(state: NDArray[np.uint32], strip: int) -> Vector:
    a, b = get(state, 0, strip), get(state, 1, strip)
    c, d = get(state, 2, strip) ^ a, get(state, 3, strip)
    put(state, 0, strip, a ^ b ^ d)
    put(state, 1, strip, b ^ c)
    put(state, 2, strip, c ^ (b << 9))
    put(state, 3, strip, _rotate_left(b ^ d, 11))
    return _rotate_left(a + d, 7) + a


@inline_kernel
def _rotate_left(word: Vector, bits: int) -> Vector:
    return (word << bits) | (word >> 32 - bits)
