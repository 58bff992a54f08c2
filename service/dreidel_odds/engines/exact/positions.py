"""Positions: tables with what cannot affect the future taken out, and a hash set of them.

A position lists only the seats still in. When players take turns it lists them from the spinner,
so that all rotations of a table are one position. When they throw together it lists them in
order of wealth. A player's index in that list is their *place*.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dreidel_odds.game import spin
from dreidel_odds.game.spin import CLOSER, OUT, POT, STACKS, TURN, Rules, Table
from dreidel_odds.jit.compiling import inline_kernel

Places = NDArray[np.int8]

OVER = 0
"""The number of the one position at which the game has ended, with the winner in place 0."""


class PositionSet(NamedTuple):
    tables: Table
    slots: NDArray[np.int32]
    """Open addressing. A slot holds a position's number, or 0 when free."""
    size: NDArray[np.int64]


def new_position_set(capacity: int, seats: int) -> PositionSet:
    tables = np.empty((capacity + 1, STACKS + seats), np.int32)
    tables[OVER] = [0] * (STACKS + 1) + [OUT] * (seats - 1)
    slots = np.zeros(1 << (2 * capacity).bit_length(), np.int32)
    return PositionSet(tables, slots, np.ones(1, np.int64))


@inline_kernel
def locate(found: PositionSet, table: Table, rules: Rules, places: Places) -> int:
    """The number of this table's position, added if new. Sets each seat's place in it, or OUT."""
    number = found.size[0]
    position = found.tables[number]  # built in the first free row, and kept there if new
    if _to_position(table, rules, position, places) == 1:
        return OVER

    code = 0
    for value in position:
        code = code * 257 + value
    mask = len(found.slots) - 1
    slot = scramble(code) & mask
    while found.slots[slot]:
        known, differences = found.slots[slot], 0
        for index in range(len(position)):
            differences |= found.tables[known, index] ^ position[index]
        if not differences:
            return int(known)
        slot = (slot + 1) & mask
    found.slots[slot] = number
    found.size[0] += 1
    return int(number)


@inline_kernel
def scramble(code: int) -> int:
    """Mix a number, so that near ones land in far slots. Products wrap around."""
    mixed = np.uint64(code) * np.uint64(0x9E3779B97F4A7C15)
    return int(np.uint32(mixed >> np.uint64(32) ^ mixed >> np.uint64(47)))


@inline_kernel
def _to_position(table: Table, rules: Rules, position: Table, places: Places) -> int:
    stacks, players = table[STACKS:], 0
    for place in range(len(position) - STACKS):
        position[STACKS + place] = OUT
    seat = 0 if rules.simultaneous else table[TURN]
    for _ in range(len(stacks)):
        place = OUT
        if stacks[seat] != OUT:
            place = _rank_by_wealth(stacks, seat) if rules.simultaneous else players
            position[STACKS + place] = stacks[seat]
            players += 1
        places[seat] = place
        seat = spin.next_seat(table, seat)
    position[POT], position[TURN] = table[POT], 0
    position[CLOSER] = spin.later_in_round(table) if spin.has_rounds(rules) else 0
    return players


@inline_kernel
def _rank_by_wealth(stacks: Table, seat: int) -> int:
    """Counting has no branches to mispredict, so it beats a sort for a handful of seats."""
    rank = 0
    for other in range(len(stacks)):
        rank += stacks[other] + (other < seat) > stacks[seat]
    return rank
