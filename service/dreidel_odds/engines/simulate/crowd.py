"""Turns at a table that is emptying fast. A property test holds this kernel to the scalar rules.

Handing a game over each time that someone leaves would cost more than its spins. Here a player
who is out leaves a hole, where the lane idles for a step, and it freezes only before the spin
that would halve the table. In return, each step has to look at every place.
"""

import numpy as np

from dreidel_odds.engines.simulate.games import wrap
from dreidel_odds.engines.simulate.kernels import won_and_owed
from dreidel_odds.engines.simulate.lanes import ALLOWED, PLAYED, POT_ROW, STEPS, WAITING, Lanes
from dreidel_odds.engines.together import Rows
from dreidel_odds.game import spin
from dreidel_odds.game.spin import Rules
from dreidel_odds.jit import simd
from dreidel_odds.jit.compiling import inline_kernel, kernel
from dreidel_odds.jit.simd import STRIPS, Vector, get, put


@kernel
def play_in_a_crowd(lanes: Lanes, rules: Rules, players: int, throws: Rows, rounds: int) -> None:
    """As `play_in_turns`. Meanwhile `lanes.scratch` has each stack plus 1, or 0 for a hole."""
    for strip in range(STRIPS):
        for place in range(players):
            put(lanes.scratch, place, strip, get(lanes.stacks, place, strip) + 1)
        _play_strip(lanes, strip, rules, lanes.scratch[:players], throws[: rounds * players])
        for place in range(players):
            put(lanes.stacks, place, strip, get(lanes.scratch, place, strip) - 1)


@inline_kernel
def _play_strip(lanes: Lanes, strip: int, rules: Rules, places: Rows, throws: Rows) -> None:
    pot, waiting = get(lanes.status, POT_ROW, strip), get(lanes.status, WAITING, strip)
    allowed = get(lanes.status, ALLOWED, strip)
    zero = steps = played = simd.full_like(pot, 0)
    players, place = len(places), 0
    for step in range(len(throws)):
        throw, stored = get(throws, step, strip), get(places, place, strip)
        won, owed = won_and_owed(throw, pot, rules)
        new_pot = pot - won + simd.minimum(owed, stored - 1)
        held = stored + won - simd.minimum(owed, stored)
        held -= simd.where(held >= 2, throw >> 2, 0)
        put(places, place, strip, held)

        still_to_spin = zero + (rules.extra_ante == spin.NEVER)
        if spin.has_rounds(rules):
            still_to_spin = _most_held_ahead(places, strip, place, waiting)
        ante = simd.where((new_pot <= rules.refill_at) | (still_to_spin == 0), rules.ante, zero)
        least_to_stay = ante + 1 + rules.out_when_broke
        stays_crowded = _count_holding(places, strip, least_to_stay) >= players // 2 + 1
        live = (steps == step) & (stored != 0) & (played != allowed) & stays_crowded

        put(places, place, strip, simd.where(live, held, stored))
        played += simd.astype(live, np.uint16)
        ante, least_to_stay = simd.where(live, ante, 0), simd.where(live, least_to_stay, 0)
        moves_on = live | ((steps == step) & (stored == 0))
        steps += simd.astype(moves_on, np.uint16)
        closes = (waiting == 0) | (ante * (rules.extra_ante == spin.EACH_ROUND) != 0)
        waiting = simd.where(moves_on, simd.where(closes, players - 1, waiting - 1), waiting)
        pot = simd.where(live, new_pot, pot) + _settle(places, strip, ante, least_to_stay)
        place = int(wrap(place + 1, players))

    put(lanes.status, POT_ROW, strip, pot)
    put(lanes.status, WAITING, strip, waiting)
    put(lanes.status, PLAYED, strip, played)
    put(lanes.status, STEPS, strip, steps)


@inline_kernel
def _most_held_ahead(places: Rows, strip: int, place: int, reach: Vector) -> Vector:
    """Over the `reach` places after this one. It is 0 if they are all holes."""
    most = simd.full_like(reach, 0)
    for distance in range(1, len(places)):
        ahead = int(wrap(place + distance, len(places)))
        most = simd.maximum(most, simd.where(reach >= distance, get(places, ahead, strip), 0))
    return most


@inline_kernel
def _count_holding(places: Rows, strip: int, least: Vector) -> Vector:
    count = simd.full_like(least, 0)
    for place in range(len(places)):
        count += simd.astype(get(places, place, strip) >= least, np.uint16)
    return count


@inline_kernel
def _settle(places: Rows, strip: int, ante: Vector, least_to_stay: Vector) -> Vector:
    """Take the ante and put out those who are short. Returns what is paid."""
    paid = simd.full_like(ante, 0)
    for place in range(len(places)):
        held = get(places, place, strip)
        paid += simd.minimum(simd.maximum(held, 1) - 1, ante)
        put(places, place, strip, simd.where(held >= least_to_stay, held - ante, 0))
    return paid
