"""A control for the wins that follows a game lap by lap, as delta hedging follows an option.

Before each lap, the chances are guessed to be the softmax of the stacks, in units of how far a
stack may yet move. A spin's *windfall* is its gain less the mean gain at that pot. A seat's *hedge*
adds up what the windfalls do to its guessed chance. Each guess comes before the throws that it
weighs, so however poor it is, the hedge averages 0. A second one counts the late laps for more,
since some rules, such as lending, soon wear a lead away.

Where no one can leave, a game often stays close, and a late throw then moves the chances too far
for a straight line to follow. So its last laps have a third hedge, which guesses for each face.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dreidel_odds.engines.fast_paths import ByLane, richest_in_lanes
from dreidel_odds.engines.result import Floats
from dreidel_odds.game.state import GIMEL, HEY, SHIN
from dreidel_odds.game.traits import keeps_everyone_in
from dreidel_odds.game.variant import Variant
from dreidel_odds.jit import simd
from dreidel_odds.jit.compiling import inline_kernel
from dreidel_odds.jit.simd import LANES, Vector, get, put

_SHARPNESS = 1.25  # of the guess; a tenth either way leaves little more noise
_LEAST_VARIANCE = 2  # even the last spin can move a stack by a piece or two


class Hedges(NamedTuple):
    by_game: Floats
    """A row for each game, with each seat's first hedge, then each seat's second, and so on."""
    totals: NDArray[np.float32]
    """The same so far, with a column for each lane."""
    guesses: NDArray[np.float32]
    windfalls: NDArray[np.float32]
    """These two have a row for each seat, and a column for each lane."""
    face_chances: tuple[float, ...]
    variance: float
    """About what a spin adds to that of a stack."""


def new_hedges(variant: Variant, count: int) -> Hedges:
    players, chances = len(variant.seats_in), tuple(map(float, variant.face_chances))
    usual_pot = variant.shin_cost + (1 if variant.refill == "never" else players * variant.ante)
    gains = list(zip(chances, (0, usual_pot, usual_pot / 2, -variant.shin_cost), strict=True))
    mean = sum(chance * gain for chance, gain in gains)
    variance = sum(chance * (gain - mean) * (gain - mean) for chance, gain in gains) / players
    totals = simd.zeros(((3 if keeps_everyone_in(variant) else 2) * players, LANES), np.float32)
    guesses, windfalls = (simd.zeros((players, LANES), np.float32) for _ in range(2))
    return Hedges(np.empty((count, len(totals))), totals, guesses, windfalls, chances, variance)


@inline_kernel
def goes_by_face(hedges: Hedges, spins_left: Vector) -> bool:
    """For the lap that begins. With no one out, all lanes have as many spins left."""
    players = len(hedges.guesses)
    return len(hedges.totals) > 2 * players and simd.any_of(spins_left < 2 * players)


@inline_kernel
def guess_chances(hedges: Hedges, stacks: ByLane, strip: int, spins_left: Vector) -> Vector:
    """They are left to be divided by their sum. Returns one over how far a stack may yet move."""
    richest = richest_in_lanes(stacks, strip)
    spread = simd.sqrt(_as_float(spins_left) * hedges.variance + _LEAST_VARIANCE)
    zero, unit = simd.full_like(spread, 0), simd.full_like(spread, _SHARPNESS) / spread
    for seat in range(len(stacks)):
        # (1 + x/8)⁸ stands for the exponential: it is quicker, and the same on every machine.
        held = get(stacks, seat, strip)
        guess = simd.maximum(_as_float(richest - held) * (unit * (-1 / 8)) + 1, 0)
        for _ in range(3):
            guess = guess * guess
        put(hedges.guesses, seat, strip, simd.where(held != 0, guess, zero))
        put(hedges.windfalls, seat, strip, zero)
    return unit


@inline_kernel
def note_windfall(
    hedges: Hedges,
    seat: int,
    strip: int,
    spinning: Vector,
    won_and_owed: tuple[Vector, Vector],
    at_stake: tuple[Vector, Vector, int],
) -> None:
    """At stake are what gimel and hey would take, and what shin would cost."""
    (won, owed), (pot, half, cost), chances = won_and_owed, at_stake, hedges.face_chances
    mean = _as_float(pot) * chances[GIMEL] + _as_float(half) * chances[HEY] - cost * chances[SHIN]
    windfall = _as_float(won) - _as_float(owed) - mean
    put(hedges.windfalls, seat, strip, simd.where(spinning, windfall, 0))


@inline_kernel
def add_by_face(
    hedges: Hedges,
    stacks: ByLane,
    seat: int,
    strip: int,
    thrown: Vector,
    at_stake: tuple[Vector, Vector, int],
    spins_left: Vector,
) -> None:
    """Adds the guess for the face thrown, less the mean of all four. It goes before the spin."""
    (pot, half, cost), held, players = at_stake, get(stacks, seat, strip), len(stacks)
    after_a_shin = simd.maximum(held, cost + 1) - cost
    for face, after in enumerate((held, held + pot, held + half, after_a_shin)):
        put(stacks, seat, strip, after)
        total = simd.full_like(guess_chances(hedges, stacks, strip, spins_left), 0)
        for other in range(players):
            total += get(hedges.guesses, other, strip)
        weight = (_as_float(thrown == face) - hedges.face_chances[face]) / total
        for other in range(players):
            so_far = get(hedges.totals, 2 * players + other, strip)
            change = get(hedges.guesses, other, strip) * weight
            put(hedges.totals, 2 * players + other, strip, so_far + change)
    put(stacks, seat, strip, held)


@inline_kernel
def add_lap(hedges: Hedges, strip: int, unit: Vector) -> None:
    """A softmax gives a seat its own windfall, less everyone's in proportion to their chances."""
    players = len(hedges.guesses)
    total = shared = simd.full_like(unit, 0)
    for seat in range(players):
        guess = get(hedges.guesses, seat, strip)
        total, shared = total + guess, shared + guess * get(hedges.windfalls, seat, strip)
    scale, shared = unit / total, shared / total
    for seat in range(players):
        change = get(hedges.guesses, seat, strip) * (get(hedges.windfalls, seat, strip) - shared)
        for row, weight in ((seat, scale), (players + seat, scale * unit)):
            put(hedges.totals, row, strip, get(hedges.totals, row, strip) + change * weight)


@inline_kernel
def _as_float(vector: Vector) -> Vector:
    return simd.astype(vector, np.float32)
