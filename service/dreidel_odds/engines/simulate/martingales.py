"""Quantities that, in free play, do not change on average. docs/engines.md derives them.

A player's *worth* is their stack, plus the edge that the pot and their place give them. Each worth
is such a quantity, and with a correction so are the sums of their squares and of their cubes. The
idea of a polynomial in the stacks is Thanatipanonda's (arXiv 1907.11851).
"""

from typing import NamedTuple

import numpy as np

from dreidel_odds.engines.free_play import FreePlay
from dreidel_odds.engines.result import Floats
from dreidel_odds.jit.compiling import kernel

EDGE, DRIFT, SPREAD, SPREAD_RATE = range(4)
"""By state and place: what a player will gain beyond their drift, that drift a spin, and the same
two for three times the variance of their worth."""
SQUARES, CUBES = range(2)
"""By state: what each of these sums will gain beyond its rate."""

_TOLERANCE = 1e-12
_MOST_WORK = 2e7
_LEAST_VARIANCE = 1e-6


class Martingales(NamedTuple):
    by_place: Floats
    by_state: Floats
    square_rate: float
    cube_rate: float


class Unsettled(Exception):
    """Free play does not come to a steady state soon enough."""


def derive(free_play: FreePlay, turning: bool) -> Martingales:
    """`turning` says that each spin moves everyone up a place. Raises Unsettled."""

    def per_player(by_fall: Floats) -> Floats:
        """The mean. When all throw, a fall does not say who threw what, so all are alike."""
        mean: Floats = (by_fall * free_play.chances[:, None]).sum(axis=1)
        return mean if turning else mean.mean(axis=1, keepdims=True)

    def after(by_place: Floats) -> Floats:
        return np.roll(by_place, 1, axis=1)[free_play.successors]

    def for_all(by_fall: Floats) -> tuple[Floats, float]:
        total = (by_fall.sum(axis=2) * free_play.chances).sum(axis=1, keepdims=True)
        excess, rate = look_ahead(free_play, total, lap=free_play.phases)
        if np.ptp(rate) > 1e3 * _TOLERANCE * np.abs(total).max():
            raise Unsettled
        return excess[:, 0], float(rate[0, 0])

    players = free_play.gains.shape[2]
    lap = players if turning else 1
    edge, drift = look_ahead(free_play, per_player(free_play.gains.astype(float)), lap)
    step = free_play.gains + after(edge) - (edge + drift)[:, None]
    squares, square_rate = for_all(step * step)
    if square_rate < _LEAST_VARIANCE:
        raise Unsettled
    spread, spread_rate = look_ahead(free_play, 3 * per_player(step * step), lap)
    cubes, cube_rate = for_all(step * (step * step + after(spread)))
    by_place = np.stack([edge, drift, spread, spread_rate], axis=-1)
    return Martingales(
        by_place=np.broadcast_to(by_place, (len(edge), players, 4)).copy(),
        by_state=np.stack([squares, cubes], axis=-1),
        square_rate=square_rate,
        cube_rate=cube_rate,
    )


def look_ahead(free_play: FreePlay, rewards: Floats, lap: int) -> tuple[Floats, Floats]:
    """Solves `excess + rate = reward + the mean excess a spin later`. Raises Unsettled.

    With a column for each place, the values follow the players round the table. The excess is
    what the coming spins are expected to bring beyond the rate, averaged over a lap so that it
    does not depend on whose turn the horizon falls. Unlike a linear solve, that stays right where
    some seats gain for ever.
    """
    sums = _Sums(rewards.copy(), *np.zeros((5, *rewards.shape)))
    tolerance = _TOLERANCE * float(np.abs(rewards).max())
    most_laps = 3 + int(_MOST_WORK / (rewards.size * len(free_play.chances) * lap))
    if not _look_ahead(free_play, sums, lap, most_laps, tolerance):
        raise Unsettled
    return sums.excess, sums.rate


class _Sums(NamedTuple):
    """By state and place."""

    expected: Floats
    """The reward of the spin that is being added."""
    later: Floats
    total: Floats
    lap_start: Floats
    excess: Floats
    rate: Floats


@kernel
def _look_ahead(
    free_play: FreePlay, sums: _Sums, lap: int, most_laps: int, tolerance: float
) -> bool:
    """Add up the reward of one spin after another, until it repeats after a lap."""
    expected, later, total, lap_start, excess, rate = sums
    states, places = expected.shape
    for laps in range(most_laps):
        for state, place in np.ndindex(states, places):
            lap_start[state, place], excess[state, place] = expected[state, place], 0
            rate[state, place] = 0
        for _ in range(lap):
            for state in range(states):
                for place in range(places):
                    excess[state, place] += total[state, place]
                    total[state, place] += expected[state, place]
                    rate[state, place] += expected[state, place]
                    later[state, place] = 0
                for fall, chance in enumerate(free_play.chances):
                    after = expected[free_play.successors[state, fall]]
                    later[state, 0] += chance * after[places - 1]
                    for place in range(places - 1):
                        later[state, place + 1] += chance * after[place]
            expected, later = later, expected

        is_steady, horizon = True, laps * lap + (lap - 1) / 2
        for state, place in np.ndindex(states, places):
            is_steady &= bool(abs(expected[state, place] - lap_start[state, place]) <= tolerance)
            rate[state, place] /= lap
            excess[state, place] = excess[state, place] / lap - horizon * rate[state, place]
        if is_steady:
            return True
    return False
