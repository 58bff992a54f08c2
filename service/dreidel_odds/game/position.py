"""Positions: tables with all that cannot affect the future taken out.

A position lists only the seats still in, and a player's index in that list is their *place*.
When players take turns it lists them from the spinner, so that all rotations of a table are one
position, unless it matters where a round begins. When they throw together it lists them by wealth.
"""

import numpy as np
from numpy.typing import NDArray

from dreidel_odds.game.spin import spinners_before_ante
from dreidel_odds.game.state import (
    AFTER_LAST_SEAT,
    CLOSER,
    EACH_ROUND,
    MID_ROUND,
    NEW_ROUND,
    OUT,
    POT,
    ROUNDS,
    SPINS,
    STACKS,
    STATUS,
    TURN,
    UNLIMITED,
    Rules,
    Table,
    is_over,
    next_seat,
    wrap,
)
from dreidel_odds.jit.compiling import inline_kernel

Places = NDArray[np.int8]


@inline_kernel
def to_position(
    table: Table, rules: Rules, with_rounds: bool, position: Table, places: Places
) -> None:
    """Also sets each seat's place, or OUT. `with_rounds` keeps whether a spin opens a round."""
    stacks, players = table[STACKS:], 0
    for cell in range(len(position)):
        position[cell] = 0 if cell < STACKS else OUT
    seat = table[TURN] if rotates(rules, with_rounds) else 0
    for _ in range(len(stacks)):
        place = OUT
        if stacks[seat] != OUT:
            place = _rank_by_wealth(stacks, seat) if rules.simultaneous else players
            position[STACKS + place] = stacks[seat]
            players += 1
        places[seat] = place
        seat = next_seat(table, seat)
    position[POT], position[STATUS] = table[POT], table[STATUS]
    if is_over(table):
        return

    if not rules.simultaneous:
        position[TURN] = places[table[TURN]]
    if rules.extra_ante == EACH_ROUND:
        position[CLOSER] = wrap(position[TURN] + spinners_before_ante(table, rules), players)
    position[SPINS] = min(table[SPINS], _spins_that_matter(rules))
    if rules.round_limit != UNLIMITED:
        position[ROUNDS] = table[ROUNDS]
    elif not with_rounds:
        position[STATUS] = MID_ROUND


@inline_kernel
def rotates(rules: Rules, with_rounds: bool) -> bool:
    """Whether a position lists the players from the spinner on."""
    seats_matter = rules.extra_ante == AFTER_LAST_SEAT or rules.round_limit != UNLIMITED
    return not (rules.simultaneous or with_rounds or seats_matter)


@inline_kernel
def has_a_clock(rules: Rules) -> bool:
    """Whether positions say how far the game has come."""
    return rules.round_limit != UNLIMITED or _spins_that_matter(rules) > 0


@inline_kernel
def progress(position: Table) -> int:
    """With a clock, this grows on each spin that puts no one out, until the clock has run down."""
    within_rounds = position[ROUNDS] + (position[STATUS] == NEW_ROUND)
    by_rounds = within_rounds * (len(position) - STACKS) + position[TURN]
    return int(position[SPINS] + by_rounds * (position[ROUNDS] > 0))


@inline_kernel
def _spins_that_matter(rules: Rules) -> int:
    if rules.spin_limit != UNLIMITED:
        return rules.spin_limit
    return max(0, rules.most_doublings * rules.doubling_spins - rules.spins_before)


@inline_kernel
def _rank_by_wealth(stacks: Table, seat: int) -> int:
    """Counting has no branches to mispredict, so it beats a sort for a handful of seats."""
    rank = 0
    for other in range(len(stacks)):
        rank += stacks[other] + (other < seat) > stacks[seat]
    return rank
