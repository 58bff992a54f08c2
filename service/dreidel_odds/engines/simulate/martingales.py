"""Martingales: quantities that, in free play, do not change on average.

A player's *worth* is their stack, plus the *edge* that the pot and their place give them, less any
steady *drift* of their seat. Each worth is a martingale, and with a correction so are its square
and its cube. Every correction solves a Poisson equation over the table of free play.
docs/engines.md derives them, and cites the method.
"""

from typing import NamedTuple

import numpy as np

from dreidel_odds.engines.budget import Meter
from dreidel_odds.engines.result import Floats
from dreidel_odds.engines.simulate import costs
from dreidel_odds.engines.simulate.free_play import FreePlay
from dreidel_odds.jit.compiling import kernel

EDGE, DRIFT, VARIANCE, VARIANCE_RATE, SKEW, SKEW_RATE = range(6)

_TOLERANCE = 1e-12
_LEAST_VARIANCE = 1e-6


class Martingales(NamedTuple):
    """Each correction is a *rate* for every spin played, and an *excess* that the state gives."""

    by_place: Floats
    """Indexed by state, place, and then the excess and the rate of each of three things: that
    player's gains (EDGE and DRIFT), their VARIANCE, and the SKEW that is left in the cube."""
    square_rate: float
    """The variance of a spin, over the whole table."""


def least_work_to_derive(entries: int, lap: int) -> float:
    """From a table of this size. Each of three equations takes two laps to be seen to settle."""
    return costs.DERIVATION + entries * (costs.DERIVED_ENTRY + 6 * lap * costs.LOOK_AHEAD_ENTRY)


def derive(free_play: FreePlay, takes_turns: bool, meter: Meter) -> Martingales:
    """Raises OverBudget if free play does not soon come to one steady state with some chance in it.

    The arrays here are indexed by state, outcome and place.
    """

    def for_each_player(rewards: Floats) -> tuple[Floats, Floats]:
        mean: Floats = (rewards * free_play.chances[:, None]).sum(axis=1)
        # When all throw, an outcome does not say who threw what, so all the players are alike.
        return solve_poisson(free_play, mean if takes_turns else mean.mean(1, keepdims=True), meter)

    def after_the_spin(by_place: Floats) -> Floats:
        """Each spin moves everyone up a place."""
        return np.roll(by_place, 1, axis=1)[free_play.successors]

    meter.spend(costs.DERIVATION + costs.DERIVED_ENTRY * free_play.gains.size)
    edge, drift = for_each_player(free_play.gains.astype(float))
    # On a spin a worth w takes this step s, whose mean is 0. So w² gains s² on average,
    # and w³ gains s³ + 3ws².
    step = free_play.gains + after_the_spin(edge) - (edge + drift)[:, None]
    variance, variance_rate = for_each_player(step * step)
    skew, skew_rate = for_each_player(step * (step * step + 3 * after_the_spin(variance)))
    corrections = np.stack([edge, drift, variance, variance_rate, skew, skew_rate], axis=-1)
    by_place = np.broadcast_to(corrections, (len(edge), step.shape[2], SKEW_RATE + 1)).copy()
    square_rate = by_place[:, :, VARIANCE_RATE].sum(axis=1)
    is_steady = np.ptp(square_rate) <= 1e3 * _TOLERANCE * (step * step).sum(axis=2).max()
    if square_rate[0] < _LEAST_VARIANCE or not is_steady:
        raise meter.refusal()
    return Martingales(by_place, float(square_rate[0]))


def solve_poisson(free_play: FreePlay, rewards: Floats, meter: Meter) -> tuple[Floats, Floats]:
    """Solves `excess + rate = reward + the mean excess a spin later`. Raises OverBudget.

    The rewards have a row for each state. With a column for each place, the values follow the
    players round the table. The excess is what the coming spins are expected to bring beyond the
    rate, averaged over a *lap*, after which places and phases come round again. Unlike a linear
    solve, that stays right where some seats gain for ever.
    """
    lap = max(rewards.shape[1], free_play.phases)
    lap_cost = costs.LOOK_AHEAD_ENTRY * (rewards.size + 4 * len(rewards)) * lap
    lap_cost *= len(free_play.chances)
    sums = _Sums(rewards.copy(), *np.zeros((5, *rewards.shape)))
    tolerance = _TOLERANCE * float(np.abs(rewards).max())
    laps = _look_ahead(free_play, sums, lap, int(meter.left / lap_cost), tolerance)
    meter.spend(laps * lap_cost)  # raises if the laps that it could afford were not enough
    return sums.excess, sums.rate


class _Sums(NamedTuple):
    """Each has a row for each state, and a column for each place."""

    expected: Floats
    """The reward of the spin that is being added."""
    later: Floats
    """The reward of the spin after that."""
    total: Floats
    """The rewards of all the spins so far."""
    lap_start: Floats
    """What `expected` was when this lap began."""
    excess: Floats
    rate: Floats


@kernel
def _look_ahead(
    free_play: FreePlay, sums: _Sums, lap: int, most_laps: int, tolerance: float
) -> int:
    """Add up the reward of one spin after another, until it repeats after a lap.

    Returns the laps that took, or more than `most_laps` if they were not enough.
    """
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
                for outcome, chance in enumerate(free_play.chances):
                    after = expected[free_play.successors[state, outcome]]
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
            return laps + 1
    return most_laps + 2
