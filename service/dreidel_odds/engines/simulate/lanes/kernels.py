"""How a table lies in a lane, and a *visit* to the lanes: a few dozen spins in each.

A *strip* is as many lanes as a processor takes at once. Property tests hold a visit to the scalar
rule.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from dreidel_odds.engines.fast_paths import ByLane, richest_in_lanes, spin_together_in_lanes
from dreidel_odds.game.state import (
    EACH_ROUND,
    EACH_SPIN,
    FACE,
    GIMEL,
    HEY,
    NEVER,
    POT,
    SHIN,
    STACKS,
    TURN,
    Rules,
    Table,
    wrap,
)
from dreidel_odds.game.stretches import phase_of, skip_ahead
from dreidel_odds.game.variant import MAX_PLAYERS
from dreidel_odds.jit import simd
from dreidel_odds.jit.compiling import inline_kernel, kernel
from dreidel_odds.jit.simd import LANES, Vector, get, put

POT_ROW, WAITING, ALLOWED, PLAYED = range(4)
"""The rows of `Lanes.status`: the pot, the spins until an extra ante, and how many spins the lane
may play on this visit and has played."""

THROW_ROWS = MAX_PLAYERS
_PLENTY, _PLENTY_IN_A_BYTE = 0xFFFF, 0xFF  # in lanes of bytes, the first is cut to the second
LARGEST_POT = _PLENTY - 1

LaneType = type[np.uint8 | np.uint16]


class Lanes(NamedTuple):
    """Arrays with a column for each lane. Places count from the player who spun first in it."""

    status: ByLane
    stacks: ByLane
    borrowed: ByLane
    """What each place has borrowed since it entered, less what it has lent. It wraps around."""
    scratch: ByLane
    throws: ByLane
    """The throws of one visit, as one row of lanes after another."""


@lru_cache(1024)
def lane_type(rules: Rules, players: int, pieces: int) -> LaneType | None:
    """The narrowest that holds every number of a visit, with all the antes that it may take.

    It changes no answer, but a processor plays twice as many lanes of bytes at once.
    """
    payments = players * rules.shin_cost if rules.simultaneous else most_lost_before_ante(rules)
    largest = pieces + payments + THROW_ROWS * rules.ante
    if largest < _PLENTY_IN_A_BYTE - 1 and not (rules.simultaneous or rules.loan):
        return np.uint8
    return np.uint16 if largest < LARGEST_POT else None


@inline_kernel
def most_lost_before_ante(rules: Rules) -> int:
    """The most that a spinner can lose before the ante: a shin and a bite."""
    return rules.shin_cost + 1


@inline_kernel
def enter(lanes: Lanes, lane: int, rules: Rules, table: Table) -> None:
    """Copy a table at which no one is out into a lane."""
    stacks, first = table[STACKS:], table[TURN]
    for place in range(len(stacks)):
        lanes.stacks[place, lane] = stacks[wrap(first + place, len(stacks))]
        lanes.borrowed[place, lane] = 0
    lanes.status[POT_ROW, lane] = table[POT]
    lanes.status[WAITING, lane] = phase_of(table, rules) + (rules.extra_ante == NEVER)


@inline_kernel
def leave(lanes: Lanes, lane: int, rules: Rules, table: Table, spins: int) -> None:
    """Copy a lane back to the table that it came from, this many spins on."""
    stacks, first = table[STACKS:], table[TURN]
    for place in range(len(stacks)):
        stacks[wrap(first + place, len(stacks))] = lanes.stacks[place, lane]
    skip_ahead(table, rules, spins, lanes.status[POT_ROW, lane], lanes.status[WAITING, lane])


@kernel
def play_in_turns(
    lanes: Lanes, strips: int, rules: Rules, players: int, cap: int, rounds: int, is_basic: bool
) -> None:
    """Play until each lane freezes, has played its allowed spins, or the rounds are done.

    `is_basic` says that there is no eating, extra ante, loan or clock, which leaves a third less.
    """
    for strip in range(strips):
        if is_basic:
            _play_strip_in_turns(lanes, strip, rules, players, cap, rounds, True, False)
        elif rules.loan:
            _play_strip_in_turns(lanes, strip, rules, players, cap, rounds, False, True)
        else:
            _play_strip_in_turns(lanes, strip, rules, players, cap, rounds, False, False)


@inline_kernel
def _play_strip_in_turns(
    lanes: Lanes,
    strip: int,
    rules: Rules,
    players: int,
    cap: int,
    rounds: int,
    is_basic: bool,
    lends: bool,
) -> None:
    """An ante costs the same for any number of players: the floor rises, and the stacks stay.

    Lanes are unsigned, so each stack is raised enough that no spin can take it below 0. Whether one
    is under the floor is known from two running minima, of the players before the spinner and of
    those after. `trouble` is not 0 once a lane has frozen.
    No mask outlives its spin: without AVX-512, LLVM would pack and unpack it every time.
    """
    cap = min(cap, np.iinfo(lanes.status.dtype).max)
    pot = kept_pot = get(lanes.status, POT_ROW, strip)
    waiting, allowed = get(lanes.status, WAITING, strip), get(lanes.status, ALLOWED, strip)
    zero = played = trouble = simd.full_like(pot, 0)
    floor = kept_floor = zero + most_lost_before_ante(rules) + rules.out_when_broke
    least_pot = zero + max(rules.refill_at + 1, 0)
    _add_to_stacks(lanes, strip, players, zero + most_lost_before_ante(rules))

    for round_number in range(rounds):
        poorest = zero + _PLENTY
        _note_the_poorest_after(lanes, strip, players, poorest)
        for place in range(players):
            throw = get(lanes.throws, round_number * players + place, strip)
            stored, enough = get(lanes.stacks, place, strip), least_pot
            pot_left = _pot_after(throw if is_basic else throw & FACE, pot, rules)
            held = stored + pot - pot_left
            if not is_basic:
                held -= throw >> 2
                enough = simd.where(waiting == 0, _PLENTY, least_pot)
            floor += simd.where(pot_left >= enough, zero, rules.ante)
            pot = simd.where(pot_left >= enough, pot_left, pot_left + rules.ante * players)

            poorest = simd.minimum(poorest, held)
            poorest_of_all = simd.minimum(poorest, get(lanes.scratch, place, strip))
            trouble |= _excess(floor, poorest_of_all)
            trouble |= _excess(pot, cap)
            if not is_basic:
                trouble |= simd.where(played == allowed, _PLENTY, zero)
                counted = _count_down(waiting, pot_left, least_pot, rules, players)
                waiting = simd.where(trouble == 0, counted, waiting)
            # What a frozen lane keeps is apart, so that the next spin need not wait for this test.
            put(lanes.stacks, place, strip, simd.where(trouble == 0, held, stored))
            kept_pot = simd.where(trouble == 0, pot, kept_pot)
            kept_floor = simd.where(trouble == 0, floor, kept_floor)
            played += simd.astype(trouble == 0, lanes.status.dtype)
            if lends and simd.any_of((trouble == 0) & (poorest_of_all == floor)):
                empty = simd.where(trouble == 0, floor, _PLENTY)
                lend(lanes.stacks[:players], lanes.borrowed, strip, place + 1, rules.loan, empty)
                poorest = _poorest_before(lanes, strip, place + 1)
                _note_the_poorest_after(lanes, strip, players, zero + _PLENTY)

    _add_to_stacks(lanes, strip, players, zero + rules.out_when_broke - kept_floor)
    put(lanes.status, POT_ROW, strip, kept_pot)
    put(lanes.status, WAITING, strip, waiting)
    put(lanes.status, PLAYED, strip, simd.minimum(played, allowed))  # an idle lane is allowed none


@inline_kernel
def lend(
    stacks: ByLane, borrowed: ByLane, strip: int, first: int, loan: int, empty: Vector
) -> None:
    """A round of loans, from the first place on. A stack that holds nothing reads as `empty`.

    They are made here because a game with loans would otherwise be handed over at most antes.
    With no rows in `borrowed`, they are not counted.
    """
    players, zero = len(stacks), simd.full_like(empty, 0)
    most = richest_in_lanes(stacks, strip)
    for turn in range(first, first + players):
        borrower = lender = int(np.int64(wrap(turn, players)))
        is_broke = get(stacks, borrower, strip) == empty
        if not simd.any_of(is_broke):
            continue
        due = simd.where(is_broke & (most - empty >= 2 * loan), loan, zero)
        _give(stacks, borrowed, strip, borrower, due)
        most_after = get(stacks, borrower, strip)
        for _ in range(players - 1):
            lender = lender + 1 if lender + 1 < players else 0
            is_richest = get(stacks, lender, strip) == most
            _give(stacks, borrowed, strip, lender, zero - simd.where(is_richest, due, zero))
            due = simd.where(is_richest, zero, due)
            most_after = simd.maximum(most_after, get(stacks, lender, strip))
        most = most_after


@inline_kernel
def _give(stacks: ByLane, borrowed: ByLane, strip: int, place: int, pieces: Vector) -> None:
    put(stacks, place, strip, get(stacks, place, strip) + pieces)
    if len(borrowed):
        put(borrowed, place, strip, get(borrowed, place, strip) + pieces)


@inline_kernel
def _poorest_before(lanes: Lanes, strip: int, stop: int) -> Vector:
    poorest = get(lanes.stacks, 0, strip)
    for place in range(1, stop):
        poorest = simd.minimum(poorest, get(lanes.stacks, place, strip))
    return poorest


@inline_kernel
def _excess(amount: Vector, over: Vector | int) -> Vector:
    return simd.maximum(amount, over) - over


@inline_kernel
def _pot_after(face: Vector, pot: Vector, rules: Rules) -> Vector:
    """Each spin waits for the last one's pot, so the three outcomes are worked out side by side."""
    zero = simd.full_like(pot, 0)
    unless_hey = simd.where(
        face == GIMEL, zero, pot + simd.where(face == SHIN, rules.shin_cost, zero)
    )
    return simd.where(face == HEY, (pot + (1 - rules.hey_rounds_up)) >> 1, unless_hey)


