"""How a table lies in a lane."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dreidel_odds.game.state import NEVER, POT, STACKS, TURN, Rules, Table, wrap
from dreidel_odds.game.stretches import phase_of, skip_ahead
from dreidel_odds.game.variant import MAX_PLAYERS
from dreidel_odds.jit import simd
from dreidel_odds.jit.compiling import inline_kernel
from dreidel_odds.jit.simd import LANES

POT_ROW, WAITING, ALLOWED, PLAYED = range(4)

THROW_ROWS = MAX_PLAYERS
LARGEST_POT = 0xFFFF
LARGEST_PAYMENT = 0x3FFF
"""From all the players together. A larger one could wrap a lane's 16 bits around."""


class Lanes(NamedTuple):
    """Arrays with a column for each lane. Places count from the player who spun first in it."""

    status: NDArray[np.uint16]
    """The pot, the spins until an extra ante, and on this visit the spins allowed and played."""
    stacks: NDArray[np.uint16]
    scratch: NDArray[np.uint16]
    throws: NDArray[np.uint16]
    """Flat, one row after another."""


def new_lanes(players: int) -> Lanes:
    return Lanes(
        status=simd.zeros((4, LANES), np.uint16),
        stacks=simd.zeros((players, LANES), np.uint16),
        scratch=simd.zeros((players, LANES), np.uint16),
        throws=simd.zeros((THROW_ROWS * LANES,), np.uint16),
    )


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
