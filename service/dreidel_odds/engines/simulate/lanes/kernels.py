"""The spins of a visit to the lanes. Property tests hold both kernels to the scalar rules."""

import numpy as np

from dreidel_odds.engines.simulate.lanes.layout import ALLOWED, PLAYED, POT_ROW, WAITING, Lanes
from dreidel_odds.engines.together import spin_together_in_lanes
from dreidel_odds.game.state import EACH_ROUND, EACH_SPIN, FACE, GIMEL, HEY, NEVER, SHIN, Rules
from dreidel_odds.jit import simd
from dreidel_odds.jit.compiling import inline_kernel, kernel
from dreidel_odds.jit.simd import LANES, STRIPS, Vector, get, put

_PLENTY = 0xFFFF  # more pieces than any game has, so 16 bits hold a lane


@kernel
def play_in_turns(lanes: Lanes, rules: Rules, players: int, cap: int, rounds: int) -> None:
    """Play until each lane freezes, has played its allowed spins, or the rounds are done."""
    for strip in range(STRIPS):
        _play_strip_in_turns(lanes, strip, rules, players, cap, rounds)


@inline_kernel
def _play_strip_in_turns(
    lanes: Lanes, strip: int, rules: Rules, players: int, cap: int, rounds: int
) -> None:
    """An ante costs the same for any number of players: it is added to `paid`, which comes off the
    stacks once a round. Who could not pay it is known from two running minima, of the players
    before the spinner and of those after.

    No mask outlives its spin: without AVX-512, LLVM would pack and unpack it every time.
    """
    pot = kept_pot = get(lanes.status, POT_ROW, strip)
    waiting, allowed = get(lanes.status, WAITING, strip), get(lanes.status, ALLOWED, strip)
    zero = played = paid = simd.full_like(pot, 0)
    round_length = 1 if rules.extra_ante == EACH_SPIN else players
    countdown = rules.extra_ante != NEVER
    least_pot = max(rules.refill_at + 1, 0)
    pot_that_keeps_round = least_pot * (rules.extra_ante == EACH_ROUND)

    for round_number in range(rounds):
        _collect(lanes, strip, players, paid)
        paid, poorest_before = zero, simd.full_like(pot, _PLENTY)
        for place in range(players):
            throw = get(lanes.throws, round_number * players + place, strip)
            stored = get(lanes.stacks, place, strip)
            won, owed = _won_and_owed(throw, pot, rules)
            held = stored - paid + won
            lost = owed + (throw >> 2)
            left = held - lost
            new_pot = pot - won + owed

            ante_is_due = (new_pot < least_pot) | (waiting == 0)
            ante = simd.where(ante_is_due, rules.ante, zero)
            poorest_so_far = simd.minimum(poorest_before, left)
            poorest = simd.minimum(poorest_so_far, get(lanes.scratch, place, strip) - paid)
            pot = new_pot + simd.where(ante_is_due, rules.ante * players, zero)
            is_free = (held >= lost) & (poorest >= ante + rules.out_when_broke) & (pot <= cap)
            live = (played != allowed) & is_free

            put(lanes.stacks, place, strip, simd.where(live, left + paid, stored))
            kept_pot = simd.where(live, pot, kept_pot)  # apart, so `pot` need not wait for `live`
            paid += simd.where(live, ante, 0)
            poorest_before = poorest_so_far - ante
            goes_on = (waiting != 0) & (new_pot >= pot_that_keeps_round)
            still_waiting = simd.where(goes_on, waiting - countdown, round_length - 1)
            waiting = simd.where(live, still_waiting, waiting)
            allowed = simd.where(live, allowed, played)
            played += simd.astype(live, np.uint16)

    _collect(lanes, strip, players, paid)
    put(lanes.status, POT_ROW, strip, kept_pot)
    put(lanes.status, WAITING, strip, waiting)
    put(lanes.status, PLAYED, strip, played)


@inline_kernel
def _won_and_owed(throw: Vector, pot: Vector, rules: Rules) -> tuple[Vector, Vector]:
    face = throw & FACE
    half = simd.where(face == HEY, (pot + rules.hey_rounds_up) >> 1, 0)
    owed = simd.where(face == SHIN, rules.shin_cost, simd.full_like(pot, 0))
    return simd.where(face == GIMEL, pot, half), owed


@inline_kernel
def _collect(lanes: Lanes, strip: int, players: int, paid: Vector) -> None:
    """Take the antes off the stacks, and note for each place the least held after it."""
    poorest = simd.full_like(paid, _PLENTY)
    for place in range(players - 1, -1, -1):
        stack = get(lanes.stacks, place, strip) - paid
        put(lanes.stacks, place, strip, stack)
        put(lanes.scratch, place, strip, poorest)
        poorest = simd.minimum(poorest, stack)


@kernel
def play_together(lanes: Lanes, rules: Rules, players: int, cap: int, rounds: int) -> None:
    """As `play_in_turns`, where a round is one spin with a row of throws for each player."""
    for strip in range(STRIPS):
        pot, allowed = get(lanes.status, POT_ROW, strip), get(lanes.status, ALLOWED, strip)
        played = simd.full_like(pot, 0)
        for round_number in range(rounds):
            its_throws = lanes.throws[round_number * players * LANES :]
            new_pot, is_free = spin_together_in_lanes(
                lanes.stacks[:players], strip, pot, its_throws, rules, lanes.scratch
            )
            stops = simd.where(is_free & (new_pot <= cap), allowed, played)
            for place in range(players):
                old, new = get(lanes.stacks, place, strip), get(lanes.scratch, place, strip)
                put(lanes.stacks, place, strip, simd.where(played == stops, old, new - 1))
            pot = simd.where(played == stops, pot, new_pot)
            allowed, played = stops, simd.minimum(played + 1, stops)
        put(lanes.status, POT_ROW, strip, pot)
        put(lanes.status, PLAYED, strip, played)
