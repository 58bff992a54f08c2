"""Sixty-four turn-taking games side by side, one in each lane of a vector.

The obvious loop mispredicts a branch on most spins. Here every lane has the same number of
players and the same place to spin, so a spin is a run of selects with no branch at all. The
kernel repeats only the common case of the rules: a lane *freezes* before any spin that would
leave someone short or broke, and the scalar rule plays that throw.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dreidel_odds.compiling import inline_kernel, kernel
from dreidel_odds.engines import simd
from dreidel_odds.engines.simulate.throws import LANES
from dreidel_odds.game import spin
from dreidel_odds.game.spin import CLOSER, EATS, FACE, OUT, POT, STACKS, TURN, Rules, Table

_PLENTY = 0xFFFF  # more pieces than any game has, so 16 bits hold a lane
POT_ROW, WAITING, ALLOWED, PLAYED, LAST_THROW = range(5)


class Lanes(NamedTuple):
    """Arrays with a column for each lane. Places count from the player who spun first in it."""

    status: NDArray[np.uint16]
    """The pot, the spins until the round closes, the spins allowed, played, and the last throw."""
    stacks: NDArray[np.uint16]
    seats: NDArray[np.uint8]
    poorest_after: NDArray[np.uint16]


def new_lanes(players: int) -> Lanes:
    return Lanes(
        status=np.zeros((5, LANES), np.uint16),
        stacks=np.zeros((players, LANES), np.uint16),
        seats=np.zeros((players, LANES), np.uint8),
        poorest_after=np.zeros((players, LANES), np.uint16),
    )


@kernel
def play_rounds(
    lanes: Lanes, rules: Rules, players: int, throws: NDArray[np.uint16], rounds: int
) -> None:
    """Play until each lane freezes, has played its allowed spins, or the rounds are done.

    An ante costs the same for any number of players: it is added to `paid`, which comes off the
    stacks once a round. Who could not pay it is known from two running minima, of the players
    before the spinner and of those after.
    """
    pot, waiting = simd.load(lanes.status, POT_ROW, LANES), simd.load(lanes.status, WAITING, LANES)
    allowed = simd.load(lanes.status, ALLOWED, LANES)
    zero = played = last_throw = paid = simd.full_like(pot, 0)
    live = allowed != 0
    round_length = 1 if rules.extra_ante == spin.EACH_SPIN else players
    any_ante_opens_round = zero != (rules.extra_ante == spin.EACH_ROUND)
    countdown = rules.extra_ante != spin.NEVER

    for round_number in range(rounds):
        _collect(lanes, players, paid)
        paid, poorest_before = zero, simd.full_like(pot, _PLENTY)
        for place in range(players):
            throw = simd.load(throws, round_number * players + place, LANES)
            face, stored = throw & FACE, simd.load(lanes.stacks, place, LANES)
            half = simd.where(face == spin.HEY, (pot + rules.hey_rounds_up) >> 1, 0)
            won = simd.where(face == spin.GIMEL, pot, half)
            owed = simd.where(face == spin.SHIN, rules.shin_cost, zero)
            held = stored - paid + won
            left = held - owed
            left -= simd.minimum(left, (throw & EATS) >> 2)
            new_pot = pot - won + owed

            round_closes = waiting == 0
            ante_is_due = (new_pot <= rules.refill_at) | round_closes
            ante = simd.where(ante_is_due, rules.ante, zero)
            poorest_so_far = simd.minimum(poorest_before, left)
            poorest_after = simd.load(lanes.poorest_after, place, LANES) - paid
            poorest = simd.minimum(poorest_so_far, poorest_after)

            last_throw = simd.where(live, throw, last_throw)
            live &= (held >= owed) & (poorest >= ante + rules.out_when_broke)
            simd.store(lanes.stacks, place, simd.where(live, left + paid, stored))
            pot = simd.where(live, new_pot + ante * players, pot)
            paid = simd.where(live, paid + ante, paid)
            poorest_before = poorest_so_far - ante
            new_round = round_closes | (ante_is_due & any_ante_opens_round)
            still_waiting = simd.where(new_round, round_length - 1, waiting - countdown)
            waiting = simd.where(live, still_waiting, waiting)
            played = simd.where(live, played + 1, played)
            live &= played < allowed

    _collect(lanes, players, paid)
    simd.store(lanes.status, POT_ROW, pot)
    simd.store(lanes.status, WAITING, waiting)
    simd.store(lanes.status, PLAYED, played)
    simd.store(lanes.status, LAST_THROW, last_throw)


@inline_kernel
def _collect(lanes: Lanes, players: int, paid: simd.Vector) -> None:
    """Take the antes off the stacks, and note for each place the least held after it."""
    poorest = simd.full_like(paid, _PLENTY)
    for place in range(players - 1, -1, -1):
        stack = simd.load(lanes.stacks, place, LANES) - paid
        simd.store(lanes.stacks, place, stack)
        simd.store(lanes.poorest_after, place, poorest)
        poorest = simd.minimum(poorest, stack)


@inline_kernel
def enter(lanes: Lanes, lane: int, rules: Rules, players: int, table: Table) -> None:
    """Copy a table into a lane."""
    seat = table[TURN]
    for place in range(players):
        while table[STACKS + seat] == OUT:
            seat = spin.next_seat(table, seat)
        lanes.seats[place, lane], lanes.stacks[place, lane] = seat, table[STACKS + seat]
        seat = spin.next_seat(table, seat)
    lanes.status[POT_ROW, lane] = table[POT]
    if spin.has_rounds(rules):
        lanes.status[WAITING, lane] = spin.later_in_round(table)
    else:
        lanes.status[WAITING, lane] = rules.extra_ante == spin.NEVER


@inline_kernel
def leave(lanes: Lanes, lane: int, rules: Rules, players: int, table: Table) -> None:
    """Copy a lane back to the table that it came from."""
    for place in range(players):
        table[STACKS + lanes.seats[place, lane]] = lanes.stacks[place, lane]
    table[POT] = lanes.status[POT_ROW, lane]
    played = np.uint32(lanes.status[PLAYED, lane])
    table[TURN] = lanes.seats[played % np.uint32(players), lane]
    if spin.has_rounds(rules):
        table[CLOSER] = lanes.seats[(played + lanes.status[WAITING, lane]) % players, lane]
