"""How a table lies in a lane."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dreidel_odds.game.state import NEVER, POT, STACKS, TURN, Rules, Table, wrap
from dreidel_odds.game.stretches import phase_of, skip_ahead
from dreidel_odds.game.variant import MAX_PLAYERS
from dreidel_odds.jit.compiling import inline_kernel

POT_ROW, WAITING, ALLOWED, PLAYED = range(4)
"""The rows of `Lanes.status`: the pot, the spins until an extra ante, and how many spins the lane
may play on this visit and has played."""

THROW_ROWS = MAX_PLAYERS
LARGEST_POT = 0xFFFF - 1


class Lanes(NamedTuple):
    """Arrays with a column for each lane. Places count from the player who spun first in it."""

    status: NDArray[np.uint16]
    stacks: NDArray[np.uint16]
    scratch: NDArray[np.uint16]
    throws: NDArray[np.uint16]
    """The throws of one visit, as one row of lanes after another."""


def fits_in_lanes(rules: Rules, players: int, pieces: int) -> bool:
    """Whether 16 bits hold every number of a visit, with all the antes that it may take."""
    payments = players * rules.shin_cost if rules.simultaneous else loan(rules)
    return pieces + payments + THROW_ROWS * rules.ante < LARGEST_POT


@inline_kernel
def loan(rules: Rules) -> int:
    """The most that a spinner can lose before the ante: a shin and a bite."""
    return rules.shin_cost + 1


@inline_kernel
def enter(lanes: Lanes, lane: int, rules: Rules, table: Table) -> None:
    """Copy a table at which no one is out into a lane."""
    stacks, first = table[STACKS:], table[TURN]
    for place in range(len(stacks)):
        lanes.stacks[place, lane] = stacks[wrap(first + place, len(stacks))]
    lanes.status[POT_ROW, lane] = table[POT]
    lanes.status[WAITING, lane] = phase_of(table, rules) + (rules.extra_ante == NEVER)


@inline_kernel
def leave(lanes: Lanes, lane: int, rules: Rules, table: Table, spins: int) -> None:
    """Copy a lane back to the table that it came from, this many spins on."""
    stacks, first = table[STACKS:], table[TURN]
    for place in range(len(stacks)):
        stacks[wrap(first + place, len(stacks))] = lanes.stacks[place, lane]
    skip_ahead(table, rules, spins, lanes.status[POT_ROW, lane], lanes.status[WAITING, lane])