@inline_kernel
def _count_down(
    waiting: Vector, pot_left: Vector, least_pot: Vector, rules: Rules, players: int
) -> Vector:
    """The spins until an extra ante, after this one. Under `each_round`, any ante starts afresh."""
    goes_on = (waiting != 0) & (pot_left >= least_pot * (rules.extra_ante == EACH_ROUND))
    afresh = 0 if rules.extra_ante == EACH_SPIN else players - 1
    return simd.where(goes_on, waiting - (rules.extra_ante != NEVER), afresh)


@inline_kernel
def _add_to_stacks(lanes: Lanes, strip: int, players: int, pieces: Vector) -> None:
    for place in range(players):
        put(lanes.stacks, place, strip, get(lanes.stacks, place, strip) + pieces)


@inline_kernel
def _note_the_poorest_after(lanes: Lanes, strip: int, players: int, poorest: Vector) -> None:
    for place in range(players - 1, -1, -1):
        put(lanes.scratch, place, strip, poorest)
        poorest = simd.minimum(poorest, get(lanes.stacks, place, strip))


@kernel
def play_together(
    lanes: Lanes, strips: int, rules: Rules, players: int, cap: int, rounds: int
) -> None:
    """As `play_in_turns`, where a round is one spin with a row of throws for each player."""
    for strip in range(strips):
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
