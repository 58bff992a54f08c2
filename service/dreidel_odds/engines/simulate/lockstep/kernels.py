"""A whole game in each lane. It follows `game.spin`, and a property test holds it to that."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dreidel_odds.engines.fast_paths import ByLane, richest_in_lanes
from dreidel_odds.engines.simulate.games import OVER, Games
from dreidel_odds.engines.simulate.lanes.kernels import LARGEST_POT, lend
from dreidel_odds.engines.simulate.lockstep.hedges import (
    Hedges,
    add_by_face,
    add_lap,
    goes_by_face,
    guess_chances,
    note_windfall,
)
from dreidel_odds.engines.simulate.throws import Thrower, draw
from dreidel_odds.game.spin import judge
from dreidel_odds.game.state import (
    FACE,
    GIMEL,
    HEY,
    POT,
    ROUNDS,
    SHIN,
    SPINS,
    STACKS,
    TURN,
    Rules,
    Table,
    close_ranks,
)
from dreidel_odds.game.traits import keeps_everyone_in
from dreidel_odds.game.variant import Variant
from dreidel_odds.jit import simd
from dreidel_odds.jit.compiling import inline_kernel, kernel
from dreidel_odds.jit.simd import LANES, STRIPS, Vector, get, put

LONGEST_GAME = 1_000  # spins; in a longer one the controls do well

_POT, _SPINS, _ROUNDS, _FIRST_OUT = range(4)


class LockstepLanes(NamedTuple):
    """Arrays with a column for each lane."""

    stacks: ByLane
    """Each plus 1, and 0 for a seat that is out."""
    ending: NDArray[np.uint16]
    """The pot, the spins, the rounds, and the spins until someone left."""
    throws: NDArray[np.uint16]
    """One row after another, for each seat in each lap."""


def new_lanes(variant: Variant) -> LockstepLanes:
    """With throws for the most laps, which are those of the fewest players."""
    players = len(variant.seats_in)
    fewest = players if keeps_everyone_in(variant) else 2
    laps = min(variant.longest_game / fewest, variant.round_limit or math.inf) + 2
    throws = 16 * math.ceil(laps * players / 16) * LANES
    shapes = (players, LANES), (4, LANES), (throws,)
    return LockstepLanes._make(simd.zeros(shape, np.uint16) for shape in shapes)


@kernel
def play_games(
    games: Games, rules: Rules, thrower: Thrower, lanes: LockstepLanes, hedges: Hedges
) -> int:
    """Returns the laps that the lanes went round."""
    count, laps = len(games.tables), 0
    for first in range(0, count, LANES):
        draw(thrower, lanes.throws, len(lanes.throws) // LANES)
        for strip in range(STRIPS):
            _play_strip(lanes, strip, games.tables[first], rules, hedges)
        longest = 0
        for lane in range(min(LANES, count - first)):
            _copy_back(lanes, lane, games, first + lane, rules)
            for row, hedge in enumerate(hedges.totals[:, lane]):
                hedges.by_game[first + lane, row] = hedge
            longest = max(longest, games.tables[first + lane, ROUNDS])
        laps += longest
    return laps


@inline_kernel
def _play_strip(
    lanes: LockstepLanes, strip: int, opening: Table, rules: Rules, hedges: Hedges
) -> None:
    stacks, players = lanes.stacks, len(lanes.stacks)
    zero = spins = rounds = first_out = simd.full_like(get(stacks, 0, strip), 0)
    pot, staying = zero + opening[POT], zero + players
    for seat in range(players):
        put(stacks, seat, strip, zero + (opening[STACKS + seat] + 1))
    for row in range(len(hedges.totals)):
        put(hedges.totals, row, strip, simd.astype(zero, np.float32))
    allowed, lap = zero + min(rules.spin_limit, LONGEST_GAME), 0
    while lap < rules.round_limit and simd.any_of(spins < allowed):
        in_rounds = staying * min(rules.round_limit - lap, LONGEST_GAME)
        left = simd.minimum(allowed - spins, in_rounds)
        unit, by_face = guess_chances(hedges, stacks, strip, left), goes_by_face(hedges, left)
        for seat in range(0 if lap else opening[TURN], players):
            spinning = simd.where(spins < allowed, get(stacks, seat, strip), zero) != 0
            spins += simd.astype(spinning, np.uint16)
            rounds = simd.where(spinning, lap + 1, rounds)
            first_out = simd.where(staying == players, spins, first_out)
            throw = get(lanes.throws, lap * players + seat, strip)
            if by_face and simd.any_of(spinning):
                left, at_stake = left - 1, _at_stake(pot, rules)
                add_by_face(hedges, stacks, seat, strip, throw & FACE, at_stake, left)
            pot, staying = _spin(stacks, strip, seat, throw, spinning, pot, staying, rules, hedges)
            if rules.loan:
                empty = simd.where(spinning, 1, zero + LARGEST_POT)
                lend(stacks, stacks[:0], strip, seat + 1, rules.loan, empty)
            allowed = simd.where(staying == 1, spins, allowed)
        if not by_face:
            add_lap(hedges, strip, unit)
        lap += 1
    put(lanes.ending, _POT, strip, pot)
    put(lanes.ending, _SPINS, strip, spins)
    put(lanes.ending, _ROUNDS, strip, rounds)
    put(lanes.ending, _FIRST_OUT, strip, first_out)


@inline_kernel
def _spin(
    stacks: ByLane,
    strip: int,
    spinner: int,
    throw: Vector,
    spinning: Vector,
    pot: Vector,
    staying: Vector,
    rules: Rules,
    hedges: Hedges,
) -> tuple[Vector, Vector]:
    """Returns the pot and the players still in. A lane that is not spinning stays as it is."""
    zero, (_, half, cost) = simd.full_like(pot, 0), _at_stake(pot, rules)
    face, before = simd.where(spinning, throw & FACE, zero), get(stacks, spinner, strip)
    won = simd.where(face == GIMEL, pot, simd.where(face == HEY, half, zero))
    owed = simd.where(face == SHIN, cost, zero)
    note_windfall(hedges, spinner, strip, spinning, (won, owed), (pot, half, cost))
    held = _after_paying(before + won, owed, rules)
    leaves = simd.astype(spinning & (held == 0), np.uint16)
    # The 1 that marked a leaver as in is no piece, here or after the ante.
    pot, were_in = pot + before - held - leaves, staying - leaves
    goes_on = spinning & (were_in >= 2)
    put(stacks, spinner, strip, held - simd.where(goes_on & (held >= 2), throw >> 2, zero))

    richest, staying = richest_in_lanes(stacks, strip), zero
    is_due = goes_on & (pot < max(rules.refill_at + 1, 0)) & (richest >= rules.ante + 1)
    ante = simd.where(is_due, rules.ante, zero)
    least_to_stay = simd.where(goes_on & (richest - ante >= 2), 2, zero)
    for seat in range(len(stacks)):
        before = get(stacks, seat, strip)
        held = _after_paying(before, ante, rules)
        if rules.out_when_broke:
            held = simd.where(held < least_to_stay, zero, held)
        put(stacks, seat, strip, held)
        pot, staying = pot + (before - held), staying + simd.minimum(held, 1)
    return pot - (were_in - staying), staying


@inline_kernel
def _at_stake(pot: Vector, rules: Rules) -> tuple[Vector, Vector, int]:
    return pot, (pot + rules.hey_rounds_up) >> 1, rules.shin_cost


@inline_kernel
def _after_paying(held: Vector, owed: Vector, rules: Rules) -> Vector:
    return simd.maximum(simd.maximum(held, owed) - owed, rules.left_if_short + 1)


@inline_kernel
def _copy_back(lanes: LockstepLanes, lane: int, games: Games, game: int, rules: Rules) -> None:
    table, ending = games.tables[game], lanes.ending[:, lane]
    table[POT], table[SPINS], table[ROUNDS] = ending[_POT], ending[_SPINS], ending[_ROUNDS]
    for seat, held in enumerate(lanes.stacks[:, lane]):
        table[STACKS + seat] = np.int64(held) - 1
    judge(table, rules)
    games.first_out[game], games.tiers[game] = ending[_FIRST_OUT], OVER
    games.players[game] = close_ranks(table, games.owners[game])
