"""Sixty-four games side by side, one in each lane of a vector.

The obvious loop mispredicts a branch on most spins. Here every lane has the same number of
players and the same place to spin, so a spin is a run of selects with no branch at all. A lane
*freezes* before any spin that would put someone out, and the scalar rule plays that throw.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dreidel_odds.compiling import inline_kernel
from dreidel_odds.engines.simd import LANES
from dreidel_odds.game import spin
from dreidel_odds.game.spin import CLOSER, OUT, POT, STACKS, TURN, Rules, Table

POT_ROW, WAITING, ALLOWED, PLAYED = range(4)


class Lanes(NamedTuple):
    """Arrays with a column for each lane. Places count from the player who spun first in it."""

    status: NDArray[np.uint16]
    """The pot, the spins until the round closes, and the spins allowed and played on this visit."""
    stacks: NDArray[np.uint16]
    seats: NDArray[np.uint8]
    scratch: NDArray[np.uint16]


def new_lanes(players: int) -> Lanes:
    return Lanes(
        status=np.zeros((4, LANES), np.uint16),
        stacks=np.zeros((players, LANES), np.uint16),
        seats=np.zeros((players, LANES), np.uint8),
        scratch=np.zeros((players, LANES), np.uint16),
    )


@inline_kernel
def enter(lanes: Lanes, lane: int, rules: Rules, table: Table) -> None:
    """Copy a table into a lane. A seat that is out is written over, which saves a branch."""
    stacks, place = table[STACKS:], np.uint64(0)
    for step in range(table[TURN], table[TURN] + len(stacks)):
        seat = np.uint64(step - len(stacks) * (step >= len(stacks)))
        lanes.seats[place, lane], lanes.stacks[place, lane] = seat, stacks[seat]
        place += np.uint64(stacks[seat] != OUT)
    lanes.status[POT_ROW, lane] = table[POT]
    if spin.has_rounds(rules):
        lanes.status[WAITING, lane] = spin.later_in_round(table)
    else:
        lanes.status[WAITING, lane] = rules.extra_ante == spin.NEVER


@inline_kernel
def leave(lanes: Lanes, lane: int, rules: Rules, players: int, table: Table) -> None:
    """Copy a lane back to the table that it came from."""
    for place in range(players):
        table[STACKS:][lanes.seats[place, lane]] = lanes.stacks[place, lane]
    table[POT] = lanes.status[POT_ROW, lane]
    played = np.uint32(lanes.status[PLAYED, lane])
    table[TURN] = lanes.seats[played % np.uint32(players), lane]
    if spin.has_rounds(rules):
        table[CLOSER] = lanes.seats[(played + lanes.status[WAITING, lane]) % players, lane]
