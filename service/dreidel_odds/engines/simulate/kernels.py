"""The spins of a visit to the lanes. Property tests hold both kernels to the scalar rules."""

import numpy as np
from numpy.typing import NDArray

from dreidel_odds.compiling import inline_kernel, kernel
from dreidel_odds.engines import simd
from dreidel_odds.engines.simd import LANES
from dreidel_odds.engines.simulate.lanes import ALLOWED, PLAYED, POT_ROW, WAITING, Lanes
from dreidel_odds.engines.together import spin_together_in_lanes
from dreidel_odds.game import spin
from dreidel_odds.game.spin import EATS, FACE, Rules

_PLENTY = 0xFFFF  # more pieces than any game has, so 16 bits hold a lane


@kernel
def play_in_turns(
    lanes: Lanes, rules: Rules, players: int, throws: NDArray[np.uint16], rounds: int
) -> None:
    """Play until each lane freezes, has played its allowed spins, or the rounds are done.

    An ante costs the same for any number of players: it is added to `paid`, which comes off the
    stacks once a round. Who could not pay it is known from two running minima, of the players
    before the spinner and of those after.
    """
    pot, waiting = simd.load(lanes.status, POT_ROW, LANES), simd.load(lanes.status, WAITING, LANES)
    allowed = simd.load(lanes.status, ALLOWED, LANES)
    zero = played = paid = simd.full_like(pot, 0)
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
            poorest_after = simd.load(lanes.scratch, place, LANES) - paid
            poorest = simd.minimum(poorest_so_far, poorest_after)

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


@inline_kernel
def _collect(lanes: Lanes, players: int, paid: simd.Vector) -> None:
    """Take the antes off the stacks, and note for each place the least held after it."""
    poorest = simd.full_like(paid, _PLENTY)
    for place in range(players - 1, -1, -1):
        stack = simd.load(lanes.stacks, place, LANES) - paid
        simd.store(lanes.stacks, place, stack)
        simd.store(lanes.scratch, place, poorest)
        poorest = simd.minimum(poorest, stack)


@kernel
def play_together(
    lanes: Lanes, rules: Rules, players: int, throws: NDArray[np.uint16], rounds: int
) -> None:
    """As `play_in_turns`, where a round is one spin with a row of throws for each player."""
    pot, allowed = simd.load(lanes.status, POT_ROW, LANES), simd.load(lanes.status, ALLOWED, LANES)
    played = simd.full_like(pot, 0)
    live = allowed != 0
    for round_number in range(rounds):
        its_throws = throws[round_number * players :]
        new_pot, still_in = spin_together_in_lanes(
            lanes.stacks[:players], pot, its_throws, rules, lanes.scratch
        )
        live &= still_in == players
        for place in range(players):
            old, new = simd.load(lanes.stacks, place, LANES), simd.load(lanes.scratch, place, LANES)
            simd.store(lanes.stacks, place, simd.where(live, new - 1, old))
        pot = simd.where(live, new_pot, pot)
        played = simd.where(live, played + 1, played)
        live &= played < allowed
    simd.store(lanes.status, POT_ROW, pot)
    simd.store(lanes.status, PLAYED, played)
