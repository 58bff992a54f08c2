"""Sixty-four games side by side, one in each lane of a vector.

The obvious loop mispredicts a branch on most spins. Here every lane has the same number of
players and the same place to spin, so a spin is a run of selects with no branch at all. A lane
*freezes* before a spin that its kernel cannot play, such as one that would put someone out, and
the scalar rule plays that throw.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dreidel_odds.engines.simulate.games import wrap
from dreidel_odds.game import spin
from dreidel_odds.game.spin import CLOSER, POT, STACKS, TURN, Rules, Table
from dreidel_odds.jit import simd
from dreidel_odds.jit.compiling import inline_kernel
from dreidel_odds.jit.simd import LANES

POT_ROW, WAITING, ALLOWED, PLAYED, STEPS = range(5)


class Lanes(NamedTuple):
    """Arrays with a column for each lane. Places count from the player who spun first in it."""

    status: NDArray[np.uint16]
    """The pot, the places until the round closes, and on this visit the spins allowed, the spins
    played and the steps taken. Only in a crowd can a step pass with no spin."""
    stacks: NDArray[np.uint16]
    scratch: NDArray[np.uint16]


def new_lanes(players: int) -> Lanes:
    return Lanes(
        status=simd.zeros((5, LANES), np.uint16),
        stacks=simd.zeros((players, LANES), np.uint16),
        scratch=simd.zeros((players, LANES), np.uint16),
    )


@inline_kernel
def enter(lanes: Lanes, lane: int, rules: Rules, table: Table) -> None:
    """Copy a table at which no one is out into a lane."""
    stacks, first = table[STACKS:], table[TURN]
    for place in range(len(stacks)):
        lanes.stacks[place, lane] = stacks[wrap(first + place, len(stacks))]
    lanes.status[POT_ROW, lane] = table[POT]
    if spin.has_rounds(rules):
        lanes.status[WAITING, lane] = wrap(table[CLOSER] + len(stacks) - first, len(stacks))
    else:
        lanes.status[WAITING, lane] = rules.extra_ante == spin.NEVER


@inline_kernel
def leave(lanes: Lanes, lane: int, rules: Rules, table: Table) -> None:
    """Copy a lane back to the table that it came from."""
    stacks, first = table[STACKS:], table[TURN]
    for place in range(len(stacks)):
        held = np.uint16(lanes.stacks[place, lane] + 1)  # so that a hole, at 0xFFFF, becomes OUT
        stacks[wrap(first + place, len(stacks))] = held - 1
    table[POT] = lanes.status[POT_ROW, lane]
    if not rules.simultaneous:
        table[TURN] = np.uint32(first + lanes.status[STEPS, lane]) % np.uint32(len(stacks))
    if spin.has_rounds(rules):
        table[CLOSER] = wrap(table[TURN] + lanes.status[WAITING, lane], len(stacks))
